"""A table's samples as it alone describes them, before its path and side tables have their say."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta

import numpy as np

from osmia import limits
from osmia.data import Measurement
from osmia.errors import InputError
from osmia.findings import name_some
from osmia.readers.clock import Times
from osmia.readers.cutting import Piece, cut, same_code
from osmia.readers.layout import Layout
from osmia.readers.plans import Plan
from osmia.readers.problems import Log
from osmia.readers.table import Table
from osmia.readers.timing import row_times, spread_repeats, start_time


@dataclass(slots=True)
class Draft:
    """`number` counts the samples of a table that gives several; `key` is from its key column."""

    measurement: Measurement
    attributes: dict[str, str]
    time: datetime | None
    line: int
    number: int | None = None
    key: str = ""


def vectors(
    table: Table, plan: Plan, values: np.ndarray, layout: Layout, log: Log
) -> Iterator[Draft]:
    times = row_times(table, plan, layout, log)
    started = None if times and times.dated else start_time(table, layout, log)
    timed = plan.places("date", "time")
    columns = {plan.names[place]: table.cells.column(place) for place in plan.attributes + timed}
    key = plan.place("key")
    keys = [""] * len(values) if key is None else table.cells.column(key)
    blank = np.isnan(values).all(axis=1)
    if blank.any():
        message = "The row has no readings. It is kept, with all of them missing."
        log.problem(table.title, table.line(int(blank.argmax())), message, int(blank.sum()))
    if times and times.dated and (unread := np.isnan(times.seconds)).any():
        message = "The row's time cannot be read, so its sample has none."
        log.problem(table.title, table.line(int(unread.argmax())), message, int(unread.sum()))
    for row, vector in enumerate(values):
        attributes = {name: column[row] for name, column in columns.items()}
        moment = times.moment(row) if times else None
        if moment:
            # In ISO form, so that a validation forward in time gets them in order.
            for place in timed:
                day = plan.guesses[place].role == "date"
                attributes[plan.names[place]] = (moment.date() if day else moment).isoformat()
            for place in timed if table.instrument else ():
                del attributes[plan.names[place]]
        yield Draft(
            Measurement(vector), attributes, moment or started, table.line(row), row + 1, keys[row]
        )


def curves(
    table: Table, plan: Plan, values: np.ndarray, layout: Layout, log: Log
) -> Iterator[Draft]:
    times = row_times(table, plan, layout, log)
    started = None if times and times.dated else start_time(table, layout, log)
    if times and len(values) > 1 and (times.seconds == times.seconds[0]).all():
        # One date on every row says when the recording was made, but not how fast.
        started, times = times.moment(0) or started, None
    rate = None if times else layout.rate_hz or table.rate_hz or _assumed_rate(log)
    clock = times or Times(np.arange(len(values)) / (rate or 1))
    columns = {
        plan.names[place]: np.array(table.cells.column(place), object) for place in plan.attributes
    }
    phase = plan.place("phase")
    phases = None if phase is None else np.array(table.cells.column(phase), object)
    pieces = cut(table, plan, phases, clock.seconds, layout, log)
    for number, piece in enumerate(pieces, 1):
        rows = _in_order(table, piece.rows, clock.seconds, log) if times else piece.rows
        if not len(rows):
            continue
        if len(rows) > limits.READINGS:
            raise InputError(
                f"{table.title} has more than {limits.READINGS:,} readings. "
                "Cut it into windows or cycles in the layout (cut).",
                field="cut",
            )
        whole = len(rows) == len(values) and not times
        seconds = clock.seconds if whole else clock.seconds[rows] - clock.seconds[rows[0]]
        seconds = spread_repeats(seconds.round(6)) if times else seconds
        baseline_s = (
            None if phases is None else _baseline(table, phases[rows], seconds, layout, log)
        )
        time = clock.moment(rows[0])
        if started:
            time = started + timedelta(seconds=clock.seconds[rows[0]] - np.nanmin(clock.seconds))
        yield Draft(
            Measurement(
                values if whole else values[rows], rate, seconds if times else None, baseline_s
            ),
            _describe(table, piece, columns, log),
            time,
            table.line(rows[0]),
            number if layout.cut or len(pieces) > 1 else None,
            piece.key,
        )


def _assumed_rate(log: Log) -> float:
    log.find(
        "rate-assumed",
        "The files give no rate and no time, so one reading a second (1 Hz) was assumed.",
        "If the instrument reads at another rate, give it in the layout (rate_hz).",
        "note",
    )
    return 1.0


def _in_order(table: Table, rows: np.ndarray, seconds: np.ndarray, log: Log) -> np.ndarray:
    """Without rows whose time is unreadable, and sorted by time if it ever runs backward."""
    if len(unread := rows[~np.isfinite(seconds[rows])]):
        message = "The row's time cannot be read, so it was left out."
        log.problem(table.title, table.line(unread[0]), message, len(unread))
        rows = rows[np.isfinite(seconds[rows])]
    if len(back := rows[1:][np.diff(seconds[rows]) < 0]):
        message = (
            "Time runs backward here, so the readings were sorted by time. "
            "If the file holds several recordings, cut it in the layout (cut)."
        )
        log.problem(table.title, table.line(back[0]), message, len(back))
        rows = rows[np.argsort(seconds[rows], kind="stable")]
    return rows


def _baseline(
    table: Table, phases: np.ndarray, seconds: np.ndarray, layout: Layout, log: Log
) -> float | None:
    """Up to the first reading after the clean air. The layout's seconds outrank the format."""
    clean = layout.baseline_phase or (table.baseline_phase if layout.baseline_s is None else None)
    if not clean:
        return None
    is_clean = same_code(phases, clean)
    if not len(after := np.flatnonzero(np.maximum.accumulate(is_clean) & ~is_clean)):
        message = f"No phase {clean} is followed by another, so the clean air is not known."
        log.problem(table.title, None, message)
        return None
    return float(seconds[after[0]])


def _describe(
    table: Table, piece: Piece, columns: dict[str, np.ndarray], log: Log
) -> dict[str, str]:
    attributes = dict(piece.attributes)
    for name, column in columns.items():
        values = [value for value, _ in Counter(filter(None, column[piece.rows])).most_common()]
        attributes[name] = values[0] if values else ""
        if len(values) > 1:
            log.find(
                "attribute-changes",
                f"{name} changes within a recording ({name_some(values)} in {table.title}); "
                "its most frequent value was taken.",
                "If each row is a sample, choose the kind vector. If each stretch is, "
                "make the column the phase and cut at every change.",
                about=name,
            )
    return attributes
