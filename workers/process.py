"""A job's own process, forked from a server that has already loaded everything."""

import multiprocessing
import os
import signal
import threading
from multiprocessing.process import BaseProcess

from django.db import connections

from apps.jobs.attempts import Attempt
from apps.jobs.kinds import perform
from apps.jobs.models import Job

_context = multiprocessing.get_context("forkserver")
_context.set_forkserver_preload(["workers.preload"])
warm = threading.Event()


def start_warming() -> None:
    # Or the fork server would import from whatever folder Osmia was started in.
    os.environ["PYTHONSAFEPATH"] = "1"
    threading.Thread(target=_warm_up, daemon=True).start()


def _warm_up() -> None:
    try:
        first = _context.Process(daemon=True)
        first.start()
        first.join()
    finally:
        warm.set()


def start_process(job: Job) -> BaseProcess:
    process = _context.Process(target=_run, args=(job.pk, job.attempt))
    process.start()
    return process


def _run(job_id: int, attempt: int) -> None:
    # Ctrl-C reaches every process of the terminal, but it is the worker that hands the job back.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_worker, daemon=True).start()
    if job := Job.objects.select_related("team").filter(pk=job_id, attempt=attempt).first():
        perform(Attempt(job))
    connections.close_all()


def _exit_with_worker() -> None:
    if worker := multiprocessing.parent_process():
        worker.join()
        os._exit(1)
