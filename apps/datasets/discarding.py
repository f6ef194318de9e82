"""Removing what unfinished imports wrote, and other deletions that must not block writers."""

from datetime import timedelta
from typing import Any

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from apps.datasets.models import Batch
from apps.jobs.models import Status


def discard_batch(batch: Batch) -> None:
    """Does nothing to a published batch. Once it is marked, it can no longer be published."""
    if not Batch.objects.filter(pk=batch.pk, published=False).update(abandoned=True):
        return
    drafts = list(batch.drafts.all())
    delete_in_steps(batch.measurements.all())
    delete_in_steps(batch.samples.all())
    Batch.objects.filter(pk=batch.pk).delete()
    for array in drafts:
        array.delete()


def discard_abandoned(batches: QuerySet[Batch]) -> None:
    """Discards those whose process was killed before it could do so itself."""
    at_work = Q(job__status=Status.RUNNING, job__attempt=F("attempt"))
    recent = Q(job=None, created_at__gt=timezone.now() - timedelta(hours=1))
    for batch in batches.filter(published=False).exclude(at_work | recent):
        discard_batch(batch)


def delete_in_steps(rows: QuerySet[Any]) -> None:
    while ids := list(rows.order_by().values_list("pk", flat=True)[:500]):
        rows.model.objects.filter(pk__in=ids).only("pk").delete()
