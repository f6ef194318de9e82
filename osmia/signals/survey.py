"""One pass over an array's measurements, to learn which channels can be used and how."""

from dataclasses import dataclass

import numpy as np

from osmia.data import Block
from osmia.signals.frame import Frame
from osmia.signals.onset import clean_air_seconds

# Relative to the level. Quartz balances move by a millionth of theirs, and must stay.
_NO_CHANGE = 1e-9


@dataclass(frozen=True)
class Survey:
    """`positive` marks channels that have a logarithm. `set_aside` gives each one's reason."""

    frame: Frame
    clean_air_s: float | None
    positive: np.ndarray
    set_aside: dict[str, str]
    has_gaps: bool

    @classmethod
    def of(cls, block: Block) -> "Survey":
        frame = Frame.of(block)
        measured = [m for m in block.measurements if m is not None]
        summaries = [
            np.stack([s.min(-1), s.max(-1), s.sum(-1), (s <= 0).mean(-1)])
            for s in frame.stacks(measured)
        ]
        lowest, highest, totals, not_positive = np.concatenate(summaries, axis=1)
        low, high = np.fmin.reduce(lowest), np.fmax.reduce(highest)
        set_aside: dict[str, str] = {}
        first_with: dict[bytes, str] = {}
        for i in frame.array.sensors:
            name = frame.array.channels[i].name
            if np.isnan(totals[:, i]).mean() > 0.5:
                set_aside[name] = "is missing from most samples"
            elif high[i] - low[i] <= _NO_CHANGE * abs(high[i]):
                set_aside[name] = "never changes"
            elif (twin := first_with.setdefault(totals[:, i].tobytes(), name)) != name:
                set_aside[name] = f"repeats {twin}"
        # A stray zero in a resistance is a glitch, not a reason to give up the logarithm.
        positive = not_positive.mean(axis=0) < 0.002
        used = [i for i in frame.array.sensors if frame.array.channels[i].name not in set_aside]
        has_gaps = bool(frame.gaps(measured)[:, used].any())
        return cls(frame, clean_air_seconds(block), positive, set_aside, has_gaps)

    @property
    def sensors(self) -> list[int]:
        array = self.frame.array
        return [i for i in array.sensors if array.channels[i].name not in self.set_aside]

    @property
    def has_curves(self) -> bool:
        return self.frame.readings > 1

    @property
    def has_baseline(self) -> bool:
        return self.has_curves and self.frame.baseline_s != 0
