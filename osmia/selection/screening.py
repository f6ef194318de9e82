"""Features that no search may choose."""

import numpy as np

# Relative to the level. Quartz balances move by a millionth of theirs, and must stay.
_NO_CHANGE = 1e-8
_SAME = 1e-9


def usable_columns(X: np.ndarray, codes: np.ndarray) -> np.ndarray:
    """A mask without constant and nearly constant features, and without the later of twins."""
    mean, deviation = X.mean(axis=0), X.std(axis=0)
    usable = deviation > _NO_CHANGE * np.abs(mean)
    if np.bincount(codes).min() > 1:
        # One stray reading in a stuck channel describes no class. Two of any three are not stray.
        usable &= np.count_nonzero(np.median(X[:3], axis=0) != X, axis=0) > 1
    columns = np.flatnonzero(usable)
    usable[columns[_twins((X[:, columns] - mean[columns]) / deviation[columns])]] = False
    return usable


def _twins(standard: np.ndarray) -> np.ndarray:
    """Columns that equal an earlier one but for sign. Sorting a projection brings them together."""
    shadows = np.abs(np.random.default_rng(0).normal(size=len(standard)) @ standard)
    order = np.argsort(shadows)
    runs = np.cumsum(np.diff(shadows[order], prepend=-np.inf) > _SAME * np.sqrt(len(standard)))
    twins = np.ones(len(order), dtype=bool)
    twins[np.minimum.reduceat(order, np.flatnonzero(np.diff(runs, prepend=0)))] = False
    return twins
