"""File names as rows of parts to click on: one row for each way in which files are named."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from glob import escape

from osmia.errors import InputError
from osmia.readers import Preview, name_parts, path_pattern
from osmia.readers.patterns import NamePart, PathPattern


@dataclass(frozen=True)
class NameRow:
    """`paths` are those that no earlier row takes. The row for what is left has no `pattern`."""

    example: str
    parts: list[NamePart]
    pattern: str | None
    paths: list[str]
    fitting: int


def name_rows(seen: Preview) -> Iterator[NameRow]:
    left = list(dict.fromkeys([*seen.paths, *seen.unmatched]))
    for pattern in seen.layout.patterns:
        fits = PathPattern(pattern).match
        if own := [path for path in left if fits(path) is not None]:
            yield NameRow(own[0], _parts(seen, own[0], pattern), pattern, left, len(own))
        left = [path for path in left if fits(path) is None]
    if left:
        yield NameRow(left[0], _parts(seen, left[0], None), None, left, len(left))


def patterns_with(seen: Preview, example: str, ticked: Collection[int], name: str) -> list[str]:
    """Every row's pattern, once the ticked parts of one example have been given `name`."""
    rows = list(name_rows(seen))
    if not any(row.example == example for row in rows):
        raise InputError("The file names have changed. Click the parts again.")
    patterns = (
        path_pattern(example, _renamed(row.parts, ticked, name), row.paths)
        if row.example == example
        else row.pattern
        for row in rows
    )
    return list(filter(None, patterns))


def _renamed(parts: list[NamePart], ticked: Collection[int], name: str) -> dict[int, str]:
    """A name moves out of the other folders of the path, and grows within its own."""
    depth = [sum(part.text == "/" for part in parts[: i + 1]) for i in range(len(parts))]
    touched = {depth[part.index] for part in parts if part.index in ticked}
    return {
        part.index: name if part.index in ticked else part.name
        for part in parts
        if part.nameable
        and (part.index in ticked or part.name != name or depth[part.index] in touched)
    }


def _parts(seen: Preview, path: str, pattern: str | None) -> list[NamePart]:
    """Shows the folder as the label where it is that by default, so that naming keeps it so."""
    folder = path.rpartition("/")[0].rpartition("/")[2]
    by_default = pattern is None and folder in seen.codes.get("label", ())
    parts = name_parts(path, ["{label}/{}"] if by_default else [pattern] if pattern else [])
    if len(parts) > 2 and parts[-2].text == "." and parts[-1].text[0].isalpha():
        parts[-1] = replace(parts[-1], nameable=False, name="")
    return parts


def leavable(seen: Preview) -> dict[str, str]:
    """What can be left out, as `skip` spells it and as the page does: folders, then files."""
    paths = dict.fromkeys([*(problem.file for problem in seen.problems), *seen.paths])
    folders = dict.fromkeys(path.rpartition("/")[0] for path in paths if "/" in path)
    return {f"{escape(f)}/*": f"{f} (the whole folder)" for f in folders} | {p: p for p in paths}
