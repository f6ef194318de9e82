"""A back-propagation network with one hidden layer."""

import numpy as np
from numba import njit

from osmia.models.conventions import ScoringClassifier


class BackPropagationNetwork(ScoringClassifier):
    """Softsign units under cross-entropy and weight decay. Standardise its input.

    Trained by resilient back-propagation (Riedmiller and Braun 1993), which has no learning
    rate to tune.
    """

    def __init__(
        self,
        hidden_units: int = 10,
        epochs: int = 200,
        decay: float = 0.1,
        random_state: int | None = None,
    ) -> None:
        self.hidden_units = hidden_units
        self.epochs = epochs
        self.decay = decay
        self.random_state = random_state

    def _fit(self, X: np.ndarray, codes: np.ndarray) -> None:
        random = np.random.default_rng(self.random_state)
        inputs = _with_bias(X)
        self.hidden_, self.output_ = (
            random.normal(size=(rows, columns)) / np.sqrt(rows)
            for rows, columns in (
                (inputs.shape[1], self.hidden_units + 1),
                (self.hidden_units + 1, len(self.classes_)),
            )
        )
        _train(inputs, codes, self.hidden_, self.output_, self.epochs, float(self.decay))

    def _scores(self, X: np.ndarray) -> np.ndarray:
        return _activations(_with_bias(X), self.hidden_) @ self.output_


def _with_bias(X: np.ndarray) -> np.ndarray:
    return np.ascontiguousarray(np.column_stack([X, np.ones(len(X))]))


@njit(nogil=True, cache=True)
def _activations(inputs: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The last unit is held at 1, as the output layer's bias."""
    units = inputs @ weights
    for row in units:
        for unit in range(len(row) - 1):
            row[unit] /= 1 + abs(row[unit])
        row[-1] = 1.0
    return units


@njit(nogil=True, cache=True)
def _train(
    inputs: np.ndarray,
    codes: np.ndarray,
    hidden: np.ndarray,
    output: np.ndarray,
    epochs: int,
    decay: float,
) -> None:
    hidden_moves, output_moves = np.zeros((2, hidden.size)), np.zeros((2, output.size))
    for _ in range(epochs):
        units = _activations(inputs, hidden)
        errors = units @ output
        for sample, row in enumerate(errors):
            top, total = row.max(), 0.0
            for code in range(len(row)):
                row[code] = np.exp(row[code] - top)
                total += row[code]
            for code in range(len(row)):
                row[code] = row[code] / total - (code == codes[sample])
        back = errors @ output.T
        for sample in range(len(back)):
            for unit in range(back.shape[1]):
                back[sample, unit] *= (1 - abs(units[sample, unit])) ** 2
        _step(output.ravel(), (units.T @ errors).ravel(), output_moves, decay)
        _step(hidden.ravel(), (inputs.T @ back).ravel(), hidden_moves, decay)


@njit(nogil=True, cache=True)
def _step(weights: np.ndarray, gradient: np.ndarray, moves: np.ndarray, decay: float) -> None:
    """`moves` holds each weight's step size and last direction."""
    for i in range(len(weights)):
        size, direction = moves[0, i] or 0.05, np.sign(gradient[i] + decay * weights[i])
        if direction * moves[1, i] > 0:
            size = min(size * 1.2, 1.0)
        elif direction * moves[1, i] < 0:
            size, direction = max(size / 2, 1e-8), 0.0
        weights[i] -= direction * size
        moves[0, i], moves[1, i] = size, direction
