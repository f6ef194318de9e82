"""How much a forest leans on each feature."""

import numpy as np

from osmia.models import ForestClassifier


def gini_importance(forest: ForestClassifier, X: np.ndarray, codes: np.ndarray) -> np.ndarray:
    """The fall in Gini impurity among these samples, summed over all cuts on each feature."""
    (features, children), class_count = forest.links_.T, codes.max() + 1
    nodes = np.repeat(forest.roots_, len(X)).astype(int)
    rows = np.tile(np.arange(len(X)), len(forest.roots_))
    values, visits = X.astype(np.float32), []
    while len(nodes):
        visits.append(nodes * class_count + codes[rows])
        inner = features[nodes] >= 0
        nodes, rows = nodes[inner], rows[inner]
        goes_right = values[rows, features[nodes]] > forest.numbers_[nodes]
        nodes = children[nodes].astype(int) + goes_right
    counts = np.bincount(np.concatenate(visits), minlength=len(features) * class_count)
    counts = counts.reshape(-1, class_count)
    purities = (counts**2).sum(axis=1) / np.maximum(counts.sum(axis=1), 1)
    cuts = np.flatnonzero(features >= 0)
    gains = purities[children[cuts]] + purities[children[cuts] + 1] - purities[cuts]
    return np.bincount(features[cuts], gains, X.shape[1])
