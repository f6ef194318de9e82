"""One training set, and everything that is learned from it.

Steps and tuning are remembered, so recipes and contenders that share them pay once.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from osmia.models import Cleaner
from osmia.models.compensation import AmbientCompensation
from osmia.recipes.learner import Candidate
from osmia.recipes.recipe import Contender, Recipe
from osmia.recipes.steps import Step
from osmia.signals.extractor import AMBIENT, Tables
from osmia.signals.features import Features
from osmia.validation import judging
from osmia.validation.folds import deal, draw
from osmia.validation.member import Member, TargetScale, input_table

INNER_FOLDS = 5
# Past these sizes three folds, then a part of the samples, rank candidates just as well.
FEW_SAMPLES = 500
MOST_TUNED_ON = 1_500


@dataclass(frozen=True)
class Prepared:
    steps: tuple[Any, ...]
    train: np.ndarray
    test: np.ndarray


@dataclass(frozen=True)
class Tuning:
    """`losses` has one entry a candidate. `held_out` are the chosen one's inner predictions."""

    candidate: Candidate
    sharpness: float = 1.0
    losses: np.ndarray | None = None
    held_out: np.ndarray | None = None


@dataclass(frozen=True)
class Fit:
    """A contender as fitted. `losses` has each recipe's candidates, where they were tuned;
    `errors` are a quantity's misses on the samples that inner folds held out."""

    members: list[Member]
    losses: list[np.ndarray | None]
    errors: np.ndarray | None


class Fold:
    """`y` holds class numbers (integers) or a quantity (floats); only `y[train]` is ever read."""

    def __init__(
        self,
        tables: Tables | Mapping[Features, np.ndarray],
        y: np.ndarray,
        groups: np.ndarray,
        train: np.ndarray,
        test: np.ndarray,
        seed: int,
    ) -> None:
        self.tables, self.train, self.test, self.seed = tables, train, test, seed
        self.y, self.groups = y[train], groups[train]
        self.classes: np.ndarray | None = None
        if y.dtype.kind == "i":
            self.classes, self.y = np.unique(self.y, return_inverse=True)
        self._prepared: dict[tuple[Features, tuple[Step, ...]], Prepared] = {}
        self._tunings: dict[tuple[Recipe, bool], Tuning] = {}
        self._estimators: dict[tuple[Recipe, str], Any] = {}

    def fit(self, contender: Contender) -> Fit:
        recipes = contender.recipes
        tunings = [self.tuning(r, contender.blend, compared=len(recipes) > 1) for r in recipes]
        weights, errors = np.eye(len(recipes))[0], None
        if tunings[0].held_out is not None:
            held_out = np.stack([tuning.held_out for tuning in tunings])  # type: ignore[misc]
            truth = self.y[self._tuned_rows]
            if self.classes is not None:
                truth = np.eye(len(self.classes))[truth]
            losses = ((held_out - truth) ** 2).reshape(*held_out.shape[:2], -1).sum(axis=-1)
            weights = np.eye(len(recipes))[losses.mean(axis=1).argmin()]
            if contender.blend:
                weights = judging.blend_weights(losses)
            if self.classes is None:
                errors = weights @ held_out - truth
        members = [
            self._member(recipe, tuning, float(weight))
            for recipe, tuning, weight in zip(recipes, tunings, weights, strict=True)
            if weight
        ]
        return Fit(members, [tuning.losses for tuning in tunings], errors)

    def predict(self, fit: Fit) -> np.ndarray:
        """For the test rows: probabilities of `classes`, or the quantity."""
        each = [
            m.weight * m.predict_prepared(self.prepared(m.recipe.features, m.recipe.steps).test)
            for m in fit.members
        ]
        return np.sum(each, axis=0)

    def prepared(self, features: Features, steps: tuple[Step, ...]) -> Prepared:
        if (known := self._prepared.get((features, steps))) is not None:
            return known
        if steps:
            before = self.prepared(features, steps[:-1])
            step = steps[-1].build(before.train.shape)
        else:
            table = input_table(self.tables, features)
            before = Prepared((), table[self.train], table[self.test])
            step = Cleaner()
            if "ambient" in features.corrections:
                step = AmbientCompensation(self.tables[AMBIENT].shape[1], self.classes is not None)
        step.fit(before.train, self.y)
        test = step.transform(before.test) if len(self.test) else before.test
        known = Prepared((*before.steps, step), step.transform(before.train), test)
        self._prepared[features, steps] = known
        return known

    def tuning(self, recipe: Recipe, by_probability: bool, compared: bool = False) -> Tuning:
        """Candidates are judged by their mean error rate over the inner folds, as is customary,
        or `by_probability`, which is steadier. Quantities are judged by squared error."""
        candidates = recipe.model.candidates
        settled = len(candidates) == 1 and not (compared or recipe.model.uncalibrated)
        if (settled and self.classes is not None) or not self._inner:
            return Tuning(candidates[len(candidates) // 2])
        if (known := self._tunings.get((recipe, by_probability))) is not None:
            return known
        swept = [fold._sweep(recipe, self.classes) for fold in self._inner]
        outputs, truth = np.concatenate(swept, axis=1), self.y[self._tuned_rows]
        if self.classes is None:
            losses = ((outputs - truth) ** 2).mean(axis=1)
            best = int(losses.argmin())
            known = Tuning(candidates[best], 1.0, losses, outputs[best])
        else:
            if by_probability:
                factors, losses = judging.calibrate(outputs, truth)
                best = int(losses.argmin())
                sharpness = factors[best]
            else:
                sizes = np.array([len(fold.test) for fold in self._inner])
                wrong = outputs.argmax(axis=-1) != truth
                losses = (wrong @ np.repeat(1 / sizes, sizes) / len(sizes)).round(12)
                best = int(losses.argmin())
                (sharpness,), _ = judging.calibrate(outputs[best : best + 1], truth)
            held_out = judging.softmax(sharpness * outputs[best])
            known = Tuning(candidates[best], float(sharpness), losses, held_out)
        self._tunings[recipe, by_probability] = known
        return known

    @cached_property
    def _inner(self) -> list["Fold"]:
        tables = _Rows(self.tables, self.train)
        return [
            Fold(tables, self.y, self.groups, train, test, self.seed)
            for train, test in inner_splits(self.y, self.groups, self.seed)
        ]

    @cached_property
    def _tuned_rows(self) -> np.ndarray:
        return np.concatenate([fold.test for fold in self._inner])

    def _sweep(self, recipe: Recipe, all_classes: np.ndarray | None) -> np.ndarray:
        data = self.prepared(recipe.features, recipe.steps)
        if self.classes is None or all_classes is None:
            scale = TargetScale.of(self.y, recipe.learns_logarithm)
            return scale.back(recipe.model.sweep(data.train, scale(self.y), data.test, self.seed))
        own = recipe.model.sweep(data.train, self.y, data.test, self.seed)
        scores = np.full((*own.shape[:2], len(all_classes)), -np.inf)
        scores[..., self.classes] = own
        return scores

    def _member(self, recipe: Recipe, tuning: Tuning, weight: float) -> Member:
        data = self.prepared(recipe.features, recipe.steps)
        scale = TargetScale.of(self.y, recipe.learns_logarithm) if self.classes is None else None
        key = recipe, repr(tuning.candidate)
        if key not in self._estimators:
            estimator = recipe.model.build(tuning.candidate, data.train.shape, self.seed)
            self._estimators[key] = estimator.fit(data.train, scale(self.y) if scale else self.y)
        fitted = self._estimators[key]
        return Member(recipe, tuning.candidate, weight, data.steps, fitted, tuning.sharpness, scale)


class _Rows(dict[Features, np.ndarray]):
    """Some rows of each table, cut out once for all the inner folds."""

    def __init__(self, tables: Tables | Mapping[Features, np.ndarray], rows: np.ndarray) -> None:
        self.tables, self.rows = tables, rows

    def __missing__(self, features: Features) -> np.ndarray:
        self[features] = self.tables[features][self.rows]
        return self[features]


def inner_splits(
    y: np.ndarray, groups: np.ndarray, seed: int
) -> list[tuple[np.ndarray, np.ndarray]]:
    """Training and test positions. A split with nothing to tell apart is left out."""
    random, rows = np.random.default_rng(seed), np.arange(len(y))
    if len(y) > MOST_TUNED_ON:
        # Thinning samples, not groups, keeps every group; the folds below still part them.
        rows = rows[draw(y, rows, MOST_TUNED_ON / len(y), random)]
    folds = deal(y[rows], groups[rows], INNER_FOLDS if len(y) <= FEW_SAMPLES else 3, random)
    splits = [(rows[folds != fold], rows[folds == fold]) for fold in np.unique(folds)]
    return [(train, test) for train, test in splits if len(train) and np.ptp(y[train]) > 0]
