"""What an import would store, and what its controls can offer, quickly even for a huge upload."""

import io
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime
from itertools import islice

import numpy as np
from pydantic import BaseModel

from osmia.data import Block, Kind, Record, SensorArray, natural_key
from osmia.data.groups import suggest_group
from osmia.errors import InputError
from osmia.findings import Finding
from osmia.readers.layout import ColumnRole, Layout
from osmia.readers.patterns import NamePart, name_parts
from osmia.readers.plans import Plan
from osmia.readers.problems import Problem, Skipped
from osmia.readers.reading import Reading
from osmia.readers.sources import Source, unpack
from osmia.readers.spreading import spread, spread_within
from osmia.readers.table import Table
from osmia.signals.onset import clean_air_seconds

_FILES, _BYTES, _FILE_BYTES, _RECORDS = 500, 2**26, 2**24, 50_000
_ROWS, _CURVES, _POINTS, _CHANNELS, _VALUES, _PHASES = 8, 12, 200, 64, 200, 12


class ColumnPreview(BaseModel):
    """`values` lists the distinct values, if there are few enough for a phase."""

    file: str
    name: str
    original: str
    position: int
    role: ColumnRole
    guessed: bool
    doubt: str
    values: list[str]


class TablePreview(BaseModel):
    file: str
    names: list[str]
    rows: list[list[str]]


class CurvePreview(BaseModel):
    key: str
    attributes: dict[str, str]
    channels: list[str]
    seconds: list[float]
    values: list[list[float | None]]
    baseline_s: float | None


class SamplePreview(BaseModel):
    key: str
    time: datetime | None
    attributes: dict[str, str]


class SideTablePreview(BaseModel):
    file: str
    columns: list[str]
    used: bool


class LeadLine(BaseModel):
    line: int
    text: str


class Marker(BaseModel):
    text: str
    count: int


class Preview(BaseModel):
    """Filled as far as reading got before any `error`. Counts are of a part, unless `complete`."""

    layout: Layout
    error: str | None = None
    error_field: str | None = None
    files: int = 0
    complete: bool = True
    paths: list[str] = []
    unmatched: list[str] = []
    example: str = ""
    name_parts: list[NamePart] = []
    format: str = ""
    columns: list[ColumnPreview] = []
    tables: list[TablePreview] = []
    rows: list[list[str]] = []
    lead: list[LeadLine] = []
    markers: list[Marker] = []
    phases: list[str] = []
    sheets: list[str] = []
    side_tables: list[SideTablePreview] = []
    kind: Kind | None = None
    samples: int = 0
    arrays: list[SensorArray] = []
    first_samples: list[SamplePreview] = []
    attributes: dict[str, dict[str, int]] = {}
    codes: dict[str, dict[str, int]] = {}
    curves: list[CurvePreview] = []
    baseline_guess_s: float | None = None
    suggested_group: str | None = None
    findings: list[Finding] = []
    problems: list[Problem] = []
    skipped: list[Skipped] = []


def preview(sources: Iterable[Source], layout: Layout | None = None) -> Preview:
    shown = Preview(layout=layout or Layout())
    reading = None
    try:
        reading = Reading([_shortened(source, shown) for source in unpack(sources)], layout)
        _show_paths(shown, reading)
        _show_tables(shown, reading)
        _show_samples(shown, reading)
    except InputError as error:
        shown.error, shown.error_field = str(error), error.field
    if reading:
        shown.findings, shown.problems, shown.skipped = (
            reading.findings,
            reading.problems,
            reading.skipped,
        )
    return shown


def _shortened(source: Source, shown: Preview) -> Source:
    """The first lines stand in for a long text file."""
    if source.size <= _FILE_BYTES or source.suffix not in (".csv", ".tsv", ".txt", ".dat", ".log"):
        return source
    shown.complete = False

    def start() -> io.BytesIO:
        with source.open() as file:
            return io.BytesIO(file.read(_FILE_BYTES // 2) + file.readline(_FILE_BYTES // 2))

    return replace(source, size=_FILE_BYTES // 2, open=start)


def _show_paths(shown: Preview, reading: Reading) -> None:
    shown.files = len(reading.loader.sources)
    shown.paths = [source.path for source in spread(reading.loader.sources, _FILES)]
    shown.example = shown.paths[0] if shown.paths else ""
    sources = reading.survey.sources
    shown.paths = [source.path for source in spread(sources, _FILES)]
    shown.unmatched = spread(
        [s.path for s in sources if reading.assembly.labels.in_path(s) is None], _FILES
    )


def _show_tables(shown: Preview, reading: Reading) -> None:
    survey = reading.survey
    shown.layout, shown.sheets = reading.layout, survey.sheets
    offered = survey.candidates * survey.several + [lookup.table for lookup in survey.lookups]
    shown.side_tables = [
        SideTablePreview(file=table.title, columns=table.names, used=survey.describes(table.title))
        for table in {t.title: t for t in offered}.values()
    ]
    shapes = {table.shape: table for table in reversed(survey.tables)}
    tables = [table for table in survey.tables if shapes[table.shape] is table]
    for table in tables:
        rows = [table.cells.row(row) for row in range(min(_ROWS, len(table.cells)))]
        shown.tables.append(TablePreview(file=table.title, names=table.names, rows=rows))
        shown.columns += _columns(table, survey.planner.plan(table))
    if tables:
        shown.example, shown.format, shown.rows = (
            tables[0].path,
            tables[0].format,
            shown.tables[0].rows,
        )
        shown.lead = [LeadLine(line=line, text=text[:200]) for line, text in tables[0].lead[:20]]
    shown.name_parts = name_parts(shown.example, reading.layout.patterns)
    shown.phases = list(dict.fromkeys(c.name for c in shown.columns if len(c.values) > 1))
    # Markers are often numbered or dated, so what stands before the first digit is offered.
    lines = (text for table in survey.tables for _, text in table.strays)
    markers = Counter(re.split(r"\d", text)[0].strip()[:60] for text in lines)
    shown.markers = [Marker(text=text, count=count) for text, count in markers.most_common(_PHASES)]


def _columns(table: Table, plan: Plan) -> Iterable[ColumnPreview]:
    thinned = table.cells.take(slice(None, None, len(table.cells) // 2_000 + 1))
    for place, (name, guess) in enumerate(zip(plan.names, plan.guesses, strict=True)):
        few = len(np.unique(thinned.values[:, place])) <= _PHASES
        values = list(dict.fromkeys(filter(None, thinned.column(place)))) if few else []
        yield ColumnPreview(
            file=table.title,
            name=name,
            original=table.renamed.get(name, name),
            position=place + 1,
            role=guess.role,
            guessed=guess.guessed,
            doubt=guess.doubt and f"It {guess.doubt}.",
            values=values if len(values) <= _PHASES else [],
        )


def _show_samples(shown: Preview, reading: Reading) -> None:
    sources = reading.survey.sources
    chosen = spread_within(sources, _FILES, _BYTES)
    records = list(islice(reading if reading.archive else reading.records(chosen), _RECORDS))
    shown.complete &= len(chosen) == len(sources) and len(records) < _RECORDS
    shown.arrays = reading.arrays
    shown.kind = shown.arrays[0].kind

    samples: dict[str, dict[str, str]] = {}
    for record in records:
        samples[record.key] = {**record.attributes, **samples.get(record.key, {})}
    shown.samples = len(samples)
    times = {record.key: record.time for record in reversed(records)}
    shown.first_samples = [
        SamplePreview(key=key, time=times[key], attributes=samples[key])
        for key in islice(samples, _ROWS)
    ]
    names = dict.fromkeys(name for attributes in samples.values() for name in attributes)
    columns = {name: [attributes.get(name) for attributes in samples.values()] for name in names}
    shown.attributes = {name: _counts(Counter(filter(None, c))) for name, c in columns.items()}
    shown.codes = shown.attributes | {
        name: _counts(c) for name, c in reading.assembly.labels.codes.items()
    }
    shown.suggested_group = reading.group or suggest_group(columns)

    first = [record for record in records if record.array.name == shown.arrays[0].name]
    shown.curves = [_curve(record) for record in _across_classes(first) if shown.kind == "curve"]
    if shown.curves:
        block = Block(shown.arrays[0], [record.measurement for record in spread(first, 60)])
        shown.baseline_guess_s = clean_air_seconds(block)


def _counts(counts: Counter[str]) -> dict[str, int]:
    return dict(sorted(counts.most_common(_VALUES), key=lambda pair: natural_key(pair[0])))


def _across_classes(records: Sequence[Record]) -> list[Record]:
    classes = defaultdict(list)
    for record in records:
        classes[record.attributes.get("label")].append(record)
    each = max(_CURVES // max(len(classes), 1), 1)
    return [record for alike in classes.values() for record in spread(alike, each)][:_CURVES]


def _curve(record: Record) -> CurvePreview:
    measurement, array = record.measurement, record.array
    rows, sensors = spread(range(len(measurement.values)), _POINTS), array.sensors[:_CHANNELS]
    values = measurement.values[rows][:, sensors].T
    return CurvePreview(
        key=record.key,
        attributes=dict(record.attributes),
        channels=[array.names[i] for i in sensors],
        seconds=measurement.seconds[rows].tolist(),
        values=[[None if math.isnan(value) else value for value in row] for row in values.tolist()],
        baseline_s=array.baseline_s if measurement.baseline_s is None else measurement.baseline_s,
    )
