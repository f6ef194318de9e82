"""Lines up the recordings of one array on one time axis."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from osmia.data import Block, Measurement, SensorArray

_VALUES_AT_ONCE = 2**19
# A few logs that were cut off should not shorten everyone else's.
_SHORT_SHARE = 0.05
# No sensor reads this much, and squares of more would overflow.
_LARGEST = 1e30


@dataclass(frozen=True)
class Frame:
    """An even time axis that nearly every recording covers. Vectors have one reading.

    A common length matters: an integral over each recording's own length would give away
    whatever the length follows, such as the day or the class.
    """

    array: SensorArray
    low: np.ndarray
    high: np.ndarray
    readings: int = 1
    rate_hz: float = 1.0
    baseline_s: float | None = 0.0

    @classmethod
    def of(cls, block: Block) -> "Frame":
        curves = [m for m in block.measurements if m is not None and m.kind == "curve"]
        channels = block.array.channels
        low = np.array([-_LARGEST if c.low is None else c.low for c in channels])
        high = np.array([_LARGEST if c.high is None else c.high for c in channels])
        if not curves:
            return cls(block.array, low, high)
        marked = [m.baseline_s for m in curves if m.baseline_s]
        unmarked = 0.0 if all(m.baseline_s == 0 for m in curves) else block.array.baseline_s
        baseline_s = _low(marked) if marked else unmarked
        rate_hz = _low([_rate(m) for m in curves], share=0.5)
        durations = [m.seconds[-1] - _lead(m, baseline_s) for m in curves]
        aborted = _low(durations, share=0.5) / 2
        duration = _low([own for own in durations if own >= aborted] or durations)
        readings = max(int(duration * rate_hz + 1e-6), 0) + 1
        return cls(block.array, low, high, readings, rate_hz, baseline_s)

    @property
    def seconds(self) -> np.ndarray:
        return np.arange(self.readings) / self.rate_hz

    @property
    def duration_s(self) -> float:
        return (self.readings - 1) / self.rate_hz

    def readings_before(self, second: float) -> int:
        return int(np.ceil(second * self.rate_hz - 1e-6))

    def covered_s(self, curve: Measurement) -> float:
        """How far along the axis a recording would reach."""
        return float(curve.seconds[-1] - _lead(curve, self.baseline_s))

    def gaps(self, measurements: Sequence[Measurement | None]) -> np.ndarray:
        """`[sample][channel]`: the share of the readings that had to be made up."""
        shares = np.ones((len(measurements), len(self.array.channels)))
        for share, measurement in zip(shares, measurements, strict=True):
            if measurement is not None:
                values = self._valid(measurement.values)
                share[:] = (
                    0 if values is measurement.values else np.isnan(np.atleast_2d(values)).mean(0)
                )
                if self.ends_early(measurement):
                    share[:] = 1 - (1 - share) * self.covered_s(measurement) / self.duration_s
        return shares

    def ends_early(self, measurement: Measurement) -> bool:
        last = self.duration_s - 1 / self.rate_hz
        return measurement.kind == "curve" and self.covered_s(measurement) < last

    def stacks(self, measurements: Sequence[Measurement | None]) -> Iterator[np.ndarray]:
        """`[sample][channel][time]`, a few megabytes at a time.

        Readings outside a channel's valid range count as missing. Gaps are bridged, and an early
        end is held; only a channel with no reading at all is NaN.
        """
        channels = self.array.channels
        step = max(1, _VALUES_AT_ONCE // (self.readings * len(channels)))
        for start in range(0, len(measurements), step):
            some = measurements[start : start + step]
            stack = np.full((len(some), len(channels), self.readings), np.nan)
            for target, measurement in zip(stack, some, strict=True):
                if measurement is None:
                    continue
                values = self._valid(measurement.values)
                if values.ndim == 1:
                    target[:, 0] = values
                else:
                    self._resample(measurement, values, target)
            yield stack

    def _valid(self, values: np.ndarray) -> np.ndarray:
        """`values` itself if every reading is there and in range; else a copy with NaN."""
        valid = (self.low <= values) & (values <= self.high)
        return values if valid.all() else np.where(valid, values, np.nan)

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
