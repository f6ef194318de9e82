"""Judges candidates by their predictions for samples that inner folds held out."""

import numpy as np
from numba import njit

_SHARPNESSES = np.geomspace(0.1, 25, 10)
# In standard errors of the paired difference.
_CLEARLY = 3


def softmax(scores: np.ndarray) -> np.ndarray:
    exponentials = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return exponentials / exponentials.sum(axis=-1, keepdims=True)


def calibrate(scores: np.ndarray, codes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each candidate in `scores[candidate][sample][class]`, the factor whose softmax has the
    least Brier score, and that score."""
    ordered = np.sort(scores, axis=-1)
    leads = np.sort(ordered[..., -1] - ordered[..., -2], axis=1)[:, len(codes) // 2]
    factors = _SHARPNESSES / np.where((leads > 1e-12) & (leads < np.inf), leads, 1.0)[:, None]
    losses = _brier_scores(scores - ordered[..., -1:], codes, factors)
    return factors[np.arange(len(factors)), losses.argmin(axis=1)], losses.min(axis=1)


@njit(nogil=True, cache=True)
def _brier_scores(scores: np.ndarray, codes: np.ndarray, factors: np.ndarray) -> np.ndarray:
    # Laplace's rule: n right answers out of n do not prove certainty.
    sure = (len(codes) + 1) / (len(codes) + 2)
    doubt = (1 - sure) / (scores.shape[2] - 1)
    losses = np.zeros(factors.shape)
    for candidate, trial in np.ndindex(factors.shape):
        for sample, code in enumerate(codes):
            total = squares = own = 0.0
            for other in range(scores.shape[2]):
                weight = np.exp(factors[candidate, trial] * scores[candidate, sample, other])
                total, squares = total + weight, squares + weight * weight
                own = weight if other == code else own
            agreement = (sure - doubt) * own / total + doubt
            losses[candidate, trial] += 1 + squares / total**2 - 2 * agreement
    return losses / len(codes)


def blend_weights(losses: np.ndarray) -> np.ndarray:
    """From `losses[recipe][sample]`, weights inverse to each recipe's mean (Bates and Granger
    1969), and none for a recipe that is clearly behind the best.

    A small study cannot tell which recipe is best, and gains most from a broad blend. A large one
    can, and is spared fitting the rest.
    """
    means = losses.mean(axis=1)
    behind = losses - losses[means.argmin()]
    doubt = behind.std(axis=1) / np.sqrt(losses.shape[1])
    weights = (behind.mean(axis=1) <= _CLEARLY * doubt) / np.maximum(means, 1e-100)
    return weights / weights.sum()
