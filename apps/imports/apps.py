from django.apps import AppConfig

from apps.datasets.signals import dataset_erased


class ImportsConfig(AppConfig):
    name = "apps.imports"

    def ready(self) -> None:
        from apps.imports.tidying import forget_dataset

        dataset_erased.connect(forget_dataset)
