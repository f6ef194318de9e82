"""One vapour at several concentrations, with blanks, in a room whose air keeps changing."""

from dataclasses import replace

import numpy as np

from osmia.data import Channel, Measurement, Record, Samples, as_text
from osmia.simulate.instrument import Instrument, Sniff, room, timetable

SNIFF = Sniff(rate_hz=2, sample_from_s=10, purge_from_s=70, end_s=100)
DAYS = 4
PPM_EACH_DAY = (0, 0, 0, *(2, 5, 10, 20, 50, 100) * 2)
# The truth that a calibration should find: fractional change = SENSITIVITY * ppm ** EXPONENT.
SENSITIVITY = np.array([0.16, 0.11, 0.06, 0.035, 0.012, 0.003])
EXPONENT = np.array([0.55, 0.6, 0.7, 0.8, 1.0, 1.0])


def dilution_series(seed: int = 0) -> Samples:
    """48 samples of 2 to 100 ppm and 12 blanks, in random order on each of four days."""
    rng = np.random.default_rng(seed)
    ppm = np.concatenate([rng.permutation(PPM_EACH_DAY) for _ in range(DAYS)]).astype(float)
    days = np.repeat(np.arange(DAYS), len(PPM_EACH_DAY))

    nose = replace(Instrument.random(len(SENSITIVITY), rng), exponent=EXPONENT)
    response = nose.response(SENSITIVITY, ppm * rng.lognormal(0, 0.02, len(ppm)), rng)
    curves = nose.curves(SNIFF, response, rng.lognormal(0, 0.05, len(ppm)), rng)

    celsius, humidity = room(len(ppm), rng, swing=2.5)
    # A vial's headspace is damper or drier than the room, which no baseline can take out.
    sampling = (SNIFF.seconds >= SNIFF.sample_from_s) & (SNIFF.seconds < SNIFF.purge_from_s)
    humidity = humidity[:, None] + rng.normal(0, 2, (len(ppm), 1)) * sampling
    celsius = np.broadcast_to(celsius[:, None], humidity.shape)
    curves *= nose.weather(celsius, humidity) * nose.drift(days, 0.01, rng)[:, None]
    ambient = np.stack([celsius, humidity], axis=-1) + rng.normal(0, 0.05, (*humidity.shape, 2))

    channels = [
        *(Channel(name=f"S{i + 1}", unit="µS") for i in range(len(SENSITIVITY))),
        Channel(name="temperature", unit="°C", role="ambient"),
        Channel(name="humidity", unit="%", role="ambient"),
    ]
    array = SNIFF.array("Simulated six-sensor nose", channels)
    records = (
        Record(
            f"run-{row + 1:03}",
            array,
            Measurement(np.hstack([curves[row], ambient[row]]), SNIFF.rate_hz),
            {"concentration": as_text(float(ppm[row]))},
            time,
            "sample" if ppm[row] else "blank",
        )
        for row, time in enumerate(timetable(days))
    )
    return Samples.from_records(records, simulated=True)
