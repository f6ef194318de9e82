from django.db import models
from django.utils import timezone

from apps.teams.models import Team


class Blob(models.Model):
    """Refer to one with PROTECT and a related name: one that nothing refers to is deleted."""

    team = models.ForeignKey(Team, models.CASCADE, related_name="blobs")
    digest = models.CharField(max_length=64, blank=True, help_text="SHA-256; empty until whole.")
    size = models.BigIntegerField(default=0)
    stored_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["team", "digest"], condition=~models.Q(digest=""), name="one_blob_a_digest"
            )
        ]

    def __str__(self) -> str:
        return self.digest


class Chunk(models.Model):
    blob = models.ForeignKey(Blob, models.CASCADE, related_name="chunks", db_index=False)
    index = models.IntegerField()
    data = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["blob", "index"], name="one_chunk_a_place")]

    def __str__(self) -> str:
        return f"Chunk {self.index}"
