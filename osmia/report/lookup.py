"""Finding things in a report, and leaving things out of it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from osmia.report.blocks import Figure, Report, Table

Named = TypeVar("Named", Figure, Table)


def without_raw(report: Report) -> Report:
    """The report less every figure and table that shows measured values."""
    sections = [
        replace(section, blocks=[b for b in section.blocks if not getattr(b, "raw", False)])
        for section in report.sections
    ]
    return replace(report, sections=sections)


def find_block(report: Report, kind: type[Named], name: str) -> Named:
    for section in report.sections:
        for block in section.blocks:
            if isinstance(block, kind) and block.name == name:
                return block
    raise LookupError(name)


def samples_at(figure: Figure, trace: int, point: Sequence[int]) -> list[str]:
    """The keys behind a point, which is `[index]` or, on a grid, `[row, column]`."""
    if not figure.opens_samples:
        raise LookupError(figure.name)
    found = figure.plot["data"][trace].get("customdata")
    for index in point:
        if found is None or isinstance(found, str):
            break
        found = found[index]
    if found is None:
        return []
    keys = [found] if isinstance(found, str) else list(found)
    if not all(isinstance(key, str) for key in keys):
        raise LookupError(point)
    return list(dict.fromkeys(keys))
