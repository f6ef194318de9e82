"""How many samples have each value of each attribute, and the codes that can be recoded."""

from collections.abc import Mapping
from dataclasses import dataclass

from osmia.data.attributes import sorted_values
from osmia.figures.style import colour
from osmia.readers import Preview

_MOST_ATTRIBUTES, _MOST_BARS, _MOST_CODES = 30, 12, 100


@dataclass(frozen=True)
class Bar:
    value: str
    count: int
    percent: int
    colour: str


@dataclass(frozen=True)
class AttributeView:
    """`codes` are (as in the files, what the user made of it); none if they are too many."""

    name: str
    distinct: int
    bars: list[Bar]
    lacking: int
    codes: list[tuple[str, str]]


def class_attribute(seen: Preview) -> str | None:
    """The label, or else the attribute that looks most like one."""
    few = [name for name, counts in seen.attributes.items() if 1 < len(counts) <= _MOST_BARS]
    if "label" in seen.attributes:
        return "label"
    return max(few, key=lambda n: (n != "file", sum(seen.attributes[n].values())), default=None)


def attributes_of(seen: Preview, maps: Mapping[str, Mapping[str, str]]) -> list[AttributeView]:
    """The class first; `file` last, as it is seldom of interest."""
    first = class_attribute(seen)
    names = sorted(seen.attributes, key=lambda name: (name != first, name == "file"))
    return [_view(seen, name, maps.get(name, {})) for name in names[:_MOST_ATTRIBUTES]]


def _view(seen: Preview, name: str, recoded: Mapping[str, str]) -> AttributeView:
    counts, codes = seen.attributes[name], seen.codes.get(name, {})
    values, most = sorted_values(counts), max(counts.values(), default=1)
    bars = [
        Bar(value, counts[value], round(100 * counts[value] / most), colour(i))
        for i, value in enumerate(values[:_MOST_BARS])
    ]
    few = len(codes) <= _MOST_CODES
    return AttributeView(
        name,
        len(values),
        bars,
        lacking=seen.samples - sum(counts.values()) if few else 0,
        codes=[(code, recoded.get(code, "")) for code in sorted_values(codes)] if few else [],
    )
