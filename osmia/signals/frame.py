"""Lines up the recordings of one array on one time axis."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from osmia.data import Block, Measurement, SensorArray

_VALUES_AT_ONCE = 2**19
# A few logs that were cut off should not shorten everyone else's.
_SHORT_SHARE = 0.05


@dataclass(frozen=True)
class Frame:
    """An even time axis that nearly every recording covers. Vectors have one reading.

    A common length matters: an integral over each recording's own length would give away
    whatever the length follows, such as the day or the class.
    """

    array: SensorArray
    readings: int = 1
    rate_hz: float = 1.0
    baseline_s: float | None = 0.0

    @classmethod
    def of(cls, block: Block) -> "Frame":
        curves = [m for m in block.measurements if m is not None and m.kind == "curve"]
        if not curves:
            return cls(block.array)
        marked = [m.baseline_s for m in curves if m.baseline_s]
        unmarked = 0.0 if all(m.baseline_s == 0 for m in curves) else block.array.baseline_s
        baseline_s = _low(marked) if marked else unmarked
        rate_hz = _low([_rate(m) for m in curves], share=0.5)
        duration = _low([m.seconds[-1] - _lead(m, baseline_s) for m in curves])
        return cls(block.array, max(int(duration * rate_hz + 1e-6), 0) + 1, rate_hz, baseline_s)

    @property
    def seconds(self) -> np.ndarray:
        return np.arange(self.readings) / self.rate_hz

    @property
    def duration_s(self) -> float:
        return (self.readings - 1) / self.rate_hz

    def readings_before(self, second: float) -> int:
        return int(np.ceil(second * self.rate_hz - 1e-6))

    def ends_early(self, measurement: Measurement) -> bool:
        end = measurement.seconds[-1] - _lead(measurement, self.baseline_s)
        return measurement.kind == "curve" and end < self.duration_s - 1 / self.rate_hz

    def stacks(self, measurements: Sequence[Measurement | None]) -> Iterator[np.ndarray]:
        """`[sample][channel][time]`, a few megabytes at a time.

        Readings outside a channel's valid range count as missing. Gaps are bridged, and an early
        end is held; only a channel with no reading at all is NaN.
        """
        channels = self.array.channels
        low = np.array([-np.inf if c.low is None else c.low for c in channels])
        high = np.array([np.inf if c.high is None else c.high for c in channels])
        limited = any(c.low is not None or c.high is not None for c in channels)
        step = max(1, _VALUES_AT_ONCE // (self.readings * len(channels)))
        for start in range(0, len(measurements), step):
            some = measurements[start : start + step]
            stack = np.full((len(some), len(channels), self.readings), np.nan)
            for target, measurement in zip(stack, some, strict=True):
                if measurement is None:
                    continue
                values = measurement.values
                if limited:
                    values = np.where((values < low) | (values > high), np.nan, values)
                if values.ndim == 1:
                    target[:, 0] = values
                else:
                    self._resample(measurement, values, target)
            stack[np.isinf(stack)] = np.nan
            yield stack

    def _resample(self, measurement: Measurement, values: np.ndarray, target: np.ndarray) -> None:
        lead = _lead(measurement, self.baseline_s)
        on_axis = measurement.times is None and _rate(measurement) == self.rate_hz and not lead
        if on_axis and len(values) >= self.readings and np.isfinite(values.sum()):
            target[:] = values[: self.readings].T
            return
        own, common = measurement.seconds - lead, self.seconds
        for channel, column in enumerate(values.T):
            if (known := np.isfinite(column)).any():
                target[channel] = np.interp(common, own[known], column[known])


def _low(values: Sequence[float], share: float = _SHORT_SHARE) -> float:
    return float(np.quantile(values, share, method="lower"))


def _rate(curve: Measurement) -> float:
    if curve.times is None or curve.times[-1] <= 0:
        return curve.rate_hz or 1.0
    return max(len(curve.times) - 1, 1) / curve.times[-1]


def _lead(measurement: Measurement, baseline_s: float | None) -> float:
    """Recordings that mark their own clean-air phase are lined up where the odor arrives."""
    return measurement.baseline_s - baseline_s if measurement.baseline_s and baseline_s else 0.0
