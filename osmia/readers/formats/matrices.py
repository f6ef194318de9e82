"""Tables from the named arrays that NumPy and MATLAB files hold."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import polars as pl

from osmia.data import as_text
from osmia.readers.cells import Cells, check_size
from osmia.readers.file import File
from osmia.readers.grid import Grid
from osmia.readers.problems import DamagedError
from osmia.readers.table import Table, column_names, numbered
from osmia.readers.vocabulary import meaning


def matrix_tables(file: File, arrays: Mapping[str, np.ndarray]) -> list[Table]:
    """A matrix is a table and `[sample][time][channel]` is curves.

    A list as long as their first axis describes them: it is a column, or the curves' attribute.
    """
    numeric = {name: array for name, array in arrays.items() if array.dtype.kind in "biuf"}
    main = {name: array for name, array in numeric.items() if np.squeeze(array).ndim in (2, 3)}
    main = main or dict(sorted(numeric.items(), key=lambda item: -item[1].size)[:1])
    if not main:
        raise DamagedError("The file holds no matrix of numbers. Save the readings as one.")
    lists = {
        name: [as_text(np.asarray(value).squeeze().tolist()).strip() for value in array.ravel()]
        for name, array in arrays.items()
        if name not in main and np.squeeze(array).ndim == 1
    }
    tables = []
    for name, array in main.items():
        check_size(file.path, array.size, 1)
        sheet = name if len(main) > 1 else ""
        if array.ndim > 3:
            raise DamagedError(f"{name} has {array.ndim} axes; at most three can be read.")
        if array.ndim == 3:
            tables += _curves(file, array, sheet, lists)
        else:
            tables.append(_with_lists(_table(file, np.atleast_2d(array), sheet), lists))
    return tables


def _table(file: File, matrix: np.ndarray, sheet: str) -> Table:
    cells = Cells.of_numbers(matrix.T if file.layout.transpose else matrix)
    names = numbered(cells.width)
    return Table(file.path, names, cells, np.arange(len(cells)) + 1, has_header=False, sheet=sheet)


def _curves(
    file: File, array: np.ndarray, sheet: str, lists: Mapping[str, list[str]]
) -> list[Table]:
    fitting = {name: values for name, values in lists.items() if len(values) == len(array)}
    return [
        replace(
            _table(file, matrix, sheet),
            part=str(i + 1),
            kind="curve",
            attributes={name: values[i] for name, values in fitting.items()},
        )
        for i, matrix in enumerate(array)
    ]


def _with_lists(table: Table, lists: Mapping[str, list[str]]) -> Table:
    fitting = {name: values for name, values in lists.items() if len(values) == len(table.cells)}
    if not fitting:
        return table
    cells = Grid.of_frame(pl.DataFrame(fitting), table.path).cells.take(slice(1, None))
    return replace(
        table,
        names=column_names([*table.names, *fitting]),
        cells=table.cells.beside(cells),
        roles={name: "attribute" for name in fitting if meaning(name) not in ("time", "ambient")},
    )
