"""RBF support vector machines, and grids of them that share their work.

They predict what LIBSVM does. `gamma` is relative to the data, as `kernels` explains.
"""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
from numba import njit

from osmia.models.conventions import Regressor, ScoringClassifier, standard_units
from osmia.models.kernels import rbf_by_rows, rbf_grid, total_variance
from osmia.models.smo import solve_pairs, solve_path
from osmia.models.working_sets import solve


class SupportVectorClassifier(ScoringClassifier):
    """One machine for each pair of classes, which then vote."""

    def __init__(self, C: float = 1.0, gamma: float = 1.0) -> None:
        self.C = C
        self.gamma = gamma

    def _fit(self, X: np.ndarray, codes: np.ndarray) -> None:
        self.absolute_gamma_ = self.gamma / total_variance(X)
        members = [np.flatnonzero(codes == code) for code in range(len(self.classes_))]
        # A sample has one weight against each class, its own left at zero.
        weights, biases = np.zeros((len(X), len(members))), []
        for first, second in combinations(range(len(members)), 2):
            rows = np.concatenate([members[first], members[second]])
            signs = np.where(codes[rows] == first, 1.0, -1.0)
            own, bias = solve(X[rows], signs, signs, float(self.C), self.absolute_gamma_)
            weights[rows, np.where(signs > 0, second, first)] = own
            biases.append(bias)
        supports = [rows[weights[rows].any(axis=1)] for rows in members]
        self.vectors_, self.biases_ = X[np.concatenate(supports)], np.array(biases)
        self.weights_ = [weights[rows] for rows in supports]

    def _scores(self, X: np.ndarray) -> np.ndarray:
        first, second = np.triu_indices(len(self.classes_), 1)
        ends = np.cumsum([len(weights) for weights in self.weights_[:-1]])
        scores = []
        for kernel in rbf_by_rows(X, self.vectors_, self.absolute_gamma_):
            by_class = zip(np.split(kernel, ends, axis=1), self.weights_, strict=True)
            pulls = np.stack([(own @ weights).T for own, weights in by_class])
            margins = pulls[first, second] + pulls[second, first] + self.biases_[:, None]
            scores.append(_pairs_to_scores(np.ascontiguousarray(margins), len(self.classes_)))
        return np.concatenate(scores)


class SupportVectorRegressor(Regressor):
    """`epsilon`, the error that costs nothing, is in standard deviations of the target."""

    def __init__(self, C: float = 10.0, gamma: float = 1.0, epsilon: float = 0.05) -> None:
        self.C = C
        self.gamma = gamma
        self.epsilon = epsilon

    def _fit(self, X: np.ndarray, y: np.ndarray) -> None:
        self.absolute_gamma_ = self.gamma / total_variance(X)
        weights, self.bias_ = solve(X, *_tube(y, self.epsilon), float(self.C), self.absolute_gamma_)
        self.vectors_, self.weights_ = X[weights != 0], weights[weights != 0]

    def _predict(self, X: np.ndarray) -> np.ndarray:
        kernels = rbf_by_rows(X, self.vectors_, self.absolute_gamma_)
        return np.concatenate([kernel @ self.weights_ for kernel in kernels]) + self.bias_


def classifier_grid(
    X: np.ndarray, codes: np.ndarray, new: np.ndarray, C: Sequence[float], gamma: Sequence[float]
) -> np.ndarray:
    """SupportVectorClassifier's scores for `new` as `[C x gamma][sample][class]`. C must rise."""
    order = np.argsort(codes, kind="stable")
    ends = np.cumsum([0, *np.bincount(codes)])
    costs = np.array(C, dtype=float)
    kernels = rbf_grid(X[order], new, gamma)
    margins = (solve_pairs(kernel, new_kernel, ends, costs) for kernel, new_kernel in kernels)
    scores = [_pairs_to_scores(m.reshape(len(m), -1), len(ends) - 1) for m in margins]
    by_cost = np.stack([own.reshape(len(C), len(new), -1) for own in scores], axis=1)
    return by_cost.reshape(len(C) * len(gamma), len(new), -1)


def regressor_grid(
    X: np.ndarray,
    y: np.ndarray,
    new: np.ndarray,
    C: Sequence[float],
    gamma: Sequence[float],
    epsilon: float,
) -> np.ndarray:
    """SupportVectorRegressor's predictions for `new` as `[C x gamma][sample]`. C must rise."""
    y, offset, unit = standard_units(y)
    (targets, signs), predictions = _tube(y, epsilon), []
    for kernel, new_kernel in rbf_grid(X, new, gamma):
        doubled = np.tile(kernel.astype(np.float32), (2, 2))
        weights, biases = solve_path(doubled, targets, signs, np.array(C, dtype=float))
        predictions.append(weights.reshape(len(C), 2, -1).sum(1) @ new_kernel + biases[:, None])
    return np.stack(predictions, axis=1).reshape(-1, len(new)) * unit + offset


def _tube(y: np.ndarray, epsilon: float) -> tuple[np.ndarray, np.ndarray]:
    """Targets and signs. Each sample has two weights: one pulls the fit up, the other down."""
    signs = np.repeat([1.0, -1.0], len(y))
    return np.tile(y, 2) - epsilon * signs, signs


@njit(nogil=True, cache=True)
def _pairs_to_scores(margins: np.ndarray, count: int) -> np.ndarray:
    """From `[pair][sample]` to `[sample][class]`: a class scores its worst margin over rivals."""
    scores, votes = np.empty((margins.shape[1], count)), np.empty(count)
    for sample in range(len(scores)):
        for code in range(count):
            scores[sample, code], votes[code] = np.inf, 0
        pair, winner, top = 0, 0, -np.inf
        for first in range(count):
            for second in range(first + 1, count):
                margin = margins[pair, sample]
                scores[sample, first] = min(scores[sample, first], margin)
                scores[sample, second] = min(scores[sample, second], -margin)
                votes[first if margin > 0 else second] += 1
                pair += 1
            winner = first if votes[first] > votes[winner] else winner
            top = max(top, scores[sample, first])
        # Where classes beat each other in a circle, LIBSVM's vote decides.
        scores[sample, winner] = top + 1e-9
    return scores
