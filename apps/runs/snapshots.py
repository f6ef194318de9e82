"""Freezing a dataset as one manifest, and loading that as Samples."""

from collections.abc import Collection
from dataclasses import replace
from datetime import datetime
from typing import Any

import orjson

from apps.blobs.reading import read_blob
from apps.blobs.store import store_blob
from apps.datasets.datasets import locked
from apps.datasets.loading import comparable
from apps.datasets.models import PUBLISHED, Dataset, Measurement
from apps.datasets.selection import Selection, samples_of
from apps.runs.models import Snapshot
from osmia import data
from osmia.errors import InputError
from osmia.findings import Finding

FORMAT = 1


def take_snapshot(dataset: Dataset, selection: Selection | None = None) -> Snapshot:
    """Of the samples that are not excluded. While nothing changes, it is the same snapshot."""
    with locked(dataset):
        manifest = _describe(dataset, selection)
        blob = store_blob(dataset.team, orjson.dumps(manifest, option=orjson.OPT_SORT_KEYS))
        return Snapshot.objects.get_or_create(
            dataset=dataset, manifest=blob, defaults={"sample_count": len(manifest["samples"])}
        )[0]


def load_snapshot(snapshot: Snapshot, keys: Collection[str] | None = None) -> data.Samples:
    """The Samples that the command line would read from the same files; or only those `keys`."""
    manifest = read_manifest(snapshot)
    wanted = None if keys is None else set(keys)
    entries = [entry for entry in manifest["samples"] if wanted is None or entry["key"] in wanted]
    arrays = {pk: data.SensorArray.model_validate(a) for pk, a in manifest["arrays"].items()}
    contents = _contents([pk for entry in entries for pk in entry["measurements"].values()])
    samples = data.Samples.from_records(
        (
            data.Record(
                entry["key"],
                arrays[array],
                contents[pk],
                entry["attributes"],
                datetime.fromisoformat(entry["time"]) if entry["time"] else None,
                entry["role"],
            )
            for entry in entries
            for array, pk in entry["measurements"].items()
        ),
        simulated=manifest["simulated"],
        findings=[Finding(**finding) for finding in manifest["findings"]],
    )
    group = manifest["group"] if manifest["group"] in samples.attributes else None
    return replace(samples, times=comparable(samples.times), group=group)


def measurement_ids(snapshot: Snapshot) -> set[int]:
    return {
        pk for entry in read_manifest(snapshot)["samples"] for pk in entry["measurements"].values()
    }


def _describe(dataset: Dataset, selection: Selection | None) -> dict[str, Any]:
    samples = samples_of(dataset, selection).filter(excluded=False)
    entries: dict[Any, dict[str, Any]] = {
        row.pop("id"): {**row, "measurements": {}}
        for row in map(dict, samples.values("id", "key", "attributes", "time", "role"))
    }
    if not entries:
        raise InputError(
            f"{dataset.name} has no samples to analyse. Import some, or include excluded ones.",
            field="dataset",
        )
    arrays, batches = set(), set()
    measurements = Measurement.objects.filter(PUBLISHED, sample__in=samples)
    for pk, sample, array, batch in measurements.values_list("pk", "sample", "array", "batch"):
        entries[sample]["measurements"][str(array)] = pk
        arrays.add(array)
        batches.add(batch)
    findings = (
        Finding(**finding)
        for batch in dataset.batches.order_by("pk")
        if batch.pk in batches
        for finding in batch.findings
    )
    return {
        "format": FORMAT,
        "samples": list(entries.values()),
        "arrays": {
            str(array.pk): array.definition.model_dump(mode="json")
            for array in dataset.arrays.filter(pk__in=arrays)
        },
        "group": dataset.group,
        "simulated": dataset.simulated,
        "findings": list(dict.fromkeys(findings)),
    }


def read_manifest(snapshot: Snapshot) -> dict[str, Any]:
    manifest: dict[str, Any] = orjson.loads(read_blob(snapshot.manifest))
    if manifest["format"] > FORMAT:
        raise ValueError(f"Snapshot format {manifest['format']} needs a newer Osmia.")
    return manifest


def _contents(ids: list[int]) -> dict[int, data.Measurement]:
    contents = {}
    for start in range(0, len(ids), 500):
        found = Measurement.objects.filter(pk__in=ids[start : start + 500])
        for pk, stored in found.values_list("pk", "stored"):
            contents[pk] = data.Measurement.from_bytes(stored)
    return contents
