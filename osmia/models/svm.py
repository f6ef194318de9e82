"""RBF support vector machines: LIBSVM for one fit, and a grid that shares its work.

`gamma` is relative to the data: the kernel is exp(-gamma d² / total variance). So 1 is
scikit-learn's "scale" on centred features, and one grid suits any number of them.
"""

from collections.abc import Iterator, Sequence

import numpy as np
from numba import njit
from sklearn.svm import SVC, SVR

from osmia.models.conventions import Regressor, ScoringClassifier, standard_units
from osmia.models.smo import solve_pairs, solve_path

_DISTANCES_AT_ONCE = 2**22


class _Machine:
    """Keeps only the support vectors; a matrix product predicts much faster than LIBSVM does."""

    gamma: float

    def _keep(self, fitted: SVC | SVR, weights: np.ndarray, biases: np.ndarray) -> None:
        self.vectors_, self.absolute_gamma_ = fitted.support_vectors_, fitted.gamma
        self.weights_, self.biases_ = weights, biases

    def _kernels(self, X: np.ndarray) -> Iterator[np.ndarray]:
        pieces = len(X) * len(self.vectors_) // _DISTANCES_AT_ONCE + 1
        for rows in np.array_split(X, pieces):
            yield np.exp(-self.absolute_gamma_ * _squared_distances(rows, self.vectors_))


class SupportVectorClassifier(_Machine, ScoringClassifier):
    """One machine for each pair of classes. It predicts what scikit-learn's SVC does."""

    def __init__(self, C: float = 1.0, gamma: float = 1.0) -> None:
        self.C = C
        self.gamma = gamma

    def _fit(self, X: np.ndarray, codes: np.ndarray) -> None:
        fitted = SVC(C=self.C, gamma=self.gamma / _total_variance(X)).fit(X, codes)
        # scikit-learn turns the sign for two classes only.
        sign = -1 if len(self.classes_) == 2 else 1
        self._keep(fitted, sign * fitted.dual_coef_, sign * fitted.intercept_)
        self.ends_ = np.cumsum([0, *fitted.n_support_])

    def _scores(self, X: np.ndarray) -> np.ndarray:
        count = len(self.classes_)
        own = [slice(self.ends_[code], self.ends_[code + 1]) for code in range(count)]
        first, second = np.triu_indices(count, 1)
        scores = []
        for kernel in self._kernels(X):
            # [class of the support vectors][its rival, itself left out][sample]
            pulls = np.stack([self.weights_[:, rows] @ kernel[:, rows].T for rows in own])
            margins = pulls[first, second - 1] + pulls[second, first] + self.biases_[:, None]
            scores.append(_pairs_to_scores(margins, count))
        return np.concatenate(scores)


class SupportVectorRegressor(_Machine, Regressor):
    """`epsilon`, the error that costs nothing, is in standard deviations of the target."""

    def __init__(self, C: float = 10.0, gamma: float = 1.0, epsilon: float = 0.05) -> None:
        self.C = C
        self.gamma = gamma
        self.epsilon = epsilon

    def _fit(self, X: np.ndarray, y: np.ndarray) -> None:
        fitted = SVR(C=self.C, gamma=self.gamma / _total_variance(X), epsilon=self.epsilon)
        fitted.fit(X, y)
        self._keep(fitted, fitted.dual_coef_[0], fitted.intercept_)

    def _predict(self, X: np.ndarray) -> np.ndarray:
        return np.concatenate([k @ self.weights_ for k in self._kernels(X)]) + self.biases_


def classifier_grid(
    X: np.ndarray, codes: np.ndarray, new: np.ndarray, C: Sequence[float], gamma: Sequence[float]
) -> np.ndarray:
    """SupportVectorClassifier's scores for `new` as `[C x gamma][sample][class]`. C must rise."""
    order = np.argsort(codes, kind="stable")
    ends = np.cumsum([0, *np.bincount(codes)])
    costs = np.array(C, dtype=float)
    kernels = _grid_kernels(X[order], new, gamma)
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
    # Each sample has two weights: one pulls the fit up to its tube, the other down.
    signs = np.repeat([1.0, -1.0], len(y))
    targets, predictions = np.tile(y, 2) - epsilon * signs, []
    for kernel, new_kernel in _grid_kernels(X, new, gamma):
        doubled = np.tile(kernel.astype(np.float32), (2, 2))
        weights, biases = solve_path(doubled, targets, signs, np.array(C, dtype=float))
        predictions.append(weights.reshape(len(C), 2, -1).sum(1) @ new_kernel + biases[:, None])
    return np.stack(predictions, axis=1).reshape(-1, len(new)) * unit + offset


def _grid_kernels(
    X: np.ndarray, new: np.ndarray, gammas: Sequence[float]
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    distances = _squared_distances(np.vstack([X, new]), X)
    unit, kernel = _total_variance(X), np.empty_like(distances)
    for gamma in gammas:
        np.exp(np.multiply(distances, -gamma / unit, out=kernel), out=kernel)
        yield kernel[: len(X)], np.ascontiguousarray(kernel[len(X) :].T)


def _total_variance(X: np.ndarray) -> float:
    return float(X.var(axis=0).sum()) or 1.0


def _squared_distances(A: np.ndarray, B: np.ndarray) -> np.ndarray:
    distances = A @ (-2 * B.T)
    distances += np.einsum("ij,ij->i", A, A)[:, None]
    distances += np.einsum("ij,ij->i", B, B)
    return np.maximum(distances, 0, out=distances)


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
