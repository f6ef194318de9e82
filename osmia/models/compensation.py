"""Takes the effect of temperature and humidity out of the features."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin

from osmia.models.cleaning import Cleaner
from osmia.models.conventions import one_hot, standard_units


class AmbientCompensation(TransformerMixin, BaseEstimator):
    """The last `ambient` columns are the room's; the rest lose their linear dependence on them.

    The slopes are estimated with the target held fixed. Otherwise a class that happened to be
    measured on a humid day would have its odor taken for humidity.
    """

    def __init__(self, ambient: int = 1, classes: bool = True) -> None:
        self.ambient = ambient
        self.classes = classes

    def fit(self, X: np.ndarray, y: np.ndarray) -> Self:
        self.features_ = Cleaner().fit(X[:, : -self.ambient])
        self.room_ = Cleaner().fit(X[:, -self.ambient :])
        features, room = self._parted(X)
        self.usual_ = room.mean(axis=0)
        # A cubic follows the bend of a sensor's response to a quantity.
        target = one_hot(y) if self.classes else np.vander(standard_units(y)[0], 4)
        both = np.hstack([room - self.usual_, features])
        both -= target @ np.linalg.lstsq(target, both)[0]
        own, rest = np.split(both, [room.shape[1]], axis=1)
        # The ridge holds the slopes near zero where the room hardly varies apart from the target.
        ridge = np.diag(0.01 * len(room) * room.var(axis=0) + 1e-300)
        self.slopes_ = np.linalg.solve(own.T @ own + ridge, own.T @ rest)
        return self

    def transform(self, X: np.ndarray) -> np.ndarray:
        features, room = self._parted(X)
        return features - (room - self.usual_) @ self.slopes_

    def _parted(self, X: Any) -> tuple[np.ndarray, np.ndarray]:
        features, room = np.split(X, [-self.ambient], axis=1)
        return self.features_.transform(features), self.room_.transform(room)
