"""One reader a format. Each has a `NAME`, `recognises(file)` and `read(file)`, giving tables."""

from typing import Protocol

from osmia.readers.file import File
from osmia.readers.formats import (
    arduino,
    bme_raw,
    bme_specimen,
    cyranose,
    delimited,
    libsvm,
    lrn,
    matlab,
    npy,
    parquet,
    pen3,
    smell_inspector,
    workbook,
)
from osmia.readers.table import Table


class Format(Protocol):
    NAME: str

    def recognises(self, file: File) -> bool: ...

    def read(self, file: File) -> list[Table]: ...


# The first to recognise a file reads it, so binary formats lead and plain text comes last.
FORMATS: list[Format] = [
    workbook,
    parquet,
    npy,
    matlab,
    bme_raw,
    bme_specimen,
    lrn,
    pen3,
    cyranose,
    smell_inspector,
    libsvm,
    arduino,
    delimited,
]
