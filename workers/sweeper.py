"""Finds the jobs that a dead worker or a lost message left behind."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from apps.jobs.attempts import Attempt
from apps.jobs.models import Job, Status
from apps.jobs.queue import wake_worker


def sweep(patience_s: float | None = None) -> None:
    """Queued jobs are announced again after `patience_s`, by default the length of a lease."""
    now = timezone.now()
    patience = timedelta(seconds=settings.JOB_LEASE_SECONDS if patience_s is None else patience_s)
    expired = Job.objects.filter(status=Status.RUNNING, lease_until__lt=now)
    stale = Job.objects.filter(status=Status.QUEUED, woken_at__lte=now - patience)
    if not (expired | stale).exists():
        return
    with transaction.atomic():
        for job in expired.select_for_update():
            Attempt(job).retry("The worker stopped answering.")
        for job_id in stale.values_list("pk", flat=True):
            wake_worker(job_id)
        stale.update(woken_at=now)


def wake_next_in_lane(job: Job) -> None:
    waiting = Job.objects.filter(lane=job.lane, status=Status.QUEUED)
    if job.lane and (following := waiting.first()):
        wake_worker(following.pk)
