from datetime import timedelta

import pytest
from django.utils import timezone

from apps.jobs.attempts import Attempt
from apps.jobs.models import Job
from apps.jobs.queue import enqueue
from workers.sweeper import sweep, wake_next_in_lane


@pytest.fixture
def woken_by(monkeypatch, django_capture_on_commit_callbacks):
    def listen(act):
        woken = []
        monkeypatch.setattr("apps.jobs.queue._send", woken.append)
        with django_capture_on_commit_callbacks(execute=True):
            act()
        return woken

    return listen


def test_a_silent_workers_job_is_queued_again_but_a_renewed_lease_holds(owner, woken_by):
    silent, alive = (Attempt.claim(enqueue(owner, "test").pk) for _ in range(2))
    Job.objects.update(lease_until=timezone.now() - timedelta(seconds=1))
    alive.renew()
    assert woken_by(sweep) == [silent.job.pk]
    assert (silent.holds(), alive.holds()) == (False, True)


def test_a_lost_message_is_sent_again_but_not_on_every_tick(owner, woken_by):
    job = enqueue(owner, "test")
    assert woken_by(sweep) == []
    Job.objects.update(woken_at=timezone.now() - timedelta(minutes=5))
    assert woken_by(sweep) == [job.pk]
    assert woken_by(sweep) == []


def test_the_end_of_a_job_wakes_the_next_in_its_lane(owner, woken_by):
    first, _, second, _ = (enqueue(owner, "test", lane=lane) for lane in "abaa")
    Attempt.claim(first.pk).fail("Over.")
    assert woken_by(lambda: wake_next_in_lane(first)) == [second.pk]
