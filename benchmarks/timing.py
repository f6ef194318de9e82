"""Side-by-side timing, shared by every benchmark."""

import statistics
import time
from collections.abc import Callable
from typing import Any


def timed(work: Callable[[], Any], rounds: int = 3) -> tuple[float, Any]:
    """The median seconds of `work`, and what it returned last."""
    seconds = []
    for _ in range(rounds):
        start = time.perf_counter()
        answer = work()
        seconds.append(time.perf_counter() - start)
    return statistics.median(seconds), answer


def show(case: str, osmia_s: float, peer_s: float | None = None, note: str = "") -> None:
    """One row of the tables in docs/benchmarks.md."""
    peer = "| |" if peer_s is None else f"| {peer_s:.3g} s | {peer_s / osmia_s:.1f}x"
    print(f"| {case} | {osmia_s:.3g} s {peer} | {note} |", flush=True)
