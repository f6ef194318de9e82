"""The worker and the scheduler as threads of the serving process."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from celery import signals
from celery.beat import EmbeddedService
from celery.worker import state

from workers.celery import app


@contextmanager
def worker_and_scheduler() -> Iterator[None]:
    """On leaving, running jobs are handed back, and go on after the next start."""
    worker = app.WorkController(
        ready_callback=signals.worker_ready.send,
        without_heartbeat=True,
        without_mingle=True,
        without_gossip=True,
    )
    working = threading.Thread(target=worker.start, name="worker", daemon=True)
    working.start()
    # Left to itself, this service ignores the setting and keeps files in the current folder.
    EmbeddedService(app, thread=True, scheduler_cls=app.conf.beat_scheduler).start()
    try:
        yield
    finally:
        signals.worker_shutting_down.send(worker)
        # As Celery's own signal handler does. The value is the exit code.
        state.should_stop = 0
        working.join(10)
