"""The catalogue of regressors. A new one is a class here and a name in `Regressor`."""

from typing import Annotated, Literal

import numpy as np
from pydantic import ConfigDict, Field

from osmia import models
from osmia.models.kernel_ridge import kernel_ridge_grid
from osmia.models.least_squares import follow, pls_path, ridge_path
from osmia.models.svm import regressor_grid
from osmia.recipes.learner import Counts, Gammas, Learner, Positives


class PLS(Learner):
    model_config = ConfigDict(title="Partial least squares (PLS)")
    estimator = models.PLSRegressor
    phrase = "partial least squares"
    model: Literal["pls"] = "pls"
    components: Counts = Field((1, 2, 3, 4, 6, 8, 12, 16, 24), title="Components")

    def sweep(self, X: np.ndarray, y: np.ndarray, new: np.ndarray, seed: int) -> np.ndarray:
        return follow(pls_path(X, y[:, None], self.components), new)[..., 0]


class Ridge(Learner):
    model_config = ConfigDict(title="Ridge regression")
    estimator = models.RidgeRegressor
    phrase = "ridge regression"
    model: Literal["ridge"] = "ridge"
    penalty: Positives = Field((1e-4, 1e-3, 0.01, 0.1, 1, 10, 100, 1e3, 1e4), title="Penalty")

    def sweep(self, X: np.ndarray, y: np.ndarray, new: np.ndarray, seed: int) -> np.ndarray:
        return follow(ridge_path(X, y[:, None], self.penalty), new)[..., 0]


class SVR(Learner):
    model_config = ConfigDict(title="Support vector regression")
    estimator = models.SupportVectorRegressor
    phrase = "RBF support vector regression"
    model: Literal["svr"] = "svr"
    C: Positives = Field((1, 8, 64), title="C")
    gamma: Gammas = (2**-5, 2**-3, 0.5, 2)
    epsilon: float = Field(
        0.05, gt=0, le=1, title="Epsilon", description="In standard deviations of the target."
    )

    def sweep(self, X: np.ndarray, y: np.ndarray, new: np.ndarray, seed: int) -> np.ndarray:
        return regressor_grid(X, y, new, self.C, self.gamma, self.epsilon)


class KernelRidge(Learner):
    model_config = ConfigDict(title="Kernel ridge regression")
    estimator = models.KernelRidgeRegressor
    phrase = "RBF kernel ridge regression"
    model: Literal["kernel-ridge"] = "kernel-ridge"
    penalty: Positives = Field((1e-4, 3e-3, 0.1, 1), title="Penalty")
    gamma: Gammas = (2**-6, 2**-3, 1)

    def sweep(self, X: np.ndarray, y: np.ndarray, new: np.ndarray, seed: int) -> np.ndarray:
        return kernel_ridge_grid(X, y, new, self.penalty, self.gamma)


class RegressionForest(Learner):
    model_config = ConfigDict(title="Random forest")
    estimator = models.ForestRegressor
    phrase = "a forest of regression trees"
    model: Literal["forest"] = "forest"
    trees: Counts = Field((100,), title="Trees")
    extra: bool = Field(False, title="Cut at random (extra trees)")


Regressor = Annotated[
    PLS | Ridge | SVR | KernelRidge | RegressionForest, Field(discriminator="model")
]
