"""Numbers as people write them: either decimal mark, thousands marks, typographic signs."""

import re
import unicodedata

import numpy as np

from osmia.errors import InputError
from osmia.readers import scanner as kind
from osmia.readers.cells import Cells, spell

_PLAIN = re.compile(rb"[+-]?[0-9]+\.?[0-9]*([eE][+-]?[0-9]+)?")
_WRITTEN = {
    mark: re.compile(
        rf"[+-]?(\d+|[1-9]\d{{0,2}}([{other} '’]\d{{3}})+)([{mark}]\d+)?([eE][+-]?\d+)?", re.A
    )
    for mark, other in (".,", ",.")
}
_UNSURE = {".": kind.UNSURE_POINT, ",": kind.UNSURE_COMMA}


def settle_numbers(
    cells: Cells, lines: np.ndarray, path: str, separator: str, decimal: str | None
) -> str | None:
    """Finishes the scanner's numbers in place. Returns a cell whose mark had to be assumed."""
    points, commas = (int(np.count_nonzero(cells.kinds == k)) for k in (kind.POINT, kind.COMMA))
    if (cells.kinds == kind.UNREAD).any():
        more_points, more_commas = _read_the_rest(cells)
        points, commas = points + more_points, commas + more_commas
    if not (decimal := decimal or ("." if points > commas else "," if commas else None)):
        return _assume(cells, lines, path, separator)
    thousands = _UNSURE["," if decimal == "." else "."]
    if (grouped := cells.kinds == thousands).any():
        # A column that uses this mark for decimals elsewhere does so here too.
        grouped &= ~(cells.kinds == thousands - kind.UNSURE_POINT + kind.POINT).any(axis=0)
        cells.values[grouped] = np.round(cells.values[grouped] * 1000)
        cells.kinds[grouped] = kind.RESPELLED
    return None


def _read_the_rest(cells: Cells) -> tuple[int, int]:
    """Reads long and grouped numbers, and counts those that prove each decimal mark."""
    unread = cells.kinds == kind.UNREAD
    values, kinds, proofs = [], [], {".": 0, ",": 0}
    for span in cells.spans[unread].tolist():
        if _PLAIN.fullmatch(typed := cells.source[span >> 32 : span & 0xFFFFFFFF]):
            values.append(float(typed))
            kinds.append(kind.POINT)
            proofs["."] += b"." in typed
            continue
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
        row, column = np.argwhere(unsure)[0]
        text = cells.text(row, column)
        # 987 beside 1.234 is how thousands look, while fixed decimals would give 987.000.
        bare = (cells.kinds == kind.WHOLE) & (abs(cells.values) >= 100) & (abs(cells.values) < 1000)
        if assumed or not usual or (bare.any(axis=0) & unsure.any(axis=0)).any():
            raise InputError(
                f"{path}, line {lines[row]}: {text} can be {text.replace(',', '.')} or "
                f"{text.replace(mark, '')}, and no other number settles it. "
                "Choose the decimal mark in the layout (decimal).",
                field="decimal",
            )
        assumed = text
    return assumed
