"""How far apart the classes lie, by Mahalanobis distance (Masnan 2017).

The pooled covariance is the maximum-likelihood one, the scatter divided by the sample count.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np

from osmia.selection.labelled import Labelled
from osmia.selection.whitening import Growth, Subsets, Whitener

CRITERIA = ("bounded", "unbounded", "wilks")
_VALUES_AT_ONCE = 2**22


class Separation:
    """Judges subsets by a criterion, of which more is better.

    `unbounded` is the mean squared distance over pairs of classes. `bounded` first maps each
    pair's into [0, 1), so that one far pair cannot dominate. `wilks` is -ln of Wilks' lambda.
    """

    def __init__(self, data: Labelled, name: str) -> None:
        if name not in CRITERIA:
            raise ValueError(f"The criterion must be one of {', '.join(CRITERIA)}; got {name}.")
        self.name, self.priors = name, data.counts / len(data.X)
        self.first, self.second = np.triu_indices(len(self.priors), 1)
        own, other = self.priors[self.first], self.priors[self.second]
        self.pair_priors = (own * other / (own + other) ** 2)[:, None]
        self.whitener = Whitener(data.residuals, data.ridge, data.means * np.sqrt(len(data.X)))

    def __call__(self, subsets: Subsets) -> np.ndarray:
        batches = subsets.in_batches(_VALUES_AT_ONCE // len(self.priors) ** 2)
        return np.concatenate([self._of(self.distances(batch)) for batch in batches])

    def can_grow(self, column_count: int) -> bool:
        return column_count * len(self.priors) ** 2 <= _VALUES_AT_ONCE

    def grow(self, columns: np.ndarray) -> Iterator[tuple[int, float]]:
        """A forward search among single columns, which never whitens anything twice.

        It gives the position of each column as it is taken, and the criterion so far.
        """
        growth, taken = Growth(self.whitener, columns), np.zeros(len(columns), dtype=bool)
        reached = np.zeros((len(self.first), 1))
        for _ in columns:
            gaps = growth.rows[self.first] - growth.rows[self.second]
            distances = reached + gaps**2 / growth.pivots
            scores = np.where(taken, -np.inf, self._of(distances))
            best = int(scores.argmax())
            yield best, float(scores[best])
            reached, taken[best] = distances[:, best, None], True
            growth.take(best)

    def distances(self, subsets: Subsets) -> np.ndarray:
        """Squared, as `[pair of classes][subset]`."""
        means, _ = self.whitener.whiten(subsets)
        return np.maximum(subsets.totals((means[self.first] - means[self.second]) ** 2), 0)

    def as_matrices(self, distances: np.ndarray) -> np.ndarray:
        """`[subset][class][class]`."""
        matrices = np.zeros((distances.shape[1], len(self.priors), len(self.priors)))
        matrices[:, self.first, self.second] = matrices[:, self.second, self.first] = distances.T
        return matrices

    def bounded(self, distances: np.ndarray) -> np.ndarray:
        weighted = self.pair_priors * distances
        return weighted / (1 + weighted)

    def _of(self, distances: np.ndarray) -> np.ndarray:
        if self.name != "wilks":
            return (self.bounded(distances) if self.name == "bounded" else distances).mean(axis=0)
        # Centring the distances twice gives the scatter between classes, as in classical scaling.
        centring = np.sqrt(self.priors)[:, None] * (np.eye(len(self.priors)) - self.priors)
        between = centring @ self.as_matrices(distances) @ centring.T / -2
        return np.log1p(np.maximum(np.linalg.eigvalsh(between), 0)).sum(axis=1)


def criterion(X: Any, y: Any, name: str = "bounded") -> float:
    """Of all the features together: `bounded`, `unbounded` or `wilks` (-ln of Wilks' lambda)."""
    data = Labelled.of(X, y)
    return float(Separation(data, name)(Subsets.only(data.columns))[0])


def univariate_criterion(X: Any, y: Any, name: str = "bounded") -> np.ndarray:
    """Of each feature alone."""
    data = Labelled.of(X, y)
    return Separation(data, name)(Subsets(data.columns[:0], list(data.columns[:, None]), "add"))


def pair_distances(X: Any, y: Any, *, bounded: bool = False) -> np.ndarray:
    """Squared Mahalanobis distances, `[class][class]`, with the classes in sorted order."""
    data = Labelled.of(X, y)
    judge = Separation(data, "bounded")
    distances = judge.distances(Subsets.only(data.columns))
    return judge.as_matrices(judge.bounded(distances) if bounded else distances)[0]
