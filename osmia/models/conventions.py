"""scikit-learn's conventions, kept once.

Its input checks cost more than most fits on a hundred samples, so plain float matrices, which is
all that the search ever passes, skip them.
"""

from typing import Any, Self

import numpy as np
from scipy.special import log_softmax
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data


def fit_input(estimator: BaseEstimator, X: Any, *, gaps: bool = False) -> Any:
    """X checked for fitting."""
    if _plain(X, gaps) and not hasattr(estimator, "feature_names_in_"):
        estimator.n_features_in_ = X.shape[1]
        return X
    return validate_data(estimator, X, dtype=float, ensure_all_finite="allow-nan" if gaps else True)


def fit_pair(estimator: BaseEstimator, X: Any, y: Any) -> tuple[np.ndarray, np.ndarray]:
    """X and y checked for fitting."""
    if _plain(X) and type(y) is np.ndarray and y.shape == X.shape[:1] and y.dtype.kind == "i":
        return fit_input(estimator, X), y
    return validate_data(estimator, X, y, dtype=float)


def fit_classes(estimator: BaseEstimator, X: Any, y: Any) -> tuple[np.ndarray, np.ndarray]:
    """X checked, and y as positions in `classes_`, which this sets."""
    X, y = fit_pair(estimator, X, y)
    if y.dtype.kind != "i":
        check_classification_targets(y)
    estimator.classes_, codes = np.unique(y, return_inverse=True)
    if len(estimator.classes_) < 2:
        raise ValueError("Two classes or more are needed; got one class.")
    return X, codes


def new_input(estimator: BaseEstimator, X: Any, *, gaps: bool = False) -> Any:
    """X checked against what the estimator was fitted on."""
    if _plain(X, gaps) and X.shape[1] == getattr(estimator, "n_features_in_", None):
        return X
    check_is_fitted(estimator)
    finite = "allow-nan" if gaps else True
    return validate_data(estimator, X, dtype=float, reset=False, ensure_all_finite=finite)


def _plain(X: Any, gaps: bool = False) -> bool:
    if type(X) is not np.ndarray or X.ndim != 2 or X.dtype != np.float64 or not X.size:
        return False
    return not np.isinf(X).any() if gaps else bool(np.isfinite(X.sum()))


class ScoringClassifier(ClassifierMixin, BaseEstimator):
    """A classifier whose probabilities are the softmax of one score a class."""

    classes_: np.ndarray

    def fit(self, X: Any, y: Any) -> Self:
        self._fit(*fit_classes(self, X, y))
        return self

    def class_scores(self, X: Any) -> np.ndarray:
        return self._scores(new_input(self, X))

    def predict_proba(self, X: Any) -> np.ndarray:
        return np.exp(log_softmax(self.class_scores(X), axis=1))

    def predict(self, X: Any) -> np.ndarray:
        winners = self.class_scores(X).argmax(axis=1)
        return self.classes_[winners]

    def _fit(self, X: np.ndarray, codes: np.ndarray) -> None:
        raise NotImplementedError

    def _scores(self, X: np.ndarray) -> np.ndarray:
        raise NotImplementedError


class Regressor(RegressorMixin, BaseEstimator):
    """A regressor of one target, which it learns in standard units."""

    def fit(self, X: Any, y: Any) -> Self:
        X, y = fit_pair(self, X, y)
        standard, self.offset_, self.unit_ = standard_units(y.astype(float))
        self._fit(X, standard)
        return self

    def predict(self, X: Any) -> np.ndarray:
        return self._predict(new_input(self, X)) * self.unit_ + self.offset_

    def _fit(self, X: np.ndarray, y: np.ndarray) -> None:
        raise NotImplementedError

    def _predict(self, X: np.ndarray) -> np.ndarray:
        raise NotImplementedError


def standard_units(y: np.ndarray) -> tuple[np.ndarray, float, float]:
    offset, unit = float(y.mean()), float(y.std()) or 1.0
    return (y - offset) / unit, offset, unit


def one_hot(codes: np.ndarray) -> np.ndarray:
    return np.eye(codes.max() + 1)[codes]
