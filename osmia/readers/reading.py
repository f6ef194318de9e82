"""Streams the records of a set of files, with only a few of them in memory at a time."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

from osmia.archive import Archive
from osmia.data import Record, Samples, SensorArray
from osmia.errors import InputError
from osmia.findings import Finding, name_some
from osmia.readers.assembly import Assembly
from osmia.readers.layout import Layout
from osmia.readers.loading import Loader
from osmia.readers.problems import Log
from osmia.readers.sources import Source, find_sources, unpack
from osmia.readers.survey import Survey

_MOST_PROBLEM_FINDINGS = 10


class Reading:
    """Iterate once for the records. What was found along the way is complete afterwards.

    `keep` names columns that must be attributes, such as an analysis's target. `current` and
    `current_digest` are the path and content hash of the file that gave the latest record.
    """

    def __init__(
        self, sources: Iterable[Source], layout: Layout | None = None, keep: Collection[str] = ()
    ) -> None:
        self.sources = unpack(sources)
        self.progress = 0.0
        self.current = self.current_digest = ""
        self._given, self._keep, self._log = layout or Layout(), keep, Log()
        self.problems, self.skipped = self._log.problems, self._log.skipped
        self.archive = Archive.find({source.path: source.open for source in self.sources})
        self.loader = Loader([] if self.archive else self.sources, self._given, self._log)

    @cached_property
    def survey(self) -> Survey:
        return Survey(self.loader, self._given, self._keep, self._log)

    @cached_property
    def assembly(self) -> Assembly:
        return Assembly(self.survey, self._log)

    @property
    def layout(self) -> Layout:
        """With every guess spelled out."""
        return self.assembly.layout

    @property
    def keys_given(self) -> bool:
        """Whether the latest key is from a key column, and not made of a path."""
        return self.assembly.keys.latest_was_given

    @property
    def arrays(self) -> list[SensorArray]:
        return list(self.archive.header.arrays if self.archive else self.assembly.arrays.values())

    @property
    def group(self) -> str | None:
        return self.layout.group or (self.archive.header.group if self.archive else None)

    @property
    def simulated(self) -> bool:
        return bool(self.archive and self.archive.header.simulated)

    @property
    def findings(self) -> list[Finding]:
        return list(self.archive.header.findings) if self.archive else self._log.findings

    @property
    def findings_for_runs(self) -> list[Finding]:
        """Whoever reads a result must also learn that some of its files were damaged."""
        problems = [str(problem) for problem in self.problems[:_MOST_PROBLEM_FINDINGS]]
        if more := len(self.problems) - len(problems):
            problems.append(f"The files have {more:,} more problems; the import lists them all.")
        return [*self.findings, *(Finding("file-problem", text) for text in problems)]

    def __iter__(self) -> Iterator[Record]:
        return self.archive.records() if self.archive else self.records(self.survey.sources)

    def records(self, sources: list[Source]) -> Iterator[Record]:
        """The records of these files, which are all of the survey's or, for a preview, some."""
        for done, source in enumerate(sources):
            loaded = self.loader.load(source, self.survey.layout)
            self.current, self.current_digest = source.path, loaded.digest
            self.progress = done / len(sources)
            yield from self.assembly.records(source, loaded)
        self.progress = 1.0
        if not self.arrays:
            raise self._nothing_read(sources)
        self.assembly.finish()

    def _nothing_read(self, sources: list[Source]) -> InputError:
        if not self.problems:
            passed = name_some(skipped.file for skipped in self.skipped)
            return InputError(f"There are no files of readings{passed and f', only {passed}'}.")
        unfit = sources and all(self.assembly.labels.in_path(s) is None for s in sources)
        message = f"No sample could be read. {self.problems[0]}"
        return InputError(message, field="path" if unfit else None)


def read(
    paths: str | Path | Iterable[str | Path],
    layout: Layout | Mapping[str, Any] | None = None,
    keep: Collection[str] = (),
) -> Samples:
    """The samples in files, folders or zips. Problems become findings, so a result shows them."""
    sources = find_sources([paths] if isinstance(paths, str | Path) else paths)
    reading = Reading(sources, Layout.parse(layout), keep)
    records = list(reading)
    return Samples.from_records(
        records,
        group=reading.group,
        simulated=reading.simulated,
        findings=reading.findings_for_runs,
    )
