"""Kinds of job, and periodic chores. An app registers its own in its module `work`."""

import logging
from collections.abc import Callable
from functools import cache

from django.utils.module_loading import autodiscover_modules

from apps.jobs.attempts import Attempt, Superseded
from osmia.errors import InputError

Work = Callable[[Attempt], None]
logger = logging.getLogger(__name__)
_work: dict[str, Work] = {}
_chores: list[Callable[[], None]] = []


def job_kind(name: str) -> Callable[[Work], Work]:
    """The function may be run again after a crash, and must end in `attempt.succeeding()`."""

    def register(work: Work) -> Work:
        _work[name] = work
        return work

    return register


def chore(tidy: Callable[[], None]) -> Callable[[], None]:
    """Tidying that a worker does every few minutes. It must be safe to do twice at once."""
    _chores.append(tidy)
    return tidy


def do_chores() -> None:
    load_kinds()
    for tidy in _chores:
        tidy()


@cache
def load_kinds() -> dict[str, Work]:
    autodiscover_modules("work")
    return _work


def perform(attempt: Attempt) -> None:
    try:
        load_kinds()[attempt.job.kind](attempt)
    except Superseded:
        pass
    except InputError as error:
        attempt.fail(str(error))
    except MemoryError:
        attempt.fail("The server ran out of memory. Use fewer samples or a simpler recipe.")
    except Exception:
        logger.exception("%s failed", attempt.job)
        attempt.fail(f"Osmia hit an internal error. The server's log has it as {attempt.job}.")
