from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from apps.blobs.models import Blob
from apps.datasets.models import Dataset
from apps.jobs.models import Job
from apps.teams.models import Owned, Team
from osmia import limits


class Snapshot(Owned):
    """Exactly which measurements, attributes and array definitions a run saw."""

    TEAM = "dataset__team"

    dataset = models.ForeignKey(Dataset, models.PROTECT, related_name="snapshots")
    manifest = models.ForeignKey(Blob, models.PROTECT, related_name="snapshots")
    sample_count = models.IntegerField()
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]
        constraints = [models.UniqueConstraint(fields=["dataset", "manifest"], name="one_snapshot")]

    def __str__(self) -> str:
        return f"Snapshot {self.pk}"


class Run(Owned):
    """`summary` and `metrics` are copied from the result, so that lists need not open it."""

    VISIBLE = Q(binned_at=None)

    team = models.ForeignKey(Team, models.CASCADE, related_name="runs")
    dataset = models.ForeignKey(Dataset, models.PROTECT, related_name="runs")
    snapshot = models.ForeignKey(Snapshot, models.PROTECT, related_name="runs")
    job = models.OneToOneField(Job, models.CASCADE, related_name="run")
    name = models.CharField(max_length=limits.NAME_LENGTH)
    analysis = models.CharField(max_length=40)
    spec = models.JSONField()
    automatic = models.BooleanField(default=False, help_text="Started by Osmia, not by a person.")
    summary = models.TextField(blank=True)
    metrics = models.JSONField(default=dict)
    result = models.ForeignKey(Blob, models.PROTECT, null=True, related_name="runs")
    created_at = models.DateTimeField(auto_now_add=True)
    binned_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name


class Share(Owned):
    TEAM = "run__team"
    VISIBLE = Q(run__binned_at=None)

    run = models.ForeignKey(Run, models.CASCADE, related_name="shares")
    secret = models.CharField(max_length=64, unique=True)
    show_raw = models.BooleanField(default=False, help_text="Also show measured values.")
    created_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    created_at = models.DateTimeField(auto_now_add=True)
    expires_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"Link to {self.run}"

    @property
    def path(self) -> str:
        return f"/s/{self.secret}/"

    @property
    def expired(self) -> bool:
        return self.expires_at is not None and self.expires_at <= timezone.now()
