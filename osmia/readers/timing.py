"""When a table's rows were measured."""

from datetime import datetime

import numpy as np

from osmia.readers.clock import Times, are_day_counts, lead_time, spell_day_count
from osmia.readers.layout import Layout
from osmia.readers.plans import Plan
from osmia.readers.problems import Log
from osmia.readers.table import Table
from osmia.readers.vocabulary import meaning, time_unit

_SECONDS = {"s": 1.0, "ms": 1e-3, "us": 1e-6, "min": 60.0, "h": 3600.0}


def row_times(table: Table, plan: Plan, layout: Layout, log: Log) -> Times | None:
    date, time = plan.place("date"), plan.place("time")
    numeric = time is not None and 2 * table.cells.is_number[:, time].sum() > len(table.cells)
    if time is not None and numeric and (layout.time_unit or not _counts_days(table, time)):
        name = table.names[time]
        unit = layout.time_unit or time_unit(f"{name} {table.units.get(name, '')}")
        return Times.of_numbers(table.cells.values[:, time], _SECONDS[unit])
    places = [time] if numeric else [date, time]
    if not (columns := [_texts(table, place) for place in places if place is not None]):
        return None
    if date is None and layout.time_unit in (None, "s") and (watch := Times.of_minutes(columns[0])):
        log.find(
            "minutes-assumed",
            f"Times such as {columns[0][-1]} ({table.title}) were read as minutes and seconds.",
            "If they are hours and minutes, choose min as the unit in the layout (time_unit).",
            "note",
        )
        return watch
    if len(columns) == 2:
        # A workbook pads a date with midnight, and an hour with the day that it counts from.
        columns = [
            [text.removesuffix(" 00:00:00") for text in columns[0]],
            [text.removeprefix("1899-12-31 ") for text in columns[1]],
        ]
    texts = [" ".join(parts) for parts in zip(*columns, strict=True)]
    return _asked(Times.of_texts(texts, layout.day_first), table, log)


def start_time(table: Table, layout: Layout, log: Log) -> datetime | None:
    if table.started or not table.lead:
        return table.started
    return _asked(lead_time(table.lead, layout.day_first), table, log).moment(0)


def spread_repeats(seconds: np.ndarray) -> np.ndarray:
    """A clock that ticks more slowly than the readings come gives several the same time."""
    ticks, firsts = np.unique(seconds, return_index=True)
    if len(ticks) in (1, len(seconds)):
        return seconds
    ticks, firsts = np.append(ticks, 2 * ticks[-1] - ticks[-2]), np.append(firsts, len(seconds))
    return np.interp(np.arange(len(seconds)), firsts, ticks)


def _counts_days(table: Table, place: int) -> bool:
    return are_day_counts(table.cells.values[:, place], meaning(table.names[place]) == "date")


def _texts(table: Table, place: int) -> list[str]:
    if _counts_days(table, place):
        return [spell_day_count(days) for days in table.cells.values[:, place].tolist()]
    return table.cells.column(place)


def _asked(times: Times, table: Table, log: Log) -> Times:
    if times.undecided:
        log.find(
            "date-order-unknown",
            f"{times.undecided[:60]} in {table.title} can have the day or the month first, "
            "and no other date settles it, so the samples were given no time.",
            "Say in the layout whether the day comes first (day_first).",
        )
    return times
