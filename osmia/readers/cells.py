"""A rectangle of cells that knows both the numbers in it and the text that was typed."""

import re
import unicodedata
from dataclasses import dataclass

import numpy as np

from osmia import limits
from osmia.data import as_text
from osmia.errors import InputError
from osmia.readers.scanner import COMMA, MISSING, RESPELLED, TEXT, UNSURE_COMMA, WHOLE

# Programs write 50.000000, but people write 1.10 and may mean it.
_PADDED = re.compile(r"-?\d+\.\d{3,}0")

Place = int | np.integer
Index = slice | np.ndarray | list[int]


@dataclass(frozen=True)
class Cells:
    """`values` is NaN where there is no number. `spans` point into `source`, as UTF-8."""

    values: np.ndarray
    kinds: np.ndarray
    spans: np.ndarray
    source: bytes = b""

    @classmethod
    def of_numbers(cls, values: np.ndarray) -> "Cells":
        values = np.asarray(values, dtype=float)
        kinds = np.where(np.isnan(values), np.uint8(MISSING), np.uint8(RESPELLED))
        return cls(values, kinds, np.broadcast_to(np.int64(0), values.shape))

    def __len__(self) -> int:
        return len(self.values)

    @property
    def width(self) -> int:
        return self.values.shape[1]

    @property
    def is_number(self) -> np.ndarray:
        return self.kinds >= WHOLE

    def take(self, rows: Index = slice(None), columns: Index = slice(None)) -> "Cells":
        values, kinds, spans = (
            part[rows][:, columns] for part in (self.values, self.kinds, self.spans)
        )
        return Cells(values, kinds, spans, self.source)

    def beside(self, right: "Cells") -> "Cells":
        shift = len(self.source)
        moved = np.where(right.spans, right.spans + (shift << 32 | shift), 0)
        return Cells(
            np.hstack([self.values, right.values]),
            np.hstack([self.kinds, right.kinds]),
            np.hstack([self.spans, moved]),
            self.source + right.source,
        )

    def transposed(self) -> "Cells":
        return Cells(self.values.T, self.kinds.T, self.spans.T, self.source)

    def text(self, row: Place, column: Place) -> str:
        span = int(self.spans[row, column])
        if not span and self.kinds[row, column] >= WHOLE:
            return as_text(float(self.values[row, column]))
        return spell(self.source, span)

    def row(self, row: Place) -> list[str]:
        return [self.text(row, column) for column in range(self.width)]

    def column(self, column: Place) -> list[str]:
        """As typed, but a column of numbers gets points, and loses NaN, groups and padding."""
        kinds = self.kinds[:, column]
        texts = [spell(self.source, span) for span in self.spans[:, column].tolist()]
        if np.count_nonzero(kinds >= WHOLE) > np.count_nonzero(kinds == TEXT):
            padded = np.array([bool(_PADDED.fullmatch(text)) for text in texts])
            for row in np.flatnonzero(padded | np.isin(kinds, (COMMA, UNSURE_COMMA, RESPELLED))):
                texts[row] = as_text(float(self.values[row, column]))
            for row in np.flatnonzero(kinds == MISSING):
                texts[row] = ""
        return texts


def spell(source: bytes, span: int) -> str:
    text = source[span >> 32 : span & 0xFFFFFFFF].decode(errors="replace")
    if '""' in text and is_quoted(source, span):
        text = text.replace('""', '"')
    return unicodedata.normalize("NFC", text.replace("\0", "")).strip()


def is_quoted(source: bytes, span: int) -> bool:
    return source.endswith(b'"', 0, span >> 32)


def check_size(path: str, rows: int, columns: int) -> None:
    if rows * columns > limits.CELLS:
        raise too_large(path)


def too_large(path: str) -> InputError:
    return InputError(f"{path} holds more than {limits.CELLS:,} values. Split it.")
