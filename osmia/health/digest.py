"""One array's measurements, boiled down in a single pass to the few numbers that checks need."""

from dataclasses import dataclass

import numpy as np

from osmia.data import Block, Measurement, SensorArray
from osmia.findings import name_some

STRETCHES = 6


@dataclass(frozen=True)
class Digest:
    """Arrays are `[sample][channel]`, and NaN where there is no reading.

    `means` has a middle axis: the stretches of a curve, or a vector's one value.
    """

    block: Block
    measured: np.ndarray
    missing: np.ndarray
    first: np.ndarray
    baseline: np.ndarray
    low: np.ndarray
    high: np.ndarray
    means: np.ndarray

    @classmethod
    def of(cls, block: Block) -> "Digest":
        measured = np.array([one is not None for one in block.measurements])
        curves = block.array.kind == "curve"
        shape = (len(measured), 5 + STRETCHES if curves else 1, len(block.array.channels))
        numbers = np.full(shape, np.nan)
        for row, one in enumerate(block.measurements):
            if one is not None:
                numbers[row] = _digest_curve(one, block.array) if curves else one.values
        numbers[np.isinf(numbers)] = np.nan
        if curves:
            missing, first, baseline, low, high = numbers[:, :5].swapaxes(0, 1)
            missing = np.nan_to_num(missing, nan=1)
            return cls(block, measured, missing, first, baseline, low, high, numbers[:, 5:])
        values = numbers[:, 0]
        unknown = np.full_like(values, np.nan)
        return cls(
            block, measured, 1.0 * np.isnan(values), unknown, unknown, values, values, numbers
        )

    @property
    def array(self) -> SensorArray:
        return self.block.array

    def title(self, channel: int) -> str:
        """A channel as an axis names it."""
        one = self.array.channels[channel]
        name = f"Channel {one.name}" if one.name.isdigit() else one.name
        return f"{name} ({one.unit})" if one.unit else name

    def name(self, channels: np.ndarray) -> str:
        """Channels, by mask or position, as a sentence names them."""
        names = [self.array.channels[i].name for i in np.arange(len(self.array.channels))[channels]]
        return f"{'channel' if len(names) == 1 else 'channels'} {name_some(names)}"

    def features(self, *, log: bool, with_level: bool) -> np.ndarray:
        """The sensors' responses, `[sample][feature]`. `log` applies to wholly positive sensors."""
        parts = [self.baseline[:, None], self.means]
        if with_level and self.array.kind == "curve":
            parts += [self.low[:, None], self.high[:, None]]
        values = np.concatenate(parts, axis=1)[:, :, self.array.sensors]
        if log:
            positive = ~(self.low[:, self.array.sensors] <= 0).any(axis=0)
            values[:, :, positive] = np.log(values[:, :, positive])
        values[:, 1:] -= np.nan_to_num(values[:, :1])
        features = values[:, 0 if with_level else 1 :].reshape(len(values), -1)
        return features[:, ~np.isnan(features).all(axis=0)]


def _digest_curve(curve: Measurement, array: SensorArray) -> np.ndarray:
    values = curve.values
    known = np.isfinite(values)
    filled = np.where(known, values, 0)
    first = values[known.argmax(axis=0), np.arange(values.shape[1])]
    clean_air_s = array.baseline_s if curve.baseline_s is None else curve.baseline_s
    edges = np.arange(STRETCHES) * len(values) // STRETCHES
    with np.errstate(invalid="ignore"):  # A stretch with no reading has no mean.
        means = np.add.reduceat(filled, edges) / np.add.reduceat(known, edges, dtype=int)
        if clean_air_s is None:
            baseline = first
        else:
            clean = np.searchsorted(curve.seconds, curve.seconds[0] + clean_air_s)
            baseline = filled[:clean].sum(axis=0) / known[:clean].sum(axis=0)
    extremes = [end.reduce(values, where=known, initial=np.nan) for end in (np.fmin, np.fmax)]
    return np.vstack([1 - known.mean(axis=0), first, baseline, *extremes, means])
