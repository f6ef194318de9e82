"""Kernel ridge regression. Unlike support vector regression's, its cost is known beforehand."""

from collections.abc import Sequence

import numpy as np
from scipy.linalg import cho_factor, cho_solve

from osmia.models.conventions import Regressor, standard_units
from osmia.models.kernels import rbf, rbf_by_rows, rbf_grid, total_variance

_MOST_LANDMARKS = 2_000


class KernelRidgeRegressor(Regressor):
    """With an RBF kernel. Past 2,000 samples, that many of them carry the weights, and all of
    them are fitted (Nyström's method), so time grows only in step with the samples."""

    def __init__(
        self, penalty: float = 0.1, gamma: float = 1.0, random_state: int | None = None
    ) -> None:
        self.penalty = penalty
        self.gamma = gamma
        self.random_state = random_state

    def _fit(self, X: np.ndarray, y: np.ndarray) -> None:
        self.absolute_gamma_ = gamma = self.gamma / total_variance(X)
        if len(X) <= _MOST_LANDMARKS:
            self.landmarks_, self.weights_ = X, _solve(rbf(X, X, gamma), y, self.penalty)
            return
        self.landmarks_ = np.random.default_rng(self.random_state).choice(X, _MOST_LANDMARKS, False)
        system = self.penalty * rbf(self.landmarks_, self.landmarks_, gamma)
        pulls, done = np.zeros(len(system)), 0
        for kernel in rbf_by_rows(X, self.landmarks_, gamma):
            system += kernel.T @ kernel
            pulls += y[done : done + len(kernel)] @ kernel
            done += len(kernel)
        self.weights_ = _solve(system, pulls, 1e-13 * system.trace())

    def _predict(self, X: np.ndarray) -> np.ndarray:
        kernels = rbf_by_rows(X, self.landmarks_, self.absolute_gamma_)
        return np.concatenate([kernel @ self.weights_ for kernel in kernels])


def kernel_ridge_grid(
    X: np.ndarray, y: np.ndarray, new: np.ndarray, penalty: Sequence[float], gamma: Sequence[float]
) -> np.ndarray:
    """KernelRidgeRegressor's predictions for `new` as `[penalty x gamma][sample]`."""
    y, offset, unit = standard_units(y)
    predictions = [
        [_solve(own, y, ridge) @ across for ridge in penalty]
        for own, across in rbf_grid(X, new, gamma)
    ]
    return np.stack(predictions, axis=1).reshape(-1, len(new)) * unit + offset


def _solve(system: np.ndarray, y: np.ndarray, ridge: float) -> np.ndarray:
    system = system.copy()
    system.flat[:: len(system) + 1] += max(ridge, 1e-9)
    factor = cho_factor(system.T, overwrite_a=True, check_finite=False)
    return cho_solve(factor, y, check_finite=False)
