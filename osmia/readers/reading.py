"""Streams the records of a set of files, one file in memory at a time."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from typing import Any

from osmia.archive import Archive
from osmia.data import Record, Samples, SensorArray
from osmia.errors import InputError
from osmia.findings import Finding, name_some
from osmia.readers import drafts
from osmia.readers.channels import Channels
from osmia.readers.cutting import is_marker
from osmia.readers.keys import Keys
from osmia.readers.labels import Labels
from osmia.readers.layout import Layout
from osmia.readers.loading import Loader
from osmia.readers.plans import Plan
from osmia.readers.problems import Log
from osmia.readers.side_tables import file_names
from osmia.readers.sources import Source, find_sources, unpack
from osmia.readers.survey import Survey
from osmia.readers.table import Table

_ROLE_PHRASES = {
    "sensor": "a sensor",
    "ambient": "ambient",
    "attribute": "an attribute",
    "ignore": "nothing to use",
}
_MOST_PROBLEM_FINDINGS = 10


class Reading:
    """Iterate once for the records. What was found along the way is complete afterwards.

    `keep` names columns that must be attributes, such as an analysis's target.
    """

    def __init__(
        self, sources: Iterable[Source], layout: Layout | None = None, keep: Collection[str] = ()
    ) -> None:
        self.sources = unpack(sources)
        self.progress = 0.0
        self.current = self.current_digest = ""
        self.keys_given = False
        self._given, self._keep = layout or Layout(), keep
        self._log = Log()
        self.problems, self.skipped = self._log.problems, self._log.skipped
        self.archive = Archive.find({source.path: source.open for source in self.sources})
        self.loader = Loader([] if self.archive else self.sources, self._given, self._log)
        self._arrays: dict[str, SensorArray] = {}
        self._aware: bool | None = None

    @cached_property
    def survey(self) -> Survey:
        return Survey(self.loader, self._given, self._keep, self._log)

    @cached_property
    def layout(self) -> Layout:
        return self._given if self.archive else self.survey.resolved()

    @cached_property
    def labels(self) -> Labels:
        return Labels(self._given, self.survey.lookups, self._log)

    @property
    def arrays(self) -> list[SensorArray]:
        return list(self.archive.header.arrays if self.archive else self._arrays.values())

    @property
    def group(self) -> str | None:
        return self.layout.group or (self.archive.header.group if self.archive else None)

    @property
    def simulated(self) -> bool:
        return bool(self.archive and self.archive.header.simulated)

    @property
    def findings(self) -> list[Finding]:
        return self._log.findings

    def __iter__(self) -> Iterator[Record]:
        return self.archive.records() if self.archive else self.records(self.loader.sources)

    def records(self, sources: list[Source]) -> Iterator[Record]:
        """The records of these files, which are all of the loader's or, for a preview, some."""
        survey = self.survey
        self._keys = Keys(survey.keys_repeat, survey.joined, self._log)
        self._channels = Channels(self.layout, self._log)
        for table in survey.tables:
            self._channels.learn(table, survey.planner.plan(table))
        for done, source in enumerate(sources):
            self.current, self.progress = source.path, done / len(sources)
            if not survey.describes(source.path):
                yield from self._file(source)
        self.progress = 1.0
        if not self._arrays:
            raise self._nothing_read()
        self._keys.finish(list(self._arrays))
        self.labels.finish()

    def _file(self, source: Source) -> Iterator[Record]:
        survey, layout = self.survey, self.layout
        loaded = self.loader.load(source, survey.layout)
        tables = [table for table in loaded.tables if survey.wants(table)]
        in_path = self.labels.in_path(source)
        if tables and in_path is None:
            message = (
                f"The path does not fit {name_some(layout.patterns)}, so the file was left out."
            )
            self._log.problem(source.path, None, message)
            return
        self.current_digest = loaded.digest
        if not tables:
            self._log.extend(loaded.log)
            return
        curves = survey.planner.kind_of(tables[0]) == "curve"
        defaults = self.labels.by_default(source, tables[0], curves)
        names = file_names(source)
        of_file = {**defaults, **(in_path or {})}
        for lookup in survey.lookups:
            of_file |= lookup.row(names, of_file) or {}
        if self._keys.is_copy(source, loaded.digest, of_file):
            return
        self._log.extend(loaded.log)
        from_top = "/" not in source.path and not tables[0].label
        stem = self._keys.stem(source, loaded.digest, defaults["label"] if from_top else "")
        for table in tables:
            plan = survey.planner.plan(table)
            if array := self._fitting_array(table, plan):
                shared = {**self._origin(table, plan), **table.attributes, **(in_path or {})}
                make = drafts.curves if array.kind == "curve" else drafts.vectors
                for draft in make(
                    table, plan, self._channels.values(table, plan), layout, self._log
                ):
                    key, self.keys_given = self._keys.key(stem, table, array.name, draft)
                    if draft.key and not self.keys_given:
                        draft.attributes[plan.names[plan.place("key") or 0]] = draft.key
                    attributes = self.labels.describe(
                        draft.attributes | shared, defaults, [key, draft.key, table.sheet, *names]
                    )
                    self._keys.compare(key, attributes, table, draft.line)
                    self._arrays[array.name] = array
                    yield Record(
                        key, array, draft.measurement, attributes, self._on_one_clock(draft.time)
                    )

    def _fitting_array(self, table: Table, plan: Plan) -> SensorArray | None:
        """Reports what is amiss or was guessed in a table. None means that it cannot be used."""
        log = self._log
        if (
            not plan.array
            and not table.cells.is_number.any()
            and len(self.loader.sources) + len(self.survey.sheets) > 1
        ):
            log.skip(table.title, "It holds no readings.")
        elif not plan.array:
            message = "No column holds readings. Check the separator, or choose the sensors in the layout."
            log.problem(table.title, table.line(0), message)
        elif plan.misfit:
            log.problem(table.title, table.line(0), f"{plan.misfit}, so it was left out.")
        if not plan.array or plan.misfit:
            return None
        if plan.surplus:
            log.problem(
                table.title, None, f"The other files lack {plan.surplus}, so that was not read."
            )
        if strays := [stray for stray in table.strays if not is_marker(stray[1], self.layout)]:
            line, text = strays[0]
            log.problem(table.title, line, f"The text “{text[:60]}” was passed over.", len(strays))
        if table.lead and self.layout.cut != "marker":
            line, text = table.lead[0]
            message = f"Lines above the data were passed over, such as “{text[:60]}” ({table.title}, line {line})."
            log.find("lead-lines", message, severity="note")
        for name, guess in zip(plan.names, plan.guesses, strict=True):
            if guess.doubt:
                role = _ROLE_PHRASES.get(guess.role, f"the {guess.role}")
                log.find(
                    "column-role",
                    f"Column {name} {guess.doubt}. It was read as {role}.",
                    "If that is wrong, give it another role in the layout.",
                    "note" if "named" in guess.doubt else "warning",
                    about=name,
                )
        return plan.array

    def _origin(self, table: Table, plan: Plan) -> dict[str, str]:
        """The file and the sheet as attributes, where they tell samples apart."""
        survey = self.survey
        stacked = self.survey.planner.kind_of(table) == "vector" and not survey.joined
        several = len(self.loader.sources) - len(survey.lookups) > 1
        origin = (
            {"file": table.path}
            if self.group == "file" or self.layout.cut or (stacked and several)
            else {}
        )
        if table.sheet and (self.layout.sheet_attribute or not survey.joined):
            origin[self.layout.sheet_attribute or "sheet"] = table.sheet
        return {name: value for name, value in origin.items() if name not in plan.names}

    def _on_one_clock(self, time: datetime | None) -> datetime | None:
        """Times with and without a zone cannot be compared, so the first decides for all."""
        if time is None:
            return None
        self._aware = time.tzinfo is not None if self._aware is None else self._aware
        return time.replace(tzinfo=UTC if self._aware else None)

    def _nothing_read(self) -> InputError:
        if self.problems:
            unfit = "does not fit" in self.problems[0].message
            return InputError(
                f"No sample could be read. {self.problems[0]}", field="path" if unfit else None
            )
        passed = name_some(skipped.file for skipped in self.skipped)
        return InputError(f"There are no files of readings{passed and f', only {passed}'}.")


def read(
    paths: str | Path | Iterable[str | Path],
    layout: Layout | Mapping[str, Any] | None = None,
    keep: Collection[str] = (),
) -> Samples:
    """The samples in files, folders or zips. Problems become findings, so a result shows them."""
    sources = find_sources([paths] if isinstance(paths, str | Path) else paths)
    reading = Reading(sources, Layout.parse(layout), keep)
    records = list(reading)
    problems = [str(problem) for problem in reading.problems[:_MOST_PROBLEM_FINDINGS]]
    if more := len(reading.problems) - len(problems):
        problems.append(f"The files have {more:,} more problems, which osmia inspect lists.")
    return Samples.from_records(
        records,
        group=reading.group,
        simulated=reading.simulated,
        findings=[*reading.findings, *(Finding("file-problem", text) for text in problems)],
    )
