"""Databionics `.lrn` points, with their classes from the `.cls` file of the same name."""

import re
from dataclasses import replace

import polars as pl

from osmia.readers.file import File
from osmia.readers.grid import Grid
from osmia.readers.layout import ColumnRole
from osmia.readers.problems import DamagedError
from osmia.readers.table import Table

NAME = "Databionics .lrn"
_KEY, _DATA = "9", "1"


def recognises(file: File) -> bool:
    return file.source.suffix == ".lrn"


def read(file: File) -> list[Table]:
    heads = list(re.finditer(rb"(?m)^%(.*)", file.text))
    if len(heads) < 4:
        raise DamagedError("The four lines that start with % are not all there. Export it again.")
    types = heads[2][1].decode().split()
    body = re.sub(rb"(?m)^[%#].*", b"", file.text)
    table = file.table(file.grid(body), header=0)
    names = heads[3][1].decode().split("\t" if b"\t" in heads[3][1].strip() else None)
    names = [name.strip() for name in names if name.strip()]
    if not len(names) == len(types) == len(table.names):
        raise DamagedError("The % lines describe other columns than the rows have.")
    # The keys only count rows, so they would join points of unrelated files.
    roles: dict[str, ColumnRole] = {
        name: "sensor" if kind == _DATA else "ignore" if kind in (_KEY, "0") else "attribute"
        for name, kind in zip(names, types, strict=True)
    }
    table = replace(table, names=names, has_header=True, kind="vector", roles=roles)
    if (classes := file.companion) and _KEY in types:
        rows = [line.split() for line in re.findall(r"(?m)^ *\d.*", classes.text.decode())]
        known = {row[0]: row[1] for row in rows if len(row) > 1}
        labels = [known.get(key, "") for key in table.cells.column(types.index(_KEY))]
        cells = Grid.of_frame(pl.DataFrame({"label": labels}), file.path).cells
        cells = table.cells.beside(cells.take(slice(1, None)))
        table = replace(
            table, names=[*names, "label"], cells=cells, roles=roles | {"label": "attribute"}
        )
    return [table]
