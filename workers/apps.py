from importlib import import_module

from django.apps import AppConfig


class WorkersConfig(AppConfig):
    name = "workers"

    def ready(self) -> None:
        # Apps send tasks through Celery's default app, which this import sets.
        import_module("workers.celery")
