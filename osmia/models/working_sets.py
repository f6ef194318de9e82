"""Solves one support vector machine of any size in bounded memory.

The worst-placed few hundred weights are solved at a time, and one matrix product passes their
change on to the rest (Joachims 1999). LIBSVM computes its kernel a row at a time, without BLAS.
"""

import numpy as np

from osmia.models.kernels import rbf, rbf_by_rows
from osmia.models.smo import TOLERANCE, bias, descend

_AT_ONCE = 1_024
_MOST_ROUNDS = 2_000


def solve(
    X: np.ndarray, targets: np.ndarray, signs: np.ndarray, cost: float, absolute_gamma: float
) -> tuple[np.ndarray, float]:
    """A weight for each row of X, and the bias. `targets` may run through the rows twice."""
    rows = np.arange(len(targets)) % len(X)
    weights, errors = np.zeros(len(targets)), targets.copy()
    if len(targets) <= _AT_ONCE:
        kernel = rbf(X[rows], X[rows], absolute_gamma).astype(np.float32)
        descend(kernel, errors, signs, cost, weights, TOLERANCE)
        return np.bincount(rows, weights), bias(errors, signs, cost, weights)
    X = (X - X.mean(axis=0)).astype(np.float32)
    chosen = rows[:0]
    for _ in range(_MOST_ROUNDS):
        rising = np.where(weights < np.maximum(signs * cost, 0), errors, -np.inf)
        falling = np.where(weights > np.minimum(signs * cost, 0), errors, np.inf)
        if (gap := rising.max() - falling.min()) < TOLERANCE:
            break
        chosen = _next_set(chosen, rising, falling)
        own, changed = X[rows[chosen]], weights[chosen]
        tolerance = max(gap / 10, TOLERANCE / 2)
        descend(
            rbf(own, own, absolute_gamma), errors[chosen], signs[chosen], cost, changed, tolerance
        )
        steps = changed - weights[chosen]
        weights[chosen] = changed
        moved = steps[steps != 0].astype(np.float32)
        pulls = [kernel @ moved for kernel in rbf_by_rows(X, own[steps != 0], absolute_gamma)]
        errors -= np.concatenate(pulls)[rows]
    return np.bincount(rows, weights), bias(errors, signs, cost, weights)


def _next_set(last: np.ndarray, rising: np.ndarray, falling: np.ndarray) -> np.ndarray:
    """The worst placed on either side, then the newer half of the last set, against zigzags."""
    quarter = _AT_ONCE // 4
    worst = [np.argpartition(side, quarter)[:quarter] for side in (-rising, falling)]
    both = np.concatenate([*worst, last[: 2 * quarter]])
    return both[np.sort(np.unique(both, return_index=True)[1])]
