"""Looks at a spread of the files and settles what the layout leaves open."""

from collections import Counter, defaultdict
from collections.abc import Collection
from typing import Any

from osmia.data import Kind
from osmia.errors import InputError
from osmia.findings import name_some
from osmia.readers import side_tables
from osmia.readers.clock import day_order
from osmia.readers.layout import ROLE_KEYS, Layout, SideTable
from osmia.readers.loading import Loader
from osmia.readers.plans import Planner
from osmia.readers.problems import Log
from osmia.readers.recordings import guess_kind, looks_transposed
from osmia.readers.side_tables import Lookup
from osmia.readers.sources import Source
from osmia.readers.spreading import spread, spread_within
from osmia.readers.table import Table

_MOST_FILES, _MOST_BYTES, _SIDE_TABLE_BYTES = 12, 2**27, 2**24


class Survey:
    """`layout` is what files are loaded with; `resolved()` spells out the rest too."""

    def __init__(self, loader: Loader, layout: Layout, keep: Collection[str], log: Log) -> None:
        self.layout, self._loader, self._log = layout, loader, log
        self.candidates = self._side_candidates()
        self.lookups = self._lookups()
        self.sheets: list[str] = []
        self.tables = self._look()
        if layout.transpose is None and looks_transposed(self.tables):
            self.layout = layout.model_copy(update={"transpose": True})
            self.tables = self._look()
            log.find(
                "transposed",
                "Each row of the files was read as a channel, since it runs smoothly.",
                "If the channels are columns, say so in the layout (transpose).",
                "note",
            )
        self._check_names()
        self.kind: Kind = guess_kind(self.tables, loader.sources, self.layout, keep, log)
        self.planner = Planner(self.layout, self.kind, keep)
        self.planner.learn(self.tables)
        if layout.side_tables is None:
            self._adopt_tables_without_sensors()
        self.day_first = self._day_order() if layout.day_first is None else layout.day_first
        measured = [table for table in self.tables if self.planner.plan(table).array]
        self.several = len(self.sources) > 1 or len(measured) > 1
        self.keys_repeat, self.joined = self._compare_keys()

    @property
    def sources(self) -> list[Source]:
        """The files that hold readings."""
        return [source for source in self._loader.sources if not self.describes(source.path)]

    def wants(self, table: Table) -> bool:
        sheets = self.layout.sheets
        chosen = not sheets or not table.sheet or table.sheet in sheets
        return chosen and not self.describes(table.title)

    def describes(self, title: str) -> bool:
        return any(lookup.table.title == title for lookup in self.lookups)

    def resolved(self) -> Layout:
        """The layout with its guesses written down, to read more such files the same way."""
        kinds = {self.planner.kind_of(table) for table in self.tables}
        spelled: dict[str, Any] = {
            "kind": kinds.pop() if len(kinds) == 1 else self.layout.kind,
            "day_first": self.day_first,
            "side_tables": tuple(lookup.spec for lookup in self.lookups) or self.layout.side_tables,
        }
        roles: dict[str, set[str]] = defaultdict(set)
        for plan in map(self.planner.plan, self.tables):
            for name, guess in zip(plan.names, plan.guesses, strict=True):
                roles[name].add(ROLE_KEYS[guess.role] if guess.guessed else "")
        for key in ROLE_KEYS.values():
            given, names = getattr(self.layout, key), [n for n in roles if roles[n] == {key}]
            if isinstance(given, tuple):
                spelled[key] = (*given, *names)
            elif given is None and len(names) == 1:
                spelled[key] = names[0]
        if self.layout.group is None and (
            self.layout.cut or any(t.replicates for t in self.tables)
        ):
            spelled["group"] = "file"
        return self.layout.model_copy(update=spelled)

    def _look(self) -> list[Table]:
        chosen = spread_within(self.sources, _MOST_FILES, _MOST_BYTES)
        loaded = [self._loader.peek(source, self.layout) for source in chosen]
        tables = [table for file in {f.digest: f for f in loaded}.values() for table in file.tables]
        self.sheets = list(dict.fromkeys(table.sheet for table in tables if table.sheet))
        if self.sheets and (unknown := set(self.layout.sheets) - set(self.sheets)):
            raise InputError(
                f"There is no sheet {name_some(sorted(unknown))}. "
                f"The sheets are {name_some(self.sheets, 12)}.",
                field="sheets",
            )
        return spread([table for table in tables if self.wants(table)], 5 * _MOST_FILES)

    def _side_candidates(self) -> list[Table]:
        """Side tables are written by hand, so how the instrument writes does not apply to them."""
        plain: dict[str, Any] = {"header": None, "transpose": None, "separator": None, "rename": {}}
        layout, sources = self.layout.model_copy(update=plain), self._loader.sources
        named = {side.file.rsplit(" [", 1)[0] for side in self.layout.side_tables or ()}
        odd = [s for s in side_tables.candidates(sources) if s.size < _SIDE_TABLE_BYTES]
        tables = []
        for source in dict.fromkeys(odd + [s for s in sources if named & {s.path, s.full_path}]):
            try:
                tables += self._loader.peek(source, layout).tables
            except InputError:
                # If it is data, the layout may settle what stopped it here.
                if source.path in named:
                    raise
        return [table for table in tables if table.kind is None and table.has_header]

    def _lookups(self) -> list[Lookup]:
        by_title = {table.title: table for table in self.candidates}
        names = [name for s in self._loader.sources for name in side_tables.file_names(s)]
        names += [table.sheet for table in self.candidates if table.sheet]
        if self.layout.side_tables is None:
            found = ((t, side_tables.describing_column(t, names)) for t in self.candidates)
            return [Lookup(t, SideTable(file=t.title, column=c)) for t, c in found if c]
        lookups = []
        for side in self.layout.side_tables:
            table = by_title.get(side.file) or by_title.get(side.file.partition("/")[2])
            if table is None:
                raise InputError(
                    f"The side table {side.file} is not among the files, or has no column names.",
                    field="side_tables",
                )
            same = side.matches if side.matches and table.find(side.matches) is not None else None
            column = side.column or same or side_tables.describing_column(table, names)
            lookups.append(Lookup(table, side.model_copy(update={"column": column})))
        return lookups

    def _adopt_tables_without_sensors(self) -> None:
        keys = [key for table in self.tables for key in self._keys(table)]
        for table in self.tables:
            measures = self.planner.plan(table).array
            if not measures and (column := side_tables.describing_column(table, keys)):
                self.lookups.append(Lookup(table, SideTable(file=table.title, column=column)))
        self.tables = [table for table in self.tables if self.wants(table)]

    def _check_names(self) -> None:
        named = [(column, ROLE_KEYS[role]) for column, role in self.layout.named_columns()]
        described = [lookup.table for lookup in self.lookups]
        for column, key in named + [(column, "rename") for column in self.layout.rename]:
            if self.tables and all(t.find(column) is None for t in self.tables + described):
                first = self.tables[0]
                raise InputError(
                    f"{key}: There is no column {column}. "
                    f"{first.title} has {name_some(first.names, 12)}.",
                    field=key,
                )

    def _day_order(self) -> bool | None:
        texts = [text for table in self.tables for _, text in table.lead]
        for table in self.tables:
            for place in self.planner.plan(table).places("time", "date"):
                if not table.cells.is_number[0, place]:
                    texts += dict.fromkeys(text[:10] for text in table.cells.column(place))
        return day_order(texts)

    def _keys(self, table: Table) -> set[str]:
        plan = self.planner.plan(table)
        place = plan.place("key")
        return set() if place is None or not plan.array else set(table.cells.column(place)) - {""}

    def _compare_keys(self) -> tuple[bool, bool]:
        """Whether keys start again in each file, and whether arrays have samples in common."""
        by_array: Counter[tuple[str, str]] = Counter()
        for table in self.tables:
            if array := self.planner.plan(table).array:
                by_array.update((array.name, key) for key in self._keys(table))
        repeat = max(by_array.values(), default=0) > 1
        return repeat, not repeat and len({key for _, key in by_array}) < len(by_array)
