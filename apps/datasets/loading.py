"""From rows back to the library's types."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import cast

from django.db.models import QuerySet
from django.utils import timezone

from apps.datasets.models import PUBLISHED, Dataset, Measurement, Sample
from osmia.data import Record, Role, Samples


def measurements_of(samples: QuerySet[Sample] | Iterable[Sample]) -> QuerySet[Measurement]:
    """Without their values, which are fetched when `content` is read."""
    found = Measurement.objects.filter(PUBLISHED, sample__in=samples)
    return found.defer("stored").order_by("array_id", "pk")


def stream_records(dataset: Dataset, samples: QuerySet[Sample]) -> Iterator[Record]:
    """In the order of `samples`, with a few in memory at a time."""
    arrays = {array.pk: array.definition for array in dataset.arrays.all()}
    ids = list(samples.values_list("pk", flat=True))
    step = 100 if any(array.kind == "curve" for array in arrays.values()) else 1_000
    for start in range(0, len(ids), step):
        place = {pk: i for i, pk in enumerate(ids[start : start + step])}
        found = Measurement.objects.filter(PUBLISHED, sample__in=place, array__in=arrays)
        pairs = ((cast(Sample, row.sample), row) for row in found.select_related("sample"))
        for sample, row in sorted(pairs, key=lambda pair: place[pair[0].pk]):
            time = datetime.fromisoformat(sample.time) if sample.time else None
            role = cast(Role, sample.role)
            yield Record(
                sample.key, arrays[row.array_id], row.content, sample.attributes, time, role
            )


def load_samples(dataset: Dataset, samples: QuerySet[Sample]) -> Samples:
    """For drawing; `samples` may be sliced. Runs load a snapshot instead."""
    loaded = Samples.from_records(
        stream_records(dataset, samples), group=dataset.group or None, simulated=dataset.simulated
    )
    loaded.times[:] = comparable(loaded.times)
    return loaded


def comparable(times: list[datetime | None]) -> list[datetime | None]:
    """If only some times have a zone, those are put on the server's clock, without one."""
    if all(time.tzinfo for time in times if time):
        return times
    return [timezone.make_naive(time) if time and time.tzinfo else time for time in times]
