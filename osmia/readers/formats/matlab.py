"""MATLAB files up to version 7."""

import io
import math
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
import scipy  # loads scipy.io, which is slow to import, on first use

from osmia.readers.cells import check_size
from osmia.readers.file import File
from osmia.readers.formats.matrices import matrix_tables
from osmia.readers.problems import DamagedError
from osmia.readers.table import Table

NAME = "MATLAB"
_FAULTS = (NotImplementedError, ValueError, TypeError, IndexError, OSError, zlib.error)


def recognises(file: File) -> bool:
    return file.source.suffix == ".mat"


def read(file: File) -> list[Table]:
    with _matlab_faults():
        size = sum(math.prod(shape) for _, shape, _ in scipy.io.whosmat(io.BytesIO(file.data)))
    check_size(file.path, size, 1)
    with _matlab_faults():
        variables = scipy.io.loadmat(io.BytesIO(file.data))
    arrays: dict[str, np.ndarray] = {}
    for name, value in variables.items():
        if isinstance(value, np.ndarray) and value.dtype.names and value.size == 1:
            arrays |= {field: np.asarray(value[field].item()) for field in value.dtype.names}
        elif isinstance(value, np.ndarray):
            arrays[name] = value
    return matrix_tables(file, arrays)


@contextmanager
def _matlab_faults() -> Iterator[None]:
    try:
        yield
    except (scipy.io.matlab.MatReadError, *_FAULTS):
        raise DamagedError(
            "The file is damaged, or is of version 7.3. Save it in MATLAB with the option -v7."
        ) from None
