"""Watches a job's process for as long as it runs, and keeps the job's lease."""

import contextlib
import threading
import time
from multiprocessing.process import BaseProcess

import psutil
from django.conf import settings

from apps.jobs.attempts import Attempt
from workers.process import start_process

_LOOK_EVERY_S = 0.2
stopping = threading.Event()


def supervise(attempt: Attempt) -> None:
    """Returns when the process is gone and the job is over or queued again."""
    process = start_process(attempt.job)
    try:
        _watch(attempt, process)
    finally:
        process.kill()
        process.join()
        process.close()
    if stopping.is_set():
        attempt.hand_back()
    elif attempt.holds():
        attempt.retry("The job's process ended unexpectedly, perhaps for lack of memory.")


def _watch(attempt: Attempt, process: BaseProcess) -> None:
    started = renewed = time.monotonic()
    while True:
        process.join(_LOOK_EVERY_S)
        if not process.is_alive() or stopping.is_set() or attempt.is_lost():
            return
        now = time.monotonic()
        if excess := _excess(process, now - started):
            attempt.fail(f"{excess} Use fewer samples or a simpler recipe.")
            return
        if now - renewed > settings.JOB_LEASE_SECONDS / 4:
            attempt.renew()
            renewed = now


def _excess(process: BaseProcess, seconds: float) -> str | None:
    if seconds > settings.JOB_SECONDS:
        return f"The job passed its limit of {settings.JOB_SECONDS:,} s (OSMIA_JOB_SECONDS)."
    with contextlib.suppress(psutil.NoSuchProcess):
        if psutil.Process(process.pid).memory_info().rss > settings.JOB_MEMORY_MB * 2**20:
            return (
                f"The job passed its limit of {settings.JOB_MEMORY_MB:,} MB (OSMIA_JOB_MEMORY_MB)."
            )
    return None
