import pytest
from kombu.exceptions import OperationalError

from apps.errors import Conflict
from apps.jobs import kinds
from apps.jobs.attempts import Attempt, Superseded
from apps.jobs.queue import cancel_job, enqueue
from osmia import limits
from osmia.errors import InputError


@pytest.fixture
def job(owner):
    return enqueue(owner, "test")


def fresh(job):
    job.refresh_from_db()
    return job


def test_a_doubled_message_starts_a_job_once(job):
    assert Attempt.claim(job.pk)
    assert Attempt.claim(job.pk) is None


def test_jobs_in_one_lane_take_turns(owner):
    first, second, other = (enqueue(owner, "test", lane=lane) for lane in "aab")
    running = Attempt.claim(first.pk)
    assert Attempt.claim(second.pk) is None
    assert Attempt.claim(other.pk)
    running.fail("Over.")
    assert Attempt.claim(second.pk)


def test_a_worker_that_was_given_up_on_cannot_store_its_result(job):
    slow = Attempt.claim(job.pk)
    slow.retry("Silent.")
    current = Attempt.claim(job.pk)
    with pytest.raises(Superseded), slow.succeeding():
        pytest.fail("The old attempt got in.")
    slow.fail("Too late.")
    with current.succeeding():
        pass
    assert (fresh(job).status, job.attempt, job.error) == ("succeeded", 2, "")


def test_a_result_that_cannot_be_stored_does_not_count_as_success(job):
    with pytest.raises(OSError, match="full"), Attempt.claim(job.pk).succeeding():
        raise OSError("The disk is full.")
    assert fresh(job).status == "running"


def test_progress_is_stored_until_the_job_is_cancelled(owner, job, monkeypatch):
    monkeypatch.setattr("apps.jobs.attempts._PROGRESS_EVERY_S", 0)
    attempt = Attempt.claim(job.pk)
    attempt.progress(1, 4, "Reading")
    assert (fresh(job).progress, job.stage) == (0.25, "Reading")
    cancel_job(owner, job)
    with pytest.raises(Superseded):
        attempt.progress(2, 4)


def test_a_finished_job_cannot_be_cancelled(owner, job):
    Attempt.claim(job.pk).fail("Over.")
    with pytest.raises(Conflict, match="already failed"):
        cancel_job(owner, job)


def test_a_job_that_keeps_crashing_fails_but_restarts_do_not_count(job):
    for _ in range(5):
        Attempt.claim(job.pk).hand_back()
    for _ in range(limits.JOB_ATTEMPTS):
        Attempt.claim(job.pk).retry("It crashed.")
    assert (fresh(job).status, job.error) == ("failed", "It crashed. It was tried 3 times.")


@pytest.mark.parametrize(
    ("raised", "shown"),
    [
        (InputError("Row 3 is\0 short."), "Row 3 is short."),
        (KeyError("x"), "Osmia hit an internal"),
    ],
)
def test_users_read_input_errors_but_not_faults(job, monkeypatch, raised, shown):
    def work(attempt):
        raise raised

    monkeypatch.setitem(kinds.load_kinds(), "test", work)
    kinds.perform(Attempt.claim(job.pk))
    assert fresh(job).status == "failed"
    assert job.error.startswith(shown)


def test_a_job_is_kept_when_the_queue_is_down(
    owner, monkeypatch, django_capture_on_commit_callbacks
):
    def refuse(*_, **__):
        raise OperationalError("down")

    monkeypatch.setattr("celery.Celery.send_task", refuse)
    with django_capture_on_commit_callbacks(execute=True) as sent:
        job = enqueue(owner, "test")
    assert (len(sent), fresh(job).status) == (1, "queued")
