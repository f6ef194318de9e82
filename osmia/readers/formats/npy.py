"""NumPy's `.npy` and `.npz`. Pickled objects are refused, since loading them runs code."""

import io
import zipfile
import zlib

import numpy as np
import polars as pl

from osmia.readers.file import File
from osmia.readers.formats.matrices import matrix_tables
from osmia.readers.grid import Grid
from osmia.readers.problems import DamagedError
from osmia.readers.sources import check_unpacked_size
from osmia.readers.table import Table

NAME = "NumPy"


def recognises(file: File) -> bool:
    return file.source.suffix in (".npy", ".npz")


def read(file: File) -> list[Table]:
    check_unpacked_size(file.data, file.path)
    try:
        loaded = np.load(io.BytesIO(file.data), allow_pickle=False)
        arrays = {"values": loaded} if isinstance(loaded, np.ndarray) else dict(loaded)
    except (ValueError, OSError, EOFError, MemoryError, zipfile.BadZipFile, zlib.error):
        raise DamagedError(
            "The file is damaged, or holds Python objects. Save plain arrays of numbers or text."
        ) from None
    if isinstance(loaded, np.ndarray) and loaded.dtype.names:
        return [file.table(Grid.of_frame(pl.from_numpy(loaded), file.path), header=1)]
    return matrix_tables(file, {name: np.asarray(array) for name, array in arrays.items()})
