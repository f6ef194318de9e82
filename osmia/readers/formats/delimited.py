"""Text with commas, semicolons, tabs, bars or spaces between its cells."""

import numpy as np

from osmia.readers.file import File
from osmia.readers.grid import Grid, guess_separator
from osmia.readers.scanner import TEXT
from osmia.readers.table import Table

NAME = "Delimited text"


def recognises(file: File) -> bool:
    start = file.text[:512].lstrip()
    return start.count(b"\0") < 4 and not start.startswith((b"{", b"<?xml", b"[{"))


def read(file: File) -> list[Table]:
    grid = file.grid()
    if grid.numbers_from is None and file.source.suffix != ".csv" and _is_prose(file, grid):
        file.log.skip(file.path, "It holds words, not readings.")
        return []
    return [file.table(grid)]


def _is_prose(file: File, grid: Grid) -> bool:
    words, numbers = (
        np.count_nonzero(grid.cells.kinds == TEXT),
        np.count_nonzero(grid.cells.is_number),
    )
    return bool(words > 2 * numbers) and guess_separator(file.text) == " "
