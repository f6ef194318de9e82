"""Splits delimited text into cells and reads their numbers, in one compiled pass.

Instrument logs have lead lines, stray text, ragged rows and either decimal mark. Table libraries
give up on those or lose the line numbers, so this keeps every cell and decides nothing.
"""

from typing import NamedTuple

import numpy as np
from numba import njit

# What a cell holds. UNSURE_* is like 1.234 or 1,234, whose mark may be for thousands.
# UNREAD looks like a number but is beyond the exact fast path, and is left to Python.
EMPTY, MISSING, TEXT, WHOLE, POINT, COMMA, UNSURE_POINT, UNSURE_COMMA, UNREAD, RESPELLED = range(10)

_TAB, _LF, _CR, _SPACE, _QUOTE, _PLUS, _COMMA, _MINUS, _POINT = b'\t\n\r "+,-.'
_SLASH, _ZERO, _NINE, _COLON, _A, _E, _N, _Z = b"/09:aenz"
_LOWER, _FULL_WIDTH = 0x20, 0xEF
_POWERS = np.array([float(10**power) for power in range(23)])
# Unsigned positions spare numba its check for negative indices.
_at = np.uint64
_inlined = njit(forceinline=True, error_model="numpy")


class Scan(NamedTuple):
    """Cells in reading order, then rows. A span is `start << 32 | end`. Blank lines are no rows."""

    values: np.ndarray
    kinds: np.ndarray
    spans: np.ndarray
    widths: np.ndarray
    lines: np.ndarray
    tally: np.ndarray  # how many cells there are of each kind


def scan(text: bytes, separator: str, most_cells: int) -> Scan | None:
    """None if there are more cells. `text` ends with a line feed. A space means any blanks."""
    data = np.frombuffer(text, np.uint8)
    cells, rows = _room(data, ord(separator))
    return Scan(*_scan(data, ord(separator), cells, rows)) if cells <= most_cells else None


@njit(cache=True, nogil=True)
def _room(text: np.ndarray, separator: int) -> tuple[int, int]:
    """Upper bounds on the numbers of cells and of rows."""
    cells = rows = 0
    for at in range(len(text)):
        cells += _ends_cell(text[at], separator)
        rows += _ends_cell(text[at], _LF)
    return cells, rows


@njit(cache=True, nogil=True, error_model="numpy")
def _scan(text: np.ndarray, separator: int, cells: int, rows: int) -> tuple[np.ndarray, ...]:
    values, kinds, spans = np.empty(cells), np.empty(cells, np.uint8), np.empty(cells, np.int64)
    widths, lines = np.empty(rows, np.int32), np.empty(rows, np.int32)
    tally = np.zeros(RESPELLED + 1, np.int64)

    # The steps are nested because numba counts references to an array at each call that passes it.
    def signed(at: int) -> tuple[int, int]:
        byte = text[_at(at)]
        return -1 if byte == _MINUS else 1, at + ((byte == _MINUS) | (byte == _PLUS))

    def digits(at: int, number: int) -> tuple[int, int]:
        while _ZERO <= text[_at(at)] <= _NINE:
            number = number * 10 + (text[_at(at)] & 15)
            at += 1
        return number, at

    def after_blanks(at: int) -> int:
        while text[_at(at)] == _SPACE or (text[_at(at)] == _TAB and separator != _TAB):
            at += 1
        return at

    def number(at: int, comma_is_mark: bool) -> tuple[float, int, int]:
        sign, start = signed(at)
        mantissa, at = digits(start, 0)
        whole, decimals, exponent, kind = at - start, 0, 0, WHOLE
        mark = text[_at(at)]
        if mark == _POINT or (mark == _COMMA and comma_is_mark):
            mantissa, at = digits(at + 1, mantissa)
            decimals = at - start - whole - 1
            kind = POINT if mark == _POINT else COMMA if decimals else TEXT
        if text[_at(at)] | _LOWER == _E:
            direction, begin = signed(at + 1)
            exponent, at = digits(begin, 0)
            exponent *= direction
            kind = kind if 0 < at - begin <= 3 else TEXT
        elif decimals == 3 and 1 <= whole <= 3 and text[_at(start)] != _ZERO:
            kind += UNSURE_POINT - POINT
        value, kind = _value(sign, mantissa, whole + decimals, exponent - decimals, kind)
        return value, kind, at

    at = cell = row = first = 0
    line = row_line = 1
    while at < len(text):
        start = after_blanks(at)
        value, kind, end = number(start, separator != _COMMA)
        at = end
        if kind == TEXT or not _ends_cell(text[_at(at)], separator):
            start, end, at, breaks = _bounds(text, start, separator)
            line += breaks
            value, kind, stop = number(start, at > end)
            if kind == TEXT or stop != end:
                value, kind = np.nan, _classify(text, start, end)
        values[_at(cell)], kinds[_at(cell)], spans[_at(cell)] = value, kind, start << 32 | end
        tally[_at(kind)] += 1
        cell += 1
        at = after_blanks(at) if separator == _SPACE else at
        if _ends_cell(text[_at(at)], _LF):
            at += 2 if text[_at(at)] == _CR and text[_at(at + 1)] == _LF else 1
            if cell - first == 1 and kind == EMPTY:
                cell = first
                tally[EMPTY] -= 1
            else:
                widths[row], lines[row] = cell - first, row_line
                row += 1
            line += 1
            first, row_line = cell, line
        elif separator != _SPACE:
            at += 1
    return values[:cell], kinds[:cell], spans[:cell], widths[:row], lines[:row], tally


@_inlined
def _value(sign: int, mantissa: int, digits: int, exponent: int, kind: int) -> tuple[float, int]:
    """With up to 15 digits and powers up to 22, both factors are exact, and so is the rounding."""
    if kind == TEXT or digits == 0:
        return np.nan, TEXT
    if digits > 15 or abs(exponent) > 22:
        return np.nan, UNREAD
    power = _POWERS[_at(abs(exponent))]
    return sign * (mantissa / power if exponent < 0 else mantissa * power), kind


@_inlined
def _ends_cell(byte: int, separator: int) -> bool:
    blank = (separator == _SPACE) & (byte == _TAB)
    return (byte == separator) | (byte == _LF) | (byte == _CR) | blank


@njit(cache=True)
def _bounds(text: np.ndarray, start: int, separator: int) -> tuple[int, int, int, int]:
    """A cell's text without quotes and blanks, where the cell stops, and line breaks within it."""
    end = stop = start
    breaks = 0
    if text[start] == _QUOTE:
        end += 1
        while end < len(text) - 1 and (text[end] != _QUOTE or text[end + 1] == _QUOTE):
            breaks += text[end] == _LF
            end += 2 if text[end] == _QUOTE else 1
        stop = min(end + 1, len(text) - 1)
        while text[stop] == _SPACE != separator:
            stop += 1
    if end > start and text[end] == _QUOTE and _ends_cell(text[stop], separator):
        start += 1
    else:
        # A quote that never closes is an ordinary sign, and must not swallow the rows below.
        end, breaks = start, 0
        while not _ends_cell(text[end], separator):
            end += 1
        stop = end
    while start < end and text[start] <= _SPACE:
        start += 1
    while start < end and text[end - 1] <= _SPACE:
        end -= 1
    return start, end, stop, breaks


@njit(cache=True)
def _classify(text: np.ndarray, start: int, end: int) -> int:
    """The kind of a cell that is no plain number. Stray commas alone are nothing."""
    digits = letters = commas = spelled = 0
    for at in range(start, end):
        byte, lower = text[at], text[at] | _LOWER
        digits += (_ZERO <= byte <= _NINE) | (byte == _FULL_WIDTH)
        letters += (_A <= lower <= _Z and lower != _E) | (byte == _COLON) | (byte == _SLASH)
        commas += byte == _COMMA
        spelled = spelled << 8 | lower
    if commas == end - start:
        return EMPTY
    if end - start == 3 and spelled == _N << 16 | _A << 8 | _N:
        return MISSING
    return UNREAD if digits and not letters else TEXT
