"""Does any sample lie far from all the others?"""

import numpy as np
from scipy.spatial.distance import cdist

from osmia.findings import Finding, counted
from osmia.health.chance import codes
from osmia.health.design import Design
from osmia.health.digest import Digest
from osmia.health.robust import fill_by_class
from osmia.health.verdict import NotChecked, Verdict

FEWEST_SPECIMENS = 10
TAIL = 30
SMALLEST_GAP = 1.5
LIGHTEST_TAIL = 0.4
# Nominal for a power-law tail, the worst case. Lighter tails give far fewer false alarms.
GAP_ALPHA = 0.01


def check_outliers(design: Design, digest: Digest) -> Verdict:
    read = ~np.isnan(digest.high[:, digest.array.sensors]).all(axis=1)
    rows = np.flatnonzero(read & design.proper)
    groups, classes = codes(design.groups[rows].tolist()), codes(design.classes[rows].tolist())
    if not len(rows) or groups.max() + 1 < FEWEST_SPECIMENS:
        raise NotChecked("There are too few separate specimens to tell.")
    # A reading far too high stands out as it is; one far too low, on a log scale.
    views = [
        _distances(digest.features(log=log, with_level=True)[rows], classes)
        for log in (False, True)
    ]
    beyond = [distances >= _cut_off(distances, groups) for distances in views]
    far = rows[np.any(beyond, axis=0)]
    if not len(far):
        return Verdict()
    distances = np.full(len(design.samples), np.nan)
    distances[rows] = np.max([v for v, out in zip(views, beyond, strict=True) if out.any()], axis=0)
    far = far[np.argsort(-distances[far])]
    finding = Finding(
        "outlier",
        f"{counted(len(far), 'sample lies', 'samples lie')} far from all the others: "
        f"{design.name_rows(far)}.",
        next_step="Look at the measurements and the lab notes. Exclude a sample only if you find "
        "a fault: dropping those that merely do not fit inflates every score.",
    )
    chart = design.in_run_order(
        distances,
        "Outliers",
        "Distance, in usual spreads",
        "Each sample's distance from the middle of the nearest class. Outliers are ringed.",
        log=True,
    )
    flagged = {row: f"{distances[row]:.3g} times the usual spread away" for row in far.tolist()}
    return Verdict(finding, chart, flagged)


def _distances(features: np.ndarray, classes: np.ndarray) -> np.ndarray:
    """To the nearest class, so that a sample with the wrong label is not also an outlier."""
    features, middles = fill_by_class(features, classes)
    # A high quantile, since in small classes and coarse readings many residuals are zero.
    spread = np.quantile(np.abs(features - middles[classes]), 0.8, axis=0, method="lower")
    varies = spread > 1e-9 * np.abs(middles).max(axis=0)
    scaled = (part[:, varies] / spread[varies] for part in (features, middles))
    return np.maximum(cdist(*scaled).min(axis=1) / np.sqrt(max(varies.sum(), 1)), 0.01)


def _cut_off(distances: np.ndarray, groups: np.ndarray) -> float:
    """The distance from which samples no longer belong to the tail of the rest.

    Skewed data has far samples by nature, so no fixed distance will do. But in a power-law tail,
    the log gap below the k-th largest value, times k, is exponential with one mean for all k
    (Renyi). Each gap is therefore held against the mean of those that follow it.
    """
    farthest = np.zeros(groups.max() + 1)
    np.maximum.at(farthest, groups, distances)
    ranked = np.sort(farthest)[::-1]
    gaps = -np.diff(np.log(ranked))
    weighted = gaps * np.arange(1, len(ranked))
    most = max(2, len(ranked) // 10)
    # Many wild samples fill each other's gaps, but lie beyond where the rest's tail could reach.
    anchor = min(most, 2 * TAIL)
    body = weighted[anchor : 3 * anchor]
    power = max(body.mean() * (1 + 3 / np.sqrt(len(body))), LIGHTEST_TAIL)
    reach = max(ranked[anchor], 1) * (anchor / GAP_ALPHA) ** min(power, 10)
    for k in range(most, 0, -1):
        if gaps[k - 1] >= np.log(SMALLEST_GAP):
            rest = weighted[k : k + min(TAIL, len(ranked) // 2)]
            chance = (rest.sum() / (rest.sum() + weighted[k - 1])) ** len(rest)
            if chance < GAP_ALPHA / (k * (k + 1)) and ranked[k - 1] > 3:
                return min(ranked[k - 1], reach)
    return reach
