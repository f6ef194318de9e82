"""Starting runs and reading their results."""

from typing import Any

from apps.blobs.reading import read_blob
from apps.datasets.datasets import check_attribute, locked
from apps.datasets.models import Dataset
from apps.datasets.selection import Selection
from apps.errors import Conflict
from apps.jobs.queue import enqueue
from apps.runs.models import Run, Snapshot
from apps.runs.snapshots import take_snapshot
from apps.teams.access import Access
from apps.teams.models import Role
from apps.text import clean_name
from osmia import limits
from osmia.analyses import get_analysis, parse_spec
from osmia.errors import InputError
from osmia.result import Result

KIND = "run"


def submit_run(
    access: Access,
    dataset: Dataset,
    spec: Any,
    *,
    name: str = "",
    selection: Selection | None = None,
    automatic: bool = False,
) -> Run:
    """The run sees the dataset as it is now, however long it waits."""
    access.require(Role.MEMBER)
    parsed = parse_spec(spec)
    if "\\u0000" in parsed.model_dump_json():
        raise InputError("spec: Remove the characters that are not text.", field="spec")
    title = ": ".join(filter(None, [get_analysis(parsed.analysis).title, parsed.subject]))
    name = clean_name(name.strip() or title[: limits.NAME_LENGTH])
    with locked(dataset):
        snapshot = take_snapshot(dataset, selection)
        for attribute in parsed.attributes_used():
            check_attribute(dataset, attribute, "spec")
        return _queue(access, snapshot, parsed.model_dump(mode="json"), name, automatic)


def rerun(access: Access, run: Run, *, latest: bool = False) -> Run:
    """A new run of the same spec: on the same snapshot or, if `latest`, on today's dataset."""
    access.require(Role.MEMBER)
    if latest:
        return submit_run(access, access.get(Dataset, run.dataset_id), run.spec, name=run.name)
    with locked(run.dataset):
        return _queue(access, run.snapshot, run.spec, run.name, automatic=False)


def rename_run(access: Access, run: Run, name: str) -> None:
    access.require(Role.MEMBER)
    run.name = clean_name(name)
    run.save(update_fields=["name"])


def load_result(run: Run) -> Result:
    if run.result is None:
        raise Conflict(f"This run has no result: its status is {run.job.status}.")
    return Result.from_bytes(read_blob(run.result))


def _queue(
    access: Access, snapshot: Snapshot, spec: dict[str, Any], name: str, automatic: bool
) -> Run:
    return Run.objects.create(
        team=access.team,
        dataset=snapshot.dataset,
        snapshot=snapshot,
        job=enqueue(access, KIND),
        name=name,
        analysis=spec["analysis"],
        spec=spec,
        automatic=automatic,
    )
