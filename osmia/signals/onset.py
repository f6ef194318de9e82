"""Finds how long the sensors sit in clean air before the odor arrives."""

import numpy as np

from osmia.data import Block
from osmia.signals.frame import Frame

_MOST_RECORDINGS = 200
_FEWEST_READINGS = 3


def clean_air_seconds(block: Block) -> float | None:
    """The declared clean-air phase, or else the quiet stretch that the curves start with.

    None if there is none. The guess errs on the short side: a control that caught the first
    trace of odor would accuse a sound study.
    """
    frame = Frame.of(block)
    if frame.baseline_s is not None:
        return frame.baseline_s or None
    if frame.readings < 4 * _FEWEST_READINGS:
        return None
    some = block.measurements[:: len(block.measurements) // _MOST_RECORDINGS + 1]
    quiet = [
        readings
        for stack in frame.stacks(some)
        for excursion in _excursions(stack[:, frame.array.sensors])
        if (readings := _quiet_readings(excursion)) is not None
    ]
    if len(quiet) < len(some) / 4:
        return None
    readings = int(0.9 * np.quantile(quiet, 0.05, method="lower"))
    return readings / frame.rate_hz if readings >= _FEWEST_READINGS else None


def _excursions(stack: np.ndarray) -> np.ndarray:
    """How far each recording has moved from its start, in units of each channel's noise."""
    change = np.nan_to_num(stack - stack[..., :1])
    noise = np.abs(np.diff(change, n=2)).mean(axis=-1, keepdims=True)
    change /= np.where(noise > 0, noise, np.inf)
    return np.sqrt(np.mean(change**2, axis=1))


def _quiet_readings(excursion: np.ndarray) -> float | None:
    peak = np.quantile(excursion, 0.95)
    low = max(0.05 * peak, 1.5)
    high = max(0.25 * peak, 2 * low)
    if high > 0.6 * peak:
        return None  # A blank, or too faint to time.
    risen = int(np.argmax(excursion > high))
    stirring = np.flatnonzero(excursion[:risen] <= low)[-1]
    # Follow the rise back to its foot. One that begins with the recording ends up below zero.
    return float(stirring - (risen - stirring) * max(1.0, 2 * low / (high - low)))
