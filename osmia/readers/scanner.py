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
_LOWER = 32
_POWERS = np.array([float(10**power) for power in range(23)])
# Unsigned positions spare numba its check for negative indices.
_at = np.uint64
_inlined = njit(inline="always", error_model="numpy")


class Scan(NamedTuple):
    """Cells in reading order, then rows. A span is `start << 32 | end`. Blank lines are no rows."""

    values: np.ndarray
    kinds: np.ndarray
    spans: np.ndarray
    widths: np.ndarray
    lines: np.ndarray


def scan(text: bytes, separator: str, most_cells: int) -> Scan | None:
    """None if there are more cells. `text` ends with a line feed. A space means any blanks."""
    data = np.frombuffer(text, np.uint8)
    breaks = np.count_nonzero(data == _LF) + (text.count(b"\r") if b"\r" in text else 0)
    cells = breaks + np.count_nonzero(
        data <= _SPACE if separator == " " else data == ord(separator)
    )
    if cells > most_cells:
        return None
    found = Scan(
        np.empty(cells), np.empty(cells, np.uint8), np.empty(cells, np.int64),
        np.empty(breaks, np.int32), np.empty(breaks, np.int32),
    )  # fmt: skip
    filled, rows = _fill(data, ord(separator), *found)
    return Scan(*(part[:filled] for part in found[:3]), *(part[:rows] for part in found[3:]))


@njit(cache=True, nogil=True, error_model="numpy")
def _fill(
    text: np.ndarray,
    separator: int,
    values: np.ndarray,
    kinds: np.ndarray,
    spans: np.ndarray,
    widths: np.ndarray,
    lines: np.ndarray,
) -> tuple[int, int]:
    at = cell = row = first = 0
    line = row_line = 1
    while at < len(text):
        start = _skip_blanks(text, at, separator)
        value, kind, at = _number(text, start, separator)
        end = at
        if kind == TEXT or not _ends_cell(text[_at(at)], separator):
            start, end, at, breaks = _bounds(text, start, separator)
            value, kind = _classify(text, start, end)
            line += breaks
        values[_at(cell)], kinds[_at(cell)], spans[_at(cell)] = value, kind, start << 32 | end
        cell += 1
        if separator == _SPACE:
            at = _skip_blanks(text, at, separator)
        byte = text[_at(at)]
        if _ends_cell(byte, _LF):
            at += 2 if byte == _CR and text[_at(at + 1)] == _LF else 1
            if cell - first == 1 and kind == EMPTY:
                cell = first
            else:
                widths[row], lines[row] = cell - first, row_line
                row += 1
            line += 1
            first, row_line = cell, line
        elif separator != _SPACE:
            at += 1
    return cell, row


@_inlined
def _skip_blanks(text: np.ndarray, at: int, separator: int) -> int:
    while text[_at(at)] == _SPACE or (text[_at(at)] == _TAB and separator != _TAB):
        at += 1
    return at


@_inlined
def _ends_cell(byte: int, separator: int) -> bool:
    return (
        (byte == separator) | (byte == _LF) | (byte == _CR) | (separator == _SPACE and byte == _TAB)
    )


@_inlined
def _digits(text: np.ndarray, at: int, number: int) -> tuple[int, int]:
    while _ZERO <= text[_at(at)] <= _NINE:
        number = number * 10 + (text[_at(at)] & 15)
        at += 1
    return number, at


@_inlined
def _sign(text: np.ndarray, at: int) -> tuple[int, int]:
    byte = text[_at(at)]
    return -1 if byte == _MINUS else 1, at + ((byte == _MINUS) | (byte == _PLUS))


@_inlined
def _number(text: np.ndarray, at: int, separator: int) -> tuple[float, int, int]:
    """The number that starts here, its kind, and where it stops."""
    sign, start = _sign(text, at)
    mantissa, at = _digits(text, start, 0)
    whole, decimals, exponent, kind = at - start, 0, 0, WHOLE
    mark = text[_at(at)]
    if mark == _POINT or (mark == _COMMA and separator != _COMMA):
        mantissa, at = _digits(text, at + 1, mantissa)
        decimals = at - start - whole - 1
        kind = POINT if mark == _POINT else COMMA
    if text[_at(at)] | _LOWER == _E:
        direction, begin = _sign(text, at + 1)
        exponent, at = _digits(text, begin, 0)
        exponent *= direction
        kind = kind if 0 < at - begin <= 3 else TEXT
    elif decimals == 3 and 1 <= whole <= 3 and text[_at(start)] != _ZERO:
        kind += UNSURE_POINT - POINT
    exponent -= decimals
    if kind == TEXT or whole + decimals == 0 or (kind == COMMA and decimals == 0):
        value, kind = np.nan, TEXT
    # Within these bounds both factors are exact doubles, so the result is rounded correctly.
    elif whole + decimals > 15 or abs(exponent) > 22:
        value, kind = np.nan, UNREAD
    elif exponent < 0:
        value = mantissa / _POWERS[_at(-exponent)]
    else:
        value = mantissa * _POWERS[_at(exponent)]
    return sign * value, kind, at


@njit(cache=True)
def _bounds(text: np.ndarray, start: int, separator: int) -> tuple[int, int, int, int]:
    """A cell's text without quotes and blanks, where the cell stops, and line breaks within it."""
    if text[start] == _QUOTE:
        at, breaks = start + 1, 0
        while at < len(text) - 1 and (text[at] != _QUOTE or text[at + 1] == _QUOTE):
            breaks += text[at] == _LF
            at += 2 if text[at] == _QUOTE else 1
        if text[at] == _QUOTE:
            stop = at + 1 if separator == _SPACE else _skip_blanks(text, at + 1, separator)
            if _ends_cell(text[stop], separator):
                start = _skip_blanks(text, start + 1, separator)
                return start, _trim(text, start, at), stop, breaks
    # A quote that never closes is an ordinary sign, and must not swallow the rows below.
    at = start
    while not _ends_cell(text[at], separator):
        at += 1
    return start, _trim(text, start, at), at, 0


@njit(cache=True)
def _trim(text: np.ndarray, start: int, end: int) -> int:
    while end > start and (text[end - 1] == _SPACE or text[end - 1] == _TAB):
        end -= 1
    return end


@njit(cache=True)
def _classify(text: np.ndarray, start: int, end: int) -> tuple[float, int]:
    digits = letters = commas = spelled = 0
    for at in range(start, end):
        byte, lower = text[at], text[at] | _LOWER
        digits += (_ZERO <= byte <= _NINE) | (byte == 0xEF)  # which starts a full-width digit
        letters += (_A <= lower <= _Z and lower != _E) | (byte == _COLON) | (byte == _SLASH)
        commas += byte == _COMMA
        spelled = spelled << 8 | lower
    if commas == end - start:
        return np.nan, EMPTY
    if end - start == 3 and spelled == _N << 16 | _A << 8 | _N:
        return np.nan, MISSING
    value, kind, stop = _number(text, start, _LF)
    if kind != TEXT and stop == end:
        return value, kind
    return np.nan, UNREAD if digits and not letters else TEXT
