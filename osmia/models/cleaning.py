"""Steps that make a feature table fit to learn from."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils import Tags

from osmia.models.conventions import fit_input, new_input

# The 5th and 95th percentiles of a normal distribution lie this many deviations apart.
_CENTRAL_WIDTH = 3.29


class Cleaner(TransformerMixin, BaseEstimator):
    """Fills gaps with the training median, and drops features that never change."""

    def fit(self, X: Any, y: Any = None) -> Self:
        X = fit_input(self, X, gaps=True)
        ordered = np.sort(X, axis=0)  # Gaps sort last.
        known = np.count_nonzero(X == X, axis=0)
        columns = np.arange(X.shape[1])
        low, high = ordered[0], ordered[known - 1, columns]
        middle = (ordered[(known - 1) // 2, columns] + ordered[known // 2, columns]) / 2
        self.kept_ = high - low > 1e-12 * np.abs(high)
        # With nothing to learn from, later steps still need a column.
        self.kept_[0] |= not self.kept_.any()
        self.medians_ = np.nan_to_num(middle[self.kept_])
        return self

    def transform(self, X: Any) -> np.ndarray:
        kept = new_input(self, X, gaps=True).compress(self.kept_, axis=1)
        np.copyto(kept, self.medians_, where=np.isnan(kept))
        return kept

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags


class Standardiser(TransformerMixin, BaseEstimator):
    """Scales each feature to mean 0 and deviation 1.

    With `clip`, values are first held within that many deviations of the median, measured from
    the central 90 % so that an extreme row cannot widen its own bounds.
    """

    def __init__(self, clip: float | None = None) -> None:
        self.clip = clip

    def fit(self, X: Any, y: Any = None) -> Self:
        X = fit_input(self, X)
        if self.clip is not None:
            tail = int(np.ceil(0.05 * (len(X) - 1)))
            low, median, high = np.sort(X, axis=0)[[tail, len(X) // 2, -1 - tail]]
            reach = np.where(high > low, self.clip * (high - low) / _CENTRAL_WIDTH, np.inf)
            self.bounds_ = median - reach, median + reach
            X = X.clip(*self.bounds_)
        self.mean_ = X.mean(axis=0)
        deviation = X.std(axis=0)
        self.scale_ = np.where(deviation > 1e-14 * np.abs(self.mean_), deviation, 1.0)
        return self

    def transform(self, X: Any) -> np.ndarray:
        X = new_input(self, X)
        return ((X if self.clip is None else X.clip(*self.bounds_)) - self.mean_) / self.scale_


class SignedLog(TransformerMixin, BaseEstimator):
    """A logarithm for either sign and any unit: linear below a tenth of a feature's usual size."""

    def fit(self, X: Any, y: Any = None) -> Self:
        sizes = np.sort(np.abs(fit_input(self, X)), axis=0)
        usual = np.where(sizes[len(sizes) // 2] > 0, sizes[len(sizes) // 2], sizes[-1])
        self.knee_ = np.where(usual > 0, usual / 10, 1.0)
        return self

    def transform(self, X: Any) -> np.ndarray:
        return np.arcsinh(new_input(self, X) / self.knee_)
