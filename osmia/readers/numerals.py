"""Numbers as people write them: either decimal mark, thousands marks, typographic signs."""

import re
import unicodedata

import numpy as np
import polars as pl

from osmia.errors import InputError
from osmia.readers import scanner as kind
from osmia.readers.cells import Cells, spell

_BATCH = 2**16
_WRITTEN = {
    mark: re.compile(
        rf"[+-]?(\d+|[1-9]\d{{0,2}}([{other} '’]\d{{3}})+)([{mark}]\d+)?([eE][+-]?\d+)?", re.A
    )
    for mark, other in (".,", ",.")
}
_SURE = {".": kind.POINT, ",": kind.COMMA}
_UNSURE = {".": kind.UNSURE_POINT, ",": kind.UNSURE_COMMA}


def settle_numbers(
    cells: Cells,
    counts: list[int],
    lines: np.ndarray,
    path: str,
    separator: str,
    decimal: str | None,
) -> str | None:
    """Finishes the scanner's numbers in place. Returns a cell whose mark had to be assumed."""
    points, commas = counts[kind.POINT], counts[kind.COMMA]
    if counts[kind.UNREAD]:
        points += _read_long(cells)
        more_points, more_commas = _read_the_rest(cells)
        points, commas = points + more_points, commas + more_commas
    elif not counts[kind.UNSURE_POINT] + counts[kind.UNSURE_COMMA]:
        return None
    if not decimal and not points and not commas:
        return _assume(cells, lines, path, separator)
    if not decimal:
        decimal = "." if points > commas else ","
        _refuse_thousands(cells, lines, path, decimal)
    other = "," if decimal == "." else "."
    if (grouped := cells.kinds == _UNSURE[other]).any():
        # A column that uses this mark for decimals elsewhere does so here too.
        grouped &= ~(cells.kinds == _SURE[other]).any(axis=0)
        cells.values[grouped] = np.round(cells.values[grouped] * 1000)
        cells.kinds[grouped] = kind.RESPELLED
    return None


def _read_long(cells: Cells) -> int:
    """Reads numbers with too many digits for the scanner, and counts those with a point."""
    rows, columns = np.nonzero(cells.kinds == kind.UNREAD)
    source, points = cells.source, 0
    for start in range(0, len(rows), _BATCH):
        batch = rows[start : start + _BATCH], columns[start : start + _BATCH]
        spans = cells.spans[batch]
        ends = zip((spans >> 32).tolist(), (spans & 0xFFFFFFFF).tolist(), strict=True)
        texts = pl.Series([source[first:last] for first, last in ends]).cast(pl.String)
        values = texts.cast(pl.Float64, strict=False)
        cells.values[batch] = values.to_numpy()
        cells.kinds[batch] = np.where(values.is_null(), kind.UNREAD, kind.POINT)
        points += int((values.is_not_null() & texts.str.contains(".", literal=True)).sum())
    return points


def _read_the_rest(cells: Cells) -> tuple[int, int]:
    """Reads grouped and typeset numbers, and counts those that prove each decimal mark."""
    unread = cells.kinds == kind.UNREAD
    values, kinds, proofs = [], [], {".": 0, ",": 0}
    for span in cells.spans[unread].tolist():
        text = unicodedata.normalize("NFKC", spell(cells.source, span)).replace("−", "-")
        text = re.sub(r"^\((.*)\)$|^(.*)-$", r"-\1\2", text)
        marks = [mark for mark, shape in _WRITTEN.items() if shape.fullmatch(text)]
        if len(marks) == 1:
            proofs[marks[0]] += 1
        mark = next((mark for mark in marks if mark in text), marks[0]) if marks else None
        values.append(
            float(re.sub(rf"[^\deE+{mark}-]", "", text).replace(",", ".")) if mark else np.nan
        )
        unsure = mark and len(marks) == 2 and mark in text
        kinds.append(_UNSURE[mark] if mark and unsure else kind.RESPELLED if mark else kind.TEXT)
    cells.values[unread], cells.kinds[unread] = values, kinds
    return proofs["."], proofs[","]


def _assume(cells: Cells, lines: np.ndarray, path: str, separator: str) -> str | None:
    """Every mark has three digits after it. Takes the usual meaning where nothing is against it."""
    assumed = None
    for mark, usual in ((".", True), (",", separator == ";")):
        unsure = cells.kinds == _UNSURE[mark]
        if not unsure.any() or (mark == "." and separator == ","):
            continue
        if assumed or not usual:
            raise _question(cells, lines, path, unsure, mark)
        _refuse_thousands(cells, lines, path, mark)
        assumed = cells.text(*np.argwhere(unsure)[0])
    return assumed


def _refuse_thousands(cells: Cells, lines: np.ndarray, path: str, mark: str) -> None:
    """987 beside 1.234, in a column with no other decimals, is how thousands look."""
    unsure = cells.kinds == _UNSURE[mark]
    if not unsure.any() or kind.WHOLE not in cells.kinds:
        return
    for column in np.flatnonzero(unsure.any(axis=0) & ~(cells.kinds == _SURE[mark]).any(axis=0)):
        sizes = abs(cells.values[:, column])
        bare = sizes[(cells.kinds[:, column] == kind.WHOLE) & (sizes >= 100) & (sizes < 1000)]
        if len(bare) and 20 * np.median(sizes[unsure[:, column]]) < np.median(bare):
            raise _question(cells, lines, path, unsure & (np.arange(cells.width) == column), mark)


def _question(
    cells: Cells, lines: np.ndarray, path: str, unsure: np.ndarray, mark: str
) -> InputError:
    row, column = np.argwhere(unsure)[0]
    text = cells.text(row, column)
    return InputError(
        f"{path}, line {lines[row]}: {text} can be {text.replace(',', '.')} or "
        f"{text.replace(mark, '')}, and no other number settles it. "
        "Choose the decimal mark in the layout (decimal).",
        field="decimal",
    )
