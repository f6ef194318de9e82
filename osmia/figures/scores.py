"""Scores side by side, and how tuning and shuffling moved them."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from osmia.figures.style import (
    ACCENT,
    MUTED,
    SEQUENTIAL,
    Plot,
    axis,
    band,
    category_axis,
    plain,
    plot,
)


def score_axis(title: str, shares: bool, **more: Any) -> Plot:
    if shares:
        return axis(title, tickformat=".0%", range=[0, 1.03], **more)
    return axis(title, rangemode="tozero", **more)


def intervals_plot(
    rows: Sequence[Mapping[str, Any]],
    colours: Sequence[str],
    title: str,
    guess: float | None,
    shares: bool,
) -> Plot:
    """A dot for each row's `value`, with a bar from `low` to `high`."""
    spec = ".1%" if shares else ".3g"
    traces = [
        {
            "type": "scatter",
            "mode": "markers",
            "x": [row["value"]],
            "y": [position],
            "marker": {"color": colour, "size": 11},
            "error_x": {
                "array": [row["high"] - row["value"]],
                "arrayminus": [row["value"] - row["low"]],
                "color": colour,
                "thickness": 2,
                "width": 0,
            },
            "hovertemplate": f"{plain(row['name'])}: %{{x:{spec}}}<extra></extra>",
        }
        for position, (row, colour) in enumerate(zip(rows, colours, strict=True))
    ]
    names = category_axis("", [row["name"] for row in rows], 48, range=[len(rows) - 0.4, -0.6])
    marks = {} if guess is None else mark(guess, "guessing")
    height = 130 + 30 * len(rows)
    return plot(traces, score_axis(title, shares), names, showlegend=False, height=height, **marks)


def mark(x: float, text: str, colour: str = MUTED) -> dict[str, Any]:
    """Layout for a labelled vertical line."""
    line = {"color": colour, "dash": "dot", "width": 2}
    place = {"yref": "paper", "yanchor": "bottom", "y": 1, "showarrow": False}
    return {
        "shapes": [
            {"type": "line", "x0": x, "x1": x, "yref": "paper", "y0": 0, "y1": 1, "line": line}
        ],
        "annotations": [{"x": x, "text": plain(text), "font": {"color": colour}, **place}],
        "margin": {"t": 28},
    }


def tuning_plot(
    grid: Mapping[str, Sequence[float]], values: np.ndarray, title: str, spec: str
) -> Plot:
    """A line over one setting, or a surface over two, of which the lowest value is the best."""
    axes = [
        category_axis(name.replace("_", " "), [f"{value:.3g}" for value in tried])
        for name, tried in grid.items()
    ]
    if len(grid) == 1:
        line = {"type": "scatter", "mode": "lines+markers", "y": values, "line": {"color": ACCENT}}
        hover = {"hovertemplate": f"%{{y:{spec}}}<extra></extra>"}
        return plot([line | hover], axes[0], axis(title, tickformat=spec, rangemode="tozero"))
    surface = {
        "type": "heatmap",
        "z": values.reshape([len(tried) for tried in grid.values()]).T.tolist(),
        "colorscale": SEQUENTIAL,
        "reversescale": True,
        "showscale": False,
        "texttemplate": f"%{{z:{spec}}}",
        "hovertemplate": f"{plain(title)}: %{{z:{spec}}}<extra></extra>",
        "xgap": 2,
        "ygap": 2,
    }
    return plot([surface], *axes)


def shuffled_plot(shuffled: Sequence[float], real: float, title: str, shares: bool) -> Plot:
    bars = {"type": "histogram", "x": list(shuffled), "marker": {"color": MUTED}}
    low, high = min(*shuffled, real), max(*shuffled, real)
    room = 0.1 * (high - low) or 0.05
    x = axis(title, range=[low - room, high + room], tickformat=".0%" if shares else ".2f")
    return plot([bars], x, axis("Shuffles"), bargap=0.05, **mark(real, "real answers", ACCENT))


def bars_plot(
    rows: Sequence[Mapping[str, Any]], x_title: str, y_title: str, whole: float, shares: bool
) -> Plot:
    """A bar for each row's `value` over its `label`, and a line at the score of the `whole`."""
    names = [row["label"] for row in rows]
    bars = {
        "type": "bar",
        "y": [row["value"] for row in rows],
        "marker": {"color": ACCENT},
        "hovertext": [plain(name) for name in names],
        "hovertemplate": f"%{{hovertext}}: %{{y:{'.1%' if shares else '.3g'}}}<extra></extra>",
    }
    line = {"type": "line", "xref": "paper", "x0": 0, "x1": 1, "y0": whole, "y1": whole}
    shapes = [line | {"line": {"color": MUTED, "dash": "dot", "width": 2}}]
    return plot([bars], category_axis(x_title, names), score_axis(y_title, shares), shapes=shapes)


def trend_plot(
    x: Sequence[float], rows: Sequence[Mapping[str, Any]], x_title: str, y_title: str, shares: bool
) -> Plot:
    """A line through each row's `value`, in a band from `low` to `high`."""
    outline = [row["high"] for row in rows] + [row["low"] for row in reversed(rows)]
    line = {
        "type": "scatter",
        "mode": "lines+markers",
        "x": list(x),
        "y": [row["value"] for row in rows],
        "line": {"color": ACCENT},
        "hovertemplate": f"%{{x:.4g}}: %{{y:{'.1%' if shares else '.3g'}}}<extra></extra>",
    }
    axes = axis(x_title, rangemode="tozero"), score_axis(y_title, shares)
    return plot([band([*x, *reversed(x)], outline), line], *axes, showlegend=False)
