"""libsvm text: a class, then `index:value` pairs. `1;10.0` is a class and a concentration."""

import re

import numpy as np
import polars as pl

from osmia import limits
from osmia.readers.cells import Cells, check_size
from osmia.readers.file import File
from osmia.readers.grid import Grid
from osmia.readers.problems import DamagedError
from osmia.readers.scanner import RESPELLED
from osmia.readers.table import Table, in_roles

NAME = "libsvm"
_ROW = re.compile(rb"(?:\s*#.*\n)*+\s*[^\s:/]+(?:[ \t]+[0-9]+:[-+.0-9eE]+)++[ \t]*(?:[\r\n#]|$)")


def recognises(file: File) -> bool:
    return bool(_ROW.match(file.text))


def read(file: File) -> list[Table]:
    text = re.sub(rb"#.*", b"", file.text)
    grid = Grid.of_text(text.replace(b":", b" "), file.path, " ", ".")
    indices, readings = grid.cells.values[:, 1::2], grid.cells.values[:, 2::2]
    indices = indices[:, : readings.shape[1]]
    given = np.arange(readings.shape[1]) < (grid.widths[:, None] - 1) // 2
    sound = (grid.widths % 2 == 1) & ((indices >= 0) & (indices % 1 == 0) | ~given).all(axis=1)
    # Zeros may be left out, but where no other row does so, a short last row was cut off.
    if len(sound) > 2 and grid.widths[-1] < grid.widths[:-1].min() == grid.widths.max():
        sound[-1] = False
    if len(broken := grid.lines[~sound]):
        message = "The row is cut off or is not index:value pairs, and was left out."
        file.log.problem(file.path, broken[0], message, len(broken))
    given &= sound[:, None]
    first, last = int(indices[given].min(initial=1)), indices[given].max(initial=0)
    if last > limits.CHANNELS:
        raise DamagedError(f"The file has more than {limits.CHANNELS:,} channels.")
    check_size(file.path, len(sound), int(last))

    labels = Grid.of_frame(
        pl.DataFrame({"": grid.cells.column(0)}).select(
            pl.nth(0).str.splitn(";", 2).struct.unnest()
        ),
        file.path,
        header=False,
    ).cells
    names = ["label", "concentration"][: 1 + bool(labels.kinds[:, 1].any())]
    shape = (len(sound), int(last) + 1 - first)
    channels = Cells(
        np.zeros(shape), np.full(shape, RESPELLED, np.uint8), np.zeros(shape, np.int64)
    )
    channels.values[np.nonzero(given)[0], indices[given].astype(int) - first] = readings[given]
    numbers = [str(index) for index in range(first, int(last) + 1)]
    return [
        Table(
            file.path,
            [*numbers, *names],
            channels.beside(labels.take(columns=slice(len(names)))).take(sound),
            grid.lines[sound],
            kind="vector",
            roles=in_roles(sensor=numbers, attribute=names),
        )
    ]
