"""Could chance alone explain it? Shuffling answers that without assuming a distribution."""

from collections.abc import Callable, Hashable, Iterable

import numpy as np
from scipy import sparse

# Each test's share of false alarms. Together they stay well under one dataset in twenty.
ALPHA = 0.005
SHUFFLES = 999
# More would only find effects too small to matter, and slowly.
MOST_SPECIMENS = 2_000


def beats_chance(statistic: Callable[[np.ndarray], float], classes: np.ndarray) -> bool:
    """Whether shuffled classes, one a specimen, reach the real statistic at most ALPHA of the time.

    It stops once they have done so too often, which on clean data is soon.
    """
    rng = np.random.default_rng(0)
    real = statistic(classes)
    reached = 1
    for _ in range(SHUFFLES):
        reached += statistic(rng.permutation(classes)) >= real - 1e-9 * abs(real)
        if reached > ALPHA * (SHUFFLES + 1):
            return False
    return True


def codes(values: Iterable[Hashable]) -> np.ndarray:
    """0, 1, ... in order of first appearance. Each None stands alone."""
    seen: dict[Hashable, int] = {}
    numbered = (seen.setdefault(object() if v is None else v, len(seen)) for v in values)
    return np.fromiter(numbered, dtype=np.intp)


def sums_by(groups: np.ndarray, values: np.ndarray) -> np.ndarray:
    """The sum of the rows of `values` in each of the groups 0, 1, ..."""
    count = len(groups)
    return sparse.csc_array((np.ones(count), groups, np.arange(count + 1))) @ values


def by_specimen(
    values: np.ndarray, classes: np.ndarray, groups: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Each specimen's mean row and class, so that its replicates count as one observation."""
    specimens = codes(zip(groups.tolist(), classes.tolist(), strict=True))
    _, first, counts = np.unique(specimens, return_index=True, return_counts=True)
    means = sums_by(specimens, values) / counts[:, None]
    kept = np.random.default_rng(0).permutation(len(first))[:MOST_SPECIMENS]
    return means[kept], codes(classes[first][kept].tolist())


def between_classes(centred: np.ndarray, classes: np.ndarray) -> np.ndarray:
    """Each column's sum of squares between the classes."""
    return (sums_by(classes, centred) ** 2 / np.bincount(classes)[:, None]).sum(axis=0)


def telling_column(values: np.ndarray, classes: np.ndarray, groups: np.ndarray) -> int | None:
    """The column that the class explains best, if it explains a tenth of it and beyond chance."""
    means, classes = by_specimen(values, classes, groups)
    centred = means - means.mean(axis=0)
    scaled = centred / np.maximum(np.linalg.norm(centred, axis=0), 1e-9)
    explained = between_classes(scaled, classes)
    if explained.max() >= 0.1 and beats_chance(lambda c: between_classes(scaled, c).max(), classes):
        return int(explained.argmax())
    return None
