"""The import job: every file is stored, or none."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict

from apps.arrays.models import Array
from apps.datasets.batches import BatchWriter
from apps.datasets.datasets import update_dataset
from apps.datasets.models import Dataset
from apps.imports.completing import complete_layout
from apps.imports.fitting import check_left_out, unrelated_error
from apps.imports.incoming import Incoming
from apps.imports.models import Import
from apps.imports.originals import sources_of
from apps.imports.outcome import Outcome, unmatched_keys
from apps.imports.remembering import layout_for_dataset
from apps.imports.starting import KIND
from apps.imports.tidying import discard_abandoned
from apps.jobs.attempts import Attempt
from apps.jobs.kinds import chore, job_kind
from apps.runs.runs import submit_run
from osmia.archive import Header
from osmia.data import Record
from osmia.errors import InputError
from osmia.findings import counted
from osmia.readers import Layout, Reading

chore(discard_abandoned)


@job_kind(KIND)
def read_files(attempt: Attempt) -> None:
    upload = Import.objects.select_related("dataset", "array").get(job=attempt.job)
    reading = _begin_reading(upload)
    try:
        _store(attempt, upload, reading)
    except InputError:
        # The problems met on the way often show the cause.
        Import.objects.filter(job=attempt.job).update(
            outcome=Outcome.of(reading).model_dump(mode="json")
        )
        raise


def _begin_reading(upload: Import) -> Reading:
    sources = sources_of(upload)
    if upload.layout is None:
        upload.layout = layout_for_dataset(upload.dataset, sources).to_json()
    layout = complete_layout(Layout.parse(upload.layout), sources, upload.dataset, upload.array)
    return Reading(sources, layout)


def _store(attempt: Attempt, upload: Import, reading: Reading) -> None:
    dataset = upload.dataset
    assert dataset is not None
    arrays_before = list(dataset.arrays.all()) if dataset.sample_count else []
    incoming = Incoming(upload, reading)
    with BatchWriter(attempt.access, dataset, attempt.job, upload.array) as writer:
        writer.write(_reported(attempt, incoming, reading), incoming.excluded)
        if arrays_before and not (upload.unrelated or upload.array):
            _check_belongs(arrays_before, incoming, writer)
        known = [upload.array] if upload.array else arrays_before
        check_left_out(known, reading, incoming.files, Layout.parse(upload.layout))
        outcome = Outcome.of(reading).model_copy(update=asdict(writer.counts))
        with attempt.succeeding():
            writer.publish(
                group=reading.group,
                simulated=reading.simulated,
                findings=reading.findings_for_runs,
            )
            if reading.archive and not arrays_before:
                _describe(attempt, dataset, reading.archive.header)
            elif (group := (upload.layout or {}).get("group")) in dataset.attribute_types:
                update_dataset(attempt.access, dataset, group=group)
            outcome.unmatched = unmatched_keys(dataset)
            upload.outcome, upload.tables = outcome.model_dump(mode="json"), incoming.tables
            upload.arrays.set(writer.arrays.values())
            # A dataset with every sample excluded cannot be checked, but can be imported.
            with suppress(InputError):
                if outcome.measurements:
                    health = {"analysis": "health"}
                    upload.health_run = submit_run(attempt.access, dataset, health, automatic=True)
            upload.save()


def _reported(attempt: Attempt, incoming: Incoming, reading: Reading) -> Iterator[Record]:
    for count, record in enumerate(incoming, 1):
        attempt.progress(reading.progress, 1, f"Read {counted(count, 'measurement')}")
        yield record


def _check_belongs(arrays: list[Array], incoming: Incoming, writer: BatchWriter) -> None:
    """Files with other channels are a second instrument only if they join by key."""
    if not writer.counts.joined and not set(writer.arrays.values()) & set(arrays):
        for given, file in incoming.arrays.values():
            raise unrelated_error(arrays, given, file)


def _describe(attempt: Attempt, dataset: Dataset, header: Header) -> None:
    types = {name: t for name, t in header.attributes.items() if name in dataset.attribute_types}
    description = dataset.description or header.description
    update_dataset(attempt.access, dataset, description=description, attribute_types=types)
