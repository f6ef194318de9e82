"""The pieces of a report. Every string here is plain text; renderers escape it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from osmia.findings import Finding

Tone = Literal["good", "neutral", "warning", "serious"]


@dataclass(frozen=True)
class Text:
    text: str
    copyable: bool = False


@dataclass(frozen=True)
class Fact:
    label: str
    value: str
    note: str = ""
    tone: Tone = "neutral"


@dataclass(frozen=True)
class Facts:
    """Headline numbers as tiles or, if `listed`, a plain list of labels and values."""

    facts: Sequence[Fact]
    listed: bool = False


@dataclass(frozen=True)
class Findings:
    findings: Sequence[Finding]


@dataclass(frozen=True)
class Figure:
    """A Plotly figure as `{"data", "layout"}`, which may hold NumPy arrays.

    If `opens_samples`, a point's `customdata` is a sample key or a list of them. A `raw` figure
    shows measured values, and is left out of a share link unless its owner allows them.
    """

    name: str
    title: str
    plot: dict[str, Any]
    caption: str = ""
    wide: bool = False
    opens_samples: bool = False
    raw: bool = False


@dataclass(frozen=True)
class Table:
    """`formats` holds format specs by column, such as `.1%`; downloads keep the full numbers."""

    name: str
    title: str
    columns: Mapping[str, Sequence[Any]]
    formats: Mapping[str, str] = field(default_factory=dict)
    caption: str = ""
    folded: bool = False
    raw: bool = False


Block = Text | Facts | Findings | Figure | Table


@dataclass(frozen=True)
class Section:
    title: str
    blocks: Sequence[Block]


@dataclass(frozen=True)
class Report:
    """Opens with `answer`. The names of its figures and tables are unique slugs."""

    answer: str
    tone: Tone
    sections: Sequence[Section]
    simulated: bool = False
