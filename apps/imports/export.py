"""A dataset as an archive that another Osmia imports unchanged."""

from collections.abc import Iterator

from apps.datasets.loading import stream_records
from apps.datasets.models import Dataset
from apps.datasets.selection import samples_of
from osmia.archive import Header, write_archive
from osmia.findings import Finding


def export_dataset(dataset: Dataset) -> Iterator[bytes]:
    samples = samples_of(dataset)
    batches = dataset.batches.filter(published=True).order_by("pk")
    findings = (Finding(**finding) for batch in batches for finding in batch.findings)
    header = Header(
        name=dataset.name,
        description=dataset.description,
        arrays=tuple(array.definition for array in dataset.arrays.all()),
        attributes=dataset.attribute_types,
        group=dataset.group or None,
        simulated=dataset.simulated,
        findings=tuple(dict.fromkeys(findings)),
    )
    excluded = set(samples.filter(excluded=True).values_list("key", flat=True))
    records = stream_records(dataset, samples)
    return write_archive(header, ((record, record.key in excluded) for record in records))
