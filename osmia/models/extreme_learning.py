"""The extreme learning machine."""

import numpy as np

from osmia.models.conventions import ScoringClassifier, one_hot
from osmia.models.least_squares import follow, ridge_path


class ExtremeLearningMachine(ScoringClassifier):
    """A random hidden layer with a ridge output (Huang et al. 2006). Standardise its input."""

    def __init__(
        self, hidden_units: int = 200, penalty: float = 1.0, random_state: int | None = None
    ) -> None:
        self.hidden_units = hidden_units
        self.penalty = penalty
        self.random_state = random_state

    def _fit(self, X: np.ndarray, codes: np.ndarray) -> None:
        random = np.random.default_rng(self.random_state)
        self.weights_ = random.normal(size=(X.shape[1], self.hidden_units)) / np.sqrt(X.shape[1])
        self.biases_ = random.normal(size=self.hidden_units)
        self.path_ = ridge_path(self._hidden(X), one_hot(codes), [self.penalty])

    def _scores(self, X: np.ndarray) -> np.ndarray:
        return follow(self.path_, self._hidden(X))[0]

    def _hidden(self, X: np.ndarray) -> np.ndarray:
        return np.tanh(X @ self.weights_ + self.biases_)
