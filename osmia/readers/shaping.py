"""Finds the table in a grid: its header, its rows, and the lines that belong to neither."""

import re

import numpy as np

from osmia.errors import InputError
from osmia.readers.grid import Grid
from osmia.readers.header import find_header, names_in, numbers_as_names, units_below
from osmia.readers.layout import Layout
from osmia.readers.problems import Log
from osmia.readers.scanner import EMPTY, TEXT
from osmia.readers.table import Table, column_names, numbered

_TOTAL = re.compile(r"(grand )?(totals?|sum|mean|average|avg|summe|gesamt|mittelwert)\W*", re.I)
# These are names of samples too, so they count only beside a total or a mean.
_STATISTIC = re.compile(
    r"\W*(r?sd|st(d|andard)?\W*(dev\w*)?|sem?|cv|var(iance)?|median|(min|max)(imum)?|n)\W*", re.I
)
_COMMENT = re.compile(r"(#|//|%)(\s|$)|##")


def shape(grid: Grid, path: str, layout: Layout, log: Log, sheet: str = "") -> Table:
    title = f"{path} [{sheet}]" if sheet else path
    if grid.assumed_decimal:
        log.find(
            "decimal-assumed",
            f"The mark in {grid.assumed_decimal} ({title}) was read as a decimal mark.",
            "If it stands for thousands, choose the decimal mark in the layout (decimal).",
        )
    table = (_transposed if layout.transpose else _upright)(grid, title, layout, log)
    table.path, table.sheet = path, sheet
    return table


def _upright(grid: Grid, title: str, layout: Layout, log: Log) -> Table:
    cells = grid.cells
    if not len(cells):
        return Table(title, [], cells, grid.lines)
    if grid.numbers_from is not None and not layout.header and not numbers_as_names(grid, 0):
        cells = cells.take(columns=slice(grid.numbers_from, None))
        return Table(title, numbered(cells.width), cells, grid.lines, has_header=False)
    header, first = (
        find_header(grid) if layout.header is None else _told(grid, title, layout.header)
    )
    units, first = units_below(grid, header, first)
    if header is None or (names := names_in(grid, header, first)) is None:
        header, names = None, [""] * cells.width
    columns = _columns(grid, header, first)
    columns = slice(columns.start, min(columns.stop, len(names)))
    names = names[columns]
    rows, strays = _rows(grid, header, first, columns, title, log)
    names = column_names([names[0].lstrip("#% "), *names[1:]] if names else [])
    lead = [
        (int(grid.lines[row]), text)
        for row in range(min(first, 200))
        if row != header and (text := grid.text(row))
    ]
    return Table(
        title,
        names,
        cells.take(rows, columns),
        grid.lines[rows],
        has_header=header is not None,
        lead=lead,
        strays=strays,
        units=dict(zip(names, units[columns], strict=False)),
    )


def _transposed(grid: Grid, title: str, layout: Layout, log: Log) -> Table:
    filled = np.count_nonzero(grid.cells.kinds, axis=1)
    long = 2 * filled > filled.max(initial=0)
    numbers = grid.cells.is_number.sum(axis=1)
    # A short row of numbers is a channel that was cut off, and its place must be kept.
    long |= (2 * numbers > filled) & np.maximum.accumulate(long)
    turned = Grid.of_cells(grid.cells.take(long).transposed())
    table = _upright(turned, title, layout, log)
    margin = _columns(turned, None, 0).start if len(turned.cells) else 0
    table.lines, table.transposed = grid.lines[long][margin:], True
    table.lead = [
        (int(grid.lines[row]), grid.text(row)) for row in np.flatnonzero(~long & (filled > 0))[:200]
    ]
    ends = grid.widths[long]
    for row in np.flatnonzero(ends < np.median(ends) - 1 if len(ends) else [])[:1]:
        log.problem(title, grid.lines[long][row], "The row is cut off. What it lacks is missing.")
    return table


def _told(grid: Grid, title: str, line: int) -> tuple[int | None, int]:
    if not line:
        return None, find_header(grid, named=False)[1]
    row = int(np.searchsorted(grid.lines, line))
    if row == len(grid.lines) or grid.lines[row] != line:
        raise InputError(f"{title} has no column names on line {line}.", field="header")
    return row, row + 1


def _columns(grid: Grid, header: int | None, first: int) -> slice:
    """Without the empty margins that a leading or trailing separator leaves."""
    body = grid.cells.kinds[first:]
    counts = np.count_nonzero(body, axis=0)
    # A rare cell beyond the others is a fault of its row, not a column.
    used = counts > (0.02 if header is None else 0.5) * counts.max(initial=0)
    # Nor is the margin one, where only a footer's words stand in it.
    used[0] &= 2 * counts[0] > counts.max() or (body[:, 0] > TEXT).any()
    if header is not None:
        used |= grid.cells.kinds[header] != EMPTY
    if not len(places := np.flatnonzero(used)):
        return slice(0, 0)
    # Without names, two empty columns are channels with no readings: the rest keep their places.
    start = places[0] if header is not None or places[0] == 1 else 0
    return slice(int(start), int(places[-1]) + 1)


def _rows(
    grid: Grid, header: int | None, first: int, columns: slice, title: str, log: Log
) -> tuple[slice | np.ndarray, list[tuple[int, str]]]:
    """The rows of data, and the text lines among them. Broken rows are reported and left out."""
    kinds, widths = grid.cells.kinds[first:], grid.widths[first:]
    if not len(kinds):
        return slice(first, None), []
    filled = np.count_nonzero(kinds, axis=1)
    numbers = np.count_nonzero(kinds > TEXT, axis=1)
    usual = np.median(filled[filled > 0]) if filled.any() else 0
    has_text = (kinds == TEXT).any(axis=1)
    needed = min(columns.stop, np.median(widths[numbers > 0] if numbers.any() else widths))
    stray = has_text & (numbers == 0) & (2 * filled <= usual) & numbers.any()
    stray |= has_text & (widths < needed) & (numbers == 0)
    # Words where every other row starts with a number: a remark, a marker or the header again.
    leading = kinds[:, columns.start]
    if 2 * np.count_nonzero(leading > TEXT) > np.count_nonzero(filled):
        stray |= (leading == TEXT) & (2 * numbers < usual)
    names = grid.cells.row(header) if header is not None else None
    for row in np.flatnonzero(has_text & (2 * numbers < max(np.median(numbers), 1))):
        texts = grid.cells.row(first + row)
        stray[row] |= texts == names or bool(_COMMENT.match(texts[0]))
    keep = (filled > 0) & ~stray
    faults = {
        "The row is cut off, and was left out.": keep & (widths < needed),
        "The row has more cells than there are columns, and was left out.": keep
        & kinds[:, columns.stop :].any(axis=1),
        "The row sums up the others, and was left out.": _summary(grid, first, keep),
    }
    for message, faulty in faults.items():
        if len(rows := np.flatnonzero(faulty)):
            log.problem(title, grid.lines[first + rows[0]], message, len(rows))
            keep[rows] = False
    strays = [(int(grid.lines[row]), grid.text(row)) for row in first + np.flatnonzero(stray)]
    return slice(first, None) if keep.all() else first + np.flatnonzero(keep), strays


def _summary(grid: Grid, first: int, keep: np.ndarray) -> np.ndarray:
    """Closing rows such as Mean and SD, unless the rows above carry those words too."""
    summary, totals = np.zeros_like(keep), False
    for row in np.flatnonzero(keep)[:-12:-1]:
        texts = grid.cells.row(first + row)
        found = (i for i, t in enumerate(texts) if _TOTAL.fullmatch(t) or _STATISTIC.fullmatch(t))
        column = next(found, None)
        if column is None or grid.cells.column(column).count(texts[column]) > 1:
            break
        summary[row] = True
        totals |= bool(_TOTAL.fullmatch(texts[column]))
    return summary & totals
