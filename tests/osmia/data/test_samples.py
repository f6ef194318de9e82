import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from osmia.data import Channel, Measurement, Record, Samples, SensorArray, infer_type
from osmia.data.attributes import sorted_values
from osmia.data.groups import suggest_group
from osmia.errors import InputError


def array(name):
    return SensorArray(name=name, kind="vector", channels=[Channel(name="a"), Channel(name="b")])


@given(arrays(float, array_shapes(max_dims=2)), st.booleans(), st.none() | st.floats(0, 99))
def test_a_measurement_comes_back_from_bytes_exactly(values, timed, baseline_s):
    times = np.arange(len(values)) * 0.3 if timed and values.ndim == 2 else None
    back = Measurement.from_bytes(Measurement(values, 18.5, times, baseline_s).to_bytes())
    assert np.array_equal(back.values, values, equal_nan=True)
    assert np.array_equal(back.times, times)
    assert (back.rate_hz, back.baseline_s) == (18.5, baseline_s)


def test_records_are_joined_by_key_in_natural_order():
    one = Measurement(np.ones(2))
    samples = Samples.from_records(
        [
            Record("S10", array("nose"), one),
            Record("S2", array("nose"), one, {"label": "mint"}),
            Record("S10", array("tongue"), one, {"label": "rose"}),
        ]
    )
    assert (samples.keys, samples.texts("label")) == (["S2", "S10"], ["mint", "rose"])
    assert samples.blocks["tongue"].measurements == [None, one]


def test_a_recording_that_does_not_fit_is_refused_by_name():
    assert array("nose").column_order(["b", "a"]) == [1, 0]
    with pytest.raises(InputError, match="array nose: it lacks b; it has the unknown c"):
        array("nose").column_order(["a", "c"])


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        (["1", "2.5", None], "number"),
        (["01", "1"], "text"),
        (["nan"], "text"),
        (["2024-05-01"], "time"),
    ],
)
def test_attribute_types(values, expected):
    assert infer_type(values) == expected


def test_numbers_sort_by_size_and_text_naturally():
    assert sorted_values(["10", "2.5", "2.25", "-1"]) == ["-1", "2.25", "2.5", "10"]
    assert sorted_values(["b10", "B2", "a"]) == ["a", "B2", "b10"]


@pytest.mark.parametrize(
    ("name", "values", "suggested"),
    [
        ("origin", "11223344", True),
        ("subject", "12341234", True),
        ("day", "12121212", False),
        ("repeat", "12341234", False),
        ("replicate_of", "11223344", True),
        ("group", "11112222", False),
        ("class_code", "11112222", False),
        ("id", "12345678", False),
    ],
)
def test_what_subdivides_the_label_or_is_named_like_a_specimen_is_suggested(
    name, values, suggested
):
    assert (suggest_group({"label": "aaaabbbb", name: values}) == name) is suggested
