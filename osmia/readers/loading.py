"""From a source to its tables, whatever the format."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase

from xxhash import xxh3_128_hexdigest

from osmia import limits
from osmia.errors import InputError
from osmia.readers.file import File
from osmia.readers.formats import FORMATS
from osmia.readers.layout import Layout
from osmia.readers.problems import DamagedError, Log
from osmia.readers.sources import COMPANIONS, Source
from osmia.readers.table import Table, column_names


@dataclass
class Loaded:
    digest: str
    tables: list[Table]
    log: Log


class Loader:
    """`sources` are the files that may hold data; the rest are listed as skipped."""

    def __init__(self, sources: Sequence[Source], layout: Layout, log: Log) -> None:
        self.sources: list[Source] = []
        self._companions: dict[str, Source] = {}
        self._kept: dict[Source, tuple[Layout, Loaded]] = {}
        present = {source.stem + source.suffix for source in sources}
        exact, globs = set(layout.skip), [skip for skip in layout.skip if {"*", "?"} & set(skip)]
        for source in sources:
            if source.path in exact or any(fnmatchcase(source.path, glob) for glob in globs):
                log.skip(source.path, "The layout leaves it out.")
            elif source.is_document:
                log.skip(source.path, "It is a document or a picture.")
            elif source.suffix == ".zip":
                log.problem(source.path, None, "A zip within a zip is not opened. Unpack it first.")
            elif source.suffix not in COMPANIONS:
                self.sources.append(source)
            elif source.stem + COMPANIONS[source.suffix] in present:
                self._companions[source.stem + COMPANIONS[source.suffix]] = source
            else:
                log.skip(source.path, f"No {COMPANIONS[source.suffix]} file of its name is there.")

    def peek(self, source: Source, layout: Layout) -> Loaded:
        """Loads a file ahead of its turn, and keeps it until then."""
        loaded = self.load(source, layout)
        self._kept[source] = layout, loaded
        return loaded

    def load(self, source: Source, layout: Layout) -> Loaded:
        kept = self._kept.pop(source, None)
        if kept and kept[0] == layout:
            return kept[1]
        log = Log()
        try:
            beside = self._companions.get(source.stem + source.suffix)
            companion = File(beside, beside.read(), layout, log) if beside else None
            file = File(source, source.read(), layout, log, companion)
            return Loaded(xxh3_128_hexdigest(file.data), _tables(file), log)
        except DamagedError as error:
            log.problem(source.path, error.line, str(error))
            return Loaded("", [], log)


def _tables(file: File) -> list[Table]:
    if not file.data or file.data.isspace():
        raise DamagedError("The file is empty.", 1)
    reader = next((reader for reader in FORMATS if reader.recognises(file)), None)
    if reader is None:
        file.log.skip(file.path, "It is in no format that Osmia reads.")
        return []
    tables = [table for table in reader.read(file) if len(table.cells) and table.names]
    if not tables and not file.log.skipped:
        raise DamagedError("The file has no rows of readings.", 1)
    for table in tables:
        if len(table.names) > limits.CHANNELS:
            raise InputError(
                f"{table.title} has more than {limits.CHANNELS:,} columns. "
                "If its channels are rows, say so in the layout (transpose).",
                field="transpose",
            )
        table.format = reader.NAME
    return [_renamed(table, file.layout) for table in tables]


def _renamed(table: Table, layout: Layout) -> Table:
    if not layout.rename:
        return table
    given = {table.find(column): name for column, name in layout.rename.items()}
    names = column_names([given.get(place, name) for place, name in enumerate(table.names)])
    new = dict(zip(table.names, names, strict=True))
    return replace(
        table,
        names=names,
        renamed={name: old for old, name in new.items() if name != old},
        roles={new[old]: role for old, role in table.roles.items() if old in new},
        units={new[old]: unit for old, unit in table.units.items() if old in new},
    )
