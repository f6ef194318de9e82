from functools import cached_property

from django.conf import settings
from django.db import models
from django.db.models import Q

from apps.teams.models import Owned, Team
from osmia import limits
from osmia.data import SensorArray


class Array(Owned):
    """Holds the newest definition. A draft belongs to an import that has not yet finished."""

    VISIBLE = Q(draft=False, binned_at=None)

    team = models.ForeignKey(Team, models.CASCADE, related_name="arrays")
    name = models.CharField(max_length=limits.NAME_LENGTH)
    version = models.IntegerField(default=1)
    described = models.JSONField()
    draft = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)
    binned_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["name", "id"]
        constraints = [
            models.UniqueConstraint(
                fields=["team", "name"],
                condition=Q(draft=False, binned_at=None),
                name="one_array_a_name",
            )
        ]

    def __str__(self) -> str:
        return self.name

    @cached_property
    def definition(self) -> SensorArray:
        return SensorArray.model_validate({**self.described, "name": self.name})


class ArrayVersion(models.Model):
    array = models.ForeignKey(Array, models.CASCADE, related_name="versions")
    number = models.IntegerField()
    described = models.JSONField()
    created_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-number"]
        constraints = [models.UniqueConstraint(fields=["array", "number"], name="one_version")]

    def __str__(self) -> str:
        return f"Version {self.number}"


class Instrument(Owned):
    """One physical unit. Its token can only upload, and stops working in the bin."""

    VISIBLE = Q(binned_at=None)

    team = models.ForeignKey(Team, models.CASCADE, related_name="instruments")
    array = models.ForeignKey(Array, models.PROTECT, related_name="instruments")
    name = models.CharField(max_length=limits.NAME_LENGTH)
    notes = models.TextField(blank=True)
    token_digest = models.CharField(max_length=64, unique=True)
    token_hint = models.CharField(max_length=4)
    created_at = models.DateTimeField(auto_now_add=True)
    seen_at = models.DateTimeField(null=True, help_text="When it last uploaded.")
    binned_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["name", "id"]

    def __str__(self) -> str:
        return self.name
