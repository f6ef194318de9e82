"""Random forests and extremely randomised trees.

scikit-learn spends a millisecond of Python on every tree, far more than a tree on a hundred
samples takes to grow, and holds the interpreter lock meanwhile.
"""

from typing import Any

import numpy as np

from osmia.models.conventions import Regressor, ScoringClassifier
from osmia.models.trees import descend, grow


class _Forest:
    """Fully grown trees: on bootstrap samples with the best cuts (Breiman 2001) or, if `extra`,
    on all samples with random cuts (Geurts et al. 2006)."""

    def __init__(self, trees: int = 50, extra: bool = False, random_state: Any = None) -> None:
        self.trees = trees
        self.extra = extra
        self.random_state = random_state

    def _grow(self, X: np.ndarray, outputs: np.ndarray, values: np.ndarray, tries: int) -> None:
        seed = int(np.random.default_rng(self.random_state).integers(2**31))
        columns = np.ascontiguousarray(X.T, dtype=np.float32)
        self.roots_, self.links_, self.numbers_ = grow(
            columns, outputs, values, self.trees, max(tries, 1), self.extra, seed
        )

    def _mean_leaves(self, X: np.ndarray, output_count: int) -> np.ndarray:
        rows = np.ascontiguousarray(X, dtype=np.float32)
        return descend(rows, self.roots_, self.links_, self.numbers_, output_count)


class ForestClassifier(_Forest, ScoringClassifier):
    """Each cut tries the square root of the features; each tree casts one vote."""

    def _fit(self, X: np.ndarray, codes: np.ndarray) -> None:
        self._grow(X, codes, np.ones(len(X)), int(np.sqrt(X.shape[1])))

    def _scores(self, X: np.ndarray) -> np.ndarray:
        # Half a vote for every class: no finite forest can rule one out.
        return np.log(self._mean_leaves(X, len(self.classes_)) + 0.5 / self.trees)


class ForestRegressor(_Forest, Regressor):
    """Each cut tries a third of the features."""

    def _fit(self, X: np.ndarray, y: np.ndarray) -> None:
        self._grow(X, np.zeros(len(X), dtype=np.intp), y, X.shape[1] // 3)

    def _predict(self, X: np.ndarray) -> np.ndarray:
        return self._mean_leaves(X, 1)[:, 0]
