"""Distances under a scatter from which each group in turn is taken out, compiled.

Whitened, the scatter without a group is I - U'U, where U holds the group's own rows. Woodbury's
identity inverts that within the few dimensions of U; for a lone sample it is Sherman and
Morrison's. The inverse is built up a column at a time, so neighbouring subsets share the work.
"""

import numpy as np
from numba import njit

_LEAST_PIVOT = 1e-12


@njit(nogil=True, cache=True, error_model="numpy")
def without_groups(
    rows: np.ndarray,
    starts: np.ndarray,
    removed: np.ndarray,
    means: np.ndarray,
    ends: np.ndarray,
    sign: float,
    extend: bool,
    distances: np.ndarray,
    shrinkages: np.ndarray,
) -> None:
    """Fills `distances[sample][subset][mean]`, and the factors `shrinkages[group][subset]` by which
    the determinant falls. Among `rows`, a group's samples begin at `starts[group]`, its U at
    `removed[group]`, and the means without it are `means[group]`."""
    mean_count = means.shape[1]
    for group in range(len(means)):
        first, size = starts[group], starts[group + 1] - starts[group]
        u, rank = removed[group], removed[group + 1] - removed[group]
        # Layer 0 holds the base, layer 1 the subset on trial. Their rows are (I - UU')^-1, then
        # that times U times each sample, then times each mean.
        state = np.zeros((2, rank + size + mean_count, rank))
        sums, shrinkage = np.zeros((2, size, mean_count)), np.ones(2)
        news = np.empty(rank + size + mean_count)
        for i in range(rank):
            state[0, i, i] = 1.0
        part = 0
        for column in range(ends[-1]):
            new = 0 if extend or column < ends[0] else 1
            old = 0 if column == ends[part] else new
            pivot, turn = 1.0, sign if new else 1.0
            for i in range(len(news)):
                total = 0.0
                for j in range(rank):
                    total += state[old, i, j] * rows[u + j, column]
                if i < rank:
                    pivot -= turn * total * rows[u + i, column]
                elif i < rank + size:
                    total += rows[first + i - rank, column]
                else:
                    total += rows[means[group, i - rank - size], column]
                news[i] = total
            # A pivot lost in rounding marks a feature that says nothing without this group.
            weight = turn / pivot if pivot > _LEAST_PIVOT else 0.0
            shrinkage[new] = shrinkage[old] * max(pivot, _LEAST_PIVOT)
            for i in range(len(news)):
                for j in range(rank):
                    state[new, i, j] = state[old, i, j] + weight * news[i] * news[j]
            done = column + 1 == ends[part + 1]
            for i in range(size):
                for k in range(mean_count):
                    gap = news[rank + i] - news[rank + size + k]
                    sums[new, i, k] = sums[old, i, k] + weight * gap * gap
                    if done:
                        distances[first + i, part, k] = sums[new, i, k]
            if done:
                shrinkages[group, part] = shrinkage[new]
                part += 1


@njit(nogil=True, cache=True, error_model="numpy", fastmath={"reassoc", "contract"})
def without_samples(
    rows: np.ndarray,
    starts: np.ndarray,
    removed: np.ndarray,
    means: np.ndarray,
    ends: np.ndarray,
    sign: float,
    extend: bool,
    distances: np.ndarray,
    shrinkages: np.ndarray,
) -> None:
    """The same where every group is one sample, several times faster."""
    for sample in range(len(means)):
        u, inside = removed[sample], removed[sample + 1] > removed[sample]
        for k in range(means.shape[1]):
            mean = means[sample, k]
            leverage = square = along = 0.0
            for part in range(len(ends)):
                own_leverage = own_square = own_along = 0.0
                for column in range(ends[part - 1] if part else 0, ends[part]):
                    gap, pull = rows[sample, column] - rows[mean, column], rows[u, column] * inside
                    own_leverage += pull * pull
                    own_square += gap * gap
                    own_along += gap * pull
                turn = sign if part else 1.0
                own_leverage = leverage + turn * own_leverage
                own_square, own_along = square + turn * own_square, along + turn * own_along
                if part:
                    pivot = max(1 - own_leverage, _LEAST_PIVOT)
                    distances[sample, part - 1, k] = own_square + own_along**2 / pivot
                    shrinkages[sample, part - 1] = pivot
                if extend or not part:
                    leverage, square, along = own_leverage, own_square, own_along
