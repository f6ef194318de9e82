"""Tables that describe the samples: a row for each file, sheet, key or value of an attribute."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence

from osmia.errors import InputError
from osmia.readers.layout import SideTable
from osmia.readers.sources import Source
from osmia.readers.table import Table

_MOST_CANDIDATES = 12
_DESCRIBING = re.compile(
    r"label|meta|class|sample.?(list|sheet|info)|index|manifest|annot|target", re.I
)


class Lookup:
    """The rows of one side table, by what they describe."""

    def __init__(self, table: Table, spec: SideTable) -> None:
        place = table.find(spec.column or "1")
        if place is None:
            raise InputError(f"{table.title} has no column {spec.column}.", field="side_tables")
        self.spec = spec.model_copy(update={"column": table.names[place]})
        self.table = table
        columns = {name: table.cells.column(i) for i, name in enumerate(table.names) if i != place}
        self.conflicts: list[tuple[int, str]] = []
        self._rows: dict[str, dict[str, str]] = {}
        for row, owner in enumerate(table.cells.column(place)):
            values = {name: column[row] for name, column in columns.items() if column[row]}
            first = self._rows.setdefault(_plain(owner), values) if owner else values
            for name in [name for name in first if values.get(name, first[name]) != first[name]]:
                first[name] = ""
                self.conflicts.append(
                    (table.line(row), f"{owner} has a second {name} here, so it was given none.")
                )

    def row(self, names: Iterable[str], attributes: Mapping[str, str]) -> dict[str, str] | None:
        """`names` are what the sample goes by: its key, and its file's path, name and sheet."""
        wanted = [attributes.get(self.spec.matches, "")] if self.spec.matches else names
        return next((self._rows[name] for name in map(_plain, wanted) if name in self._rows), None)


def file_names(source: Source) -> list[str]:
    paths = [source.path, source.stem, source.full_path]
    return paths + [path.rpartition("/")[2] for path in paths[:2]]


def candidates(sources: Sequence[Source]) -> list[Source]:
    """The files that stand out from the rest by their name, type or place."""
    if len(sources) <= _MOST_CANDIDATES:
        return list(sources)
    sorts = [(s.suffix, s.path.count("/"), bool(re.search(r"\d", s.stem))) for s in sources]
    common = Counter(sorts)
    odd = [s for s, sort in zip(sources, sorts, strict=True) if common[sort] <= 3]
    named = [s for s in sources if _DESCRIBING.search(s.path.rpartition("/")[2])]
    return list(dict.fromkeys(odd + named[:3]))[:_MOST_CANDIDATES]


def describing_column(table: Table, names: Collection[str]) -> str | None:
    """The column that lists the given files, sheets or keys, if there is one."""
    known = set(map(_plain, names))
    # Bare numbers are readings, unless the column's name says that they are files.
    numeric = table.cells.take(slice(200)).is_number
    for place, name in enumerate(table.names[:50]):
        if numeric[:, place].all() and not re.search(
            "file|name|id|key|sample|stimulus", name, re.I
        ):
            continue
        values = [_plain(value) for value in table.cells.column(place) if value]
        found = known.intersection(values)
        if len(set(values)) == len(values) and len(found) > max(
            1, min(len(values), len(known) / 4) / 2
        ):
            return name
    return None


def _plain(name: str) -> str:
    return name.replace("\\", "/").removeprefix("./").casefold()
