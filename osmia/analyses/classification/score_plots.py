"""Two views of the samples: along their greatest spread, and along what parts the classes."""

import numpy as np
from scipy.linalg import orthogonal_procrustes

from osmia.models import Cleaner, DiscriminantProjection, Standardiser
from osmia.models.spectrum import principal_axes
from osmia.validation.folds import deal


def standardised(table: np.ndarray) -> np.ndarray:
    return Standardiser(clip=4).fit_transform(Cleaner().fit_transform(table))


def principal_scores(X: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Up to two components of centred `X`, and their shares of the variance."""
    variances, axes = principal_axes(X, smallest=0.0)
    return X @ axes[:, :-3:-1], variances[:-3:-1] / variances.sum()


def discriminant_scores(X: np.ndarray, y: np.ndarray, groups: np.ndarray, seed: int) -> np.ndarray:
    """Up to two axes. Each sample is placed by axes that were found without its group.

    Axes fitted to the very samples that they show part even pure noise into tidy clusters.
    """
    count = int(y.max())
    whole = DiscriminantProjection(count, shrinkage=None).fit(X, y).transform(X)[:, :2]
    scores = np.zeros_like(whole)
    folds = deal(y, groups, 5, np.random.default_rng(seed))
    for fold in np.unique(folds):
        train = folds != fold
        if train.any() and np.ptp(y[train]):
            own = DiscriminantProjection(count, shrinkage=None).fit(X[train], y[train]).transform(X)
            # Turn each fold's axes to face the same way, judging by its training samples only.
            width = max(own.shape[1], whole.shape[1])
            own, facing = (np.pad(a, [(0, 0), (0, width - a.shape[1])]) for a in (own, whole))
            turn, _ = orthogonal_procrustes(own[train], facing[train])
            scores[~train] = (own[~train] @ turn)[:, : whole.shape[1]]
    return scores
