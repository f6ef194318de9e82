from datetime import datetime

import numpy as np
import pytest

from osmia.data import Channel, Measurement, Record, Samples, SensorArray
from osmia.errors import InputError
from osmia.signals.extractor import FeatureExtractor
from osmia.signals.features import Features
from osmia.signals.kinds import KINDS


def curves(*measurements, channels=None, **array):
    width = measurements[0].values.shape[1]
    channels = channels or [Channel(name=f"S{i + 1}") for i in range(width)]
    array = SensorArray(name="nose", kind="curve", channels=channels, **array)
    return Samples.from_records(Record(str(i), array, m) for i, m in enumerate(measurements))


def table(samples, **settings):
    features = Features(**settings)
    return FeatureExtractor((features,)).fit(samples).transform(samples)[features]


def one(values, rate_hz=1.0, **more):
    return Measurement(np.asarray(values, dtype=float).reshape(len(values), -1), rate_hz, **more)


SNIFF = [10, 10, 8, 4, 2, 2, 5, 8, 9, 9]


@pytest.mark.parametrize(
    ("baseline", "expected"),
    [
        ("difference", -8),
        ("ratio", 1),
        ("fraction", -0.8),
        ("log-ratio", np.log(0.2)),
        ("none", 10),
    ],
)
def test_each_baseline_gives_its_textbook_response(baseline, expected):
    found = table(curves(one(SNIFF)), baseline=baseline, kinds=["extreme"])
    assert found == pytest.approx(np.array([[expected]]))


@pytest.mark.parametrize(
    ("baseline_s", "expected"),
    [(None, 20 - 9), (2, 20 - 10), (0, 20)],
    ids=["first", "mean", "none"],
)
def test_the_baseline_is_the_first_reading_the_phase_or_nothing(baseline_s, expected):
    samples = curves(one([9, 11, 20, 15]), baseline_s=baseline_s)
    assert table(samples, kinds=["maximum"]).item() == expected


@pytest.mark.parametrize(
    ("kind", "expected"),
    [
        ("integral", [np.trapezoid(np.array(SNIFF) - 10, dx=10)]),
        ("maximum", [0]),
        ("extreme", [-8]),
        ("difference", [6]),
        ("steady-state", [-8]),
        ("derivative", [-0.4]),
        ("rise-time", [20]),
        ("recovery-time", [30]),
        ("means", [-3.2, -3.4]),
        ("slopes", [np.polyfit(np.arange(5) * 10, half, 1)[0] for half in (SNIFF[:5], SNIFF[5:])]),
    ],
)
def test_each_feature_of_a_falling_sensor(kind, expected):
    found = table(curves(one(SNIFF, rate_hz=0.1)), kinds=[kind], segments=2)
    assert found[0] == pytest.approx(expected)


@pytest.mark.parametrize("rate_hz", [100, 10])
def test_moving_averages_follow_vergaras_recursion(rate_hz):
    x = np.random.default_rng(0).normal(size=200).cumsum()
    expected = []
    for a in 1 - (1 - np.array([0.1, 0.01, 0.001])) ** (100 / rate_hz):
        y = [0.0]
        for k in range(1, len(x)):
            y.append((1 - a) * y[-1] + a * (x[k] - x[k - 1]))
        expected += [max(y), min(y)]
    assert table(curves(one(x, rate_hz)), kinds=["moving-averages"])[0] == pytest.approx(expected)


def test_windows_are_in_seconds_and_respect_uneven_time_stamps():
    times = np.array([0, 0.5, 1, 4, 5, 5.5, 6, 9, 9.5, 9.8, 10])
    samples = curves(one(3 * times, None, times=times), one(3 * np.arange(21) / 2, 2))
    found = table(samples, kinds=["integral", "maximum"], window=[2, 8])
    assert found == pytest.approx(np.array([[1.5 * (64 - 4), 24]] * 2))


def test_a_longer_recording_gives_no_other_features():
    found = table(curves(one(SNIFF), one(SNIFF + [3] * 30)), kinds=list(KINDS))
    assert found[0] == pytest.approx(found[1])


def test_recordings_with_their_own_clean_air_phase_are_lined_up_at_the_odor():
    found = table(
        curves(one(SNIFF, baseline_s=2), one([10] * 5 + SNIFF, baseline_s=7)), kinds=["means"]
    )
    assert found[0] == pytest.approx(found[1])


def test_missing_and_out_of_range_readings_are_bridged():
    samples = curves(
        one([0, 1, 2, 3, 4]), one([0, np.nan, 2, 4e9, 4]), channels=[Channel(name="S", high=100)]
    )
    found = table(samples)
    assert found[0] == pytest.approx(found[1])


def test_the_normalised_pattern_ignores_strength():
    shape = np.outer([0, 1, 2, 2], [1, 2, 5])
    found = table(curves(one(shape), one(7 * shape)), kinds=["maximum"], pattern=True)
    assert found == pytest.approx(np.array([[1, 2, 5]] * 2) / 8)


def test_a_ratio_of_a_channel_that_crosses_zero_is_refused_by_name():
    with pytest.raises(InputError, match="S1"):
        table(curves(one([0, -1, 2, 3])), baseline="ratio")


def test_a_window_past_the_end_is_refused_with_the_length():
    with pytest.raises(InputError, match="last 9 s"):
        table(curves(one(SNIFF)), window=[60, 120])


def test_the_blank_nearest_in_time_is_subtracted():
    array = SensorArray(name="tongue", kind="vector", channels=[Channel(name="S")])
    runs = [(1, "blank", 10), (2, "sample", 13), (8, "sample", 27), (9, "blank", 20)]
    samples = Samples.from_records(
        Record(
            str(hour),
            array,
            Measurement(np.array([value * 1.0])),
            {},
            datetime(2024, 1, 1, hour),
            role,
        )
        for hour, role, value in runs
    )
    assert table(samples, corrections=["blank"]).ravel().tolist() == [0, 3, 7, 0]


def test_an_aborted_recording_does_not_shorten_the_others():
    whole = table(curves(one(SNIFF), one(SNIFF)))
    assert table(curves(one(SNIFF), one(SNIFF), one(SNIFF[:3])))[:2] == pytest.approx(whole)
