"""Was a measurement stored twice?"""

import hashlib

import numpy as np

from osmia.findings import Finding, counted, name_some
from osmia.health.chance import codes
from osmia.health.design import Design
from osmia.health.digest import Digest
from osmia.health.verdict import NotChecked, Verdict

# How many times more equal pairs there must be than coarse readings would give by coincidence.
SURPRISE = 20


def check_duplicates(design: Design, digest: Digest) -> Verdict:
    sensors = digest.array.sensors
    # Blanks are often written as all zeros, and a failed reading as all missing.
    telling = np.nan_to_num(np.abs(digest.high) + np.abs(digest.low))[:, sensors].any(axis=1)
    copy_of = codes(
        hashlib.sha256((one.values[..., sensors] + 0.0).tobytes()).digest() if one and use else None
        for one, use in zip(digest.block.measurements, telling, strict=True)
    )
    sizes = np.bincount(copy_of)
    pairs = (sizes * (sizes - 1)).sum() / 2
    if not pairs:
        return Verdict()
    if pairs < SURPRISE * _equal_pairs_by_chance(digest.means[telling][:, :, sensors]):
        raise NotChecked("The readings are so coarse that samples can be equal by coincidence.")

    sets: dict[int, list[int]] = {}
    for row in np.flatnonzero(sizes[copy_of] > 1).tolist():
        sets.setdefault(copy_of[row], []).append(row)
    keys = design.samples.keys
    flagged = {row: f"A copy of {keys[rows[0]]}" for rows in sets.values() for row in rows[1:]}
    examples = name_some((f"{keys[rows[1]]} = {keys[rows[0]]}" for rows in sets.values()), 4)
    message = (
        f"{counted(len(flagged), 'sample is a copy', 'samples are copies')} of others, reading "
        f"for reading: {examples}. A model that is tested on a copy has seen the answer."
    )
    at_odds = sum(len(set(design.classes[rows].tolist()) - {-1}) > 1 for rows in sets.values())
    if at_odds:
        message += f" In {counted(at_odds, 'case')} the copies differ in {design.target}."
    finding = Finding(
        "duplicate-samples",
        message,
        "serious" if at_odds or len(flagged) > 0.1 * len(keys) else "warning",
        "Exclude the copies. If their labels differ, check which is right.",
    )
    chart = design.in_run_order(
        np.where(digest.measured, sizes[copy_of], np.nan),
        "Duplicate samples",
        "Times that the measurement occurs",
        "Copies are ringed; the first of each set is not.",
    )
    return Verdict(finding, chart, flagged)


def _equal_pairs_by_chance(means: np.ndarray) -> float:
    """As if each column took its values independently of the others."""
    pairs = len(means) * (len(means) - 1) / 2
    expected = pairs
    for column in means.reshape(len(means), -1).T:
        counts = np.unique(column, return_counts=True)[1]
        expected *= (counts * (counts - 1)).sum() / 2 / pairs
    return expected
