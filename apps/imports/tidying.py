"""Deleting imports together with their files."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone

from apps.blobs.work import release_blobs
from apps.datasets.discarding import discard_batch
from apps.datasets.models import Dataset
from apps.errors import Conflict
from apps.imports.models import Import, Original
from apps.jobs.models import Status
from apps.teams.access import Access
from apps.teams.models import Role
from osmia import limits

_STORED_NOTHING = Q(job=None) | Q(job__status__in=(Status.FAILED, Status.CANCELLED))


def discard_import(access: Access, upload: Import) -> None:
    access.require(Role.MEMBER)
    if not _delete(Import.objects.filter(_STORED_NOTHING, pk=upload.pk)):
        raise Conflict("An import that is under way or has stored samples cannot be discarded.")


def discard_abandoned() -> None:
    long_ago = timezone.now() - timedelta(days=limits.DRAFT_DAYS)
    _delete(Import.objects.filter(_STORED_NOTHING, updated_at__lt=long_ago))


def forget_dataset(dataset: Dataset, **signal: Any) -> None:
    _delete(dataset.imports.all())


def discard_provisional(datasets: Iterable[Dataset]) -> None:
    for dataset in datasets:
        # A cancelled import may not have cleared up after itself yet.
        for batch in dataset.batches.all():
            discard_batch(batch)
        dataset.delete()


def _delete(imports: QuerySet[Import]) -> bool:
    originals = Original.objects.filter(upload__in=imports)
    blobs = list(originals.values_list("blob_id", flat=True))
    datasets = list(imports.values_list("dataset_id", flat=True))
    deleted, _ = imports.delete()
    discard_provisional(Dataset.objects.filter(pk__in=datasets, provisional=True, imports=None))
    release_blobs(blobs)
    return bool(deleted)
