import io
import json
import zipfile
from datetime import UTC, datetime
from functools import partial

import numpy as np
import pytest

from osmia.archive import HEADER, MEASUREMENTS, RECORDS, Archive, Header, write_archive
from osmia.data import Channel, Measurement, Phase, Record, SensorArray
from osmia.errors import InputError

NOSE = SensorArray(
    name="Nose",
    kind="curve",
    channels=(Channel(name="MQ-3", unit="kΩ", low=0), Channel(name="RH", role="ambient")),
    rate_hz=18.5,
    baseline_s=2,
    phases=(Phase(name="odor", start_s=2, end_s=9),),
)
TONGUE = SensorArray(name="T", instrument="tongue", kind="vector", channels=(Channel(name="pH"),))
HEAD = Header(name="Thé", arrays=(NOSE, TONGUE), attributes={"jar": "text"}, group="jar")
CURVE = np.array([[0.1 + 0.2, np.nan], [1e-300, -0.0]])
ENTRIES = [
    (Record("a", NOSE, Measurement(CURVE, 18.5), {"jar": "01"}, datetime(2024, 1, 2, 3)), False),
    (Record("a", TONGUE, Measurement(np.array([6.5])), {"jar": "01"}), False),
    (
        Record(
            "=b\n",
            NOSE,
            Measurement(CURVE, times=np.array([0, 0.7]), baseline_s=0.5),
            time=datetime(2024, 1, 2, tzinfo=UTC),
            role="blank",
        ),
        True,
    ),
]


@pytest.fixture
def members():
    with zipfile.ZipFile(io.BytesIO(b"".join(write_archive(HEAD, ENTRIES)))) as zipped:
        return {name: zipped.read(name) for name in zipped.namelist()}


def find(members):
    return Archive.find({name: partial(io.BytesIO, data) for name, data in members.items()})


def facts(entries):
    return [
        (r.key, r.array, r.measurement.to_bytes(), r.attributes, r.time, r.role, excluded)
        for r, excluded in entries
    ]


def test_everything_written_is_read_back_exactly(members):
    archive = find(members)
    assert archive.header == HEAD
    assert facts(archive.entries()) == facts(ENTRIES)


def test_an_analysis_does_not_see_excluded_samples(members):
    assert {record.key for record in find(members).records()} == {"a"}


def test_an_archive_unzipped_into_a_folder_is_still_one(members):
    unzipped = {f"tea/{name}": data for name, data in members.items()} | {"tea/.DS_Store": b""}
    assert find(unzipped).header.name == "Thé"


def test_other_files_are_no_archive():
    assert find({"table.csv": b"a,b"}) is None


def test_the_zip_is_sent_while_records_are_still_coming():
    rng = np.random.default_rng(0)
    coming = ((Record(str(i), NOSE, Measurement(rng.random((9000, 2)))), False) for i in range(50))
    assert next(write_archive(HEAD, coming))
    assert len(list(coming)) > 40


@pytest.mark.parametrize(
    ("member", "change", "message"),
    [
        (HEADER, lambda _: json.dumps({"format": 2}).encode(), "newer Osmia"),
        (HEADER, lambda text: text[:-9], "damaged"),
        (MEASUREMENTS, lambda data: data[:-8], "line 3"),
        (MEASUREMENTS, lambda data: data[:5], "line 1"),
        (MEASUREMENTS, lambda data: data[:32] + np.float64("inf").tobytes() + data[40:], "line 1"),
        (RECORDS, lambda text: text.replace(b'"array":1', b'"array":0'), "line 2"),
        (RECORDS, lambda text: text.replace(b'"array":1', b'"array":7'), "line 2"),
        (RECORDS, lambda text: text.splitlines()[0], "fewer measurements"),
    ],
)
def test_a_damaged_or_newer_archive_is_refused(members, member, change, message):
    members[member] = change(members[member])
    with pytest.raises(InputError, match=message):
        list(find(members).entries())


def test_a_missing_or_extra_file_is_named(members):
    with pytest.raises(InputError, match=r"came with more\.csv"):
        find(members | {"more.csv": b""})
    del members[RECORDS]
    with pytest.raises(InputError, match=f"lacks {RECORDS}"):
        find(members)
