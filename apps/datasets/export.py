"""Samples as CSV, streamed, and safe to open in a spreadsheet."""

from collections.abc import Iterator, Sequence
from itertools import chain, groupby, islice
from typing import Any

from django.db.models import QuerySet

from apps.datasets.loading import stream_records
from apps.datasets.models import Dataset, Sample
from osmia.data import Kind, Record, SensorArray, natural_key
from osmia.report.csv import table_csv


def samples_csv(dataset: Dataset, samples: QuerySet[Sample]) -> Iterator[bytes]:
    """A row for each sample: its attributes, and its values on arrays that take vectors."""
    attributes = sorted(dataset.attribute_types, key=natural_key)
    arrays = _arrays(dataset, "vector")
    excluded = set(samples.filter(excluded=True).values_list("key", flat=True))

    def rows() -> Iterator[list[Any]]:
        for key, found in groupby(stream_records(dataset, samples), lambda record: record.key):
            first, *others = found
            time = first.time and first.time.isoformat()
            vectors = {r.array.name: r.measurement.values for r in (first, *others)}
            values = (vectors.get(array.name, [None] * len(array.channels)) for array in arrays)
            described = [first.attributes.get(name) for name in attributes]
            flag = "yes" if key in excluded else "no"
            yield [key, time, first.role, flag, *described, *chain.from_iterable(values)]

    header = ["sample", "time", "role", "excluded", *attributes, *_channels(arrays)]
    return _stream(_distinct(header), rows())


def readings_csv(dataset: Dataset, samples: QuerySet[Sample]) -> Iterator[bytes]:
    """A row for each reading of each curve."""
    attributes = sorted(dataset.attribute_types, key=natural_key)
    arrays = _arrays(dataset, "curve")
    places = [array.name for array in arrays for _ in array.channels]

    def rows(record: Record) -> Iterator[list[Any]]:
        start = places.index(record.array.name)
        before = [record.key, *(record.attributes.get(name) for name in attributes)]
        after = [None] * (len(places) - start - len(record.array.channels))
        curve = record.measurement
        for second, values in zip(curve.seconds.tolist(), curve.values.tolist(), strict=True):
            yield [*before, second, *[None] * start, *values, *after]

    curves = (r for r in stream_records(dataset, samples) if r.array.name in places)
    header = ["sample", *attributes, "seconds", *_channels(arrays)]
    return _stream(_distinct(header), chain.from_iterable(map(rows, curves)))


def _stream(names: list[str], rows: Iterator[list[Any]]) -> Iterator[bytes]:
    header = table_csv(dict.fromkeys(names, ()))
    yield header
    while some := list(islice(rows, 1 + 50_000 // len(names))):
        columns = dict(zip(names, zip(*some, strict=True), strict=True))
        yield table_csv(columns).removeprefix(header)


def _arrays(dataset: Dataset, kind: Kind) -> list[SensorArray]:
    return [array.definition for array in dataset.arrays.all() if array.definition.kind == kind]


def _channels(arrays: Sequence[SensorArray]) -> list[str]:
    several = len(arrays) > 1
    return [
        f"{array.name}: {name}" if several else name for array in arrays for name in array.names
    ]


def _distinct(names: Sequence[str]) -> list[str]:
    """An attribute may well be called `time` or `sample`."""
    header: dict[str, None] = {}
    for name in names:
        while name in header:
            name += "_"
        header[name] = None
    return list(header)
