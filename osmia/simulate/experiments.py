"""A classification study of any shape, well or badly designed."""

import numpy as np

from osmia.data import Channel, Kind, Measurement, Record, Samples, SensorArray
from osmia.simulate.instrument import Instrument, Sniff, room, timetable

SNIFF = Sniff(rate_hz=1, sample_from_s=10, purge_from_s=45, end_s=60)


def experiment(
    *,
    classes: int = 3,
    specimens: int = 10,
    replicates: int = 1,
    days: int = 1,
    sensors: int = 8,
    kind: Kind = "curve",
    separation: float = 0.2,
    drift: float = 0.03,
    confounded: bool = False,
    seed: int = 0,
) -> Samples:
    """`specimens` of each class, each measured `replicates` times in a row.

    `separation` is the relative spread of the classes' sensitivities, against 0.05 among the
    specimens of a class; at 0 the labels mean nothing. `drift` is the relative change from day to
    day. Classes take turns in random order or, if `confounded`, are measured one after another.
    The attributes are `label`, `day` (if several) and `specimen` (the group, if replicated).
    """
    rng = np.random.default_rng(seed)
    labels = np.concatenate([rng.permutation(classes) for _ in range(specimens)])
    if confounded:
        labels.sort()
    specimen = np.repeat(np.arange(len(labels)), replicates)
    day = specimen * days // len(labels)

    nose = Instrument.random(sensors, rng)
    profiles = rng.uniform(0.3, 1.5, sensors) * rng.lognormal(0, separation, (classes, sensors))
    sensitivity = profiles[labels] * rng.lognormal(0, 0.05, (len(labels), sensors))
    strength = rng.lognormal(0, 0.15, len(labels))
    response = nose.response(sensitivity[specimen], strength[specimen], rng)
    # Ageing changes how strongly a sensor responds, as well as where it starts.
    response *= nose.drift(day, drift, rng)
    level = nose.weather(*room(len(labels), rng))[specimen] * nose.drift(day, drift, rng)

    channels = [Channel(name=f"S{i + 1}", unit="µS") for i in range(sensors)]
    if kind == "curve":
        array = SNIFF.array("Simulated nose", channels)
        pace = rng.lognormal(0, 0.05, len(specimen))
        values = nose.curves(SNIFF, response, pace, rng) * level[:, None]
    else:
        array = SensorArray(name="Simulated nose", kind=kind, channels=tuple(channels))
        values = nose.read(response, rng) * level

    attributes = {"label": [f"odor {label + 1}" for label in labels[specimen]]}
    if days > 1:
        attributes["day"] = [str(number + 1) for number in day]
    if replicates > 1:
        attributes["specimen"] = [f"vial {number + 1}" for number in specimen]
    records = (
        Record(
            f"run-{row + 1:03}",
            array,
            Measurement(values[row], array.rate_hz),
            {name: column[row] for name, column in attributes.items()},
            time,
        )
        for row, time in enumerate(timetable(day))
    )
    group = "specimen" if replicates > 1 else None
    return Samples.from_records(records, group=group, simulated=True)
