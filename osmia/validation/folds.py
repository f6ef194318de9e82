"""Deals groups of samples into folds. Groups are numbered 0, 1, ...; a lone sample is its own."""

import numpy as np


def stratified_order(y: np.ndarray, groups: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """Each sample's rank when groups are shuffled, then sorted by their target.

    Dealing them out in this order spreads every class, or every range of a quantity, evenly.
    Classes are integers; a quantity is cut into fifths.
    """
    _, first, groups = np.unique(groups, return_index=True, return_inverse=True)
    if y.dtype.kind == "i":
        # A group with several classes goes by its rarest, which most needs spreading.
        rarity = np.bincount(y)[y] * (y.max() + 1) + y
        strata = np.full(len(first), rarity.max())
        np.minimum.at(strata, groups, rarity)
        strata %= y.max() + 1
    else:
        means = np.bincount(groups, y) / np.bincount(groups)
        strata = np.searchsorted(np.sort(means), means) * 5 // len(means)
    ranks = np.empty(len(first), dtype=int)
    ranks[np.lexsort((random.random(len(first)), strata))] = np.arange(len(first))
    return ranks[groups]


def deal(y: np.ndarray, groups: np.ndarray, folds: int, random: np.random.Generator) -> np.ndarray:
    """Each sample's fold."""
    return stratified_order(y, groups, random) % folds


def draw(
    y: np.ndarray, groups: np.ndarray, share: float, random: np.random.Generator
) -> np.ndarray:
    """A mask of about `share` of the groups, at least one, spread evenly over the target."""
    ranks = stratified_order(y, groups, random)
    share, start = max(share, 1 / (ranks.max() + 1)), random.random()
    return np.floor((ranks + 1) * share + start) > np.floor(ranks * share + start)
