"""Makes sure that whoever starts the server has a way in."""

import time
from collections.abc import Callable
from functools import partial

import click
from django.contrib.auth.models import User
from django.db import transaction

from apps.datasets.batches import BatchWriter
from apps.datasets.datasets import create_dataset
from apps.jobs.models import ACTIVE, Job
from apps.runs.models import Run
from apps.runs.runs import submit_run
from apps.teams.accounts import add_user, reset_password
from apps.teams.members import rename_team
from apps.teams.models import Membership, Role
from osmia.simulate.demo import studies

DEMO = "demo"
_LONGEST_WAIT_S = 60

Login = tuple[str, str]


def first_login() -> Login | None:
    """On a server with no users, makes one."""
    if User.objects.exists():
        return None
    return "admin", str(add_user("admin", "lab", Role.OWNER)[1])


def demo_login() -> Login:
    """Makes the demo team the first time, and a new password every time."""
    if not Membership.objects.filter(team__slug=DEMO, user__username=DEMO).exists():
        click.echo("Simulating and analysing the demo's datasets. This is done only once.")
        first, *others = _create_demo()
        # One run alone compiles the numerical kernels; the rest finish while the user looks round.
        _wait_for(first())
        for submit in others:
            submit()
    return DEMO, reset_password(DEMO)


def announce(address: str, login: Login | None) -> None:
    lines = [f"Osmia is running at {address}/"]
    if login:
        lines += [f"  Username: {login[0]}", f"  Password: {login[1]}"]
    lines.append("For a new password: osmia password NAME. To stop: Ctrl-C.")
    click.echo("\n".join(lines))


@transaction.atomic
def _create_demo() -> list[Callable[[], Run]]:
    """Stores the datasets, and gives a function to submit each of their runs."""
    access, _ = add_user(DEMO, DEMO, Role.OWNER)
    rename_team(access, "Demo lab")
    runs: list[Callable[[], Run]] = []
    for study in studies():
        dataset = create_dataset(access, study.name, study.description, simulated=True)
        with BatchWriter(access, dataset) as writer:
            writer.write(study.samples.records())
            writer.publish(group=study.samples.group)
        runs += [partial(submit_run, access, dataset, spec) for spec in study.specs]
    return runs


def _wait_for(run: Run) -> None:
    deadline = time.monotonic() + _LONGEST_WAIT_S
    active = Job.objects.filter(pk=run.job_id, status__in=ACTIVE)
    while active.exists() and time.monotonic() < deadline:
        time.sleep(0.2)
