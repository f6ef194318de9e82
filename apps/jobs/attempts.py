"""One worker's claim on a job. Every write holds only while its attempt number does."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.db import IntegrityError, transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from apps.jobs.models import Job, Status
from apps.jobs.queue import wake_worker
from apps.teams.access import Access
from apps.teams.models import Role
from osmia import limits

_PROGRESS_EVERY_S = 0.25


class Superseded(Exception):
    """The job was cancelled, or given to another worker."""


class Attempt:
    def __init__(self, job: Job) -> None:
        self.job = job
        self._reported_at = time.monotonic()

    @classmethod
    def claim(cls, job_id: int) -> "Attempt | None":
        """None if the job is taken or over, or if another in its lane is running."""
        try:
            with transaction.atomic():
                claimed = Job.objects.filter(pk=job_id, status=Status.QUEUED).update(
                    status=Status.RUNNING,
                    attempt=F("attempt") + 1,
                    started_at=timezone.now(),
                    lease_until=_lease_end(),
                )
                return cls(Job.objects.select_related("team").get(pk=job_id)) if claimed else None
        except IntegrityError:
            return None

    @property
    def access(self) -> Access:
        """Rights were checked when the job was queued."""
        return Access(self.job.team, Role.MEMBER, self.job.created_by)

    def holds(self) -> bool:
        return self._row().exists()

    def is_lost(self) -> bool:
        """Having succeeded is no loss: the work may still be queueing what follows it."""
        mine = Job.objects.filter(pk=self.job.pk, attempt=self.job.attempt)
        return not mine.filter(status__in=(Status.RUNNING, Status.SUCCEEDED)).exists()

    def renew(self) -> None:
        self._row().update(lease_until=_lease_end())

    def progress(self, done: float, total: float, stage: str = "") -> None:
        """Cheap enough to call for every item: it writes a few times a second."""
        if time.monotonic() - self._reported_at >= _PROGRESS_EVERY_S:
            self._reported_at = time.monotonic()
            share = min(done / total, 1) if total else 0
            if not self._row().update(progress=share, stage=stage[:200]):
                raise Superseded

    @contextmanager
    def succeeding(self) -> Iterator[None]:
        """The transaction in which to store the result. At most one attempt ever enters it."""
        with transaction.atomic():
            if not self._end(Status.SUCCEEDED, progress=1):
                raise Superseded
            yield

    def fail(self, message: str) -> None:
        # The message may quote a file, and PostgreSQL cannot store all that a file can hold.
        self._end(Status.FAILED, error=message.encode(errors="replace").decode().replace("\0", ""))

    def retry(self, reason: str) -> None:
        """After a crash or a lost worker: queues the job again, unless that keeps happening."""
        if self.job.setbacks + 1 >= limits.JOB_ATTEMPTS:
            self.fail(f"{reason} It was tried {limits.JOB_ATTEMPTS} times.")
        else:
            self.hand_back(setbacks=self.job.setbacks + 1)

    def hand_back(self, **changes: Any) -> None:
        queued = {"status": Status.QUEUED, "progress": 0, "stage": "", "woken_at": timezone.now()}
        if self._row().update(**queued, **changes):
            wake_worker(self.job.pk)

    def _end(self, status: Status, **changes: Any) -> bool:
        ended = self._row().update(status=status, stage="", finished_at=timezone.now(), **changes)
        return bool(ended)

    def _row(self) -> QuerySet[Job]:
        return Job.objects.filter(pk=self.job.pk, attempt=self.job.attempt, status=Status.RUNNING)


def _lease_end() -> datetime:
    return timezone.now() + timedelta(seconds=settings.JOB_LEASE_SECONDS)
