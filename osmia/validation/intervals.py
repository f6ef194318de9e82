"""Intervals for a mean over samples, where replicates count as one witness, not as many.

Repeats are averaged within each sample first: testing a sample again adds no evidence.
"""

import numpy as np
from scipy.special import stdtr, stdtrit

# Folds share training samples, so their errors are not independent (Bates, Hastie and
# Tibshirani 2024). benchmarks/honesty.py measures the coverage that this allowance gives.
_FOLD_DEPENDENCE = 1.5


def standard_error(
    values: np.ndarray, groups: np.ndarray, weights: np.ndarray | None = None
) -> tuple[float, int]:
    """Of the weighted mean, robust to groups; and its degrees of freedom."""
    shares = np.full(len(values), 1 / len(values)) if weights is None else weights / weights.sum()
    members = np.unique(groups, return_inverse=True)[1]
    pulls = np.bincount(members, shares * (values - shares @ values))
    if not (freedom := len(pulls) - 1):
        return np.inf, 1
    return float(np.sqrt(_FOLD_DEPENDENCE * (pulls @ pulls) * len(pulls) / freedom)), freedom


def margin(values: np.ndarray, groups: np.ndarray) -> float:
    """Half the width of the mean's 95 % interval."""
    error, freedom = standard_error(values, groups)
    return float(stdtrit(freedom, 0.975) * error)


def paired_p(differences: np.ndarray, groups: np.ndarray) -> float:
    """Two-sided, for the mean difference between two models on the same samples."""
    error, freedom = standard_error(differences, groups)
    if not error:
        return float(not differences.any())
    return float(2 * stdtr(freedom, -abs(differences.mean()) / error))


def share_interval(
    hits: np.ndarray, groups: np.ndarray, weights: np.ndarray | None = None
) -> tuple[float, float]:
    """Wilson's 95 % interval, at the number of independent samples that these are worth."""
    shares = np.full(len(hits), 1 / len(hits)) if weights is None else weights / weights.sum()
    share = float(np.clip(shares @ hits, 0, 1))
    error, _ = standard_error(hits, groups, shares)
    by_group = np.bincount(np.unique(groups, return_inverse=True)[1], shares)
    fewest, most = 1 / (by_group @ by_group), 1 / (shares @ shares)
    # Replicates must show, by failing apart, that they are worth more than their groups.
    misses = share * (1 - share) * most
    worth = share * (1 - share) / error**2 if error > 1e-12 else np.inf
    count = min(worth, fewest * max(misses / 2, 1), most / (_FOLD_DEPENDENCE if misses else 1))
    z2 = 1.96**2 / max(count, 1)
    reach = np.sqrt(z2 * share * (1 - share) + z2**2 / 4)
    low, high = (share + z2 / 2 - reach) / (1 + z2), (share + z2 / 2 + reach) / (1 + z2)
    return float(np.clip(low, 0, share)), float(np.clip(high, share, 1))
