"""Ridge and partial least squares. Each finds a whole path of settings for the price of one."""

from collections.abc import Sequence

import numpy as np

from osmia.models.conventions import Regressor, ScoringClassifier, one_hot
from osmia.models.spectrum import principal_axes

# Weights [setting][feature][output] and intercepts [setting][1][output].
Path = tuple[np.ndarray, np.ndarray]


def ridge_path(X: np.ndarray, Y: np.ndarray, penalties: Sequence[float]) -> Path:
    centred = X - X.mean(axis=0)
    variances, axes = principal_axes(centred, smallest=0.0)
    along = axes.T @ (centred.T @ Y)
    weights = [axes @ (along / (len(X) * variances + p)[:, None]) for p in penalties]
    return _with_intercepts(X, Y, np.stack(weights))


def pls_path(X: np.ndarray, Y: np.ndarray, components: Sequence[int]) -> Path:
    """Dayal and MacGregor's (1997) kernel algorithm. It stops where the data have no more axes."""
    centred = X - X.mean(axis=0)
    covariance = centred.T @ (Y - Y.mean(axis=0))
    exhausted = 1e-10 * np.abs(covariance).max()
    most = min(max(components), len(X) - 1, X.shape[1])
    rotations, loadings = np.zeros((2, most, X.shape[1]))
    weights = [np.zeros_like(covariance)]
    for done in range(most):
        if np.abs(covariance).max() <= exhausted:
            break
        direction = covariance @ np.linalg.eigh(covariance.T @ covariance)[1][:, -1]
        rotations[done] = direction - (loadings[:done] @ direction) @ rotations[:done]
        scores = centred @ rotations[done]
        loadings[done] = scores @ centred / (scores @ scores)
        explained = rotations[done] @ covariance
        covariance = covariance - np.outer(loadings[done], explained)
        weights.append(weights[-1] + np.outer(rotations[done], explained / (scores @ scores)))
    return _with_intercepts(X, Y, np.stack([weights[min(c, len(weights) - 1)] for c in components]))


def follow(path: Path, X: np.ndarray) -> np.ndarray:
    """Predictions `[setting][sample][output]`."""
    return X @ path[0] + path[1]


def _with_intercepts(X: np.ndarray, Y: np.ndarray, weights: np.ndarray) -> Path:
    return weights, Y.mean(axis=0) - X.mean(axis=0, keepdims=True) @ weights


class RidgeRegressor(Regressor):
    def __init__(self, penalty: float = 1.0) -> None:
        self.penalty = penalty

    def _fit(self, X: np.ndarray, y: np.ndarray) -> None:
        self.path_ = ridge_path(X, y[:, None], [self.penalty])

    def _predict(self, X: np.ndarray) -> np.ndarray:
        return follow(self.path_, X)[0, :, 0]


class PLSRegressor(Regressor):
    def __init__(self, components: int = 10) -> None:
        self.components = components

    def _fit(self, X: np.ndarray, y: np.ndarray) -> None:
        self.path_ = pls_path(X, y[:, None], [self.components])

    def _predict(self, X: np.ndarray) -> np.ndarray:
        return follow(self.path_, X)[0, :, 0]


class PLSClassifier(ScoringClassifier):
    """PLS-DA: partial least squares on one indicator a class; the largest wins."""

    def __init__(self, components: int = 10) -> None:
        self.components = components

    def _fit(self, X: np.ndarray, codes: np.ndarray) -> None:
        self.path_ = pls_path(X, one_hot(codes), [self.components])

    def _scores(self, X: np.ndarray) -> np.ndarray:
        return follow(self.path_, X)[0]
