from django.conf import settings
from django.db import models
from django.db.models import Q

from apps.arrays.models import Array, Instrument
from apps.jobs.models import Job
from apps.teams.models import Owned, Team
from osmia import data, limits

PUBLISHED = Q(batch=None) | Q(batch__published=True)


class Dataset(Owned):
    """An `erased` one was emptied from the bin, and stays only as the name on its runs.

    A `provisional` one is hidden until the import that it was made for has succeeded.
    """

    VISIBLE = Q(binned_at=None, provisional=False)

    team = models.ForeignKey(Team, models.CASCADE, related_name="datasets")
    name = models.CharField(max_length=limits.NAME_LENGTH)
    description = models.TextField(blank=True)
    group = models.CharField(
        max_length=limits.NAME_LENGTH, blank=True, help_text="The attribute that marks replicates."
    )
    simulated = models.BooleanField(default=False)
    arrays = models.ManyToManyField(Array, related_name="datasets")
    attribute_types = models.JSONField(default=dict)
    sample_count = models.IntegerField(default=0)
    created_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    created_at = models.DateTimeField(auto_now_add=True)
    updated_at = models.DateTimeField(auto_now=True)
    binned_at = models.DateTimeField(null=True)
    erased = models.BooleanField(default=False)
    provisional = models.BooleanField(default=False)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name


class Batch(models.Model):
    """What one import wrote. All of it is hidden until `published` is set."""

    dataset = models.ForeignKey(Dataset, models.CASCADE, related_name="batches")
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="batches")
    attempt = models.IntegerField(default=0)
    published = models.BooleanField(default=False, db_index=True)
    abandoned = models.BooleanField(default=False)
    drafts = models.ManyToManyField(Array, related_name="+")
    findings = models.JSONField(default=list)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Batch {self.pk}"


class Sample(Owned):
    class Role(models.TextChoices):
        SAMPLE = "sample"
        BLANK = "blank"
        REFERENCE = "reference"

    TEAM = "dataset__team"
    VISIBLE = PUBLISHED & Q(binned_at=None, dataset__binned_at=None)

    dataset = models.ForeignKey(Dataset, models.CASCADE, related_name="+", db_index=False)
    batch = models.ForeignKey(Batch, models.CASCADE, null=True, related_name="samples")
    key = models.CharField(max_length=limits.KEY_LENGTH)
    rank = models.BinaryField(help_text="Sorts as the key does in natural order.")
    attributes = models.JSONField(default=dict)
    # Text, because a lab's clock often has no time zone and must not be given one.
    time = models.CharField(max_length=40, blank=True, help_text="ISO 8601, or empty.")
    role = models.CharField(max_length=10, choices=Role, default=Role.SAMPLE)
    excluded = models.BooleanField(default=False, help_text="Left out of new runs.")
    created_at = models.DateTimeField(auto_now_add=True)
    binned_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["rank", "id"]
        indexes = [
            models.Index(fields=["dataset", "rank", "id"]),
            models.Index(fields=["binned_at"], condition=~Q(binned_at=None), name="binned_samples"),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["dataset", "key"], condition=Q(binned_at=None), name="one_sample_a_key"
            )
        ]

    def __str__(self) -> str:
        return self.key


class Measurement(Owned):
    """Never changed. It outlives its sample for as long as a snapshot needs it."""

    TEAM = "dataset__team"
    VISIBLE = PUBLISHED & Q(sample__isnull=False, sample__binned_at=None, dataset__binned_at=None)

    dataset = models.ForeignKey(Dataset, models.CASCADE, related_name="+", db_index=False)
    sample = models.ForeignKey(Sample, models.SET_NULL, null=True, related_name="+", db_index=False)
    batch = models.ForeignKey(Batch, models.CASCADE, null=True, related_name="measurements")
    array = models.ForeignKey(Array, models.PROTECT, related_name="measurements")
    array_version = models.IntegerField()
    instrument = models.ForeignKey(
        Instrument, models.SET_NULL, null=True, related_name="measurements"
    )
    digest = models.CharField(max_length=64)
    readings = models.IntegerField()
    created_at = models.DateTimeField(auto_now_add=True)
    stored = models.BinaryField()

    class Meta:
        indexes = [models.Index(fields=["dataset", "digest"])]
        constraints = [
            models.UniqueConstraint(fields=["sample", "array"], name="one_measurement_an_array")
        ]

    def __str__(self) -> str:
        return f"Measurement {self.pk}"

    @property
    def content(self) -> data.Measurement:
        return data.Measurement.from_bytes(self.stored)


class Addition(models.Model):
    """What a hidden batch will add to a sample that is already shown."""

    batch = models.ForeignKey(Batch, models.CASCADE, related_name="additions")
    sample = models.ForeignKey(Sample, models.CASCADE, related_name="+")
    attributes = models.JSONField()
    time = models.CharField(max_length=40, blank=True)

    def __str__(self) -> str:
        return f"Addition to {self.sample_id}"


class Receipt(models.Model):
    """Remembers an upload's Idempotency-Key, and what was sent and answered under it."""

    dataset = models.ForeignKey(Dataset, models.CASCADE, related_name="receipts", db_index=False)
    key = models.CharField(max_length=limits.NAME_LENGTH)
    digest = models.CharField(max_length=64)
    measurement = models.ForeignKey(Measurement, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["dataset", "key"], name="one_receipt_a_key")]

    def __str__(self) -> str:
        return self.key
