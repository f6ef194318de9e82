"""Specimens that show in the files' names, which one click makes an attribute."""

from collections import Counter
from dataclasses import dataclass
from pathlib import PurePosixPath

from frontend.imports.file_names import NameRow
from osmia.data.groups import suggest_group, without_counters
from osmia.readers.patterns import PathPattern


@dataclass(frozen=True)
class Specimens:
    """`parts` are the indices of those parts of `example` that spell its specimen, `first`."""

    count: int
    first: str
    example: str
    parts: list[int]


def specimens_in(rows: list[NameRow]) -> Specimens | None:
    """Only if all files are named alike, and each of several classes has several specimens."""
    if len(rows) != 1:
        return None
    [row] = rows
    stems = without_counters([PurePosixPath(path).stem for path in row.paths])
    labels = [_label(path, row.pattern) for path in row.paths]
    each = Counter(label for _, label in set(zip(stems, labels, strict=True)))
    if None in stems or len(each) < 2 or min(each.values()) < 2:
        return None
    if suggest_group({"name": stems, "label": labels}) is None:
        return None
    first = stems[row.paths.index(row.example)] or ""
    start = row.example.rfind("/") + 1
    spelling, place = [], 0
    for part in row.parts:
        if part.nameable and start <= place < start + len(first):
            spelling.append(part)
        place += len(part.text)
    if any(part.name for part in spelling):
        return None
    return Specimens(len(set(stems)), first, row.example, [part.index for part in spelling])


def _label(path: str, pattern: str | None) -> str | None:
    return (PathPattern(pattern or "{label}/{}").match(path) or {}).get("label")
