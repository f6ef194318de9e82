"""Sensors drift, so a class that was measured at its own time is recognised by that time."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from datetime import datetime

import numpy as np

from osmia.findings import Finding, counted, name_some
from osmia.health.chance import beats_chance, codes

CODE = "label-follows-time"
REMEASURE = (
    "Measure every class on every day, in random order; Osmia makes a run-order sheet for that. "
    "No correction can part what was never measured together."
)


@dataclass(frozen=True)
class Timeline:
    """When each sample was measured. `days` index `names`, and are -1 where it is not known."""

    days: np.ndarray
    names: list[str]
    moments: np.ndarray

    @classmethod
    def from_times(cls, times: Sequence[datetime | None]) -> "Timeline":
        dates = sorted({time.date() for time in times if time})
        position = {date: i for i, date in enumerate(dates)}
        rank = {time: i for i, time in enumerate(sorted({time for time in times if time}))}
        return cls(
            days=np.array([position[time.date()] if time else -1 for time in times]),
            names=[date.isoformat() for date in dates],
            moments=np.array([rank[time] if time else -1 for time in times]),
        )


def label_follows_time(
    times: Sequence[datetime | None] | Timeline,
    labels: Sequence[Hashable] | np.ndarray,
    groups: Sequence[Hashable] | np.ndarray | None = None,
) -> Finding | None:
    """Serious when class and day can hardly be separated. Replicates in `groups` count once."""
    timeline = times if isinstance(times, Timeline) else Timeline.from_times(times)
    rows = [i for i, label in enumerate(labels) if label is not None and timeline.days[i] >= 0]
    names = list(dict.fromkeys(labels[i] for i in rows))
    if not 1 < len(names) < len(rows):
        return None
    classes = codes(labels[i] for i in rows)
    days = codes(timeline.days[rows].tolist())
    specimens = codes(
        None if groups is None or groups[i] is None else (groups[i], labels[i]) for i in rows
    )
    return _by_day(classes, days, specimens, names) or _by_order(
        classes, days, specimens, timeline.moments[rows]
    )


def _by_day(
    classes: np.ndarray, days: np.ndarray, specimens: np.ndarray, names: list[Hashable]
) -> Finding | None:
    present = np.zeros((len(names), days.max() + 1))
    present[classes, days] = 1
    meet = present @ present.T > 0
    pairs = len(names) * (len(names) - 1) // 2
    apart = int((~meet).sum()) // 2

    # A specimen is shuffled as a whole, but is seen once on each day that it was measured.
    seen, seen_on = np.unique([specimens, days], axis=1)
    of_specimen = classes[np.unique(specimens, return_index=True)[1]]
    others_that_day = np.bincount(seen_on)[seen_on] - 1

    def agreement(shuffled: np.ndarray) -> float:
        """How often another specimen of the same day is of the same class."""
        cell = shuffled[seen] * present.shape[1] + seen_on
        alike = np.bincount(cell)[cell] - 1
        return (alike / np.maximum(others_that_day, 1)).sum() / max((others_that_day > 0).sum(), 1)

    strength = _above_chance(agreement(of_specimen), of_specimen)
    # One day a class is a fact of the design, however few specimens there are to test it on.
    one_day_each = apart == pairs and present.sum() == len(names)
    if not one_day_each and (strength < 0.1 or not beats_chance(agreement, of_specimen)):
        return None

    serious = one_day_each or strength >= 0.5 or 2 * apart >= pairs
    message = (
        "Class cannot be told apart from the day of measuring."
        if serious
        else "The classes are spread unevenly over the days of measuring."
    )
    single = [name for name, row in zip(names, present, strict=True) if row.sum() == 1]
    if single:
        message += f" Measured on one day only: {name_some(single)}."
    if apart == pairs:
        message += " No two classes share a day."
    elif apart:
        message += (
            f" In {apart:,} of {counted(pairs, 'pair')} of classes, the two never share a day."
        )
    message += " A model may be recognising the day, not the sample."
    return Finding(CODE, message, "serious" if serious else "warning", REMEASURE)


def _by_order(
    classes: np.ndarray, days: np.ndarray, specimens: np.ndarray, moments: np.ndarray
) -> Finding | None:
    # Equal time stamps go in random order: the order of keys often just follows the class.
    order = np.lexsort((np.random.default_rng(0).random(len(moments)), moments))
    first = np.sort(np.unique(specimens[order], return_index=True)[1])
    in_turn = classes[order][first]

    def agreement(shuffled: np.ndarray) -> float:
        return float(np.mean(shuffled[1:] == shuffled[:-1]))

    if _above_chance(agreement(in_turn), in_turn) < 0.4 or not beats_chance(agreement, in_turn):
        return None
    stretches = 1 + np.count_nonzero(np.diff(in_turn))
    count = classes.max() + 1
    return Finding(
        CODE,
        f"The classes were measured in batches: the {count} of them fill just {stretches:,} "
        "unbroken stretches of the run order. Drift from batch to batch will pass for a "
        "difference between classes.",
        "serious" if stretches <= 1.5 * count <= 1.5 * (days.max() + 1) else "warning",
        REMEASURE,
    )


def _above_chance(agreement: float, classes: np.ndarray) -> float:
    """0 for as much agreement as two specimens drawn at random have, 1 for complete agreement."""
    counts = np.bincount(classes)
    chance = (counts * (counts - 1)).sum() / (len(classes) * (len(classes) - 1))
    return (agreement - chance) / (1 - chance)
