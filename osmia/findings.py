"""Plain sentences about data or results, for people to read and programs to match."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

Severity = Literal["note", "warning", "serious"]


@dataclass(frozen=True)
class Finding:
    code: str
    message: str
    severity: Severity = "warning"
    next_step: str = ""


def name_some(names: Iterable[object], most: int = 5) -> str:
    """'a, b and c', or 'a, b and 40 more', so that a sentence stays readable."""
    shown = [str(name) for name in names]
    if len(shown) > most:
        shown = [*shown[: most - 1], f"{len(shown) - most + 1:,} more"]
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def counted(count: int, noun: str, plural: str = "") -> str:
    """'1 sample', '1,200 samples'."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"
