from dataclasses import replace
from datetime import UTC, datetime

import pytest

from apps.datasets.datasets import create_dataset, update_dataset
from apps.datasets.editing import edit_samples
from apps.datasets.loading import stream_records
from apps.datasets.selection import Selection, samples_of
from apps.imports.export import export_dataset
from osmia.readers import read
from tests.fixtures.uploads import recordings

TONGUE = b"id,sour,salty\nmint/m1_r1,0.1,\nrose/r2_r2,0.3,0.45\n"


def everything(dataset):
    samples = samples_of(dataset)
    records = [
        replace(r, measurement=r.measurement.to_bytes()) for r in stream_records(dataset, samples)
    ]
    return (
        sorted(records, key=lambda record: (record.key, record.array.name)),
        [sample.key for sample in samples if sample.excluded],
        (dataset.description, dataset.group, dataset.simulated, dataset.attribute_types),
        {finding["code"] for batch in dataset.batches.all() for finding in batch.findings},
    )


@pytest.fixture
def worked_on(owner, empty, bring):
    bring(
        recordings(), {"path": "{label}/{bottle}_r{repeat}.csv", "group": "bottle", "baseline_s": 9}
    )
    assert bring({"tongue.csv": TONGUE}, {"key": "id"}).outcome["joined"] == 2
    when = datetime(2024, 5, 6, 7, 8, tzinfo=UTC).isoformat()
    edit_samples(owner, empty, Selection(keys=["mint/m1_r1"]), excluded=True, time=when)
    edit_samples(owner, empty, Selection(keys=["rose/r1_r1"]), role="blank", attributes={"x": "=1"})
    update_dataset(
        owner, empty, description="Dried", simulated=True, attribute_types={"repeat": "text"}
    )
    return empty


def test_a_dataset_imported_by_another_team_is_the_same(worked_on, outsider, bring):
    theirs = create_dataset(outsider, "Copy")
    upload = bring(
        {"herbs.osmia.zip": b"".join(export_dataset(worked_on))}, dataset=theirs, access=outsider
    )
    assert upload.job.error == ""
    assert everything(theirs) == everything(worked_on)


def test_imported_into_itself_it_adds_nothing(worked_on, bring):
    outcome = bring({"herbs.zip": b"".join(export_dataset(worked_on))}).outcome
    assert (outcome["measurements"], outcome["repeats"]) == (0, 10)


def test_the_library_reads_it_without_the_excluded_samples(worked_on, tmp_path):
    (tmp_path / "herbs.zip").write_bytes(b"".join(export_dataset(worked_on)))
    samples = read(tmp_path / "herbs.zip")
    assert (len(samples), samples.group, samples.simulated) == (7, "bottle", True)
    assert samples.roles.count("blank") == 1
