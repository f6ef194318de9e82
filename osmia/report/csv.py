"""Tables as CSV that a spreadsheet opens without running anything."""

import csv
import io
import math
import re
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_SIGNED_NUMBER = re.compile(r"[+-]([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?")


def table_csv(columns: Mapping[str, Iterable[Any]]) -> bytes:
    """UTF-8 with a byte-order mark, without which Excel garbles µ and Ω. Missing is empty."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(_cell, columns))
    writer.writerows(zip(*(map(_cell, column) for column in columns.values()), strict=True))
    return text.getvalue().encode("utf-8-sig")


def _cell(value: Any) -> Any:
    if isinstance(value, str):
        runs = _FORMULA.match(value) and not _SIGNED_NUMBER.fullmatch(value)
        return f"'{value}" if runs else value
    if isinstance(value, float | np.floating) and math.isnan(value):
        return None
    return value
