"""The tasks. Messages carry only ids, and a lost or doubled one does no harm."""

from typing import Any

from celery import signals
from django.db import close_old_connections

from apps.jobs.attempts import Attempt
from apps.jobs.kinds import do_chores
from apps.jobs.queue import WORK_TASK
from workers import lease, process, sweeper
from workers.celery import TICK_TASK, TIDY_TASK, app


@app.task(name=WORK_TASK)
def work(job_id: int) -> None:
    # Before claiming, as loading everything on a slow machine may outlast a lease.
    while not (process.warm.wait(0.2) or lease.stopping.is_set()):
        pass
    if lease.stopping.is_set() or (attempt := Attempt.claim(job_id)) is None:
        return
    lease.supervise(attempt)
    sweeper.wake_next_in_lane(attempt.job)
    if attempt.job.batches.filter(published=False).exists():
        tidy.delay()


@app.task(name=TICK_TASK)
def tick() -> None:
    sweeper.sweep()


@app.task(name=TIDY_TASK)
def tidy() -> None:
    do_chores()


@signals.task_prerun.connect
@signals.task_postrun.connect
def _drop_dead_connections(**_: Any) -> None:
    close_old_connections()


@signals.worker_ready.connect
def _start(**_: Any) -> None:
    process.start_warming()
    # The embedded queue lost its messages when the last process ended.
    sweeper.sweep(patience_s=0)


@signals.worker_shutting_down.connect
def _stop(**_: Any) -> None:
    lease.stopping.set()
