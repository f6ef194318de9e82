"""The watcher, with a real process that only sleeps."""

import multiprocessing
import time

import pytest

from apps.jobs.attempts import Attempt
from apps.jobs.models import Job
from apps.jobs.queue import enqueue
from workers.lease import supervise


@pytest.fixture
def attempt(owner, monkeypatch):
    def start_sleeper(job):
        process = multiprocessing.get_context("spawn").Process(target=time.sleep, args=(60,))
        process.start()
        return process

    monkeypatch.setattr("workers.lease.start_process", start_sleeper)
    return Attempt.claim(enqueue(owner, "test").pk)


@pytest.mark.parametrize("limit", ["JOB_SECONDS", "JOB_MEMORY_MB"])
def test_a_job_past_a_limit_is_stopped_and_names_it(attempt, settings, limit):
    setattr(settings, limit, 0)
    supervise(attempt)
    job = Job.objects.get()
    assert job.status == "failed"
    assert f"OSMIA_{limit}" in job.error
    assert not multiprocessing.active_children()


def test_the_lease_is_renewed_while_the_process_lives(attempt, settings):
    settings.JOB_LEASE_SECONDS = 0.5
    Job.objects.update(lease_until=None)
    attempt.is_lost = lambda: Job.objects.get().lease_until is not None
    supervise(attempt)
    job = Job.objects.get()
    assert job.lease_until > job.started_at
