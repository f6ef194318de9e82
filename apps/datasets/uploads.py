"""Storing one measurement at a time, so that sending it again is always safe."""

import hashlib
from dataclasses import replace

import orjson
from django.utils import timezone

from apps.arrays.definitions import draft_array, publish_array
from apps.arrays.models import Array, Instrument
from apps.datasets import rows
from apps.datasets.datasets import locked
from apps.datasets.matching import match_array
from apps.datasets.models import Dataset, Measurement, Sample
from apps.datasets.staging import being_imported
from apps.errors import Conflict
from apps.teams.access import UPLOADER, Access
from apps.teams.models import Role
from apps.text import check_text
from osmia import limits
from osmia.data import Record, SensorArray
from osmia.errors import InputError


def add_measurement(
    access: Access,
    dataset: Dataset,
    record: Record,
    *,
    array: Array | None = None,
    idempotency_key: str = "",
) -> tuple[Measurement, bool]:
    """Also says whether it is new. A record with an empty key is given one."""
    if access.role != UPLOADER:
        access.require(Role.MEMBER)
    check_text(idempotency_key, "Idempotency-Key", limits.NAME_LENGTH)
    digest = _fingerprint(record, array)
    if not record.key:
        source = idempotency_key or digest
        record = replace(record, key=hashlib.sha256(source.encode()).hexdigest()[:16])
    # Uploads to one dataset take turns, so of two equal ones the second finds the first.
    with locked(dataset):
        receipt = dataset.receipts.filter(key=idempotency_key).first() if idempotency_key else None
        if receipt and receipt.digest != digest:
            message = "This Idempotency-Key was used for another body. Use a new key for each."
            raise Conflict(message, field="Idempotency-Key")
        if receipt:
            return Measurement.objects.defer("stored").get(pk=receipt.measurement_id), False
        array = _choose_array(access, dataset, record.array, array)
        measurement, is_new = _store(access, dataset, array, _with_rate(record, array))
        if idempotency_key:
            dataset.receipts.create(key=idempotency_key, digest=digest, measurement=measurement)
    return measurement, is_new


def _fingerprint(record: Record, array: Array | None) -> str:
    described = [record.key, record.attributes, record.time, record.role, record.array.names]
    head = orjson.dumps([*described, array and array.pk], option=orjson.OPT_SORT_KEYS)
    return hashlib.sha256(head + record.measurement.to_bytes()).hexdigest()


def _choose_array(
    access: Access, dataset: Dataset, given: SensorArray, chosen: Array | None
) -> Array:
    if access.instrument_id:
        own = Array.objects.get(instruments=access.instrument_id)
        if chosen not in (None, own):
            raise InputError(f"array: This instrument measures on {own.name}.", field="array")
        return own
    if chosen:
        return chosen
    if used := list(dataset.arrays.all()):
        # The nearest, so that a misfit is refused with the names that differ.
        return min(used, key=lambda array: len(set(array.definition.names) ^ set(given.names)))
    if known := match_array(dataset, given):
        return known
    array = draft_array(access, given.model_copy(update={"name": dataset.name}))
    publish_array(array)
    return array


def _with_rate(record: Record, array: Array) -> Record:
    content = record.measurement
    if (
        content.rate_hz
        or content.times is not None
        or "vector" in (content.kind, array.definition.kind)
    ):
        return record
    if array.definition.rate_hz is None:
        raise InputError("rate_hz: Say how many readings there are in a second.", field="rate_hz")
    return replace(record, measurement=replace(content, rate_hz=array.definition.rate_hz))


def _store(
    access: Access, dataset: Dataset, array: Array, record: Record
) -> tuple[Measurement, bool]:
    given = rows.sample_row(dataset, record)
    measurement = rows.measurement_row(dataset, array, record)
    sample = (
        Sample.objects.filter(dataset=dataset, key=given.key, binned_at=None).order_by("pk").first()
    )
    rows.check_room(dataset, sample is None)
    earlier = sample and _earlier_measurement(sample, given, measurement)
    if sample is None:
        sample = given
        sample.save()
        dataset.sample_count += 1
    elif rows.fill_in(sample, given.attributes, given.time):
        sample.save(update_fields=["attributes", "time"])
    rows.widen_types(dataset.attribute_types, rows.types_of([sample]))
    dataset.save(update_fields=["attribute_types", "sample_count", "updated_at"])
    if earlier:
        return earlier, False
    measurement.sample, measurement.instrument_id = sample, access.instrument_id
    measurement.save()
    dataset.arrays.add(array)
    if access.instrument_id:
        Instrument.objects.filter(pk=access.instrument_id).update(seen_at=timezone.now())
    return measurement, True


def _earlier_measurement(sample: Sample, given: Sample, new: Measurement) -> Measurement | None:
    found = Measurement.objects.defer("stored").filter(sample=sample, array=new.array).first()
    if any(row and row.batch and not row.batch.published for row in (sample, found)):
        raise being_imported(sample.key)
    if found and found.digest != new.digest:
        raise rows.measured_differently(sample.key, new.array)
    rows.check_agreement(sample, given)
    return found
