"""Splits delimited text into cells and reads their numbers, in one compiled pass.

Instrument logs have lead lines, stray text, ragged rows and either decimal mark. Table libraries
give up on those or lose the line numbers, so this keeps every cell and decides nothing.
"""

from typing import Any, NamedTuple

import numpy as np
from numba import njit, types
from numba.extending import intrinsic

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
Pointer = Any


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
    """Upper bounds on the numbers of cells and of rows. Narrow types let this be vectorised."""
    cells = rows = np.int32(0)
    for at in range(len(text)):
        byte = text[at]
        ends_row = (byte == np.uint8(_LF)) | (byte == np.uint8(_CR))
        parts = (byte == np.uint8(separator)) | (byte == np.uint8(_TAB))
        cells, rows = np.int32(cells + (ends_row | parts)), np.int32(rows + ends_row)
    return int(cells), int(rows)


@njit(cache=True, nogil=True, error_model="numpy")
def _scan(data: np.ndarray, separator: int, cells: int, rows: int) -> tuple[np.ndarray, ...]:
    values, kinds, spans = np.empty(cells), np.empty(cells, np.uint8), np.empty(cells, np.int64)
    widths, lines = np.empty(rows, np.int32), np.empty(rows, np.int32)
    tally = np.zeros(RESPELLED + 1, np.int64)

    text: Pointer = _pointer(data.ctypes.data)
    at = cell = row = first = 0
    line = row_line = 1
    while at < len(data):
        # Most cells are like 12.3456, and a loop of their own reads them faster.
        while separator != _SPACE:
            mantissa, point = _digits(text, at, 0)
            if text[point] != _POINT:
                break
            mantissa, end = _digits(text, point + 1, mantissa)
            decimals = end - point - 1
            if text[end] != separator or decimals == 3 or not 1 < end - at <= 16:
                break
            values[_at(cell)] = mantissa / _POWERS[_at(decimals)]
            kinds[_at(cell)], spans[_at(cell)] = POINT, at << 32 | end
            tally[POINT] += 1
            cell, at = cell + 1, end + 1
        start = _after_blanks(text, at, separator)
        value, kind, end = _number(text, start, separator != _COMMA)
        at = end
        if kind == TEXT or not _ends_cell(text[at], separator):
            start, end, at, breaks = _bounds(text, len(data), start, separator)
            line += breaks
            value, kind, stop = _number(text, start, at > end)
            if kind == TEXT or stop != end:
                value, kind = np.nan, _classify(text, start, end)
        values[_at(cell)], kinds[_at(cell)], spans[_at(cell)] = value, kind, start << 32 | end
        tally[_at(kind)] += 1
        cell += 1
        at = _after_blanks(text, at, separator) if separator == _SPACE else at
        if _ends_cell(text[at], _LF):
            at += 2 if text[at] == _CR and text[at + 1] == _LF else 1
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


@intrinsic
def _pointer(_: Any, address: Any = None) -> Pointer:
    """The bytes at an address. With an array, numba would count references at every call."""
    kind = types.CPointer(types.uint8)

    def cast(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        return builder.inttoptr(arguments[0], context.get_value_type(kind))

    return kind(address), cast


@_inlined
def _number(text: Pointer, at: int, comma_is_mark: bool) -> tuple[float, int, int]:
    sign, start = _signed(text, at)
    mantissa, at = _digits(text, start, 0)
    whole, decimals, exponent, kind = at - start, 0, 0, WHOLE
    mark = text[at]
    if mark == _POINT or (mark == _COMMA and comma_is_mark):
        mantissa, at = _digits(text, at + 1, mantissa)
        decimals = at - start - whole - 1
        kind = POINT if mark == _POINT else COMMA if decimals else TEXT
    if text[at] | _LOWER == _E:
        direction, begin = _signed(text, at + 1)
        exponent, at = _digits(text, begin, 0)
        exponent *= direction
        kind = kind if 0 < at - begin <= 3 else TEXT
    elif decimals == 3 and 1 <= whole <= 3 and text[start] != _ZERO:
        kind += UNSURE_POINT - POINT
    value, kind = _value(sign, mantissa, whole + decimals, exponent - decimals, kind)
    return value, kind, at


@_inlined
def _signed(text: Pointer, at: int) -> tuple[int, int]:
    byte = text[at]
    return -1 if byte == _MINUS else 1, at + ((byte == _MINUS) | (byte == _PLUS))


@_inlined
def _digits(text: Pointer, at: int, number: int) -> tuple[int, int]:
    while _ZERO <= text[at] <= _NINE:
        number = number * 10 + (text[at] & 15)
        at += 1
    return number, at


@_inlined
def _after_blanks(text: Pointer, at: int, separator: int) -> int:
    while text[at] == _SPACE or (text[at] == _TAB and separator != _TAB):
        at += 1
    return at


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


@njit
def _bounds(text: Pointer, size: int, start: int, separator: int) -> tuple[int, int, int, int]:
    """A cell's text without quotes and blanks, where the cell stops, and line breaks within it."""
    end = stop = start
    breaks = 0
    if text[start] == _QUOTE:
        end += 1
        while end < size - 1 and (text[end] != _QUOTE or text[end + 1] == _QUOTE):
            breaks += text[end] == _LF
            end += 2 if text[end] == _QUOTE else 1
        stop = min(end + 1, size - 1)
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


@njit
def _classify(text: Pointer, start: int, end: int) -> int:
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
