"""A fitted recipe, alone or as one voice of a blend."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from osmia.fusion import combine_decisions
from osmia.recipes.learner import Candidate, outputs
from osmia.recipes.recipe import Recipe
from osmia.signals.extractor import AMBIENT
from osmia.signals.features import Features
from osmia.signals.tables import Tables
from osmia.validation.judging import softmax


def input_table(tables: Tables, features: Features) -> np.ndarray:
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

    def predict(self, tables: Tables, rows: np.ndarray | slice) -> np.ndarray:
        """Probabilities of the classes that it was trained on, or the quantity."""
        X = input_table(tables, self.recipe.features)[rows]
        for step in self.steps:
            X = step.transform(X)
        return self.predict_prepared(X)

    def predict_prepared(self, X: np.ndarray) -> np.ndarray:
        learned = outputs(self.estimator, X)
        return self.scale.back(learned) if self.scale else softmax(self.sharpness * learned)


@dataclass(frozen=True)
class Panel:
    """A recipe fitted to each array apart, whose answers are combined by its `rule`."""

    recipe: Recipe
    weight: float
    voices: tuple[Member, ...]
    rule: str
    priors: np.ndarray
    # Each voice has its own.
    candidate: Candidate = field(default_factory=dict)
    sharpness: float = 1.0

    def predict(self, tables: Tables, rows: np.ndarray | slice) -> np.ndarray:
        return self.decide([voice.predict(tables, rows) for voice in self.voices])

    def decide(self, answers: Sequence[np.ndarray]) -> np.ndarray:
        return combine_decisions(np.stack(answers), self.rule, self.priors)


def blended(
    members: Sequence[Member | Panel], tables: Tables, rows: np.ndarray | slice
) -> np.ndarray:
    return np.sum([member.weight * member.predict(tables, rows) for member in members], axis=0)
