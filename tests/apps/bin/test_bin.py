import pytest
from django.http import Http404

from apps.arrays.instruments import create_instrument
from apps.arrays.models import Array
from apps.bin.binning import bin_items, bin_samples, move_to_bin, restore
from apps.bin.erasing import empty_bin, purge, runs_taken_along
from apps.blobs.models import Blob
from apps.datasets.batches import BatchWriter
from apps.datasets.models import Dataset, Measurement, Sample
from apps.datasets.selection import Selection, samples_of
from apps.errors import Conflict
from apps.jobs.models import Job
from apps.runs.models import Run, Snapshot
from apps.runs.runs import rerun, submit_run
from apps.runs.shares import create_share, find_share
from apps.runs.snapshots import load_snapshot

MINT = Selection(attributes={"label": ["mint"]})


def test_samples_deleted_together_come_back_together(member, dataset):
    bin_samples(member, dataset, MINT)
    assert (dataset.sample_count, samples_of(dataset).count()) == (12, 12)
    (item,) = bin_items(member)
    assert item.name == "6 samples of Odors"
    restore(member, item)
    dataset.refresh_from_db()
    assert (dataset.sample_count, samples_of(dataset).count(), bin_items(member)) == (18, 18, [])


def test_deleted_samples_can_be_imported_again_and_then_block_a_restore(owner, dataset, samples):
    bin_samples(owner, dataset, Selection(keys=["3"]))
    with BatchWriter(owner, dataset) as writer:
        writer.write(samples.records())
        writer.publish()
    assert writer.counts.samples == 1
    with pytest.raises(Conflict, match="newer samples called 3"):
        restore(owner, bin_items(owner)[0])


def test_a_run_in_the_bin_is_not_shared(owner, run):
    secret = create_share(owner, run).secret
    move_to_bin(owner, run)
    with pytest.raises(Http404):
        find_share(secret)
    restore(owner, bin_items(owner)[0])
    assert find_share(secret)


def test_deleting_a_run_cancels_it(owner, queued_run):
    move_to_bin(owner, queued_run)
    assert Job.objects.get().status == "cancelled"


def test_emptying_erases_only_the_measurements_that_no_run_saw(owner, dataset):
    run = submit_run(owner, dataset, {}, selection=MINT)
    bin_samples(owner, dataset, Selection())
    empty_bin(owner)
    assert (Sample.objects.count(), Measurement.objects.count()) == (0, 6)
    assert len(load_snapshot(run.snapshot)) == 6


def test_a_run_outlives_its_dataset_and_array_and_takes_the_rest_along(
    owner, dataset, run, run_jobs
):
    array = dataset.arrays.get()
    for row in (dataset, array):
        move_to_bin(owner, row)
        empty_bin(owner)
    again = rerun(owner, Run.objects.get())
    run_jobs()
    again.refresh_from_db()
    assert (again.metrics, bin_items(owner)) == (run.metrics, [])
    move_to_bin(owner, run)
    move_to_bin(owner, again)
    empty_bin(owner)
    assert not any(m.objects.exists() for m in (Dataset, Measurement, Snapshot, Blob, Job, Array))


def test_a_purge_takes_along_exactly_the_runs_that_saw_the_samples(owner, dataset):
    saw = submit_run(owner, dataset, {})
    did_not = submit_run(owner, dataset, {}, selection=MINT)
    bin_samples(owner, dataset, Selection(keys=["1"]))
    (item,) = bin_items(owner)
    assert runs_taken_along(item) == [saw]
    purge(owner, item)
    assert list(Run.objects.all()) == [did_not]
    assert (Measurement.objects.count(), Snapshot.objects.count(), Blob.objects.count()) == (
        17,
        1,
        1,
    )


def test_a_purge_over_rest_needs_the_runs_to_be_named(api, owner, dataset, queued_run):
    move_to_bin(owner, dataset)
    client, url = api(owner), f"/api/v1/bin/dataset/{dataset.pk}/"
    assert client.post(f"{url}purge/", {}).status_code == 409
    assert client.post(f"{url}purge/", {"runs": client.get(url).json()["runs"]}).status_code == 204
    assert not any(model.objects.exists() for model in (Dataset, Measurement, Run, Blob))


def test_an_array_in_use_cannot_be_deleted(owner, dataset):
    array = dataset.arrays.get()
    create_instrument(owner, array, "Unit 1")
    with pytest.raises(Conflict, match="used by Odors and Unit 1"):
        move_to_bin(owner, array)


def test_emptying_leaves_other_teams_bins_alone(owner, outsider, dataset):
    move_to_bin(owner, dataset)
    empty_bin(outsider)
    assert len(bin_items(owner)) == 1
