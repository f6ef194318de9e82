"""Tells the row of column names from the titles above it and the data below."""

import re

import numpy as np

from osmia.readers.cells import Place, is_quoted, spell
from osmia.readers.grid import Grid
from osmia.readers.scanner import TEXT, WHOLE
from osmia.readers.vocabulary import is_missing_word, is_role_word, meaning

_MOST_LEAD_ROWS = 300
_UNIT = re.compile(
    r"[\[(].*[\])]|[kmµμunh]?(ohms?|ω|v|a|s|hz|pa|g|l|m)([/*·].+)?|pp[mbt]v?|°?[cfk]|deg ?c|%.*"
    r"|sec|min|h|rh|a\.?u\.?|counts?|adc|units?|-",
    re.I,
)


def find_header(grid: Grid, named: bool = True) -> tuple[int | None, int]:
    """The row of names, if there is one, and the first row after it or of data."""
    kinds = grid.cells.kinds[: 2 * _MOST_LEAD_ROWS]
    filled = np.count_nonzero(kinds, axis=1)
    if not filled.any():
        return None, len(grid.cells)
    # The lower half shows what data looks like, however many lines stand above it.
    rows = np.flatnonzero(filled)
    lower = kinds[rows[len(rows) // 2 :]]
    numeric = (lower > TEXT).sum(axis=0) > (lower == TEXT).sum(axis=0)
    if not numeric.any():
        widest = int(np.argmax(filled >= np.median(filled[rows])))
        return (widest, widest + 1) if named else (None, widest)

    numbers = (kinds[:, numeric] > TEXT).sum(axis=1)
    usual = np.median(numbers[rows[len(rows) // 2 :]])
    is_data = 2 * numbers > usual
    for row in np.flatnonzero(is_data & (kinds[:, 0] == TEXT))[:20]:
        is_data[row] = _is_remark(grid, rows[-1]) or not _is_remark(grid, row)
    worded = 2 * (kinds[:, numeric] == TEXT).sum(axis=1) > numeric.sum()
    first = int(np.argmax(is_data))
    # Settings such as "Rate, 10" look like data in a narrow table, but its names still follow.
    for row in np.flatnonzero(worded[first : first + 40])[:1] + first:
        if filled[first:row].max(initial=0) < filled[row] and not _is_blank(grid, row, numeric):
            first = row + int(np.argmax(is_data[row:]))
    if not named:
        return None, first
    above = [row for row in np.flatnonzero(worded[:first]) if not _is_blank(grid, row, numeric)]
    above = [
        row for row in above if 2 * filled[row] > np.median(filled[first:][filled[first:] > 0])
    ]
    names = [row for row in above if not _is_units(grid, row)] or above[:1]
    if names:
        header = int(max(names, key=lambda row: (_fitness(grid, row), row)))
        return header, header + 1
    if numbers_as_names(grid, first) or _names_roles(grid, first):
        return first, first + 1
    return None, first


def units_below(grid: Grid, header: int | None, first: int) -> tuple[list[str], int]:
    """The units, if the row under the names holds them, and the first row after both."""
    if header is None or first >= len(grid.cells) - 1 or not _is_units(grid, first):
        return [], first
    return [text.strip("[]()")[:40] for text in grid.cells.row(first)], first + 1


def names_in(grid: Grid, header: int, first: int) -> list[str] | None:
    """A name for each column, or None if it cannot be told which words belong to which."""
    names, widths = grid.cells.row(header), grid.widths[first : first + 50]
    if grid.separator != " " or not len(widths) or grid.widths[header] <= widths.max():
        return ["", *names] if _has_row_names(grid, header, first) else names
    # Blanks part the columns, but the names have blanks in them too.
    spans = grid.cells.spans[header, : grid.widths[header]].tolist()
    line = spell(grid.cells.source, spans[0] >> 32 << 32 | spans[-1] & 0xFFFFFFFF).lstrip("#% ")
    ways = (re.split(gap, line) for gap in (r"\s{2,}|\t", r"\s*[,;]\s*", r"\s+(?![\s(\[])"))
    return next((way for way in ways if len(way) == widths.max()), None)


def _has_row_names(grid: Grid, header: int, first: int) -> bool:
    """R gives its row names no heading, so each name stands one cell left of its column."""
    cells, widths = grid.cells.take(slice(first, first + 50)), grid.widths[first : first + 50]
    if len(cells) < 2 or (widths != grid.widths[header] + 1).any():
        return False
    if not cells.kinds[:, widths[0] - 1].any():
        return False
    if is_quoted(cells.source, int(cells.spans[0, 0])):
        return len(set(cells.column(0))) == len(cells)
    counts = (np.diff(cells.values[:, 0]) == 1).all()
    return bool(counts) and meaning(grid.cells.text(header, 0)) in (None, "sensor")


def _fitness(grid: Grid, row: Place) -> tuple[int, int]:
    """Names differ from each other. Between equals, words such as `label` decide."""
    texts = set(grid.cells.row(row)) - {""}
    return len(texts), sum(map(is_role_word, texts))


def _is_remark(grid: Grid, row: Place) -> bool:
    """It starts with #, but is neither a sample #1 nor a spreadsheet's #N/A."""
    return bool(re.match(r"#(?![A-Z/0]+[!?]?$)\D", grid.cells.text(row, 0)))


def _is_units(grid: Grid, row: Place) -> bool:
    texts = [text for text in grid.cells.row(row) if text]
    matching = sum(bool(_UNIT.fullmatch(text)) for text in texts)
    return not grid.cells.is_number[row].any() and 2 * matching > len(texts)


def _is_blank(grid: Grid, row: Place, numeric: np.ndarray) -> bool:
    """A row of NA is a measurement that failed."""
    return all(is_missing_word(grid.cells.text(row, column)) for column in np.flatnonzero(numeric))


def numbers_as_names(grid: Grid, row: Place) -> bool:
    """Channels named 1, 2, 3 or 2600, 2602, 2610, above rows that look quite otherwise."""
    kinds = grid.cells.kinds[row]
    if kinds.max() != WHOLE:
        return False
    this, below = grid.cells.values[row, kinds == WHOLE], grid.cells.values[row + 1 : row + 50]
    below = below[:, kinds == WHOLE]
    below = below[np.isfinite(below).all(axis=1)]
    if len(this) < 3 or not len(below) or (np.diff(this) <= 0).any():
        return False
    fine = (below % 1).any(axis=0)
    if this[0] in (0, 1) and (np.diff(this) == 1).all():
        return bool(fine.any() or below.max() > 10 * len(grid.cells) * len(this))
    apart = abs(this - below.mean(axis=0)) > 3 * np.ptp(below, axis=0)
    return len(below) >= 5 and bool((fine & apart).all())


def _names_roles(grid: Grid, row: Place) -> bool:
    """A row such as `label, 400, 410`, where channels are named by number."""
    for column in np.flatnonzero(grid.cells.kinds[row] == TEXT):
        text = grid.cells.text(row, column)
        if is_role_word(text) and grid.cells.column(column).count(text) == 1:
            return True
    return False
