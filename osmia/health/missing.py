"""Are readings missing, and do the gaps follow the class?"""

import numpy as np

from osmia.findings import Finding, counted
from osmia.health.chance import sums_by, telling_column
from osmia.health.design import Design
from osmia.health.digest import Digest
from osmia.health.verdict import Chart, Verdict

MOST_CHANNELS = 40


def check_missing(design: Design, digest: Digest) -> Verdict:
    lacking = digest.missing > 0
    rows = np.flatnonzero(lacking.any(axis=1))
    if not len(rows):
        return Verdict()
    absent = int((~digest.measured).sum())
    message = f"Readings are missing in {len(rows):,} of {counted(len(lacking), 'sample')}"
    if absent < len(rows):
        message += f", on {digest.name(lacking[digest.measured].any(axis=0))}"
    if absent:
        message += f"; {counted(absent, 'was', 'were')} not measured on this array at all"
    finding = Finding(
        "missing-values",
        f"{message}.",
        "note",
        "Look at these samples. If a channel is mostly empty, import again without it.",
    )
    flagged = {
        row: f"Lacks readings of {digest.name(lacking[row])}"
        if digest.measured[row]
        else "Not measured on this array"
        for row in rows.tolist()
    }
    chart = design.in_run_order(
        digest.missing.mean(axis=1),
        "Missing readings",
        "Share of readings missing",
        "Each point is a sample.",
        shares=True,
    )
    return Verdict(finding, chart, flagged)


def check_missing_by_class(design: Design, digest: Digest) -> Verdict:
    rows = design.labelled()
    channels = np.flatnonzero(digest.missing[rows].any(axis=0))
    if not len(channels):
        return Verdict()
    classes, missing = design.classes[rows], digest.missing[np.ix_(rows, channels)]
    # A class may differ in whether a channel has gaps, in how many, or in all channels together.
    clues = np.column_stack([missing > 0, missing, missing.mean(axis=1)])
    telling = telling_column(clues, classes, design.groups[rows])
    if telling is None:
        return Verdict()

    counts = np.bincount(classes)
    by_class = sums_by(classes, missing) / counts[:, None]
    worst = (np.bincount(classes, clues[:, telling]) / counts).argmax()
    elsewhere = missing[classes != worst].mean(axis=0)
    excess = by_class[worst] - elsewhere
    guilty = excess >= excess.max() / 2
    finding = Finding(
        "missing-predicts-label",
        f"Missing readings give {design.subject} away: {design.names[worst]} lacks "
        f"{_share(by_class[worst, guilty].mean())} of the readings of "
        f"{digest.name(channels[guilty])}, the other classes {_share(elsewhere[guilty].mean())}. "
        "They were probably not recorded with the same set-up.",
        "warning" if set(channels[guilty]) <= set(digest.array.ambient) else "serious",
        "Keep these channels out of the sensors, and find out what else changed between the "
        "recordings. Measuring all classes side by side, in random order, rules this out.",
    )
    shown = np.sort(np.argsort(-np.ptp(by_class, axis=0), kind="stable")[:MOST_CHANNELS])
    chart = Chart(
        "grid",
        "Missing readings by class",
        "The share of readings that is missing. Every column should be even.",
        "Channel",
        str(design.target),
        [digest.array.names[channel] for channel in channels[shown]],
        design.names,
        cells=by_class[:, shown].tolist(),
        shares=True,
    )
    return Verdict(finding, chart)


def _share(share: float) -> str:
    return {0.0: "none", 1.0: "all"}.get(
        share, f"{100 * share:.2g}%" if share < 0.1 else f"{share:.0%}"
    )
