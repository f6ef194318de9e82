"""The features of a curve. Each takes a Window and gives `[sample][channel][value]`."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.signal import lfilter

LAG_S = 20.0
SMOOTHING_AT_100_HZ = (0.1, 0.01, 0.001)


@dataclass(frozen=True)
class Window:
    """Baseline-corrected `values[sample][channel][time]`, evenly spaced, two readings or more."""

    values: np.ndarray
    rate_hz: float
    segment_count: int

    @property
    def segments(self) -> list[np.ndarray]:
        readings = self.values.shape[-1]
        return np.array_split(self.values, min(self.segment_count, readings // 2), axis=-1)


def integral(window: Window) -> np.ndarray:
    ends = window.values[..., :1] + window.values[..., -1:]
    return (window.values.sum(axis=-1, keepdims=True) - ends / 2) / window.rate_hz


def maximum(window: Window) -> np.ndarray:
    return window.values.max(axis=-1, keepdims=True)


def extreme(window: Window) -> np.ndarray:
    return _signed_extreme(window.values)


def difference(window: Window) -> np.ndarray:
    """A window shorter than the lag gives the difference between its ends."""
    lag = min(max(round(LAG_S * window.rate_hz), 1), window.values.shape[-1] - 1)
    return _signed_extreme(window.values[..., lag:] - window.values[..., :-lag])


def steady_state(window: Window) -> np.ndarray:
    """The mean of the tenth of the window that lies farthest from the baseline."""
    width = max(window.values.shape[-1] // 10, 1)
    total = np.cumsum(window.values, axis=-1)
    sums = total[..., width - 1 :].copy()
    sums[..., 1:] -= total[..., :-width]
    return _signed_extreme(sums) / width


def means(window: Window) -> np.ndarray:
    return np.stack([segment.mean(axis=-1) for segment in window.segments], axis=-1)


def profile(window: Window) -> np.ndarray:
    """Segment means as shares of the sensor's own total: its kinetics without its strength."""
    own = means(window)
    total = np.abs(own).sum(axis=-1, keepdims=True)
    return own / np.where(total > 0, total, 1.0)


def slopes(window: Window) -> np.ndarray:
    def slope(segment: np.ndarray) -> np.ndarray:
        centred = np.arange(segment.shape[-1]) - (segment.shape[-1] - 1) / 2
        return segment @ centred * (window.rate_hz / (centred @ centred))

    return np.stack([slope(segment) for segment in window.segments], axis=-1)


def derivative(window: Window) -> np.ndarray:
    return _signed_extreme(np.diff(window.values)) * window.rate_hz


def rise_time(window: Window) -> np.ndarray:
    """Seconds from 10 % to 90 % of the extreme."""
    share = _share_of_extreme(window)
    return (_first(share >= 0.9) - _first(share >= 0.1)) / window.rate_hz


def recovery_time(window: Window) -> np.ndarray:
    """Seconds from the extreme back to half of it, or to the window's end if it stays above."""
    share = _share_of_extreme(window)
    peak = share.argmax(axis=-1, keepdims=True)
    recovered = (share <= 0.5) & (np.arange(share.shape[-1]) > peak)
    recovered[..., -1] = True
    return (_first(recovered) - peak) / window.rate_hz


def moving_averages(window: Window) -> np.ndarray:
    """The highest and lowest exponential moving average of the steps (Vergara et al. 2012)."""
    steps = np.diff(window.values, prepend=window.values[..., :1])
    found = []
    for smoothing in SMOOTHING_AT_100_HZ:
        weight = 1 - (1 - smoothing) ** (100 / window.rate_hz)
        average = lfilter([weight], [1, weight - 1], steps)
        found += [average.max(axis=-1), average.min(axis=-1)]
    return np.stack(found, axis=-1)


def _signed_extreme(values: np.ndarray) -> np.ndarray:
    high, low = values.max(axis=-1, keepdims=True), values.min(axis=-1, keepdims=True)
    return np.where(high >= -low, high, low)


def _share_of_extreme(window: Window) -> np.ndarray:
    peak = extreme(window)
    return window.values / np.where(peak == 0, 1.0, peak)


def _first(reached: np.ndarray) -> np.ndarray:
    return reached.argmax(axis=-1, keepdims=True)


@dataclass(frozen=True)
class FeatureKind:
    title: str
    compute: Callable[[Window], np.ndarray]


KINDS = {
    "integral": FeatureKind("integral", integral),
    "maximum": FeatureKind("maximum", maximum),
    "extreme": FeatureKind("signed extreme", extreme),
    "difference": FeatureKind("largest signed 20 s difference", difference),
    "steady-state": FeatureKind("steady state", steady_state),
    "means": FeatureKind("segment means", means),
    "profile": FeatureKind("segment means scaled by their sum", profile),
    "slopes": FeatureKind("segment slopes", slopes),
    "derivative": FeatureKind("largest signed derivative", derivative),
    "rise-time": FeatureKind("rise time", rise_time),
    "recovery-time": FeatureKind("recovery time", recovery_time),
    "moving-averages": FeatureKind("moving-average transients", moving_averages),
}
