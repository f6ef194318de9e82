"""Gathers a sample's attributes, recodes them, and brings their spellings together."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from osmia.errors import InputError
from osmia.findings import counted, name_some
from osmia.readers.cutting import plain_code
from osmia.readers.layout import Layout
from osmia.readers.patterns import PathPattern
from osmia.readers.problems import Log
from osmia.readers.side_tables import Lookup
from osmia.readers.sources import Source
from osmia.readers.table import Table


class Labels:
    def __init__(self, layout: Layout, lookups: Sequence[Lookup], log: Log) -> None:
        self._layout, self._lookups, self._log = layout, lookups, log
        self._patterns = [PathPattern(pattern) for pattern in layout.patterns]
        self._maps = {
            name: {plain_code(code): value for code, value in codes.items()} | codes
            for name, codes in layout.map.items()
        }
        self._missing = set(map(plain_code, layout.missing))
        self._spellings: dict[str, dict[str, str]] = defaultdict(dict)
        self._merged: dict[str, dict[str, str]] = defaultdict(dict)
        self._undescribed: dict[str, list[str]] = defaultdict(list)
        self._seen: set[str] = set()
        self.codes: dict[str, Counter[str]] = defaultdict(Counter)

    def in_path(self, source: Source) -> dict[str, str] | None:
        """What the layout's patterns find in the path, or None if none fits."""
        found = (pattern.match(source.full_path) for pattern in self._patterns)
        return next((f for f in found if f is not None), None) if self._patterns else {}

    def by_default(self, source: Source, table: Table, curves: bool) -> dict[str, str]:
        """The folder as the label, which anything that is said outright outranks."""
        above, _, folder = source.path.rpartition("/")[0].rpartition("/")
        if any("/" in pattern for pattern in self._layout.patterns):
            above = folder = ""
        if not (folder or table.label or self._patterns) and (curves or table.instrument):
            folder = source.top.rpartition("/")[2]
        return {"label": folder or table.label, "folder": above}

    def describe(
        self, attributes: Mapping[str, str], defaults: Mapping[str, str], names: Sequence[str]
    ) -> dict[str, str]:
        """`names` are what side tables may call the sample, starting with its key."""
        given = {name: value for name, value in attributes.items() if value}
        for lookup in self._lookups:
            row = lookup.row(names, {**defaults, **given})
            if row is None:
                self._undescribed[lookup.table.title].append(names[0])
            given = (row or {}) | given
        given = {name: value for name, value in defaults.items() if value} | given
        self._seen.update(given)
        settled = {name: self._settle(name, value.strip()) for name, value in given.items()}
        return {name: value for name, value in settled.items() if value}

    def finish(self) -> None:
        for lookup in self._lookups:
            for line, message in lookup.conflicts[:1]:
                self._log.problem(lookup.table.title, line, message, len(lookup.conflicts))
        for key, names in (("map", self._layout.map), ("group", [self._layout.group])):
            for name in filter(None, names):
                if name not in self._seen:
                    known = name_some(sorted(self._seen), 12) or "none"
                    raise InputError(
                        f"{key}: There is no attribute {name}. The samples have: {known}.",
                        field=key,
                    )
        for name, merged in self._merged.items():
            pairs = name_some(f"“{variant}” as “{kept}”" for variant, kept in merged.items())
            advice = "If they differ, keep spellings apart in the layout (merge_spellings)."
            self._log.find(
                "spellings-merged", f"In {name}, Osmia read {pairs}.", advice, "note", name
            )
        for title, keys in self._undescribed.items():
            message = f"{title} has no row for {counted(len(keys), 'sample')}: {name_some(keys)}."
            self._log.find("side-table-gaps", message, "Add their rows to it.", about=title)

    def _settle(self, name: str, value: str) -> str:
        if self._missing and plain_code(value) in self._missing:
            return ""
        if codes := self._maps.get(name):
            self.codes[name][value] += 1
            value = codes.get(value, codes.get(plain_code(value), value))
        if name == "file" or not self._layout.merge_spellings:
            return value
        kept = self._spellings[name].setdefault(plain_code(value), value)
        if kept != value:
            self._merged[name][value] = kept
        return kept
