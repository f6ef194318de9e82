"""Instruments and levels of fusion, side by side."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from osmia.figures.scores import intervals_plot
from osmia.figures.style import ACCENT, MUTED, PALETTE, SEQUENTIAL, Plot, category_axis, plot

_COLOURS = {"fused": ACCENT, "level": PALETTE[4], "alone": PALETTE[1], "without": MUTED}


def levels_plot(
    rows: Sequence[Mapping[str, Any]], kinds: Sequence[str], guess: float | None
) -> Plot:
    return intervals_plot(rows, [_COLOURS[kind] for kind in kinds], "Accuracy", guess, True)


def sensitivity_map(names: Sequence[str], classes: Sequence[str], shares: np.ndarray) -> Plot:
    """`shares` is `[name][class]`."""
    cells = {
        "type": "heatmap",
        "z": shares.tolist(),
        "zmin": 0,
        "zmax": 1,
        "colorscale": SEQUENTIAL,
        "showscale": False,
        "texttemplate": "%{z:.0%}" if len(classes) <= 20 else "",
        "hovertemplate": "%{z:.1%}<extra></extra>",
        "xgap": 2,
        "ygap": 2,
    }
    rows = category_axis("", names, 48, autorange="reversed")
    return plot([cells], category_axis("Class", classes), rows, height=130 + 32 * len(names))
