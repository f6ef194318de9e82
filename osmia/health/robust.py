"""The middle of each class, whatever is missing or extreme."""

import numpy as np


def fill_by_class(features: np.ndarray, classes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The features with each gap filled by its class's median, and those medians.

    Filled so, a gap never makes a sample look odd.
    """
    everyone = np.nan_to_num(_medians(features))
    middles = np.array([_medians(features[classes == c]) for c in range(classes.max() + 1)])
    middles = np.where(np.isnan(middles), everyone, middles)
    return np.where(np.isnan(features), middles[classes], features), middles


def _medians(values: np.ndarray) -> np.ndarray:
    """Like `nanmedian`, but quick on many columns and silent on empty ones."""
    ranked = np.sort(values, axis=0)
    known, columns = (~np.isnan(values)).sum(axis=0), np.arange(values.shape[1])
    return (ranked[(known - 1) // 2, columns] + ranked[known // 2, columns]) / 2
