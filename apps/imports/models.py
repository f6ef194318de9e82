from django.conf import settings
from django.db import models
from django.db.models import Q

from apps.arrays.models import Array
from apps.blobs.models import Blob
from apps.datasets.models import Dataset
from apps.jobs.models import Job
from apps.runs.models import Run
from apps.teams.models import Owned, Team
from osmia import limits


class ImportQuerySet(models.QuerySet["Import"]):
    def listed(self) -> "ImportQuerySet":
        return self.select_related("job").defer("earlier_layouts", "outcome", "tables")


class Import(Owned):
    """Uploaded files and how to read them. It is a draft until it has a job.

    A draft for a new dataset has only the `name`, so that giving up leaves nothing behind.
    """

    VISIBLE = Q(dataset=None) | Q(dataset__binned_at=None)

    team = models.ForeignKey(Team, models.CASCADE, related_name="imports")
    dataset = models.ForeignKey(Dataset, models.CASCADE, null=True, related_name="imports")
    job = models.OneToOneField(Job, models.CASCADE, null=True, related_name="+")
    name = models.CharField(max_length=limits.NAME_LENGTH)
    file_count = models.IntegerField(help_text="How many files were announced.")
    arrived = models.IntegerField(default=0, help_text="How many of them are here.")
    size = models.BigIntegerField(default=0, help_text="Their bytes.")

    layout = models.JSONField(null=True, help_text="The user's choices; null before the first.")
    earlier_layouts = models.JSONField(default=list, help_text="For undoing, latest last.")
    array = models.ForeignKey(
        Array, models.SET_NULL, null=True, related_name="+", help_text="Every file must fit it."
    )
    unrelated = models.BooleanField(
        default=False, help_text="Allows a new array that shares no sample with the others."
    )
    key_prefix = models.CharField(max_length=limits.NAME_LENGTH, blank=True)

    arrays = models.ManyToManyField(Array, related_name="imports")
    outcome = models.JSONField(null=True)
    tables = models.JSONField(default=dict, help_text="How row keys begin, by the file's digest.")
    health_run = models.ForeignKey(Run, models.SET_NULL, null=True, related_name="+")

    created_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    created_at = models.DateTimeField(auto_now_add=True)
    updated_at = models.DateTimeField(auto_now=True)

    objects = ImportQuerySet.as_manager()

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name

    @property
    def whole(self) -> bool:
        return self.arrived == self.file_count

    @property
    def shown_dataset(self) -> Dataset | None:
        return None if self.dataset is None or self.dataset.provisional else self.dataset

    def prefixed(self, key: str) -> str:
        return f"{self.key_prefix}/{key}" if self.key_prefix else key


class Original(models.Model):
    """One file, exactly as it was uploaded."""

    upload = models.ForeignKey(Import, models.CASCADE, related_name="originals", db_index=False)
    path = models.CharField(max_length=limits.KEY_LENGTH)
    blob = models.ForeignKey(Blob, models.PROTECT, related_name="originals")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["upload", "path"], name="one_file_a_path")]

    def __str__(self) -> str:
        return self.path
