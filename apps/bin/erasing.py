"""Deleting for good."""

from django.db import transaction

from apps.arrays.models import Array
from apps.bin.binning import KINDS, Item, bin_items
from apps.blobs.work import release_blobs
from apps.datasets.datasets import changing, locked
from apps.datasets.discarding import delete_in_steps, discard_batch
from apps.datasets.models import Batch, Dataset, Measurement, Sample
from apps.datasets.signals import dataset_erased
from apps.runs.models import Run
from apps.runs.snapshots import measurement_ids
from apps.teams.access import Access
from apps.teams.models import Role


def empty_bin(access: Access) -> None:
    """Runs outside the bin keep the measurements that they saw, and can still be repeated."""
    access.require(Role.OWNER)
    # In this order nothing is erased before what refers to it.
    for item in sorted(bin_items(access), key=lambda item: KINDS.index(item.kind)):
        _erase(item)


def runs_taken_along(item: Item) -> list[Run]:
    """The runs that saw this item's measurements, and that purging it would delete."""
    dataset = item.row
    if not isinstance(dataset, Dataset):
        return []
    if item.kind == "dataset":
        return list(dataset.runs.all())
    doomed = set(Measurement.objects.filter(sample__in=item.samples).values_list("pk", flat=True))
    snapshots = [s for s in dataset.snapshots.all() if doomed & measurement_ids(s)]
    return list(dataset.runs.filter(snapshot__in=snapshots))


def purge(access: Access, item: Item) -> None:
    """Erases one item together with `runs_taken_along`, so that its measurements are gone."""
    access.require(Role.OWNER)
    for run in runs_taken_along(item):
        _erase_run(run)
    _erase(item)


def _erase(item: Item) -> None:
    row = item.row
    if isinstance(row, Run):
        _erase_run(row)
        _drop_unneeded(row.dataset)
    elif isinstance(row, Dataset):
        if item.kind == "dataset":
            _erase_dataset(row)
        else:
            delete_in_steps(item.samples)
        _drop_unneeded(row)
    elif isinstance(row, Array) and row.measurements.exists():
        # Old runs still need its measurements; as a draft it is out of sight.
        Array.objects.filter(pk=row.pk).update(draft=True, binned_at=None)
    else:
        row.delete()


@transaction.atomic
def _erase_run(run: Run) -> None:
    run.job.delete()
    release_blobs([run.result_id])


def _erase_dataset(dataset: Dataset) -> None:
    with changing(dataset):
        dataset.erased = True
        dataset.description, dataset.attribute_types, dataset.sample_count = "", {}, 0
        dataset.arrays.clear()
        dataset_erased.send(Dataset, dataset=dataset)
    for batch in dataset.batches.filter(published=False):
        discard_batch(batch)
    delete_in_steps(Sample.objects.filter(dataset=dataset))


def _drop_unneeded(dataset: Dataset) -> None:
    """What was kept only for runs that are now gone."""
    with locked(dataset):
        unused = dataset.snapshots.filter(runs=None)
        manifests = list(unused.values_list("manifest", flat=True))
        unused.delete()
        release_blobs(manifests)
        orphans = Measurement.objects.filter(dataset=dataset, sample=None)
        spare = set(orphans.values_list("pk", flat=True))
        for snapshot in dataset.snapshots.all() if spare else ():
            spare -= measurement_ids(snapshot)
    ids = sorted(spare)
    for start in range(0, len(ids), 500):
        delete_in_steps(Measurement.objects.filter(pk__in=ids[start : start + 500]))
    if dataset.erased and not dataset.runs.exists():
        dataset.delete()
    importing = Batch.drafts.through.objects.values("array")
    forgotten = Array.objects.filter(team_id=dataset.team_id, draft=True, measurements=None)
    forgotten.exclude(pk__in=importing).delete()
