"""A recipe's steps, fitted to one training set. Recipes that begin alike pay once."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from osmia.fusion.joining import Branch, Joined, balancing_weights
from osmia.models import Cleaner
from osmia.models.compensation import AmbientCompensation
from osmia.recipes.selectors import Selection
from osmia.recipes.steps import Join, Logarithm, Standardise, Step
from osmia.selection.selector import Selector
from osmia.signals.extractor import AMBIENT
from osmia.signals.features import Features
from osmia.signals.tables import Tables
from osmia.validation.member import input_table


@dataclass(frozen=True)
class Prepared:
    """`columns` are the positions in the feature table of those left; None once they are mixed."""

    steps: tuple[Any, ...]
    train: np.ndarray
    test: np.ndarray
    columns: np.ndarray | None

    def then(self, step: Any, columns: np.ndarray | None) -> "Prepared":
        test = step.transform(self.test) if len(self.test) else self.test
        return Prepared((*self.steps, step), step.transform(self.train), test, columns)


@dataclass(frozen=True)
class Kept:
    """All that a model needs to remember of a selection."""

    support: np.ndarray

    def transform(self, X: np.ndarray) -> np.ndarray:
        return X.compress(self.support, axis=1)


class Preparation:
    """`y` and `groups` are those of the `train` rows."""

    def __init__(
        self,
        tables: Tables,
        y: np.ndarray,
        groups: np.ndarray,
        train: np.ndarray,
        test: np.ndarray,
        seed: int,
    ) -> None:
        self.tables, self.y, self.groups = tables, y, groups
        self.train, self.test, self.seed = train, test, seed
        self._known: dict[tuple[Features, tuple[Step, ...]], Prepared] = {}

    def __call__(self, features: Features, steps: tuple[Step, ...]) -> Prepared:
        if (known := self._known.get((features, steps))) is None:
            known = self._after(features, steps[:-1], steps[-1]) if steps else self._clean(features)
            self._known[features, steps] = known
        return known

    def select(self, features: Features, steps: tuple[Step, ...], selection: Selection) -> Selector:
        """The selector, fitted to what `steps` give."""
        before = self(features, steps)
        origins = None
        if before.columns is not None:
            origins = self.tables.origins(features).take(before.columns)
        return selection.fit(before.train, self.y, self.groups, origins, self.seed)

    def _clean(self, features: Features) -> Prepared:
        table = input_table(self.tables, features)
        raw = Prepared((), table[self.train], table[self.test], None)
        if "ambient" in features.corrections:
            step = AmbientCompensation(self.tables[AMBIENT].shape[1], self.y.dtype.kind == "i")
            step.fit(raw.train, self.y)
            return raw.then(step, np.flatnonzero(step.features_.kept_))
        cleaner = Cleaner().fit(raw.train)
        return raw.then(cleaner, np.flatnonzero(cleaner.kept_))

    def _after(self, features: Features, steps: tuple[Step, ...], step: Step) -> Prepared:
        if isinstance(step, Join):
            return self._joined(features, steps)
        before = self(features, steps)
        if isinstance(step, Selection):
            support = self.select(features, steps, step).support_
            columns = None if before.columns is None else before.columns[support]
            return before.then(Kept(support), columns)
        fitted = step.build(before.train.shape).fit(before.train, self.y)
        one_to_one = isinstance(step, Standardise | Logarithm)
        return before.then(fitted, before.columns if one_to_one else None)

    def _joined(self, features: Features, steps: tuple[Step, ...]) -> Prepared:
        origins = self.tables.origins(features)
        if len(origins.array_names) == 1:
            return self(features, steps)
        parts = [self(features.but(arrays=(name,)), steps) for name in origins.array_names]
        weights = balancing_weights([part.train for part in parts])
        room = self.tables[AMBIENT].shape[1] if "ambient" in features.corrections else 0
        branches, trains, tests, columns = [], [], [], []
        for name, part, weight in zip(origins.array_names, parts, weights, strict=True):
            own = np.flatnonzero(origins.arrays == name)
            with_room = np.concatenate([own, len(origins.arrays) + np.arange(room)])
            branches.append(Branch(with_room, part.steps, float(weight)))
            trains.append(part.train * weight)
            tests.append(part.test * weight)
            if part.columns is not None:
                columns.append(own[part.columns])
        kept = np.concatenate(columns) if columns else None
        return Prepared((Joined(tuple(branches)),), np.hstack(trains), np.hstack(tests), kept)
