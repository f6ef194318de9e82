"""The job that turns a snapshot and a spec into a result."""

from functools import partial

from apps.blobs.store import store_blob
from apps.jobs.attempts import Attempt
from apps.jobs.kinds import job_kind
from apps.runs.models import Run
from apps.runs.runs import KIND
from apps.runs.snapshots import load_snapshot
from osmia.analyses import analyze


@job_kind(KIND)
def compute_run(attempt: Attempt) -> None:
    run = Run.objects.select_related("snapshot__manifest").get(job=attempt.job)
    progress = partial(attempt.progress, stage="Analysing")
    result = analyze(load_snapshot(run.snapshot), run.spec, progress=progress)
    run.result = store_blob(attempt.job.team, result.to_bytes())
    run.summary, run.metrics = result.summary, result.metrics
    with attempt.succeeding():
        run.save(update_fields=["result", "summary", "metrics"])
