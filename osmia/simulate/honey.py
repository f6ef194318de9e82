"""Honey, pure and cut with syrup, on a nose and a tongue."""

import numpy as np

from osmia.data import Channel, Measurement, Record, Samples, SensorArray
from osmia.simulate.instrument import Instrument, Sniff, timetable

SNIFF = Sniff(rate_hz=1, sample_from_s=10, purge_from_s=40, end_s=50)
# How each class smells and tastes. Rice syrup shows in the headspace, cane syrup on the tongue.
_CLASSES = {
    "pure honey": (0, 0, 0),
    "with rice syrup": (1, 0, 0),
    "with cane syrup": (0, 1, 0),
    "with both syrups": (1, 1, 0),
    "syrup alone": (0.5, 0.5, 1),
}
_NOSE_SENSORS = 32
_TONGUE_SENSORS = 11


def honey_study(seed: int = 0, jars: int = 12) -> Samples:
    """`jars` of each of five classes, each measured twice on both instruments.

    The nose's 32 polymer sensors mostly follow the same three vapours. Each instrument sees one
    of the two adulterants, on a few of its sensors. Syrup alone lies far from every honey.
    """
    rng = np.random.default_rng(seed)
    labels = np.concatenate([rng.permutation(len(_CLASSES)) for _ in range(jars)])
    jar = np.repeat(np.arange(len(labels)), 2)
    rice, cane, syrup = np.array(list(_CLASSES.values()))[labels].T

    nose = Instrument.random(_NOSE_SENSORS, rng, noise=0.0002, repeatability=0.01)
    smell = _deviations(_NOSE_SENSORS, rice, syrup, rng) * 0.02
    response = rng.uniform(0.02, 0.1, _NOSE_SENSORS) * np.exp(smell)
    response = nose.response(response[jar], rng.lognormal(0, 0.03, len(jar)), rng)
    curves = nose.curves(SNIFF, response, rng.lognormal(0, 0.02, len(jar)), rng)

    taste = rng.uniform(-80, 120, _TONGUE_SENSORS) + _deviations(_TONGUE_SENSORS, cane, syrup, rng)
    potentials = taste[jar] + rng.normal(0, 0.5, (len(jar), _TONGUE_SENSORS))

    nose_array = SNIFF.array("Simulated 32-sensor nose", _channels("N", _NOSE_SENSORS, "kΩ"))
    tongue_array = SensorArray(
        name="Simulated tongue",
        instrument="tongue",
        kind="vector",
        channels=tuple(_channels("T", _TONGUE_SENSORS, "mV")),
    )
    names = list(_CLASSES)
    records = (
        Record(
            f"honey-{row + 1:03}",
            array,
            Measurement(values[row], array.rate_hz),
            {"label": names[labels[jar[row]]], "jar": f"jar {jar[row] + 1}"},
            time,
        )
        for row, time in enumerate(timetable(jar * 3 // len(labels)))
        for array, values in ((nose_array, curves), (tongue_array, potentials))
    )
    return Samples.from_records(records, group="jar", simulated=True)


def _deviations(
    sensors: int, adulterant: np.ndarray, syrup: np.ndarray, rng: np.random.Generator
) -> np.ndarray:
    """`[jar][sensor]`, in standard deviations of what is each sensor's own."""
    shared = rng.normal(size=(len(syrup), 3)) @ rng.uniform(0.3, 1.0, (3, sensors))
    telling, far, _ = np.split(rng.permutation(sensors), [3, 3 + sensors * 3 // 10])
    effects = np.zeros((2, sensors))
    effects[0, telling] = 4.5, -4.0, 3.5
    effects[1, far] = -rng.uniform(12, 20, len(far))
    own = rng.normal(size=shared.shape)
    return shared + own + np.column_stack([adulterant, syrup]) @ effects


def _channels(letter: str, count: int, unit: str) -> list[Channel]:
    return [Channel(name=f"{letter}{i + 1}", unit=unit) for i in range(count)]
