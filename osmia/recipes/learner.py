"""What the search needs to know of a model."""

from itertools import product
from typing import Annotated, Any, ClassVar

import numpy as np
from pydantic import AfterValidator, BeforeValidator, Field

from osmia.settings import Settings

Candidate = dict[str, Any]


def _listed(given: Any) -> Any:
    return given if isinstance(given, list | tuple) else [given]


def _rising(values: tuple[Any, ...]) -> tuple[Any, ...]:
    return tuple(sorted(set(values)))


# Values to try in the inner folds. A single number is taken as it is.
_TRIED = Field(min_length=1, max_length=20), BeforeValidator(_listed), AfterValidator(_rising)
Positives = Annotated[tuple[Annotated[float, Field(gt=0, le=1e6)], ...], *_TRIED]
Gammas = Annotated[
    Positives, Field(title="Gamma", description="Relative to the total variance of the features.")
]
Shares = Annotated[tuple[Annotated[float, Field(ge=0, le=1)], ...], *_TRIED]
Counts = Annotated[tuple[Annotated[int, Field(ge=1, le=2_000)], ...], *_TRIED]


class Learner(Settings):
    """A model's settings. Fields that hold tuples span the grid that inner folds choose from."""

    estimator: ClassVar[Any]
    phrase: ClassVar[str]
    # Scores that are not log probabilities need inner folds to become some, even with no grid.
    uncalibrated: ClassVar[bool] = False
    model: str

    @property
    def grid(self) -> dict[str, tuple[Any, ...]]:
        return {name: value for name, value in self if isinstance(value, tuple)}

    @property
    def candidates(self) -> list[Candidate]:
        """Of equally good ones, the first is chosen."""
        grid = self.grid
        return [dict(zip(grid, values, strict=True)) for values in product(*grid.values())]

    def build(self, candidate: Candidate, shape: tuple[int, ...], seed: int) -> Any:
        """An unfitted estimator for a training table of this shape."""
        estimator = self.estimator(**{k: v for k, v in self if k != "model"} | candidate)
        if hasattr(estimator, "random_state"):
            estimator.random_state = seed
        return estimator

    def sweep(self, X: np.ndarray, y: np.ndarray, new: np.ndarray, seed: int) -> np.ndarray:
        """Every candidate's `outputs` for `new`. Classes in `y` are 0, 1, ... with none missing.

        Learners override this where their candidates can share work.
        """
        fitted = (self.build(candidate, X.shape, seed).fit(X, y) for candidate in self.candidates)
        return np.stack([outputs(estimator, new) for estimator in fitted])


def outputs(estimator: Any, X: np.ndarray) -> np.ndarray:
    """A classifier's score for each class, on a log scale; a regressor's predictions."""
    if hasattr(estimator, "class_scores"):
        return estimator.class_scores(X)
    if hasattr(estimator, "predict_proba"):
        return np.log(np.nan_to_num(estimator.predict_proba(X)) + 1e-12)
    return estimator.predict(X)
