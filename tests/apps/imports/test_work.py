import io
import zipfile

import numpy as np
import pytest

from apps.arrays.models import Array
from apps.bin.binning import bin_samples
from apps.blobs.models import Blob
from apps.datasets.loading import load_samples
from apps.datasets.models import Measurement, Sample
from apps.datasets.selection import Selection, attribute_counts, samples_of
from apps.imports.starting import import_files, reopen_import, start_import
from apps.jobs import attempts
from apps.jobs.queue import cancel_job
from apps.runs.snapshots import load_snapshot, take_snapshot
from osmia.readers import read
from tests.fixtures.uploads import NOSE, TONGUE, curve, recordings, run_imports, save, sources

UNKEYED = b"label,MQ2,MQ3\nair,0.5,0.25\nair,0.5,0.25\nmint,1.5,2.75\n"


def keys(dataset):
    return [sample.key for sample in samples_of(dataset)]


def test_a_folder_becomes_labelled_samples_with_the_values_in_its_files(bring, empty):
    files = recordings()
    upload = bring(files)
    assert (upload.job.status, upload.outcome["samples"]) == ("succeeded", 8)
    assert attribute_counts(samples_of(empty), "label") == {"mint": 4, "rose": 4}
    [block] = load_samples(empty, samples_of(empty)).blocks.values()
    written = np.loadtxt(io.BytesIO(files["mint/m1_r1.csv"]), delimiter=",", skiprows=1)
    np.testing.assert_array_equal(block.measurements[0].values, written)


def test_a_zip_is_read_in_place(bring, empty):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as zipped:
        for path, data in recordings().items():
            zipped.writestr(f"herbs/{path}", data)
    bring({"herbs.zip": packed.getvalue()})
    assert keys(empty)[:2] == ["mint/m1_r1", "mint/m1_r2"]


def test_the_health_check_is_queued_and_runs(bring, run_jobs):
    check = bring(recordings()).health_run
    assert (check.analysis, check.automatic, check.job.status) == ("health", True, "queued")
    run_jobs()
    check.job.refresh_from_db()
    assert check.job.status == "succeeded", check.job.error


def test_skipped_files_and_problems_are_listed_by_file_and_line(bring):
    cut_off = curve(50).rsplit(b",", 1)[0]
    outcome = bring(recordings() | {"README.md": b"# Herbs", "mint/cut.csv": cut_off}).outcome
    assert [skipped["file"] for skipped in outcome["skipped"]] == ["README.md"]
    assert [(p["file"], p["line"]) for p in outcome["problems"]] == [("mint/cut.csv", 41)]


def test_the_same_files_again_store_nothing(bring, empty):
    bring(recordings())
    blobs = Blob.objects.count()
    again = bring(recordings())
    assert (again.outcome["samples"], again.outcome["repeats"], again.health_run) == (0, 8, None)
    assert (empty.sample_count, Blob.objects.count()) == (8, blobs)


def test_a_recording_that_returns_under_another_name_is_stored_once(bring, empty):
    bring(recordings())
    bring({"mint/copy.csv": recordings()["mint/m1_r1.csv"], "rose/new.csv": curve(77)})
    assert set(keys(empty)) - {path[:-4] for path in recordings()} == {"rose/new"}


def test_a_table_that_returns_under_another_name_is_stored_once(bring, empty):
    bring({"monday.csv": UNKEYED})
    assert bring({"monday (1).csv": UNKEYED}).outcome["repeats"] == 3
    assert keys(empty) == ["monday:1", "monday:2", "monday:3"]


def test_a_table_that_has_grown_adds_only_its_new_rows(bring, empty):
    bring({"log.csv": UNKEYED})
    assert bring({"log.csv": UNKEYED + b"rose,3.5,0.125\n"}).outcome["samples"] == 1


def test_samples_that_were_deleted_come_back_with_their_file(bring, empty, owner):
    bring(recordings())
    bin_samples(owner, empty, Selection(attributes={"label": ["rose"]}))
    assert bring(recordings()).outcome["samples"] == 4


def test_new_recordings_under_old_names_are_refused_until_they_have_a_prefix(bring, empty):
    bring(recordings())
    assert "mint/m1_r1 already has a different" in bring(recordings(seed=1)).job.error
    bring(recordings(seed=1), key_prefix="day 2")
    assert (empty.sample_count, keys(empty)[0]) == (16, "day 2/mint/m1_r1")


def test_a_second_instrument_joins_by_key_and_unmatched_keys_are_listed(bring, empty):
    [nose] = bring({"nose.csv": NOSE}).arrays.all()
    second = bring({"tongue.csv": TONGUE})
    assert (second.outcome["joined"], second.outcome["samples"]) == (3, 1)
    unmatched = {one["array"]: one["keys"] for one in second.outcome["unmatched"]}
    assert unmatched == {nose.name: ["S9"], second.arrays.get().name: ["S1"]}


def test_columns_in_another_order_go_onto_the_same_array(bring, empty):
    bring({"nose.csv": NOSE})
    bring({"more.csv": b"MQ3,id,MQ2,label\n9.5,S5,1.25,mint\n8.5,S6,1.75,rose\n"})
    [block] = load_samples(empty, samples_of(empty)).blocks.values()
    assert block.measurements[4].values.tolist() == [1.25, 9.5]


def test_a_recording_that_does_not_fit_the_dataset_is_refused_by_name(bring, empty):
    bring(recordings())
    short = {"sage/s1.csv": curve(1, ("MQ2", "MQ3")), "dill/d1.csv": curve(2, ("MQ2", "MQ3"))}
    refused = bring(short)
    assert refused.job.error.startswith("dill/d1.csv: ")
    assert "lacks MQ7" in refused.job.error
    assert (Sample.objects.count(), Array.objects.count()) == (8, 1)
    assert bring(short, array="new").job.status == "succeeded"


def test_a_chosen_array_must_fit_even_in_an_empty_dataset(bring, dataset):
    refused = bring(recordings(), array=str(dataset.arrays.get().pk))
    assert "mint/m1_r1.csv" in refused.job.error
    assert "has the unknown MQ2, MQ3 and MQ7" in refused.job.error


def test_a_late_refusal_leaves_nothing_of_the_earlier_rows(bring, empty):
    bring({"nose.csv": NOSE})
    rows = "".join(f"T{i},mint,{i}.5,2.5\n" for i in range(1_200))
    refused = bring({"more.csv": f"id,label,MQ2,MQ3\n{rows}S1,mint,7.5,7.5\n".encode()})
    assert refused.job.status == "failed"
    assert (empty.sample_count, Sample.objects.count(), Measurement.objects.count()) == (4, 4, 4)


def test_a_failed_import_lists_the_problems_that_it_met(bring):
    failed = bring(recordings(), {"path": "{label}-{day}.txt"})
    assert failed.job.status == "failed"
    assert len(failed.outcome["problems"]) == 8


def test_an_import_cancelled_half_way_stores_nothing_and_can_be_started_again(
    owner, empty, monkeypatch
):
    rows = "".join(f"T{i},mint,{i}.5,2.5\n" for i in range(1_200))
    upload = import_files(owner, empty, sources({"t.csv": f"id,label,a,b\n{rows}".encode()}))
    report = attempts.Attempt.progress

    def cancel_once_rows_are_written(attempt, *how_far):
        if Sample.objects.exists():
            cancel_job(owner, upload.job)
        report(attempt, *how_far)

    with monkeypatch.context() as patch:
        patch.setattr(attempts, "_PROGRESS_EVERY_S", 0)
        patch.setattr(attempts.Attempt, "progress", cancel_once_rows_are_written)
        run_imports()
    assert (upload.job.status, upload.job.stage) == ("cancelled", "Read 500 measurements")
    assert not Sample.objects.exists()

    reopen_import(owner, upload)
    start_import(owner, upload)
    run_imports()
    assert samples_of(empty).count() == 1_200


@pytest.mark.parametrize(("layout", "group"), [({"group": "bottle"}, "bottle"), ({}, "")])
def test_the_dataset_takes_the_replicate_attribute(bring, empty, layout, group):
    bring(recordings(), {"path": "{label}/{bottle}_{}.csv", **layout})
    assert empty.group == group


def test_a_run_hears_of_damaged_files_as_the_command_line_does(bring, empty, tmp_path):
    files = recordings() | {"mint/cut.csv": curve(50).rsplit(b",", 1)[0], "rose/none.csv": b""}
    bring(files)
    findings = load_snapshot(take_snapshot(empty)).findings
    assert [finding.code for finding in findings].count("file-problem") == 2
    assert findings == read(save(files, tmp_path)).findings


def test_one_file_that_does_not_fit_the_datasets_array_stops_them_all(bring, empty):
    bring(recordings())
    more = {f"new_{path}": data for path, data in recordings(1).items()}
    refused = bring(more | {"new_mint/short.csv": curve(50, ("MQ2", "MQ3"))})
    assert "new_mint/short.csv: The recording does not fit" in refused.job.error
    assert "lacks MQ7" in refused.job.error
    assert empty.sample_count == 8
    assert bring(more | {"new_mint/none.csv": b""}).outcome["samples"] == 8
