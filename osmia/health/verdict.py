"""What a check gives back: perhaps a finding, and the numbers of a chart that shows the matter."""

from dataclasses import dataclass, field
from typing import Any, Literal

from osmia.findings import Finding


class NotChecked(Exception):
    """The check does not apply to these samples. The message says why."""


@dataclass(frozen=True)
class Chart:
    """Points are the samples at `rows`; bars and a grid have names along `x`, a grid along `y` too.

    A `raw` chart shows measured values.
    """

    kind: Literal["points", "bars", "grid"]
    title: str
    caption: str
    x_title: str
    y_title: str
    x: list[Any]
    y: list[Any]
    rows: list[int] = field(default_factory=list)
    cells: list[list[float]] = field(default_factory=list)
    shares: bool = False
    log: bool = False
    raw: bool = False


@dataclass(frozen=True)
class Verdict:
    """`flagged` says, by row, what is the matter with single samples."""

    finding: Finding | None = None
    chart: Chart | None = None
    flagged: dict[int, str] = field(default_factory=dict)
