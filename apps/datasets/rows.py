"""How a Record becomes rows, for imports and single uploads alike."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import replace

from apps.arrays.models import Array
from apps.datasets.models import Dataset, Measurement, Sample
from apps.errors import Conflict, TooLarge
from apps.text import check_text, clean_name
from osmia import limits
from osmia.data import Record, infer_type, natural_key
from osmia.errors import InputError


def sample_row(dataset: Dataset, record: Record) -> Sample:
    try:
        key = check_text(record.key, "sample", limits.KEY_LENGTH)
        attributes = clean_attributes(record.attributes)
    except InputError as error:
        raise InputError(f"{error} (Sample {record.key[:80]!r})", field=error.field) from None
    return Sample(
        dataset=dataset,
        key=key,
        rank=_rank(key),
        attributes=attributes,
        time=record.time.isoformat() if record.time else "",
        role=record.role,
    )


def measurement_row(dataset: Dataset, array: Array, record: Record) -> Measurement:
    """Puts the record's columns in the array's order."""
    definition, content = array.definition, record.measurement
    if content.kind != definition.kind:
        raise InputError(
            f"The sample {record.key} is a {content.kind}, "
            f"but the array {array.name} takes {definition.kind}s.",
            field="values",
        )
    if (names := record.array.names) != definition.names:
        content = replace(content, values=content.values[..., definition.column_order(names)])
    # Where clean air ends is a reading of the data; the same file stays the same measurement.
    stored = replace(content, baseline_s=None).to_bytes()
    digest = hashlib.sha256(stored).hexdigest()
    if content.baseline_s is None and record.array.baseline_s != definition.baseline_s:
        content = replace(content, baseline_s=record.array.baseline_s)
    return Measurement(
        dataset=dataset,
        array=array,
        array_version=array.version,
        digest=digest,
        readings=len(content.values) if content.kind == "curve" else 1,
        stored=stored if content.baseline_s is None else content.to_bytes(),
    )


def clean_attributes(attributes: Mapping[str, str | None]) -> dict[str, str]:
    """An empty value is no value."""
    return {
        clean_name(name, "attributes"): check_text(value, f"attributes.{name}")
        for name, value in attributes.items()
        if value
    }


def check_agreement(stored: Sample, given: Sample) -> None:
    for name, value in given.attributes.items():
        # Each instrument writes its own file.
        if name != "file" and stored.attributes.get(name, value) != value:
            raise Conflict(
                f"The sample {stored.key} has {name} = {stored.attributes[name]}, not {value}. "
                "Use another key for another sample; otherwise relabel it or leave that out.",
                field=f"attributes.{name}",
            )


def measured_differently(key: str, array: Array) -> Conflict:
    return Conflict(
        f"The sample {key} already has a different measurement on {array.name}. "
        "Give the new one another key or dataset, or move the old sample to the bin first.",
        field="sample",
    )


def fill_in(sample: Sample, attributes: Mapping[str, str], time: str) -> bool:
    """Adds what the sample lacks, overwrites nothing, and says whether there was anything."""
    before = sample.attributes, sample.time
    sample.attributes = {**attributes, **sample.attributes}
    sample.time = sample.time or time
    return (sample.attributes, sample.time) != before


def save_details(samples: Iterable[Sample]) -> None:
    """Stores attributes and times. An upsert is many times faster than `bulk_update`."""
    Sample.objects.bulk_create(
        samples, update_conflicts=True, unique_fields=["pk"], update_fields=["attributes", "time"]
    )


def widen_types(types: dict[str, str], found: Iterable[tuple[str, str]]) -> None:
    """Notes `(attribute, type)` pairs. An attribute with values of two types is text."""
    for name, kind in found:
        types[name] = kind if types.get(name, kind) == kind else "text"
    if len(types) > limits.ATTRIBUTES:
        raise TooLarge(f"A dataset may have {limits.ATTRIBUTES:,} attributes. Leave some out.")


def types_of(samples: Iterable[Sample]) -> list[tuple[str, str]]:
    values: dict[str, set[str]] = {}
    for sample in samples:
        for name, value in sample.attributes.items():
            values.setdefault(name, set()).add(value)
    return [(name, infer_type(found)) for name, found in values.items()]


def check_room(dataset: Dataset, more: int) -> None:
    if dataset.binned_at:
        raise Conflict(f"The dataset {dataset.name} is in the bin. Restore it first.")
    if dataset.sample_count + more > limits.SAMPLES:
        raise TooLarge(f"A dataset may hold {limits.SAMPLES:,} samples. Start another one.")


def _rank(key: str) -> bytes:
    # Bytes sort alike in both databases, whatever their locale. A number is led by its length.
    parts = (
        part.encode() if isinstance(part, str) else b"\0%c%d" % (len(str(part)), part)
        for part in natural_key(key)[0]
    )
    return b"".join(parts)[:1_000]
