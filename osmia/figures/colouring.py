"""Sorts samples into coloured series by the value of an attribute."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from osmia.data.attributes import infer_type, sorted_values
from osmia.figures.style import MUTED, PALETTE, colour

# Steps along viridis, less its ends, which vanish on a dark or a light page.
_RAMP = ("#5b4a9e", "#38679c", "#25858e", "#22a884", "#6ec458", "#c9c226")


@dataclass(frozen=True)
class Series:
    name: str
    colour: str
    rows: list[int]


def colour_series(values: Sequence[str | None], among: Sequence[str | None]) -> list[Series]:
    """A series for each value of `among` that occurs; many numbers are gathered into ranges."""
    order = sorted_values(among)
    if len(order) > len(PALETTE) and infer_type(order) == "number":
        edges = [len(order) * step // len(_RAMP) for step in range(len(_RAMP) + 1)]
        bands = [order[start:end] for start, end in pairwise(edges)]
        series = [
            Series(f"{float(band[0]):.4g} to {float(band[-1]):.4g}", shade, [])
            for band, shade in zip(bands, _RAMP, strict=True)
        ]
    else:
        bands = [[value] for value in order]
        series = [Series(value, colour(i), []) for i, value in enumerate(order)]
    of_value = {value: one for band, one in zip(bands, series, strict=True) for value in band}
    unknown = Series("not given", MUTED if order else colour(0), [])
    for row, value in enumerate(values):
        (unknown if value is None else of_value[value]).rows.append(row)
    return [one for one in (*series, unknown) if one.rows]
