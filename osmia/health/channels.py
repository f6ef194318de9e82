"""Are any sensors dead, stuck, or copies of one another?"""

import numpy as np

from osmia.findings import Finding, counted, name_some
from osmia.health.design import Design
from osmia.health.digest import Digest
from osmia.health.verdict import NotChecked, Verdict

# Relative to the level. A quartz balance's real response is still a thousand times more.
ROUNDING = 1e-9
FEWEST_SAMPLES = 3
# Steps of the digitiser in a usual recording, below which a flat one is no surprise.
LIVELY_STEPS = 20


def check_constant(design: Design, digest: Digest) -> Verdict:
    constant = np.flatnonzero(_constant(digest))
    if not len(constant):
        return Verdict()
    finding = Finding(
        "constant-channel",
        f"Nothing moves {digest.name(constant)}: the reading stays the same, or there is none.",
        next_step="Check the wiring and the heater. If this is a setting and no sensor, import "
        "again and ignore the column.",
    )
    chart = design.in_run_order(
        digest.high[:, constant[0]],
        "A constant sensor",
        digest.title(constant[0]),
        "Each sample's highest reading.",
        raw=True,
    )
    return Verdict(finding, chart if chart.rows else None)


def check_stuck(design: Design, digest: Digest) -> Verdict:
    if digest.array.kind != "curve":
        raise NotChecked("These measurements are not curves.")
    swing = digest.high - digest.low
    stuck = (swing == 0) & design.proper[:, None]
    for channel in np.flatnonzero(stuck.any(axis=0)).tolist():
        stuck[:, channel] &= channel in digest.array.sensors and _lively(digest, channel)
    rows = np.flatnonzero(stuck.any(axis=1))
    if not len(rows):
        return Verdict()
    finding = Finding(
        "stuck-channel",
        f"A sensor that usually responds is stuck at one value throughout "
        f"{counted(len(rows), 'recording')}: {digest.name(stuck.any(axis=0))} in "
        f"{design.name_rows(rows)}.",
        next_step="Check for a loose contact. Exclude these samples, or measure them again.",
    )
    worst = int(stuck.sum(axis=0).argmax())
    chart = design.in_run_order(
        swing[:, worst],
        "A stuck sensor",
        digest.title(worst),
        "Each recording's highest reading less its lowest. Stuck ones are ringed.",
        raw=True,
    )
    return Verdict(finding, chart, {r: f"Stuck: {digest.name(stuck[r])}" for r in rows.tolist()})


def check_copies(design: Design, digest: Digest) -> Verdict:
    constant = _constant(digest)
    alike: dict[bytes, list[int]] = {}
    for channel in digest.array.sensors:
        readings = digest.means[:, :, channel]
        # Columns of a few coarse values can agree by coincidence.
        if not constant[channel] and len(np.unique(readings)) >= 5:
            alike.setdefault(readings.tobytes(), []).append(channel)
    copies = [channels for channels in alike.values() if len(channels) > 1]
    if not copies:
        return Verdict()
    names = digest.array.names
    finding = Finding(
        "duplicate-channels",
        "Some sensors give exactly the same readings: "
        f"{name_some(' = '.join(names[c] for c in channels[:4]) for channels in copies)}.",
        next_step="Check whether the logger reads one input twice. Import again without the copy.",
    )
    one, other = copies[0][:2]
    chart = design.in_run_order(
        digest.high[:, one] - digest.high[:, other],
        "Two identical sensors",
        f"{digest.title(one)} less {names[other]}",
        "The difference between their highest readings. Real sensors never agree exactly.",
    )
    return Verdict(finding, chart)


def _constant(digest: Digest) -> np.ndarray:
    """By channel: a sensor that is flat in every recording, or the same in every vector."""
    low, high = digest.low[digest.measured], digest.high[digest.measured]
    if len(low) < FEWEST_SAMPLES:
        raise NotChecked("There are too few samples to tell.")
    if digest.array.kind == "vector":
        low, high = np.fmin.reduce(low, keepdims=True), np.fmax.reduce(high, keepdims=True)
    moves = (high - low > ROUNDING * np.abs(high)).any(axis=0)
    return ~moves & np.isin(np.arange(len(moves)), digest.array.sensors)


def _lively(digest: Digest, channel: int) -> bool:
    """Whether even the sensor's quieter recordings take many values, and rest at none."""
    swing = digest.high[:, channel] - digest.low[:, channel]
    moving = np.flatnonzero(swing > 0)
    if not len(moving):
        return False
    quiet = digest.block.measurements[moving[swing[moving].argsort()[len(moving) // 10]]]
    assert quiet is not None
    counts = np.unique(quiet.values[:, channel], return_counts=True)[1]
    return len(counts) >= min(LIVELY_STEPS, counts.sum()) and counts.max() <= counts.sum() / 2
