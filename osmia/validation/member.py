"""A fitted recipe, alone or as one voice of a blend."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from osmia.recipes.learner import Candidate, outputs
from osmia.recipes.recipe import Recipe
from osmia.signals.extractor import AMBIENT, Tables
from osmia.signals.features import Features
from osmia.validation.judging import softmax


def input_table(tables: Tables | Mapping[Features, np.ndarray], features: Features) -> np.ndarray:
    """Ambient compensation needs the room's readings beside the features."""
    table = tables[features]
    return np.hstack([table, tables[AMBIENT]]) if "ambient" in features.corrections else table


@dataclass(frozen=True)
class TargetScale:
    """The scale on which a quantity is learned: as it is, or logarithmic above the `knee`."""

    knee: float | None
    low: float
    high: float

    @classmethod
    def of(cls, y: np.ndarray, logarithmic: bool) -> "TargetScale":
        sizes = np.abs(y[y != 0])
        knee = float(np.quantile(sizes, 0.05)) / 2 if logarithmic and len(sizes) else None
        span = float(np.ptp(y))
        return cls(knee, float(y.min()) - 2 * span, float(y.max()) + 2 * span)

    def __call__(self, y: np.ndarray) -> np.ndarray:
        return y if self.knee is None else np.arcsinh(y / self.knee)

    def back(self, learned: np.ndarray) -> np.ndarray:
        if self.knee is None:
            return learned
        # Undoing a logarithm would turn a stray prediction into an astronomical one.
        return np.sinh(learned.clip(*self(np.array([self.low, self.high])))) * self.knee


@dataclass(frozen=True)
class Member:
    recipe: Recipe
    candidate: Candidate
    weight: float
    steps: tuple[Any, ...]
    estimator: Any
    sharpness: float
    scale: TargetScale | None

    def predict(self, X: np.ndarray) -> np.ndarray:
        """Probabilities of the classes that it was trained on, or the quantity."""
        for step in self.steps:
            X = step.transform(X)
        return self.predict_prepared(X)

    def predict_prepared(self, X: np.ndarray) -> np.ndarray:
        learned = outputs(self.estimator, X)
        return self.scale.back(learned) if self.scale else softmax(self.sharpness * learned)


def blended(members: Sequence[Member], tables: Tables, rows: np.ndarray | slice) -> np.ndarray:
    each = [m.weight * m.predict(input_table(tables, m.recipe.features)[rows]) for m in members]
    return np.sum(each, axis=0)
