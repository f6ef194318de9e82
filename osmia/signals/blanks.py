"""Which blank to subtract from each sample."""

from dataclasses import dataclass

import numpy as np

from osmia.data import Samples
from osmia.errors import InputError


@dataclass(frozen=True)
class Blanks:
    samples: Samples

    @classmethod
    def of(cls, samples: Samples) -> "Blanks":
        return cls(samples.take([i for i, role in enumerate(samples.roles) if role == "blank"]))

    def or_those_of(self, samples: Samples) -> "Blanks":
        """Blanks measured along with `samples` outrank those that a model was trained with."""
        for blanks in (Blanks.of(samples), self):
            if len(blanks.samples):
                return blanks
        raise InputError(
            "There is no blank to subtract. Give the clean-air samples the role blank.",
            field="corrections",
        )

    def matching(self, samples: Samples, values: np.ndarray) -> np.ndarray:
        """For each sample, the `values` of the blank nearest in time; with no time, their mean."""
        known = np.isfinite(values)
        mean = np.where(known, values, 0).sum(axis=0) / np.maximum(known.sum(axis=0), 1)
        matched = np.repeat(mean[None], len(samples), axis=0)
        own, wanted = _seconds(self.samples), _seconds(samples)
        timed = np.argsort(own)[: np.isfinite(own).sum()]
        if len(timed):
            halfway = (own[timed][1:] + own[timed][:-1]) / 2
            rows = np.isfinite(wanted)
            nearest = timed[np.searchsorted(halfway, wanted[rows])]
            matched[rows] = np.where(known, values, mean)[nearest]
        return matched


def _seconds(samples: Samples) -> np.ndarray:
    return np.array([time.timestamp() if time else np.nan for time in samples.times])
