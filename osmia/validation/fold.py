"""One training set, and everything that is learned from it.

Steps and tuning are remembered, so recipes and contenders that share them pay once.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from osmia.fusion import combine_decisions
from osmia.recipes.learner import Candidate
from osmia.recipes.recipe import Contender, Recipe
from osmia.signals.tables import Tables
from osmia.validation import judging
from osmia.validation.folds import deal, draw
from osmia.validation.member import Member, Panel, TargetScale
from osmia.validation.preparation import Preparation

INNER_FOLDS = 5
# Past these sizes three folds, then a part of the samples, rank candidates just as well.
FEW_SAMPLES = 500
MOST_TUNED_ON = 1_500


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

    members: list[Member | Panel]
    losses: list[np.ndarray | None]
    errors: np.ndarray | None


class Fold:
    """`y` holds class numbers (integers) or a quantity (floats); only `y[train]` is ever read."""

    def __init__(
        self,
        tables: Tables,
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
        self.prepared = Preparation(tables, self.y, self.groups, train, test, seed)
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
            self._panel(recipe, recipe.decision_rule, contender.blend, float(weight))
            if recipe.decision_rule
            else self._member(recipe, tuning, float(weight))
            for recipe, tuning, weight in zip(recipes, tunings, weights, strict=True)
            if weight
        ]
        return Fit(members, [tuning.losses for tuning in tunings], errors)

    def predict(self, fit: Fit) -> np.ndarray:
        """For the test rows: probabilities of `classes`, or the quantity."""
        return np.sum([member.weight * self._answer(member) for member in fit.members], axis=0)

    def tuning(self, recipe: Recipe, by_probability: bool, compared: bool = False) -> Tuning:
        """Candidates are judged by their mean error rate over the inner folds, as is customary,
        or `by_probability`, which is steadier. Quantities are judged by squared error."""
        if recipe.decision_rule and self._inner:
            answers = np.array([own.held_out for _, own in self._voices(recipe, by_probability)])
            return Tuning(
                {}, held_out=combine_decisions(answers, recipe.decision_rule, self._priors)
            )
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
        tables = self.tables.of_rows(self.train)
        return [
            Fold(tables, self.y, self.groups, train, test, self.seed)
            for train, test in inner_splits(self.y, self.groups, self.seed)
        ]

    @cached_property
    def _tuned_rows(self) -> np.ndarray:
        return np.concatenate([fold.test for fold in self._inner])

    @cached_property
    def _priors(self) -> np.ndarray:
        return np.bincount(self.y) / len(self.y)

    def _voices(self, recipe: Recipe, by_probability: bool) -> list[tuple[Recipe, Tuning]]:
        """Inner folds calibrate each array's model, so one that knows nothing says as much."""
        voices = map(recipe.on_array, self.tables.origins(recipe.features).array_names)
        return [(voice, self.tuning(voice, by_probability, compared=True)) for voice in voices]

    def _panel(self, recipe: Recipe, rule: str, by_probability: bool, weight: float) -> Panel:
        voices = tuple(self._member(*voice, 1.0) for voice in self._voices(recipe, by_probability))
        return Panel(recipe, weight, voices, rule, self._priors)

    def _answer(self, member: Member | Panel) -> np.ndarray:
        if isinstance(member, Panel):
            return member.decide([self._answer(voice) for voice in member.voices])
        recipe = member.recipe
        return member.predict_prepared(self.prepared(recipe.features, recipe.steps).test)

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
