"""The last step of every model: tuned recipes, blended."""

from collections.abc import Sequence
from typing import Self

import numpy as np
from sklearn.base import BaseEstimator

from osmia.recipes.recipe import Contender
from osmia.signals.tables import Tables
from osmia.validation.fold import Fold
from osmia.validation.member import blended


class Blend(BaseEstimator):
    """Learns as a contender does in each outer fold, from all the samples that it is given.

    With `classes`, `y` holds positions in them. Without, it is `[sample][quantity]`, and each
    quantity gets a blend of its own.
    """

    def __init__(
        self, contender: Contender, classes: Sequence[str] | None = None, random_state: int = 0
    ) -> None:
        self.contender = contender
        self.classes = classes
        self.random_state = random_state

    def fit(self, tables: Tables, y: np.ndarray, groups: np.ndarray | None = None) -> Self:
        rows = np.arange(len(y))
        groups = rows if groups is None else groups
        self.fits_ = [
            Fold(tables, target, groups, rows, rows[:0], self.random_state).fit(self.contender)
            for target in y.reshape(len(y), -1).T
        ]
        return self

    def predict_proba(self, tables: Tables) -> np.ndarray:
        if self.classes is None:
            raise AttributeError("A model of quantities has no class probabilities.")
        return blended(self.fits_[0].members, tables, slice(None))

    def predict(self, tables: Tables) -> np.ndarray:
        """A class for each sample, or `[sample][quantity]`."""
        if self.classes is not None:
            return np.array(self.classes)[self.predict_proba(tables).argmax(axis=1)]
        return np.column_stack([blended(fit.members, tables, slice(None)) for fit in self.fits_])
