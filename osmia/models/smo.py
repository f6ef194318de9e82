"""Solves the dual of a support vector machine for a whole list of C on one kernel.

Sequential minimal optimisation with second-order working sets (Fan, Chen and Lin 2005), the
method and the tolerance of LIBSVM, so that a grid scores as it would there.

The kernel has a unit diagonal. Each weight lies between 0 and its sign times the cost, and its
error is its target less the kernel times the weights.
"""

import numpy as np
from numba import njit

TOLERANCE = 1e-3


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
    """Weights `[cost][variable]` and biases, for rising `costs`."""
    weights, biases = np.zeros((len(costs), len(targets))), np.zeros(len(costs))
    bounded = True
    for i, cost in enumerate(costs):
        if bounded:
            errors = targets.copy()
            bounded = descend(kernel, errors, signs, cost, weights[i], TOLERANCE)
            biases[i] = bias(errors, signs, cost, weights[i])
        else:
            # No weight ever met the last cost, so a higher one would take the very same steps.
            for variable in range(len(targets)):
                weights[i, variable] = weights[i - 1, variable]
            biases[i] = biases[i - 1]
    return weights, biases


@njit(nogil=True, cache=True, error_model="numpy")
def descend(
    kernel: np.ndarray,
    errors: np.ndarray,
    signs: np.ndarray,
    cost: float,
    weights: np.ndarray,
    tolerance: float,
) -> bool:
    """Improves `weights` and their `errors` in place. Says whether any weight met the cost."""
    count = len(errors)
    # Infinite where a weight is at that bound: adding is quicker than branching.
    cannot_rise, cannot_fall, ranks = np.empty(count), np.empty(count), np.empty(count, np.int64)
    for t in range(count):
        cannot_rise[t], cannot_fall[t] = _barriers(weights[t], signs[t] * cost)
    bounded = False
    for _ in range(max(100_000, 100 * count)):
        best = _rank(-np.inf)
        for t in range(count):
            ranks[t] = _rank(errors[t] - cannot_rise[t])
            best = max(best, ranks[t])
        i = _last(ranks, best)
        highest, row = errors[i] - cannot_rise[i], kernel[i]
        best = widest = 0
        for t in range(count):
            gap = max(highest - (errors[t] + cannot_fall[t]), 0.0)
            ranks[t] = _rank(gap * gap / max(2.0 - 2.0 * row[t], 1e-12))
            best, widest = max(best, ranks[t]), max(widest, _rank(gap))
        if widest < _rank(tolerance):
            break
        j = _last(ranks, best)
        ceiling, floor = max(signs[i] * cost, 0.0), min(signs[j] * cost, 0.0)
        room_i, room_j = ceiling - weights[i], weights[j] - floor
        step = min((highest - errors[j]) / max(2.0 - 2.0 * row[j], 1e-12), room_i, room_j)
        weights[i] = ceiling if step == room_i else weights[i] + step
        weights[j] = floor if step == room_j else weights[j] - step
        for t in (i, j):
            cannot_rise[t], cannot_fall[t] = _barriers(weights[t], signs[t] * cost)
            bounded |= abs(weights[t]) >= cost
        other = kernel[j]
        for t in range(count):
            errors[t] -= step * row[t] - step * other[t]
    return bounded


@njit(nogil=True, cache=True)
def bias(errors: np.ndarray, signs: np.ndarray, cost: float, weights: np.ndarray) -> float:
    """The mean error of the free weights or, with none, the middle of what the rest allow."""
    total, free, highest, lowest = 0.0, 0, -np.inf, np.inf
    for t in range(len(errors)):
        cannot_rise, cannot_fall = _barriers(weights[t], signs[t] * cost)
        highest = max(highest, errors[t] - cannot_rise)
        lowest = min(lowest, errors[t] + cannot_fall)
        if not cannot_rise + cannot_fall:
            total, free = total + errors[t], free + 1
    return total / free if free else (highest + lowest) / 2


@njit(nogil=True, cache=True)
def _barriers(weight: float, bound: float) -> tuple[float, float]:
    return (
        np.inf if weight >= max(bound, 0.0) else 0.0,
        np.inf if weight <= min(bound, 0.0) else 0.0,
    )


@njit(nogil=True, cache=True)
def _rank(value: float) -> int:
    """An integer in the order of `value`: the compiler vectorises only their maxima."""
    bits = int(np.float64(value).view(np.int64))
    return bits ^ ((bits >> 63) & 0x7FFF_FFFF_FFFF_FFFF)


@njit(nogil=True, cache=True)
def _last(ranks: np.ndarray, wanted: int) -> int:
    place = len(ranks) - 1
    while place and ranks[np.uint64(place)] != wanted:
        place -= 1
    return place
