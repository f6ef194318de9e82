"""Judges candidates by their predictions for samples that inner folds held out."""

import numpy as np
from numba import njit

_SHARPNESSES = np.geomspace(0.1, 25, 10)
_BLEND_ROUNDS = 12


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


def blend_weights(predictions: np.ndarray, truth: np.ndarray) -> np.ndarray:
    """Weights for `predictions[recipe]...` whose mean is near `truth`.

    Recipes are added greedily, with replacement (Caruana et al. 2004), starting from the best
    few so that one lucky recipe cannot take all the weight.
    """
    errors = (predictions - truth).reshape(len(predictions), -1)
    products = errors @ errors.T
    counts = np.zeros(len(errors))
    counts[np.argsort(products.diagonal(), kind="stable")[:3]] = 1
    for _ in range(_BLEND_ROUNDS):
        counts[np.argmin(2 * products @ counts + products.diagonal())] += 1
    return counts / counts.sum()
