"""Deleting blobs that nothing refers to."""

from collections.abc import Iterable
from datetime import timedelta
from itertools import islice

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from apps.blobs.models import Blob, Chunk
from apps.jobs.kinds import chore


def release_blobs(ids: Iterable[int | None]) -> None:
    """Deletes, at once, those of these blobs that nothing refers to any more."""
    _delete_unused(Blob.objects.all(), filter(None, ids))


@chore
def sweep_blobs() -> None:
    """A blob is given a day to be referred to; an upload may take its time."""
    old = Blob.objects.filter(stored_at__lt=timezone.now() - timedelta(days=1))
    _delete_unused(old, list(_unused(old).values_list("pk", flat=True)))


def _delete_unused(blobs: QuerySet[Blob], ids: Iterable[int]) -> None:
    remaining = iter(ids)
    while some := list(islice(remaining, 250)):
        with transaction.atomic():
            held = list(blobs.filter(pk__in=some).select_for_update().values_list("pk", flat=True))
            _unused(Blob.objects.filter(pk__in=held)).delete()


def _unused(blobs: QuerySet[Blob]) -> QuerySet[Blob]:
    links = (link for link in Blob._meta.related_objects if link.related_model is not Chunk)
    return blobs.filter(**{f"{link.name}__isnull": True for link in links})
