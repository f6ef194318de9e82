"""Solves the dual of a support vector machine for a whole list of C on one kernel.

Sequential minimal optimisation with second-order working sets (Fan, Chen and Lin 2005), the
method and the tolerance of LIBSVM, so that a grid scores as it would there.
"""

import numpy as np
from numba import njit

_TOLERANCE = 1e-3


@njit(nogil=True, cache=True)
def solve_path(
    kernel: np.ndarray, targets: np.ndarray, signs: np.ndarray, costs: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Weights `[cost][variable]` and biases, for rising `costs` and a kernel with unit diagonal.

    Each weight lies between 0 and its sign times the cost.
    """
    weights, biases = np.zeros((len(costs), len(targets))), np.zeros(len(costs))
    bounded = True
    for i, cost in enumerate(costs):
        if bounded:
            biases[i], bounded = _solve(kernel, targets, signs, cost, weights[i])
        else:
            # No weight ever met the last cost, so a higher one would take the very same steps.
            for variable in range(len(targets)):
                weights[i, variable] = weights[i - 1, variable]
            biases[i] = biases[i - 1]
    return weights, biases


@njit(nogil=True, cache=True, error_model="numpy")
def _solve(
    kernel: np.ndarray, targets: np.ndarray, signs: np.ndarray, cost: float, weights: np.ndarray
) -> tuple[float, bool]:
    count = len(targets)
    errors, gains = targets.copy(), np.empty(count)
    # Infinite where a weight is at that bound: adding is quicker than branching.
    cannot_rise, cannot_fall = np.empty(count), np.empty(count)
    for t in range(count):
        cannot_rise[t], cannot_fall[t] = (0.0, np.inf) if signs[t] > 0 else (np.inf, 0.0)
    bounded, highest, lowest = False, 0.0, 0.0
    for _ in range(max(100_000, 100 * count)):
        for t in range(count):
            gains[t] = cannot_fall[t] + errors[t]
            gains[t] = -gains[t]
        lowest = -gains[_last_maximum(gains)]
        for t in range(count):
            gains[t] = errors[t] - cannot_rise[t]
        i = _last_maximum(gains)
        highest = gains[i]
        if highest - lowest < _TOLERANCE:
            break
        for t in range(count):
            gap = max(highest - errors[t] - cannot_fall[t], 0.0)
            gains[t] = gap * gap / max(2.0 - 2.0 * kernel[i, t], 1e-12)
        j = _last_maximum(gains)
        ceiling, floor = max(signs[i] * cost, 0.0), min(signs[j] * cost, 0.0)
        room_i, room_j = ceiling - weights[i], weights[j] - floor
        step = min((highest - errors[j]) / max(2.0 - 2.0 * kernel[i, j], 1e-12), room_i, room_j)
        weights[i] = ceiling if step == room_i else weights[i] + step
        weights[j] = floor if step == room_j else weights[j] - step
        for t in (i, j):
            cannot_rise[t] = np.inf if weights[t] >= max(signs[t] * cost, 0.0) else 0.0
            cannot_fall[t] = np.inf if weights[t] <= min(signs[t] * cost, 0.0) else 0.0
            bounded |= abs(weights[t]) >= cost
        for t in range(count):
            errors[t] -= step * kernel[i, t] - step * kernel[j, t]
    total, free = 0.0, 0
    for t in range(count):
        if 0 < abs(weights[t]) < cost:
            total, free = total + errors[t], free + 1
    return total / free if free else (highest + lowest) / 2, bounded


@njit(nogil=True, cache=True, inline="always")
def _last_maximum(values: np.ndarray) -> int:
    best, where = -np.inf, 0
    for t in range(len(values)):
        if values[t] >= best:
            best, where = values[t], t
    return where
