"""Merges some incoming rows with what a dataset holds, without showing any change."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from apps.datasets import rows
from apps.datasets.models import PUBLISHED, Addition, Batch, Measurement, Sample
from apps.errors import Conflict


@dataclass
class Counts:
    samples: int = 0
    measurements: int = 0
    # Measurements added to samples that were there before, as from a second instrument.
    joined: int = 0
    # Measurements that were already stored, and the keys of the first few.
    repeats: int = 0
    repeated_keys: list[str] = field(default_factory=list)

    def note_repeat(self, key: str) -> None:
        self.repeats += 1
        if len(self.repeated_keys) < 20:
            self.repeated_keys.append(key)


def stage(
    batch: Batch, incoming: Sequence[tuple[Sample, Measurement]], counts: Counts
) -> list[Sample]:
    """Call it with the dataset locked. Gives the samples whose attributes it stored."""
    by_key = _stored_samples(batch, {sample.key for sample, _ in incoming})
    stored = Measurement.objects.filter(sample__in=by_key.values())
    digests = {
        (key, array): digest
        for key, array, digest in stored.values_list("sample__key", "array", "digest")
    }
    known_curves = _known_curves(batch, [m.digest for _, m in incoming if m.readings > 1])
    new, filled, additions, measurements = [], {}, [], []
    for given, measurement in incoming:
        sample = by_key.get(given.key)
        digest = digests.get((given.key, measurement.array_id))
        if digest and digest != measurement.digest:
            raise rows.measured_differently(given.key, measurement.array)
        if digest or measurement.digest in known_curves:
            counts.note_repeat(given.key)
        else:
            if sample is None:
                sample = by_key[given.key] = given
                sample.batch = batch
                new.append(sample)
            elif sample.batch_id != batch.pk:
                rows.check_agreement(sample, given)
                counts.joined += 1
            measurement.sample, measurement.batch = sample, batch
            measurements.append(measurement)
            digests[given.key, measurement.array_id] = measurement.digest
        if sample and rows.fill_in(sample, given.attributes, given.time) and sample.pk:
            filled[sample.pk] = sample
    for sample in filled.values():
        if sample.batch_id != batch.pk:
            details = {"attributes": sample.attributes, "time": sample.time}
            additions.append(Addition(batch=batch, sample=sample, **details))
    rows.save_details(sample for sample in filled.values() if sample.batch_id == batch.pk)
    Sample.objects.bulk_create(new)
    Measurement.objects.bulk_create(measurements)
    Addition.objects.bulk_create(additions)
    counts.samples += len(new)
    counts.measurements += len(measurements)
    return [*new, *filled.values()]


def _stored_samples(batch: Batch, keys: set[str]) -> dict[str, Sample]:
    found = Sample.objects.filter(dataset_id=batch.dataset_id, binned_at=None, key__in=keys)
    samples = {sample.key: sample for sample in found.order_by().select_related("batch")}
    for sample in samples.values():
        if sample.batch and sample.batch != batch and not sample.batch.published:
            raise being_imported(sample.key)
    return samples


def being_imported(key: str) -> Conflict:
    return Conflict(f"The sample {key} is being imported right now. Try again when that is done.")


def _known_curves(batch: Batch, digests: list[str]) -> set[str]:
    """Equal vectors happen; an equal curve is a file that came before under another name."""
    found = Measurement.objects.filter(
        PUBLISHED,
        dataset_id=batch.dataset_id,
        digest__in=digests,
        sample__isnull=False,
        sample__binned_at=None,
    )
    return set(found.values_list("digest", flat=True))
