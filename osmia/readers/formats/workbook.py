"""Excel and OpenDocument workbooks: a table a sheet."""

import fastexcel
import polars as pl

from osmia.readers.cells import check_size
from osmia.readers.file import File
from osmia.readers.grid import Grid
from osmia.readers.problems import DamagedError
from osmia.readers.sources import check_unpacked_size
from osmia.readers.table import Table

NAME = "Workbook"
_SUFFIXES = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")


def recognises(file: File) -> bool:
    """Instruments often call plain text `.xls`, so the first bytes must agree."""
    return file.source.suffix in _SUFFIXES and file.data.startswith((b"PK", b"\xd0\xcf"))


def read(file: File) -> list[Table]:
    check_unpacked_size(file.data, file.path)
    try:
        book = fastexcel.read_excel(file.data)
        frames = {name: _sheet(book, name, file.path) for name in book.sheet_names}
    except fastexcel.FastExcelError:
        raise DamagedError("The workbook is damaged or has a password. Save it again.") from None
    frames = {name: frame for name, frame in frames.items() if frame.width and frame.height}
    return [
        file.table(
            Grid.of_frame(frame, file.path, header=False, decimal=file.layout.decimal),
            sheet=name if len(frames) > 1 else "",
        )
        for name, frame in frames.items()
    ]


def _sheet(book: fastexcel.ExcelReader, name: str, path: str) -> pl.DataFrame:
    """Every cell as text. That rounds numbers, so those are read a second time, in full."""
    sheet = book.load_sheet(name, header_row=None, skip_rows=0, dtypes="string")
    check_size(path, sheet.height, sheet.width)
    texts = sheet.to_polars()
    numbers = book.load_sheet(name, header_row=None, skip_rows=0, dtypes="float").to_polars()
    return texts.select(
        pl.when(text.cast(pl.Float64, strict=False) != number)
        .then(number.cast(pl.String))
        .otherwise(text.str.replace_all(r"[\r\n]+", " "))
        .alias(text.name)
        for text, number in zip(texts, numbers, strict=True)
    )
