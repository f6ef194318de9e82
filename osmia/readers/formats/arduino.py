"""Logs copied from a serial monitor: `12:00:01.250 -> MQ2:312, MQ3:128`, stamped or not."""

import re
from dataclasses import replace

from osmia.readers.file import File
from osmia.readers.grid import Grid
from osmia.readers.table import Table, column_names

NAME = "Serial monitor log"
_STAMP = re.compile(rb"\d\d:\d\d:\d\d\.\d{3}(?= -> )")
_PAIR = re.compile(
    rb"([A-Za-z][\w.-]{0,40}) ?[:=] ?(-?\d+(?:\.\d+)?(?:e[-+]?\d+)?|nan)(?![^\s,;|])"
)
_BETWEEN = re.compile(rb"[\s,;|]+")


def recognises(file: File) -> bool:
    lines = _last_lines(file)
    return len(lines) == 3 and all(_STAMP.match(line) or len(_pairs(line)) > 1 for line in lines)


def read(file: File) -> list[Table]:
    last = max(_last_lines(file), key=lambda line: len(_pairs(line)))
    names = list(_pairs(last))
    rows = b"\n".join(_row(line, names) for line in file.text.splitlines())
    table = file.table(Grid.of_text(rows, file.path, ",", "."))
    named = ["time"] * bool(_STAMP.match(last)) + [name.decode() for name in names]
    if names and len(named) == len(table.names):
        table = replace(table, names=column_names(named), has_header=True)
    return [table]


def _last_lines(file: File) -> list[bytes]:
    """A board says other things as it starts, and its very last line may be cut off."""
    return [line.strip() for line in file.text[-4096:].rstrip().rsplit(b"\n", 4)[-4:-1]]


def _pairs(line: bytes) -> dict[bytes, bytes]:
    """The readings of a line that holds nothing but names and numbers."""
    text = line.rpartition(b" -> ")[2]
    if b":" not in text and b"=" not in text:
        return {}
    return {} if _BETWEEN.sub(b"", _PAIR.sub(b"", text)) else dict(_PAIR.findall(text))


def _row(line: bytes, names: list[bytes]) -> bytes:
    """The line with commas between its cells. Words alone lose their stamp, to stay a remark."""
    text, pairs = line.rpartition(b" -> ")[2].strip(), _pairs(line)
    cells = [pairs.get(name, b"") for name in names] if pairs else _BETWEEN.split(text)
    if not pairs and (names or not re.search(rb"\d", text)):
        return _BETWEEN.sub(b" ", text)
    stamp = _STAMP.match(line)
    return b",".join([stamp[0], *cells] if stamp else cells)
