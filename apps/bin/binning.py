"""Putting things in the bin, and taking them out again."""

from dataclasses import dataclass
from datetime import datetime

from django.db import transaction
from django.db.models import Count, Min, QuerySet
from django.http import Http404
from django.utils import timezone

from apps.arrays.definitions import publish_array
from apps.arrays.models import Array, Instrument
from apps.datasets import rows
from apps.datasets.datasets import changing
from apps.datasets.models import Dataset, Sample
from apps.datasets.selection import Selection, samples_of
from apps.errors import Conflict
from apps.jobs.models import ACTIVE, Job, Status
from apps.runs.models import Run
from apps.teams.access import Access
from apps.teams.models import Role
from osmia.findings import counted, name_some

Binnable = Dataset | Run | Array | Instrument
_MODELS: dict[str, type[Binnable]] = {
    "run": Run,
    "dataset": Dataset,
    "instrument": Instrument,
    "array": Array,
}
KINDS = ("samples", *_MODELS)


@dataclass(frozen=True)
class Item:
    """One deletion. Samples that were deleted together are one item, under the first one's id."""

    kind: str
    id: int
    name: str
    binned_at: datetime
    row: Binnable

    @property
    def samples(self) -> QuerySet[Sample]:
        return Sample.objects.filter(dataset_id=self.row.pk, binned_at=self.binned_at)


@transaction.atomic
def move_to_bin(access: Access, row: Binnable) -> None:
    """A run is cancelled and its links stop working. A dataset's runs stay."""
    access.require(Role.MEMBER)
    now = timezone.now()
    if isinstance(row, Array):
        users = [*row.datasets.filter(erased=False), *row.instruments.all()]
        if users:
            raise Conflict(
                f"{row.name} is used by {name_some(users)}. Delete those and empty the bin first."
            )
    if isinstance(row, Run):
        active = Job.objects.filter(pk=row.job_id, status__in=ACTIVE)
        active.update(status=Status.CANCELLED, finished_at=now)
    row.binned_at = now
    row.save(update_fields=["binned_at"])


def bin_samples(access: Access, dataset: Dataset, selection: Selection) -> int:
    access.require(Role.MEMBER)
    with changing(dataset):
        count = samples_of(dataset, selection).update(binned_at=timezone.now())
        dataset.sample_count -= count
    return count


def bin_items(access: Access) -> list[Item]:
    """The latest deletion first."""
    items = [
        Item(kind, row.pk, row.name, row.binned_at, row)
        for kind, model in _MODELS.items()
        for row in access.owned(model).exclude(binned_at=None)
        if row.binned_at and not getattr(row, "erased", False)
    ]
    binned = access.owned(Sample).exclude(binned_at=None).order_by()
    groups = list(binned.values_list("dataset", "binned_at").annotate(Min("pk"), Count("pk")))
    datasets = access.owned(Dataset).in_bulk({group[0] for group in groups})
    for dataset_id, binned_at, first, count in groups:
        dataset = datasets[dataset_id]
        name = f"{counted(count, 'sample')} of {dataset.name}"
        items.append(Item("samples", first, name, binned_at, dataset))
    return sorted(items, key=lambda item: item.binned_at, reverse=True)


def find_item(access: Access, kind: str, pk: int) -> Item:
    for item in bin_items(access):
        if (item.kind, item.id) == (kind, pk):
            return item
    raise Http404("That is not in the bin.")


@transaction.atomic
def restore(access: Access, item: Item) -> None:
    access.require(Role.MEMBER)
    row = item.row
    if item.kind == "samples" and isinstance(row, Dataset):
        _restore_samples(row, item.samples)
        return
    if isinstance(row, Array):
        publish_array(row, "restored")
    row.binned_at = None
    row.save(update_fields=["binned_at"])


def _restore_samples(dataset: Dataset, samples: QuerySet[Sample]) -> None:
    with changing(dataset):
        rows.check_room(dataset, samples.count())
        present = Sample.objects.filter(dataset=dataset, binned_at=None)
        if taken := present.filter(key__in=samples.values("key")).values_list("key", flat=True):
            raise Conflict(
                f"{dataset.name} has newer samples called {name_some(taken)}. Delete those first."
            )
        rows.widen_types(dataset.attribute_types, rows.types_of(samples.iterator()))
        dataset.sample_count += samples.update(binned_at=None)
