"""Do readings run into the end of a channel's range?"""

import numpy as np

from osmia.findings import Finding, counted
from osmia.health.chance import ALPHA
from osmia.health.design import Design
from osmia.health.digest import Digest
from osmia.health.verdict import Verdict

NEIGHBOURS = 20
FEWEST_NEIGHBOURS = 5


def check_saturation(design: Design, digest: Digest) -> Verdict:
    at_top, at_bottom = np.zeros((2, *digest.high.shape), dtype=bool)
    alpha = ALPHA / (2 * len(digest.array.sensors))
    for index in digest.array.sensors:
        channel, first = digest.array.channels[index], digest.first[:, index]
        high, low = digest.high[:, index], digest.low[:, index]
        at_top[:, index] = _piled_up(high, first, design.groups, alpha)
        at_bottom[:, index] = _piled_up(-low, -first, design.groups, alpha)
        if channel.high is not None:
            at_top[:, index] |= high >= channel.high
        if channel.low is not None:
            at_bottom[:, index] |= (low <= channel.low) & (low != 0)
    clipped = at_top | at_bottom
    rows = np.flatnonzero(clipped.any(axis=1))
    if not len(rows):
        return Verdict()
    finding = Finding(
        "saturated-channel",
        f"Readings of {digest.name(clipped.any(axis=0))} stop at the end of the range in "
        f"{counted(len(rows), 'sample')}. That is saturation, or the logger's code for no reading.",
        next_step="Dilute the samples or lower the gain. If it is a code, import again and name "
        "it as missing.",
    )
    worst = int(clipped.sum(axis=0).argmax())
    top = at_top[:, worst].any()
    chart = design.in_run_order(
        (digest.high if top else digest.low)[:, worst],
        "A saturated sensor",
        digest.title(worst),
        f"Each sample's {'highest' if top else 'lowest'} reading. Saturated samples are ringed.",
        raw=True,
    )
    flagged = {row: f"Saturated: {digest.name(clipped[row])}" for row in rows.tolist()}
    return Verdict(finding, chart, flagged)


def _piled_up(peaks: np.ndarray, first: np.ndarray, groups: np.ndarray, alpha: float) -> np.ndarray:
    """The samples that share the very highest value, if its neighbours are seldom tied like that.

    Zero is a natural end of many scales, and curves that were scaled all start at one value.
    """
    known = ~np.isnan(peaks) & (peaks != first)
    values, counts = np.unique(peaks[known], return_counts=True)
    if len(values) <= FEWEST_NEIGHBOURS or values[-1] == 0 or counts[-1] < 3:
        return np.zeros_like(known)
    at_end = known & (peaks == values[-1])
    nearby = counts[-1 - NEIGHBOURS : -1]
    chance_of_a_tie = (nearby.sum() - len(nearby) + 1) / (nearby.sum() + 2)
    return at_end & (chance_of_a_tie ** (len(np.unique(groups[at_end])) - 1) < alpha)
