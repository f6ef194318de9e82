"""Time and memory of an import over REST, by the number of files (simulated recordings).

python benchmarks/importing.py [FILES ...]
"""

import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import numpy as np
import psutil
from timing import show, timed

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.fixtures.servers import Api, Stack

READINGS, CHANNELS = 120, 8


def recordings(count: int) -> list[tuple[str, tuple[str, bytes]]]:
    """Files that differ in their last row, so that none is passed over as a copy."""
    rise = 5 + np.linspace(0, 1, READINGS - 1)[:, None] * np.arange(1, CHANNELS + 1)
    rows = [",".join(f"S{i}" for i in range(CHANNELS))]
    rows += [",".join(f"{value:.4f}" for value in row) for row in rise]
    start = "\n".join(rows)
    return [
        ("files", (f"odor{i % 5}/{i}.csv", f"{start}\n{6 + i / 1e6:.6f}{',9' * 7}\n".encode()))
        for i in range(count)
    ]


def watch(stack: Stack, api: Api, upload: int) -> float:
    """Waits for the import, and gives its process's peak memory in MB."""
    peak = now = 0
    while True:
        # The health check that follows has a process of its own, which must not be counted.
        with suppress(psutil.Error):
            now = max((job.memory_info().rss for job in stack.job_processes()), default=0)
        state = api.get(f"imports/{upload}/").json()
        if state["status"] not in ("queued", "running"):
            assert state["status"] == "succeeded", state["error"]
            api.post(f"runs/{state['health_run']}/cancel/")
            return peak / 2**20
        peak = max(peak, now)
        time.sleep(0.05)


def measure(stack: Stack, api: Api, count: int) -> None:
    dataset = api.post("datasets/", json={"name": f"{count} files"}).json()["id"]
    files = recordings(count)
    sent_s, answer = timed(lambda: api.post(f"datasets/{dataset}/imports/", files=files), 1)
    stored_s, peak = timed(lambda: watch(stack, api, answer.json()["id"]), 1)
    assert api.get(f"datasets/{dataset}/").json()["sample_count"] == count
    values = count * READINGS * CHANNELS * 8 / 2**20
    show(f"Upload {count:,} files", sent_s)
    show(
        f"Import {count:,} files",
        stored_s,
        note=f"peak {peak:.0f} MB for {values:.0f} MB of values",
    )


if __name__ == "__main__":
    for count in map(int, sys.argv[1:] or (1_000, 10_000)):
        with tempfile.TemporaryDirectory() as folder, Stack(folder) as stack:
            api = stack.add_user("benchmark", "benchmark").api
            # The first job also waits for the worker to load its libraries.
            warm = api.post("datasets/", json={"name": "Warm-up"}).json()["id"]
            watch(
                stack, api, api.post(f"datasets/{warm}/imports/", files=recordings(5)).json()["id"]
            )
            measure(stack, api, count)
