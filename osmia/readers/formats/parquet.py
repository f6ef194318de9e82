"""Parquet tables."""

import io

import polars as pl
import polars.selectors as cs

from osmia.readers.cells import check_size
from osmia.readers.file import File
from osmia.readers.grid import Grid
from osmia.readers.problems import DamagedError
from osmia.readers.table import Table

NAME = "Parquet"


def recognises(file: File) -> bool:
    return file.source.suffix in (".parquet", ".pq") or file.data[:4] == file.data[-4:] == b"PAR1"


def read(file: File) -> list[Table]:
    try:
        stored = pl.scan_parquet(io.BytesIO(file.data))
        check_size(
            file.path, stored.select(pl.len()).collect().item(), len(stored.collect_schema())
        )
        # A float32 is written with too few digits to give the same double back.
        frame = stored.with_columns(
            cs.float().cast(pl.Float64), cs.duration().dt.total_seconds(fractional=True)
        ).collect()
        grid = Grid.of_frame(frame, file.path)
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError):
        raise DamagedError(
            "The file is damaged, or has lists in its cells. Save it with one value a cell."
        ) from None
    return [file.table(grid, header=1)]
