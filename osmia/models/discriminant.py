"""Linear and quadratic discriminant analysis that bear singular covariance."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils import Tags

from osmia.models.conventions import ScoringClassifier, fit_classes, new_input, one_hot
from osmia.models.spectrum import principal_axes

# Standard deviations below this share of a feature's own are rounding, not information.
_TINY = 1e-4


class Scatter:
    """The class means, and the pooled within-class correlation by its principal axes.

    One decomposition serves every amount of shrinkage.
    """

    def __init__(self, X: np.ndarray, codes: np.ndarray) -> None:
        members = one_hot(codes)
        counts = members.sum(axis=0)
        self.priors = counts / len(X)
        means = members.T @ X / counts[:, None]
        residuals = X - means[codes]
        self.centre = self.priors @ means
        within = np.sqrt(np.mean(residuals**2, axis=0))
        between = np.sqrt(self.priors @ (means - self.centre) ** 2)
        # A feature with no spread within classes, but some between them, is the best there is.
        self.perfect = within < _TINY * between
        self.scale = np.where(self.perfect, _TINY * between, within)
        self.scale[self.scale <= 1e-14 * np.abs(self.centre)] = np.inf
        self.offsets = (means - self.centre) / self.scale
        self.residuals = np.where(self.perfect, 0.0, residuals / self.scale)
        self.variances, self.axes = principal_axes(self.residuals, smallest=_TINY**2)

    def whitened(self, rows: np.ndarray, shrinkage: float, power: float = 0.5) -> np.ndarray:
        """`rows` times the shrunken correlation to the minus `power`."""
        along = rows @ self.axes
        variances = (1 - shrinkage) * self.variances + shrinkage
        # Off the axes the data show no spread. Unshrunken, only perfect features count there.
        off_axes = shrinkage**-power if shrinkage else self.perfect.astype(float)
        return (along * variances**-power) @ self.axes.T + (rows - along @ self.axes.T) * off_axes

    def linear_rule(self, shrinkage: float) -> tuple[np.ndarray, np.ndarray]:
        """Weights `[feature][class]` and intercepts."""
        directions = self.whitened(self.offsets, shrinkage, power=1)
        weights = (directions / self.scale).T
        half_distances = (directions * self.offsets).sum(axis=1) / 2
        return weights, np.log(self.priors) - half_distances - self.centre @ weights

    def ledoit_wolf(self) -> float:
        """The shrinkage with the least expected error in the covariance (Ledoit and Wolf 2004)."""
        samples, features = self.residuals.shape
        squares = (self.variances**2).sum()
        signal = squares - self.variances.sum() ** 2 / features
        noise = (np.mean((self.residuals**2).sum(axis=1) ** 2) - squares) / samples
        return float(np.clip(noise / signal, _TINY, 1)) if signal > 0 else 1.0


def shrinkage_path(
    X: np.ndarray, codes: np.ndarray, new: np.ndarray, shrinkages: Sequence[float | None]
) -> np.ndarray:
    """LinearDiscriminant's scores for `new`, at each shrinkage."""
    scatter = Scatter(X, codes)
    rules = [scatter.linear_rule(_resolved(shrinkage, scatter)) for shrinkage in shrinkages]
    return np.stack([new @ weights + intercepts for weights, intercepts in rules])


def _resolved(shrinkage: float | None, scatter: Scatter) -> float:
    return scatter.ledoit_wolf() if shrinkage is None else shrinkage


class LinearDiscriminant(ScoringClassifier):
    """LDA. `shrinkage` runs from 0 (textbook) to 1 (features independent); None estimates it."""

    def __init__(self, shrinkage: float | None = None) -> None:
        self.shrinkage = shrinkage

    def _fit(self, X: np.ndarray, codes: np.ndarray) -> None:
        scatter = Scatter(X, codes)
        self.weights_, self.intercepts_ = scatter.linear_rule(_resolved(self.shrinkage, scatter))

    def _scores(self, X: np.ndarray) -> np.ndarray:
        return X @ self.weights_ + self.intercepts_


class DiscriminantProjection(TransformerMixin, BaseEstimator):
    """Fisher's axes, at most one fewer than the classes, with unit spread within classes."""

    def __init__(self, n_components: int = 4, shrinkage: float | None = 0.0) -> None:
        self.n_components = n_components
        self.shrinkage = shrinkage

    def fit(self, X: Any, y: Any) -> Self:
        scatter = Scatter(*fit_classes(self, X, y))
        shrinkage = _resolved(self.shrinkage, scatter)
        centres = scatter.whitened(scatter.offsets, shrinkage) * np.sqrt(scatter.priors)[:, None]
        _, spreads, axes = np.linalg.svd(centres, full_matrices=False)
        rank = int(np.count_nonzero(spreads > _TINY * spreads[0]))
        count = max(min(self.n_components, rank, len(centres) - 1), 1)
        self.centre_ = scatter.centre
        self.axes_ = (scatter.whitened(axes[:count], shrinkage) / scatter.scale).T
        self.explained_variance_ratio_ = spreads[:count] ** 2 / (spreads @ spreads or 1.0)
        return self

    def transform(self, X: Any) -> np.ndarray:
        return (new_input(self, X) - self.centre_) @ self.axes_

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = True
        return tags


class QuadraticDiscriminant(ScoringClassifier):
    """QDA, each class's covariance shrunk toward the pooled variances (after Friedman 1989)."""

    def __init__(self, shrinkage: float = 0.1) -> None:
        self.shrinkage = shrinkage

    def _fit(self, X: np.ndarray, codes: np.ndarray) -> None:
        scatter = Scatter(X, codes)
        self.centre_, self.scale_ = scatter.centre, scatter.scale
        self.offsets_, self.priors_ = scatter.offsets, scatter.priors
        self.spectra_ = [
            principal_axes(scatter.residuals[codes == code], smallest=_TINY**2)
            for code in range(len(self.classes_))
        ]

    def _scores(self, X: np.ndarray) -> np.ndarray:
        X, floor = (X - self.centre_) / self.scale_, max(self.shrinkage, _TINY**2)
        scores = []
        for offset, (variances, axes) in zip(self.offsets_, self.spectra_, strict=True):
            variances = (1 - floor) * variances + floor
            along = ((X - offset) @ axes) ** 2
            off_axes = ((X - offset) ** 2).sum(axis=1) - along.sum(axis=1)
            distance = along @ (1 / variances) + off_axes / floor
            scores.append(-(distance + np.log(variances / floor).sum()) / 2)
        return np.column_stack(scores) + np.log(self.priors_)
