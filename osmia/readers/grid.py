"""Text or typed columns as rows of cells, before it is known which rows are data."""

import re
from dataclasses import dataclass

import numpy as np
import polars as pl

from osmia import limits
from osmia.readers.cells import Cells, Place, check_size, too_large
from osmia.readers.numerals import settle_numbers
from osmia.readers.scanner import EMPTY, TEXT, UNREAD, WHOLE, scan

_SEPARATORS = "\t;|, "
_SAMPLE_BYTES = 2048


@dataclass(frozen=True)
class Grid:
    """`widths` counts the cells that each row really had; `cells` is padded to the widest."""

    cells: Cells
    widths: np.ndarray
    lines: np.ndarray
    assumed_decimal: str | None = None
    # Where the numbers start, if the grid is nothing but full rows of them.
    numbers_from: int | None = None
    separator: str = ""

    @classmethod
    def of_text(
        cls, text: bytes, path: str, separator: str | None = None, decimal: str | None = None
    ) -> "Grid":
        separator = separator or guess_separator(text)
        ended = text.endswith(b"\n")
        text = text if ended else text + b"\n"
        if (found := scan(text, separator, limits.CELLS)) is None:
            raise too_large(path)
        *flat, widths, lines, tally = found
        width = int(widths.max(initial=0))
        check_size(path, len(widths), width)
        if len(flat[0]) == len(widths) * width:
            values, kinds, spans = (part.reshape(len(widths), width) for part in flat)
        else:
            present = np.arange(width) < widths[:, None]
            values, kinds, spans = (
                np.full(present.shape, blank, part.dtype)
                for part, blank in zip(flat, (np.nan, EMPTY, 0), strict=True)
            )
            values[present], kinds[present], spans[present] = flat
        cells = Cells(values, kinds, spans, text)
        counts = tally.tolist()
        assumed = settle_numbers(cells, counts, lines, path, separator, decimal)
        # A separator may lead every row, which leaves one empty cell in each.
        margin = int(0 < counts[EMPTY] == len(widths) and not kinds[:, 0].any())
        plain = not counts[TEXT] + counts[UNREAD] and counts[EMPTY] == margin * len(widths)
        if not ended and _stops_within_a_number(cells):
            plain, widths[-1] = False, width - 1
        numbers_from = margin if plain and sum(counts) == kinds.size else None
        return cls(cells, widths, lines, assumed, numbers_from, separator)

    @classmethod
    def of_frame(
        cls, frame: pl.DataFrame, path: str, *, header: bool = True, decimal: str | None = "."
    ) -> "Grid":
        """Typed columns take the way of text, so that one set of rules reads every table."""
        check_size(path, *frame.shape)
        return cls.of_text(frame.write_csv(include_header=header).encode(), path, ",", decimal)

    @classmethod
    def of_cells(cls, cells: Cells) -> "Grid":
        return cls(cells, np.full(len(cells), cells.width), np.arange(len(cells)) + 1)

    def text(self, row: Place) -> str:
        return " ".join(filter(None, self.cells.row(row)))


def _stops_within_a_number(cells: Cells) -> bool:
    """As with a last 5 below 59.61 and 59.63, where the logger lost power."""
    if len(cells) <= 20:
        return False
    kinds, sizes = cells.kinds[-21:, -1], abs(cells.values[-21:, -1])
    return bool(kinds[-1] == WHOLE < kinds[:-1].min() and 0 < 5 * sizes[-1] < sizes[:-1].min())


def guess_separator(text: bytes) -> str:
    """The most telling sign that splits most lines and leaves their numbers whole."""
    sample = _middle(text)
    unquoted = re.sub(rb'"[^"\n]*"', b"", sample)
    candidates = [sign for sign in _SEPARATORS if sign.encode() in unquoted]
    if len(candidates) < 2 and candidates != [" "]:
        return candidates[0] if candidates else ","
    digits = {}
    for sign in candidates:
        found = scan(sample + b"\n", sign, limits.CELLS)
        if found and 2 * np.count_nonzero(found.widths > 1) >= len(found.widths):
            spans = found.spans[found.kinds >= WHOLE].tolist()
            numbers = (sample[span >> 32 : span & 0xFFFFFFFF] for span in spans)
            digits[sign] = sum(min(len(number), 24) for number in numbers if b" " not in number)
    if digits.keys() & set("\t;|"):
        digits.pop(" ", None)  # then spaces are within the cells
    best = max(digits.values(), default=0)
    fitting = (sign for sign in digits if digits[sign] >= 0.6 * best)
    return next(fitting, candidates[0] if len(candidates) > 1 else ",")


def _middle(text: bytes) -> bytes:
    """Whole lines from the middle of the file, away from titles and footers."""
    if len(text) <= 4 * _SAMPLE_BYTES:
        return text
    start = text.rfind(b"\n", 0, len(text) * 2 // 3) + 1
    end = text.find(b"\n", start + _SAMPLE_BYTES)
    return text[start : end if end > 0 else len(text)][: 500 * _SAMPLE_BYTES]
