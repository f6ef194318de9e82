"""Reading files: speed against pandas, and how time and memory grow with their number.

python benchmarks/reading.py FOLDER_OF_THE_WINE_SET
"""

import sys
import tempfile
import tracemalloc
from collections import deque
from pathlib import Path

import numpy as np
import pandas as pd
from timing import show, timed

from osmia.readers import Reading, find_sources, read

WINE = {"path": "{label}_Wines/{}_{bottle}_R{repeat}.txt", "rate_hz": 18.5, "ambient": [1, 2]}


def against_pandas(wine: Path) -> None:
    files = sorted(wine.glob("*/*.txt"))
    read(files[:2], {"kind": "curve"})  # loads the compiled scanner
    ours_s, samples = timed(lambda: read(wine, WINE), rounds=7)
    peer_s, frames = timed(lambda: [pd.read_csv(f, sep="\t", header=None) for f in files], rounds=7)
    [block] = samples.blocks.values()
    ours = dict(zip(samples.keys, block.measurements, strict=True))
    for file, frame in zip(files, frames, strict=True):
        np.testing.assert_allclose(
            ours[f"{file.parent.name}/{file.stem}"].values, frame, rtol=1e-15
        )
    show(f"Read wine, {len(files)} files", ours_s, peer_s, "a pandas.read_csv loop; equal values")


def write_curves(folder: Path, count: int) -> None:
    rng = np.random.default_rng(0)
    for i in range(count):
        file = folder / f"odor{i % 5}" / f"{i}.txt"
        file.parent.mkdir(parents=True, exist_ok=True)
        np.savetxt(file, 100 + rng.normal(size=(300, 8)).cumsum(axis=0), "%.6f", "\t")


def growth(counts: tuple[int, int] = (500, 5_000)) -> None:
    first_s = None
    for count in counts:
        with tempfile.TemporaryDirectory() as folder:
            write_curves(Path(folder), count)

            def stream(folder: str = folder) -> None:
                deque(Reading(find_sources([folder])), maxlen=0)

            seconds, _ = timed(stream)
            tracemalloc.start()
            stream()
            peak = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
        first_s = first_s or seconds
        note = (
            f"{seconds / first_s:.1f}x the time of {counts[0]}; peak {peak / 1e6:.1f} MB "
            f"for {count * 300 * 8 * 8 / 1e6:.0f} MB of readings"
        )
        show(f"Stream {count:,} simulated curves of 300 x 8", seconds, note=note)


if __name__ == "__main__":
    against_pandas(Path(sys.argv[1]))
    growth()
