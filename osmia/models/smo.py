"""Solves the dual of a support vector machine for a whole list of C on one kernel.

Sequential minimal optimisation with second-order working sets (Fan, Chen and Lin 2005), the
method and the tolerance of LIBSVM, so that a grid scores as it would there.
"""

import numpy as np
from numba import njit

_TOLERANCE = 1e-3


@njit(nogil=True, cache=True)
def solve_pairs(
    kernel: np.ndarray, new_kernel: np.ndarray, ends: np.ndarray, costs: np.ndarray
) -> np.ndarray:
    """Margins `[pair][cost][new sample]`. Class i has rows `ends[i]` to `ends[i + 1]`."""
    count = len(ends) - 1
    margins = np.empty((count * (count - 1) // 2, len(costs), new_kernel.shape[1]))
    pair = 0
    for first in range(count):
        for second in range(first + 1, count):
            own = ends[first + 1] - ends[first]
            size = own + ends[second + 1] - ends[second]
            rows, signs = np.empty(size, np.uint64), np.empty(size)
            for t in range(size):
                rows[t] = ends[first] + t if t < own else ends[second] + t - own
                signs[t] = 1.0 if t < own else -1.0
            block = np.empty((size, size), np.float32)  # The precision of LIBSVM's cache.
            for s in range(size):
                for t in range(size):
                    block[s, t] = kernel[rows[s], rows[t]]
            weights, biases = solve_path(block, signs, signs, costs)
            for cost in range(len(costs)):
                margin = margins[pair, cost]
                for sample in range(len(margin)):
                    margin[sample] = biases[cost]
                for t in range(size):
                    weight = weights[cost, t]
                    if weight:
                        for sample in range(len(margin)):
                            margin[sample] += weight * new_kernel[rows[t], sample]
            pair += 1
    return margins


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


@njit(nogil=True, cache=True, error_model="numpy", fastmath={"nnan", "nsz"})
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
        highest, lowest = -np.inf, np.inf
        for t in range(count):
            rising, falling = errors[t] - cannot_rise[t], errors[t] + cannot_fall[t]
            highest = rising if rising > highest else highest
            lowest = falling if falling < lowest else lowest
        if highest - lowest < _TOLERANCE:
            break
        # Finding the best value, then its place, lets the compiler use vector instructions.
        i, j, best = count - 1, count - 1, 0.0
        while i and errors[i] - cannot_rise[i] != highest:
            i -= 1
        for t in range(count):
            gap, curvature = highest - (errors[t] + cannot_fall[t]), 2.0 - 2.0 * kernel[i, t]
            gap = gap if gap > 0 else 0.0
            gain = gap * gap / (curvature if curvature > 1e-12 else 1e-12)
            gains[t] = gain
            best = gain if gain > best else best
        while j and gains[j] != best:
            j -= 1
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
