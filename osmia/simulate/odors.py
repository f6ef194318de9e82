"""Six odors on nine sensors.

The design follows "Five Typical Stenches Detection Using an Electronic Nose" (Sensors 20(9):2514,
2020). Every number below is invented, so no result on it reproduces that paper's.
"""

import numpy as np

from osmia.data import Channel, Measurement, Record, Samples
from osmia.simulate.instrument import Instrument, Sniff, room, timetable

SNIFF = Sniff(rate_hz=10, sample_from_s=5, purge_from_s=95, end_s=120)
SENSORS = (2600, 800, 2602, 2603, 822, 823, 2611, 826, 832)
DAYS = 5

# Samples, pace (heavy molecules are slow), and each sensor's sensitivity.
ODORS = {
    "2-phenylethyl alcohol": (15, 0.85, (0.62, 0.55, 1.10, 0.84, 0.78, 0.74, 0.27, 0.66, 0.39)),
    "isovaleric acid": (15, 1.05, (0.44, 0.41, 0.66, 0.60, 0.43, 0.42, 0.22, 0.47, 0.30)),
    "methylcyclopentanone": (15, 1.00, (0.85, 0.80, 1.25, 0.92, 1.15, 1.05, 0.36, 0.78, 0.56)),
    "2-methylindole": (15, 0.80, (0.47, 0.42, 1.00, 0.98, 0.46, 0.45, 0.21, 0.76, 0.29)),
    "gamma-undecalactone": (25, 0.80, (0.52, 0.50, 0.85, 0.66, 0.58, 0.60, 0.24, 0.52, 0.38)),
    "steam": (15, 1.10, (0.42, 0.40, 0.55, 0.49, 0.41, 0.40, 0.22, 0.41, 0.29)),
}


def six_odors(seed: int = 0) -> Samples:
    """100 recordings of 120 s, with every odor on each of five days, in random order."""
    rng = np.random.default_rng(seed)
    counts, paces, sensitivities = (np.array(part) for part in zip(*ODORS.values(), strict=True))
    each_day = np.repeat(np.arange(len(ODORS)), counts // DAYS)
    odors = np.concatenate([rng.permutation(each_day) for _ in range(DAYS)])
    days = np.repeat(np.arange(DAYS), len(each_day))

    nose = Instrument.random(len(SENSORS), rng, repeatability=0.04)
    response = nose.response(sensitivities[odors], rng.lognormal(0, 0.2, len(odors)), rng)
    curves = nose.curves(SNIFF, response, paces[odors] * rng.lognormal(0, 0.12, len(odors)), rng)
    curves *= (nose.weather(*room(len(odors), rng)) * nose.drift(days, 0.008, rng))[:, None]

    channels = [Channel(name=f"TGS{model}", unit="µS") for model in SENSORS]
    array = SNIFF.array("Simulated nine-sensor nose", channels)
    names = list(ODORS)
    records = (
        Record(
            f"run-{row + 1:03}",
            array,
            Measurement(curves[row], SNIFF.rate_hz),
            {"label": names[odors[row]]},
            time,
        )
        for row, time in enumerate(timetable(days))
    )
    return Samples.from_records(records, simulated=True)
