"""What every format reader returns: named columns of cells, and what the format knows of them."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache

import numpy as np

from osmia.data import Kind
from osmia.readers.cells import Cells
from osmia.readers.layout import ROLE_KEYS, ColumnRole


@dataclass
class Table:
    """`lines` has each row's line in the file or, if `transposed`, each column's.

    `lead` and `strays` are the (line, text) of what stands above and between the rows.
    """

    path: str
    names: list[str]
    cells: Cells
    lines: np.ndarray
    has_header: bool = True
    transposed: bool = False
    sheet: str = ""
    format: str = ""
    lead: list[tuple[int, str]] = field(default_factory=list)
    strays: list[tuple[int, str]] = field(default_factory=list)
    units: Mapping[str, str] = field(default_factory=dict)
    # The names in the file, where the layout gave others.
    renamed: Mapping[str, str] = field(default_factory=dict)

    # Only formats that fix these say them.
    instrument: str = ""
    part: str = ""
    label: str = ""
    kind: Kind | None = None
    roles: Mapping[str, ColumnRole] = field(default_factory=dict)
    attributes: Mapping[str, str] = field(default_factory=dict)
    started: datetime | None = None
    rate_hz: float | None = None
    baseline_phase: str | None = None
    replicates: bool = False

    @property
    def title(self) -> str:
        return f"{self.path} [{self.sheet}]" if self.sheet else self.path

    @property
    def shape(self) -> tuple[str, frozenset[str]]:
        """Equal for tables that have the same columns, in whatever order and case."""
        return self.instrument, frozenset(map(fold, self.names))

    def line(self, row: int, column: int = 0) -> int:
        return int(self.lines[column if self.transposed else row])

    def find(self, column: str) -> int | None:
        """The place of a column given by name, or else by its position from 1."""
        if column in self.names:
            return self.names.index(column)
        for place, name in enumerate(self.names):
            if fold(column) in (fold(name), fold(self.renamed.get(name, name))):
                return place
        if column.isdecimal() and 1 <= int(column[:9]) <= len(self.names):
            return int(column) - 1
        return None


@lru_cache(maxsize=2**14)
def fold(name: str) -> str:
    """What is left of a column's name when case and spacing are set aside."""
    return "".join(unicodedata.normalize("NFKC", name).casefold().replace("_", " ").split())


def in_roles(**names: Iterable[str]) -> dict[str, ColumnRole]:
    """`in_roles(sensor=["S1", "S2"], time=["t"])` as the role of each name."""
    return {name: role for role in ROLE_KEYS for name in names.get(role, ())}


def numbered(count: int) -> list[str]:
    return [str(position + 1) for position in range(count)]


def column_names(header: Sequence[str]) -> list[str]:
    """A column with no name is called by its position; a repeated name is numbered."""
    seen: Counter[str] = Counter()
    names = []
    for position, text in enumerate(header, 1):
        name = " ".join(text.split())[:190] or str(position)
        seen[fold(name)] += 1
        names.append(name if seen[fold(name)] == 1 else f"{name} ({seen[fold(name)]})")
    return names
