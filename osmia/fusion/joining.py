"""Joins the features of several instruments."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np


def balancing_weights(tables: Sequence[np.ndarray]) -> np.ndarray:
    """A factor for each table that gives all the same total variance, however wide they are.

    Distances and principal components then weigh each instrument equally. On average, a feature
    of the joined table has variance 1.
    """
    totals = np.array([table.var(axis=0).sum() for table in tables])
    share = sum(table.shape[1] for table in tables) / len(tables)
    return np.sqrt(share / np.where(totals > 0, totals, share))


@dataclass(frozen=True)
class Branch:
    """One instrument's `columns` of the whole table, its fitted `steps`, and its `weight`."""

    columns: np.ndarray
    steps: tuple[Any, ...]
    weight: float

    def transform(self, X: np.ndarray) -> np.ndarray:
        X = X[:, self.columns]
        for step in self.steps:
            X = step.transform(X)
        return X * self.weight


@dataclass(frozen=True)
class Joined:
    branches: tuple[Branch, ...]

    def transform(self, X: np.ndarray) -> np.ndarray:
        return np.hstack([branch.transform(X) for branch in self.branches])
