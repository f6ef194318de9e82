"""Attribute values are kept as the text that was typed; a type says how to read them."""

import re
from collections.abc import Iterable
from datetime import datetime
from typing import Literal

AttributeType = Literal["text", "number", "time"]

# A leading zero marks a code: 01 and 1 are different bottles.
_NUMBER = re.compile(r"[+-]?((0|[1-9][0-9]*)(\.[0-9]*)?|\.[0-9]+)([eE][+-]?[0-9]{1,2})?")
_ISO_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")
_DIGITS = re.compile(r"([0-9]{1,100})")


def as_text(value: str | float | bool) -> str:
    """The stored spelling of a value that arrived as JSON or from a typed column."""
    if isinstance(value, bool):
        return str(value).lower()
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def infer_type(values: Iterable[str | None]) -> AttributeType:
    present = {value for value in values if value is not None}
    if present and all(_NUMBER.fullmatch(value) for value in present):
        return "number"
    if present and all(_is_time(value) for value in present):
        return "time"
    return "text"


def natural_key(text: str) -> tuple[tuple[str | int, ...], str]:
    """Sorts S2 before S10, the same on every machine and database."""
    parts = _DIGITS.split(text.casefold())
    return tuple(int(part) if i % 2 else part for i, part in enumerate(parts)), text


def sorted_values(values: Iterable[str | None]) -> list[str]:
    """The distinct values: numbers by size, anything else in natural order."""
    present = sorted({value for value in values if value is not None}, key=natural_key)
    return sorted(present, key=float) if infer_type(present) == "number" else present


def _is_time(value: str) -> bool:
    try:
        return bool(_ISO_DATE.match(value) and datetime.fromisoformat(value))
    except ValueError:
        return False
