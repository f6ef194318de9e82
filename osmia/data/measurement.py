"""One sample on one array, and its stored form."""

import math
import struct
from dataclasses import dataclass

import numpy as np

from osmia.data.arrays import Kind

FORMAT = 1
# Format, has time stamps, readings (0 for a vector), channels, rate, baseline; then float64s.
_HEADER = struct.Struct("<HH4xIIdd")


@dataclass(frozen=True, eq=False, slots=True)
class Measurement:
    """A vector `[channel]` or a curve `[time][channel]`, in its array's channel order.

    Missing readings are NaN. A curve has `times` (seconds from its start, never falling) or
    an even `rate_hz`. `baseline_s` is set where the recording marks its own clean-air phase,
    and then outranks the array's.
    """

    values: np.ndarray
    rate_hz: float | None = None
    times: np.ndarray | None = None
    baseline_s: float | None = None

    @property
    def kind(self) -> Kind:
        return "vector" if self.values.ndim == 1 else "curve"

    @property
    def seconds(self) -> np.ndarray:
        """The time of each reading of a curve."""
        if self.times is not None:
            return self.times
        return np.arange(len(self.values)) / (self.rate_hz or 1.0)

    def to_bytes(self) -> bytes:
        """Equal measurements give equal bytes, so a hash of them finds repeats."""
        header = _HEADER.pack(
            FORMAT,
            self.times is not None,
            len(self.values) if self.kind == "curve" else 0,
            self.values.shape[-1],
            math.nan if self.rate_hz is None else self.rate_hz,
            math.nan if self.baseline_s is None else self.baseline_s,
        )
        numbers = [self.values] if self.times is None else [self.values, self.times]
        return b"".join([header, *(np.asarray(part, "<f8").tobytes() for part in numbers)])

    @classmethod
    def from_bytes(cls, stored: bytes | memoryview) -> "Measurement":
        """The values are a read-only view of `stored`."""
        version, timed, readings, channels, rate, baseline = _HEADER.unpack_from(stored)
        if version > FORMAT:
            raise ValueError(f"Measurement format {version} needs a newer Osmia.")
        numbers = np.frombuffer(stored, "<f8", offset=_HEADER.size)
        size = max(readings, 1) * channels
        return cls(
            values=numbers[:size].reshape(readings, channels) if readings else numbers[:size],
            rate_hz=None if math.isnan(rate) else rate,
            times=numbers[size:] if timed else None,
            baseline_s=None if math.isnan(baseline) else baseline,
        )
