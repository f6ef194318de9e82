"""A labelled table, as the class means and the residuals that every judge starts from."""

from typing import Any

import numpy as np

from osmia.models.conventions import one_hot

# These shares of a feature's variance, within classes and in all, are added to the former. A
# singular covariance then has an inverse, and a feature with no spread in its classes is the best.
_RIDGE_WITHIN = 1e-9
_RIDGE_TOTAL = 1e-12
# Where features outnumber samples, leaving some out subtracts down to the ridge itself.
_RIDGE_WIDE = 1e-6


class Labelled:
    """`X` is centred and has one more column, of zeros, which pads sets of unequal size."""

    def __init__(self, X: np.ndarray, codes: np.ndarray, groups: Any = None) -> None:
        self.codes, self.counts = codes, np.bincount(codes)
        self.groups = np.arange(len(X))
        if groups is not None:
            if len(groups) != len(X):
                raise ValueError(f"There are {len(X)} samples, but {len(groups)} group labels.")
            self.groups = np.unique(groups, return_inverse=True)[1]
        self.X = np.zeros((len(X), X.shape[1] + 1))
        # Taking off the first row makes a constant feature exactly zero, as the mean may not.
        np.subtract(X, X[0], out=self.X[:, :-1])
        self.X -= self.X.mean(axis=0)
        self.means = one_hot(codes).T @ self.X / self.counts[:, None]
        self.residuals = self.X - self.means[codes]
        within = np.einsum("ij,ij->j", self.residuals, self.residuals)
        total = within + self.counts @ self.means**2
        share = _RIDGE_WIDE if X.shape[1] > self.most_columns else _RIDGE_WITHIN
        self.ridge = np.where(total > 0, share * within + _RIDGE_TOTAL * total, 1.0)

    @classmethod
    def of(cls, X: Any, y: Any, groups: Any = None) -> "Labelled":
        """From any table of numbers, and labels of any kind."""
        X, (classes, codes) = np.asarray(X, dtype=float), np.unique(y, return_inverse=True)
        if X.ndim != 2 or codes.shape != X.shape[:1]:
            raise ValueError("X must have a row for each label in y.")
        if not np.isfinite(X).all():
            raise ValueError("X has missing or infinite values. Fill or drop them first.")
        if len(classes) < 2:
            raise ValueError("Two classes or more are needed; got one class.")
        return cls(X, codes, groups)

    @property
    def columns(self) -> np.ndarray:
        return np.arange(self.X.shape[1] - 1)

    @property
    def most_columns(self) -> int:
        """With more, the covariance is singular once the largest group is left out."""
        return int(len(self.X) - len(self.counts) - np.bincount(self.groups).max())
