"""Text with commas, semicolons, tabs, bars or spaces between its cells."""

from osmia.readers.file import File
from osmia.readers.table import Table

NAME = "Delimited text"


def recognises(file: File) -> bool:
    start = file.text[:512].lstrip()
    return b"\0" not in start and not start.startswith((b"{", b"<?xml", b"[{"))


def read(file: File) -> list[Table]:
    return [file.table(file.grid())]
