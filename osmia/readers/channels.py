"""A table's readings in its array's order, with what cannot be a reading named and set aside."""

import math

import numpy as np

from osmia.readers.layout import Layout
from osmia.readers.plans import Plan
from osmia.readers.problems import Log
from osmia.readers.scanner import EMPTY, TEXT
from osmia.readers.table import Table
from osmia.readers.vocabulary import is_missing_word

# What firmware writes when a conversion fails: the ends of the 32-bit ranges.
_OVERFLOWS = np.array([2**32 - 1, 2**31 - 1, -(2**31), np.inf, -np.inf])
_RAILS = (0, 255, 1023, 4095, 32767, 65535)
_TRUTH = {"true": 1.0, "false": 0.0, "yes": 1.0, "no": 0.0}
_SHORTEST_STUCK = 10


class Channels:
    """Remembers which channels have been seen to move, so as to know a stuck one."""

    def __init__(self, layout: Layout, log: Log) -> None:
        self._log = log
        self._missing_codes, self._missing_numbers = layout.missing, layout.missing_numbers
        self._lively: set[str] = set()

    def learn(self, table: Table, plan: Plan) -> None:
        values = table.cells.values[:500]
        changes = (values[1:] != values[:-1]) & ~np.isnan(values[1:])
        busy = changes.sum(axis=0) + 1 > 0.8 * len(values)
        self._lively.update(plan.names[place] for place in np.flatnonzero(busy))

    def values(self, table: Table, plan: Plan) -> np.ndarray:
        """May take over the table's own numbers, which saves a copy of every file."""
        places = [place or 0 for place in plan.channels]
        values = table.cells.values
        if places != list(range(table.cells.width)) or not values.flags.c_contiguous:
            values = values.take(places, axis=1)
        if (table.cells.kinds == TEXT).any():
            self._read_words(table, plan, values)
        if (table.cells.kinds == EMPTY).any():
            self._note_gaps(table, plan)
        if None in plan.channels:
            values[:, [place is None for place in plan.channels]] = np.nan
        for code in self._missing_numbers:
            values[values == code] = np.nan
        largest = max(np.fmax.reduce(values, axis=None), -np.fmin.reduce(values, axis=None))
        if largest >= 2**31 - 1 and (faulty := np.isin(values, _OVERFLOWS)).any():
            self._report(table, plan, faulty, "is an overflow, not a reading")
            values[faulty] = np.nan
        shortest = max(_SHORTEST_STUCK, math.ceil(len(values) / 5))
        for channel in _suspects(values, shortest):
            place = plan.channels[channel]
            if place is not None and plan.guesses[place].role == "sensor":
                self._check_stuck(table, place, plan.names[place], values[:, channel], shortest)
        return values

    def _read_words(self, table: Table, plan: Plan, values: np.ndarray) -> None:
        faulty = np.zeros(values.shape, bool)
        for channel, place in enumerate(plan.channels):
            for row in [] if place is None else np.flatnonzero(table.cells.kinds[:, place] == TEXT):
                word = table.cells.text(row, place or 0).casefold()
                values[row, channel] = _TRUTH.get(word, np.nan)
                known = word in _TRUTH or is_missing_word(word, self._missing_codes)
                faulty[row, channel] = not known
        if faulty.any():
            self._report(table, plan, faulty, "is not a number")

    def _note_gaps(self, table: Table, plan: Plan) -> None:
        """A workbook's formula errors arrive as empty cells."""
        places = plan.places("sensor")
        empty = (table.cells.kinds == EMPTY)[:, places]
        if (gaps := empty & ~empty.all(axis=0)).any():
            row, channel = divmod(int(gaps.argmax()), len(places))
            self._log.find(
                "empty-cells",
                "Cells that are empty or hold a formula error were read as missing, such as "
                f"{plan.names[places[channel]]} in {table.title}, "
                f"line {table.line(row, places[channel])}.",
            )

    def _report(self, table: Table, plan: Plan, faulty: np.ndarray, fault: str) -> None:
        for channel in np.flatnonzero(faulty.any(axis=0))[:5]:
            rows, place = np.flatnonzero(faulty[:, channel]), plan.channels[channel] or 0
            message = (
                f"{table.cells.text(rows[0], place)[:40]} in channel {plan.names[place]} {fault}, "
                "and was read as missing."
            )
            self._log.problem(table.title, table.line(rows[0], place), message, len(rows))

    def _check_stuck(
        self, table: Table, place: int, name: str, readings: np.ndarray, shortest: int
    ) -> None:
        """A coarse converter also repeats itself, so only an otherwise busy channel counts."""
        starts = np.flatnonzero(np.r_[True, readings[1:] != readings[:-1]])
        lengths, rows = np.diff(starts, append=len(readings)), len(readings)
        start, length = int(starts[lengths.argmax()]), int(lengths.max())
        if not (changes := int((~np.isnan(readings[starts])).sum())):
            message = f"Channel {name} has no readings in some files, such as {table.title}."
            self._log.find("empty-channel", message, severity="note", about=name)
            return
        if length == rows:
            stuck = name in self._lively or table.cells.values[0, place] in _RAILS
        else:
            stuck = (
                rows - length >= 5
                and changes > 0.8 * (rows - length)
                and (start > 0 or name in self._lively)
            )
        if stuck and length >= shortest:
            value = table.cells.text(start, place)
            message = f"Channel {name} is stuck at {value} for {length:,} readings. They were kept."
            self._log.problem(table.title, table.line(start, place), message)


def _suspects(values: np.ndarray, length: int) -> np.ndarray:
    """The channels that may be empty, or hold one value for so long, from a glance at each."""
    probes = values[:: length // 5]
    same = probes[1:] == probes[:-1]
    stuck = same[:-3] & same[1:-2] & same[2:-1] & same[3:]
    return np.flatnonzero(stuck.any(axis=0) | np.isnan(values[0]))
