"""Queueing and cancelling."""

import logging
from functools import partial

from celery import current_app
from django.db import transaction
from django.utils import timezone
from kombu.exceptions import OperationalError

from apps.errors import Conflict
from apps.jobs.models import ACTIVE, Job, Status
from apps.teams.access import Access
from apps.teams.models import Role

WORK_TASK = "osmia.work"
logger = logging.getLogger(__name__)


def enqueue(access: Access, kind: str, *, lane: str = "") -> Job:
    """Call it in the transaction that stores what the job needs; workers hear after the commit."""
    job = Job.objects.create(team=access.team, kind=kind, lane=lane, created_by=access.user)
    wake_worker(job.pk)
    return job


def cancel_job(access: Access, job: Job) -> None:
    """Takes effect at once: the worker can no longer store a result, and stops when it sees so."""
    access.require(Role.MEMBER)
    active = Job.objects.filter(pk=job.pk, status__in=ACTIVE)
    active.update(status=Status.CANCELLED, finished_at=timezone.now())
    job.refresh_from_db()
    if job.status != Status.CANCELLED:
        raise Conflict(f"It has already {job.status}, so there is nothing to cancel.")


def wake_worker(job_id: int) -> None:
    transaction.on_commit(partial(_send, job_id))


def _send(job_id: int) -> None:
    try:
        current_app.send_task(WORK_TASK, [job_id], retry=False, ignore_result=True)
    except OperationalError as error:
        logger.warning("Job %s waits for the sweeper, as the queue is down: %s", job_id, error)
