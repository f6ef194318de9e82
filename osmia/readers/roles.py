"""Guesses what each column is, from its name and its values, and says where that is doubtful."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from osmia.data import Kind
from osmia.readers.clock import Times, are_day_counts, is_time
from osmia.readers.layout import ColumnRole, Layout
from osmia.readers.scanner import EMPTY, MISSING, TEXT, WHOLE
from osmia.readers.table import Table, fold
from osmia.readers.vocabulary import is_missing_word, meaning, names_a_key

_ROWS, _FEW = 2_000, 20
_ODD = "is not named like the sensors, and may describe the sample"
_WITH_UNIT = re.compile(r"[-+]?\d+[.,]\d+ ?\D{1,8}")


@dataclass(frozen=True)
class Guess:
    role: ColumnRole
    doubt: str = ""
    guessed: bool = True


class Evidence:
    """One column, as it stands in each of several tables of the same shape."""

    def __init__(self, name: str, tables: Sequence[tuple[Table, int]], layout: Layout) -> None:
        self.name, self._missing = name, layout.missing
        self._whole = tables
        self._parts = [
            table.cells.take(
                slice(None, None, len(table.cells) // _ROWS + 1), slice(place, place + 1)
            )
            for table, place in tables
        ]
        self.kinds = np.concatenate([part.kinds[:, 0] for part in self._parts])
        self.runs = [part.values[part.is_number] for part in self._parts]
        for code in layout.missing_numbers:
            self.runs = [run[run != code] for run in self.runs]
        self.numbers = np.concatenate(self.runs)

    @cached_property
    def texts(self) -> list[str]:
        """The cells that are neither numbers nor missing."""
        found = (p.text(row, 0) for p in self._parts for row in np.flatnonzero(p.kinds == TEXT))
        return [text for text in found if not is_missing_word(text, self._missing)]

    @cached_property
    def distinct(self) -> int:
        return len(np.unique(self.numbers))

    @cached_property
    def is_whole(self) -> bool:
        return bool((self.numbers == self.numbers.round()).all())

    @property
    def rises(self) -> bool:
        """Nearly always, since a timer may start again with each cycle."""
        steps = np.concatenate([np.diff(run) for run in self.runs])
        return bool((steps < 0).sum() < 0.2 * (steps > 0).sum())

    @property
    def counts(self) -> bool:
        """Whether it rises in even steps, as a row number or a timer does."""
        steps = np.concatenate([np.diff(run) for run in self.runs])
        if len(steps) < 4 or steps.min() <= 0:
            return False
        # A long timer may jitter, as long as it keeps to a straight line.
        if len(steps) > 30 and all(map(_is_straight, filter(len, self.runs))):
            return True
        return bool(np.ptp(steps) <= (0.5 if len(steps) > 30 else 1e-6) * np.median(steps))

    @property
    def is_unix_time(self) -> bool:
        return Times.of_numbers(self.numbers, 1).dated

    @property
    def is_code(self) -> bool:
        """Whole numbers padded with zeros, such as 007."""
        part = self._parts[0]
        rows = np.flatnonzero(part.kinds == WHOLE)[:50]
        return self.is_whole and any(re.match(r"0\d", part.text(row, 0)) for row in rows)

    @property
    def is_unique(self) -> bool:
        columns = ([*filter(None, table.cells.column(place))] for table, place in self._whole)
        return all(0 < len(set(column)) == len(column) for column in columns)

    @property
    def is_steady(self) -> bool:
        """The same throughout each table."""
        return all(len(set(part.column(0)) - {""}) < 2 for part in self._parts)


def _is_straight(run: np.ndarray) -> bool:
    return bool(abs(run - np.linspace(run[0], run[-1], len(run))).max() <= 0.02 * np.ptp(run))


def guess_roles(
    tables: Sequence[Table], kind: Kind, shared: Collection[str], layout: Layout
) -> list[Guess]:
    """For the first table's columns. `shared` names are also in tables of other shapes."""
    first = tables[0]
    places = [{fold(name): place for place, name in enumerate(table.names)} for table in tables]
    columns = {
        name: Evidence(
            name, [(t, p[fold(name)]) for t, p in zip(tables, places, strict=True)], layout
        )
        for name in first.names
        if name not in first.roles
    }
    guesses = {name: _by_name(column, kind, first, shared) for name, column in columns.items()}
    open_ = [columns[name] for name, guess in guesses.items() if guess is None]
    measured = open_ + [columns[name] for name, g in guesses.items() if g == Guess("sensor")]
    by_values = _in_curve if kind == "curve" else _in_rows
    named = len(measured) - len(open_)
    odd = kind == "vector" and named >= max(3, len(open_))
    for place, column in enumerate(open_):
        others = [other for other in measured[:40] if other is not column and len(other.numbers)]
        guess = by_values(column, others, place < 2 or place == len(open_) - 1) if others else None
        guesses[column.name] = guess or Guess("sensor", _ODD if odd else "")
    if not measured and "sensor" not in first.roles.values():
        guesses |= _last_resort(columns.values(), guesses)
    return [guesses.get(name) or Guess(first.roles[name], guessed=False) for name in first.names]


def _last_resort(
    columns: Collection[Evidence], guesses: Mapping[str, Guess | None]
) -> dict[str, Guess]:
    """Where no name is left for a sensor, as with `CO_ppm, NH3_ppm`, the finest numbers are."""
    fine = [
        c for c in columns if not c.is_whole and not c.texts and 2 * c.distinct > len(c.numbers)
    ]
    fine = [c for c in fine if (guess := guesses[c.name]) and guess.role == "attribute"]
    truths = [c for c in columns if c.texts and {t.lower() for t in c.texts} <= {"true", "false"}]
    chosen = fine if len(fine) > 1 else truths if len(truths) > 2 else []
    return {c.name: Guess("sensor", "may describe the sample" if c in fine else "") for c in chosen}


def _by_name(column: Evidence, kind: Kind, table: Table, shared: Collection[str]) -> Guess | None:
    """None for a column of numbers whose name says nothing."""
    said = meaning(column.name)
    numeric = len(column.numbers) > (0 if said == "sensor" else 2) * len(column.texts)
    links = fold(column.name) in shared and (
        not numeric or (said == "attribute" and column.is_whole)
    )
    could_be_key = kind == "vector" and (links or names_a_key(column.name))
    if could_be_key and not any(map(is_time, column.texts[:1])) and column.is_unique:
        return Guess("key", "is named like a sample's id" if numeric else "")
    if not numeric and column.texts:
        return _of_text(column, said, kind)
    if column.name.lower() == "t":
        said = "time" if column.rises else "ambient"
    if said in ("sensor", "ambient"):
        return Guess(said, "is named like a reading of the room" if said == "ambient" else "")
    if not numeric:
        blank = table.has_header and MISSING not in column.kinds
        return Guess("ignore" if column.name.isdecimal() else "attribute") if blank else None
    if kind == "vector" and _is_feature(column, said, table):
        return None
    if column.is_code:
        return Guess("attribute", "holds codes such as 01")
    return _of_numbers(column, said, kind) if said else None


def _is_feature(column: Evidence, said: ColumnRole | None, table: Table) -> bool:
    """Such as y beside x, or rise_time_2, which only sound like a target or a clock."""
    if column.name.lower() == "y":
        return table.find("x") is not None and not column.is_whole
    numbered = said in ("time", "phase") and bool(re.search(r"\d", column.name))
    return numbered and 2 * column.distinct > len(column.numbers) and not column.rises


def _of_numbers(column: Evidence, said: ColumnRole, kind: Kind) -> Guess:
    like = "is named like a " + {"attribute": "description", "date": "time"}.get(said, said)
    if said in ("time", "date"):
        if are_day_counts(column.numbers, said == "date"):
            role: ColumnRole = "date" if column.is_whole else "time"
            return Guess(role, "holds a spreadsheet's day numbers")
        if column.is_unix_time or (kind == "curve" and column.rises):
            return Guess("time", like)
    elif kind == "curve" and column.distinct >= _FEW and not column.is_steady:
        return Guess("ignore", like) if column.rises else Guess("sensor", "may be no sensor")
    elif kind == "curve" and said == "phase":
        return Guess("phase", like)
    return Guess("attribute", like)


def _of_text(column: Evidence, said: ColumnRole | None, kind: Kind) -> Guess:
    texts = column.texts[:50]
    if 2 * sum(map(is_time, texts)) > len(texts):
        has_hour = any(re.search(r":|^\d\d?\.\d\d\.\d\d$", text) for text in texts)
        return Guess("time" if has_hour else "date")
    if kind == "curve" and said == "phase":
        return Guess("phase")
    if said != "attribute" and all(map(_WITH_UNIT.fullmatch, texts)):
        return Guess(
            "attribute", f"has text in its numbers, as in {texts[0]}; remove that to use it"
        )
    if kind == "curve" and said != "attribute" and not column.is_steady:
        return Guess("ignore", "holds text that changes within a recording")
    if said != "attribute" and 4 * column.distinct > len(column.texts) + 8:
        return Guess("attribute", f"has text among its numbers, such as {texts[0][:40]}")
    if kind == "vector" and said == "attribute" and (column.kinds == EMPTY).mean() > 0.5:
        return Guess("attribute", "is mostly empty; if its cells are merged, fill in every row")
    return Guess("attribute")


def _in_rows(column: Evidence, others: list[Evidence], at_edge: bool) -> Guess | None:
    rows = len(column.numbers)
    if rows < 4 or column.distinct < 2:
        return None
    if column.is_unix_time and column.rises:
        return Guess("time", "holds Unix times")
    if column.counts and not any(other.counts for other in others[-2:]):
        return Guess("attribute", "counts the rows")
    varied = np.median([other.distinct / len(other.numbers) for other in others]) > 0.6
    fine = np.mean([not other.is_whole for other in others]) >= 0.5
    few = column.distinct <= (rows / 3 if at_edge else min(rows / 3, 12) * column.is_whole)
    if varied and few and (fine or column.distinct <= 12):
        role: ColumnRole = (
            "attribute" if column.distinct <= 12 or column.name.isdecimal() else "sensor"
        )
        return Guess(role, f"has only {column.distinct} values, like a class or a level")
    if varied and fine and column.is_whole and at_edge:
        if column.rises or (column.name.isdecimal() and column.distinct <= rows / 2):
            return Guess("attribute", "holds whole numbers in order or in groups, like an id")
        return Guess("sensor", "alone holds whole numbers, and may be an id")
    return None


def _in_curve(column: Evidence, others: list[Evidence], at_edge: bool) -> Guess | None:
    if len(column.numbers) < 5:
        return None
    if column.is_unix_time and column.rises:
        return Guess("time", "holds Unix times")
    if at_edge and column.counts and not any(other.counts for other in others[-2:]):
        if all((np.diff(run) == 1).all() for run in column.runs):
            return Guess("ignore", "counts the readings")
        return Guess("time", "rises in even steps, like seconds")
    coded = (column.kinds == WHOLE).all() and not any(other.is_whole for other in others[2:-1])
    if coded and column.distinct > 1 and not any(np.ptp(run) for run in column.runs):
        return Guess("attribute", "has one whole number a file, like a class")
    if coded and 1 < column.distinct <= 8 and column.numbers.max() < 10:
        return Guess("phase", "switches between a few small numbers, like a flag")
    return None
