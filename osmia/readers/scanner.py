"""Splits delimited text into cells and reads their numbers, in one compiled pass.

Instrument logs have lead lines, stray text, ragged rows and either decimal mark. Table libraries
give up on those or lose the line numbers, so this keeps every cell and decides nothing.
"""

import numpy as np
from numba import njit

# What a cell holds. UNSURE_* is like 1.234 or 1,234, whose mark may be for thousands.
# UNREAD looks like a number but is beyond the exact fast path, and is left to Python.
EMPTY, MISSING, TEXT, WHOLE, POINT, COMMA, UNSURE_POINT, UNSURE_COMMA, UNREAD, RESPELLED = range(10)

_TAB, _LF, _CR, _SPACE, _QUOTE, _PLUS, _COMMA, _MINUS, _POINT, _ZERO, _NINE, _E = b'\t\n\r "+,-.09e'
_POWERS = 10.0 ** np.arange(23)
_byte = np.uint64  # unsigned positions spare numba its check for negative indices


@njit(cache=True, nogil=True)
def scan(text: np.ndarray, separator: int, most_cells: int) -> tuple[np.ndarray, ...]:
    """Flat `values`, `kinds` and `spans` of the cells; `widths` and `lines` of the rows.

    `text` ends with a line feed. A span is `start << 32 | end`. Spaces as the separator mean any
    run of blanks. Blank lines give no row. Scanning stops after `most_cells`.
    """
    size = min(len(text), most_cells)
    values, kinds, spans = np.empty(size), np.empty(size, np.uint8), np.empty(size, np.int64)
    widths, lines = np.empty(size // 2 + 1, np.int32), np.empty(size // 2 + 1, np.int32)
    at = cell = row = first = 0
    line = row_line = 1
    while at < len(text) and cell < size and row < len(widths):
        at = _skip_blanks(text, at, separator)
        start = at
        value, kind, at = _number(text, at, separator)
        end = at
        byte = text[_byte(at)]
        if kind == TEXT or not (byte == separator or byte == _LF or byte == _CR):
            start, end, at, breaks = _bounds(text, start, separator)
            value, kind = _classify(text, start, end)
            line += breaks
        values[cell], kinds[cell], spans[cell] = value, kind, start << 32 | end
        cell += 1
        if separator == _SPACE:
            at = _skip_blanks(text, at, separator)
        byte = text[_byte(at)]
        if byte == _LF or byte == _CR:
            at += 2 if byte == _CR and text[at + 1] == _LF else 1
            if cell - first == 1 and kind == EMPTY:
                cell = first
            else:
                widths[row], lines[row] = cell - first, row_line
                row += 1
            line += 1
            first, row_line = cell, line
        elif separator != _SPACE:
            at += 1
    return values[:cell], kinds[:cell], spans[:cell], widths[:row], lines[:row], np.array([at])


@njit(cache=True, inline="always")
def _skip_blanks(text: np.ndarray, at: int, separator: int) -> int:
    while text[_byte(at)] == _SPACE or (text[_byte(at)] == _TAB and separator != _TAB):
        at += 1
    return at


@njit(cache=True, inline="always")
def _digits(text: np.ndarray, at: int, number: int) -> tuple[int, int]:
    while _ZERO <= text[_byte(at)] <= _NINE:
        number = number * 10 + (np.int64(text[_byte(at)]) - _ZERO)
        at += 1
    return number, at


@njit(cache=True, inline="always")
def _number(text: np.ndarray, at: int, separator: int) -> tuple[float, int, int]:
    """The number that starts here, its kind, and where it stops."""
    sign = text[_byte(at)]
    start = at + 1 if sign == _MINUS or sign == _PLUS else at
    mantissa, at = _digits(text, start, 0)
    whole, decimals, exponent, kind = at - start, 0, 0, WHOLE
    mark = text[_byte(at)]
    if mark == _POINT or (mark == _COMMA and separator != _COMMA):
        mantissa, at = _digits(text, at + 1, mantissa)
        decimals = at - start - whole - 1
        kind = POINT if mark == _POINT else COMMA
        if decimals == 3 and 1 <= whole <= 3 and text[start] != _ZERO and text[at] | 32 != _E:
            kind += UNSURE_POINT - POINT
    if whole + decimals == 0 or (kind == COMMA and decimals == 0):
        return np.nan, TEXT, at
    if text[_byte(at)] | 32 == _E:
        begin = at + 2 if text[at + 1] == _MINUS or text[at + 1] == _PLUS else at + 1
        exponent, stop = _digits(text, begin, 0)
        if not 0 < stop - begin <= 3:
            return np.nan, TEXT, at
        exponent, at = -exponent if text[at + 1] == _MINUS else exponent, stop
    exponent -= decimals
    # Within these bounds both factors are exact doubles, so the result is rounded correctly.
    if whole + decimals > 15 or abs(exponent) > 22:
        return np.nan, UNREAD, at
    value = mantissa / _POWERS[_byte(-exponent)] if exponent < 0 else mantissa * _POWERS[exponent]
    return -value if sign == _MINUS else value, kind, at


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
                return (
                    min(_skip_blanks(text, start + 1, 0), at),
                    _trim(text, start + 1, at),
                    stop,
                    breaks,
                )
    # A quote that never closes is an ordinary sign, and must not swallow the rows below.
    at = start
    while not _ends_cell(text[at], separator):
        at += 1
    return start, _trim(text, start, at), at, 0


@njit(cache=True, inline="always")
def _ends_cell(byte: int, separator: int) -> bool:
    return byte == separator or byte == _LF or byte == _CR or (separator == _SPACE and byte == _TAB)


@njit(cache=True)
def _trim(text: np.ndarray, start: int, end: int) -> int:
    while end > start and (text[end - 1] == _SPACE or text[end - 1] == _TAB):
        end -= 1
    return end


@njit(cache=True)
def _classify(text: np.ndarray, start: int, end: int) -> tuple[float, int]:
    cell = text[start:end]
    digits = letters = commas = 0
    for byte in cell:
        digits += _ZERO <= byte <= _NINE
        letters += 97 <= byte | 32 <= 122 and byte | 32 != _E or byte == 58 or byte == 47
        commas += byte == _COMMA
    if commas == len(cell):
        return np.nan, EMPTY
    if len(cell) == 3 and cell[0] | 32 == cell[2] | 32 == 110 and cell[1] | 32 == 97:
        return np.nan, MISSING  # NaN, which fills whole columns and so is worth a short cut
    value, kind, stop = _number(text, start, 0)
    if kind != TEXT and stop == end:
        return value, kind
    return np.nan, UNREAD if digits and not letters else TEXT
