"""The part of a table that a page shows, with its numbers written out."""

import math
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

from osmia.report.blocks import Table

MOST_ROWS = 200


@dataclass(frozen=True)
class Excerpt:
    rows: list[tuple[str, ...]]
    numeric: list[bool]
    total: int


def excerpt(table: Table) -> Excerpt:
    heads = {name: column[:MOST_ROWS] for name, column in table.columns.items()}
    written = [
        [_written(value, table.formats.get(name)) for value in head] for name, head in heads.items()
    ]
    return Excerpt(
        rows=list(zip(*written, strict=True)),
        numeric=[any(_is_number(value) for value in head) for head in heads.values()],
        total=max(map(len, table.columns.values()), default=0),
    )


def _is_number(value: Any) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


def _written(value: Any, spec: str | None) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if not _is_number(value):
        return "–" if value is None else str(value)
    if not math.isfinite(value):
        return "–"
    whole = isinstance(value, Integral) or 1e4 <= abs(value) < 1e9
    return format(value, spec or (",.0f" if whole else ".4g"))
