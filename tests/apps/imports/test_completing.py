import pytest

from apps.arrays.definitions import create_array
from apps.datasets.loading import load_samples
from apps.datasets.selection import samples_of
from tests.fixtures.uploads import curve, recordings


@pytest.fixture
def fast(owner, empty):
    channels = [{"name": name} for name in ("MQ2", "MQ3", "MQ7")]
    return create_array(owner, {"name": "N", "kind": "curve", "rate_hz": 10, "channels": channels})


def rates(dataset):
    [block] = load_samples(dataset, samples_of(dataset)).blocks.values()
    return [measurement.rate_hz for measurement in block.measurements]


def test_files_with_no_clock_take_the_rate_of_their_array(bring, empty, fast):
    upload = bring(recordings(), array=str(fast.pk))
    assert rates(empty) == [10] * 8
    assert (upload.outcome["findings"], upload.layout) == ([], {})


def test_a_rate_in_the_layout_outranks_the_arrays(bring, empty, fast):
    bring(recordings(), {"rate_hz": 2}, array=str(fast.pk))
    assert rates(empty) == [2] * 8


def test_one_more_recording_is_a_curve_like_the_others(bring, empty, fast):
    empty.arrays.add(fast)
    bring({"mint/late.csv": curve(50)})
    assert rates(empty) == [10]


def test_a_table_of_labelled_rows_is_not_turned_into_a_curve(bring, fast):
    table = b"label,MQ2,MQ3,MQ7\nmint,1.5,2.5,3.5\nrose,2.5,1.5,0.5\n"
    assert "takes curves" in bring({"rows.csv": table}, array=str(fast.pk)).job.error
