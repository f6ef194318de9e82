"""Grows and descends decision trees, compiled.

A sample adds its `value` to one `output`: 1 to its class, or its target to the only output. The
Gini index is the variance of such indicators, so one rule for cutting serves both kinds of tree.

A node is two links and a number: feature, left child (the right one follows it) and threshold;
or for a leaf -1, its output and its value.
"""

import numpy as np
from numba import njit


@njit(nogil=True, cache=True)
def grow(
    columns: np.ndarray,
    outputs: np.ndarray,
    values: np.ndarray,
    trees: int,
    tries: int,
    extra: bool,
    seed: int,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    np.random.seed(seed)  # numba's generator, which belongs to this thread alone.
    feature_count, sample_count = columns.shape
    roots = np.empty(trees, np.int32)
    links = np.empty((2 * sample_count * trees, 2), np.int32)
    numbers = np.empty(len(links), np.float32)
    features, rows = np.arange(feature_count), np.arange(sample_count)
    sums = np.empty((2, outputs.max() + 1))
    cells = np.empty(sample_count, np.float32)
    used = 0
    for tree in range(trees):
        if not extra:
            for i in range(sample_count):
                rows[i] = np.random.randint(sample_count)
        roots[tree] = used
        waiting = [(used, 0, sample_count)]
        used += 1
        while waiting:
            node, start, end = waiting.pop()
            own = rows[start:end]
            feature, threshold = -1, 0.0
            if not _total(own, outputs, values, sums[0]):
                feature, threshold = _choose_cut(
                    columns, own, outputs, values, features, tries, extra, sums, cells[: len(own)]
                )
            if feature < 0:
                output = sums[0].argmax()
                links[node, 0], links[node, 1] = -1, output
                numbers[node] = sums[0, output] / len(own)
                continue
            middle = start + _partition(own, columns[feature], threshold)
            links[node, 0], links[node, 1], numbers[node] = feature, used, threshold
            waiting.append((used, start, middle))
            waiting.append((used + 1, middle, end))
            used += 2
    return roots, links[:used].copy(), numbers[:used].copy()


@njit(nogil=True, cache=True)
def descend(
    rows: np.ndarray, roots: np.ndarray, links: np.ndarray, numbers: np.ndarray, output_count: int
) -> np.ndarray:
    means = np.zeros((len(rows), output_count))
    for root in roots:
        for sample in range(len(rows)):
            node = root
            while links[node, 0] >= 0:
                node = links[node, 1] + (rows[sample, links[node, 0]] > numbers[node])
            means[sample, links[node, 1]] += numbers[node] / len(roots)
    return means


@njit(nogil=True, cache=True)
def _total(rows: np.ndarray, outputs: np.ndarray, values: np.ndarray, sums: np.ndarray) -> bool:
    """Fills `sums`, and says whether the rows all agree."""
    sums[:] = 0
    pure = True
    for row in rows:
        sums[outputs[row]] += values[row]
        pure &= outputs[row] == outputs[rows[0]] and values[row] == values[rows[0]]
    return pure


@njit(nogil=True, cache=True, error_model="numpy")
def _choose_cut(
    columns: np.ndarray,
    rows: np.ndarray,
    outputs: np.ndarray,
    values: np.ndarray,
    features: np.ndarray,
    tries: int,
    extra: bool,
    sums: np.ndarray,
    cells: np.ndarray,
) -> tuple[int, float]:
    """The best of `tries` random features that vary among the rows, with its threshold."""
    best, best_feature, best_threshold = -1.0, -1, 0.0
    for drawn in range(len(features)):
        other = drawn + int(np.random.random() * (len(features) - drawn))
        features[drawn], features[other] = features[other], features[drawn]
        feature = features[drawn]
        low = high = columns[feature, rows[0]]
        for i in range(len(rows)):
            cells[i] = columns[feature, rows[i]]
            low, high = min(low, cells[i]), max(high, cells[i])
        if low == high:
            continue
        sums[1, :] = 0
        if extra:
            threshold = _between(low, high, np.random.random())
            purity = _try_cut(cells, rows, outputs, values, sums, threshold)
        else:
            purity, threshold = _best_cut(cells, rows, outputs, values, sums)
        if purity > best:
            best, best_feature, best_threshold = purity, feature, threshold
        tries -= 1
        if not tries:
            break
    return best_feature, best_threshold


@njit(nogil=True, cache=True)
def _try_cut(
    cells: np.ndarray,
    rows: np.ndarray,
    outputs: np.ndarray,
    values: np.ndarray,
    sums: np.ndarray,
    threshold: float,
) -> float:
    left = 0
    for i in range(len(rows)):
        goes_left = int(cells[i] <= threshold)
        sums[1, outputs[rows[i]]] += values[rows[i]] * goes_left
        left += goes_left
    return _purity(sums, left, len(rows))


@njit(nogil=True, cache=True)
def _best_cut(
    cells: np.ndarray, rows: np.ndarray, outputs: np.ndarray, values: np.ndarray, sums: np.ndarray
) -> tuple[float, float]:
    order = np.argsort(cells)
    best, threshold = -1.0, 0.0
    for left in range(1, len(rows)):
        last, following = order[left - 1], order[left]
        sums[1, outputs[rows[last]]] += values[rows[last]]
        purity = _purity(sums, left, len(rows))
        if purity > best and cells[last] < cells[following]:
            best, threshold = purity, _between(cells[last], cells[following], 0.5)
    return best, threshold


@njit(nogil=True, cache=True)
def _between(low: float, high: float, share: float) -> float:
    """A threshold that leaves `high` on the right, even after rounding."""
    threshold = np.float32(low * (1 - share) + high * share)
    return np.float64(threshold if low <= threshold < high else low)


@njit(nogil=True, cache=True, error_model="numpy")
def _purity(sums: np.ndarray, left: int, count: int) -> float:
    """Rises as the variance within the two sides falls. `sums` holds all, and the left side."""
    on_left = on_right = 0.0
    for output in range(sums.shape[1]):
        on_left += sums[1, output] ** 2
        on_right += (sums[0, output] - sums[1, output]) ** 2
    return on_left / left + on_right / (count - left)


@njit(nogil=True, cache=True)
def _partition(rows: np.ndarray, column: np.ndarray, threshold: float) -> int:
    left = 0
    for i in range(len(rows)):
        row = rows[i]
        rows[i], rows[left] = rows[left], row
        left += column[row] <= threshold
    return left
