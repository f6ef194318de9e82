"""Real workers and job processes, interrupted."""

import numpy as np
import psutil
import pytest

from tests.fixtures.servers import Stack, wait_for

# No test waits for its end, so none can lose a race against it.
ENDLESS = {"recipe": "random-forest", "validation": {"folds": 10, "repeats": 200}}


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    """Of its own, so that every job process in it is the one under test."""
    with Stack(tmp_path_factory.mktemp("faults"), OSMIA_LEASE_SECONDS="6") as running:
        yield running


@pytest.fixture(scope="module")
def person(stack):
    return stack.add_user("chemist", "faults")


@pytest.fixture(scope="module")
def dataset(person):
    dataset = person.api.post("datasets/", json={"name": "Noise"}).json()["id"]
    for n, row in enumerate(np.random.default_rng(0).normal(size=(60, 3)).tolist()):
        body = {"channels": ["a", "b", "c"], "values": row, "attributes": {"label": "xy"[n % 2]}}
        person.api.post(f"datasets/{dataset}/measurements/", json=body).raise_for_status()
    return dataset


@pytest.fixture
def start(stack, person, dataset):
    def start_run():
        wait_for(lambda: not stack.job_processes())
        run = person.api.post("runs/", json={"dataset": dataset, "spec": ENDLESS}).json()
        url = f"runs/{run['id']}/"
        person.api.wait(url, ["running"])
        return url, wait_for(stack.job_processes, every=0.01)[0]

    return start_run


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_run_shows_progress_and_cancelling_ends_its_process(person, start):
    url, process = start()
    assert 0 < wait_for(lambda: person.api.get(url).json()["progress"]) < 1
    assert person.api.post(f"{url}cancel/").json()["status"] == "cancelled"
    wait_for(lambda: is_gone(process), seconds=20)
    assert person.api.get(url).json()["metrics"] == {}


def test_a_killed_job_process_is_replaced_and_the_work_goes_on(stack, person, start):
    url, process = start()
    first_start = person.api.get(url).json()["started_at"]
    process.kill()
    wait_for(lambda: person.api.get(url).json()["started_at"] != first_start)
    assert 0 < wait_for(lambda: person.api.get(url).json()["progress"]) < 1
    assert process not in stack.job_processes()
    assert person.api.post(f"{url}cancel/").json()["status"] == "cancelled"


def test_a_job_whose_process_always_dies_fails_with_a_reason(stack, person, start):
    url, process = start()
    killed = []
    for _ in range(3):
        process = wait_for(lambda: [p for p in stack.job_processes() if p not in killed])[0]
        process.kill()
        killed.append(process)
    assert "tried 3 times" in person.api.wait(url)["error"]


@pytest.mark.parametrize("end", ["terminate", "kill"])
def test_a_job_ends_with_its_worker_and_is_taken_up_after_a_restart(stack, person, start, end):
    url, process = start()
    first_start = person.api.get(url).json()["started_at"]
    getattr(stack.worker, end)()
    wait_for(lambda: is_gone(process), seconds=20)
    stack.stop()
    stack.start()
    person.api.root = f"{stack.url}/api/v1/"
    wait_for(lambda: person.api.get(url).json()["started_at"] != first_start)
    assert person.api.post(f"{url}cancel/").json()["status"] == "cancelled"
