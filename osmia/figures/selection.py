"""Rankings of features, the path of a search, and how far apart it leaves the classes."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from osmia.figures.style import (
    ACCENT,
    MUTED,
    PALETTE,
    SEQUENTIAL,
    Plot,
    axis,
    category_axis,
    plain,
    plot,
    thinning,
)

Rows = Sequence[Mapping[str, Any]]

MOST_BARS = 40
_MOST_NAMED = 60
_THIRDS = ("top third", "middle third", "bottom third")
# Dashes let one line show through another: with two classes, the criteria choose alike.
_LINES: tuple[Plot, ...] = (
    {"color": ACCENT, "width": 3},
    {"color": PALETTE[1], "dash": "dash"},
    {"color": PALETTE[2], "dash": "dot"},
)
_LEGEND_ABOVE = {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"}
_AXES: dict[str, Plot] = {
    "accuracy": {"title": "Accuracy", "tickformat": ".0%", "range": [0, 1.05]},
    "bounded": {"title": "Bounded criterion", "range": [0, 1.05]},
    "unbounded": {"title": "Mean squared distance", "type": "log"},
}


def count_axis(largest: int) -> Plot:
    """Keeps the ticks of an axis of counts on whole numbers."""
    return {"dtick": 1} if largest <= 16 else {}


def ranking_plot(rows: Rows, criterion: str) -> Plot:
    """A bar for each row's `value`, the best first, over the thirds of the ranking."""
    step = thinning(len(rows))
    states = [2 if row["chosen"] else int(row["candidate"]) for row in rows]
    traces = []
    for state, name, colour in (
        (2, "Chosen", ACCENT),
        (1, "Candidate", PALETTE[4]),
        (0, "Outside the band", MUTED),
    ):
        ranks = [i for i, own in enumerate(states) if own == state and (own == 2 or i % step == 0)]
        traces.append(
            _bars(name, colour, [rows[i] for i in ranks], "value", ".3g")
            | {"x": [rank + 1 for rank in ranks], "width": 0.8 * step}
        )
    x = axis("Rank", showgrid=False, range=[0.4, len(rows) + 0.6])
    if len(rows) <= _MOST_NAMED:
        x = category_axis("", [row["name"] for row in rows], range=x["range"])
        x["tickvals"] = list(range(1, len(rows) + 1))
    edges = [0.5 + np.ceil(len(rows) * third / 3) for third in range(4)]
    line = {"type": "line", "yref": "paper", "y0": 0, "y1": 1}
    label = {"yref": "paper", "y": 1, "yanchor": "bottom", "showarrow": False}
    return plot(
        traces,
        x,
        axis(**_AXES[criterion]) | ({"range": None} if criterion == "bounded" else {"dtick": 1}),
        barmode="overlay",
        shapes=[
            line | {"x0": e, "x1": e, "line": {"color": MUTED, "dash": "dot"}} for e in edges[1:3]
        ],
        annotations=[
            label | {"x": (start + end) / 2, "text": text, "font": {"color": MUTED}}
            for start, end, text in zip(edges, edges[1:], _THIRDS, strict=False)
            if end > start
        ],
        margin={"t": 28},
        height=340,
    )


def path_plot(rows: Rows, key: str, x_title: str, outer: Mapping[str, float] | None = None) -> Plot:
    """A line for each `search` through its `key` by `size`, with its `outer` estimate beside it."""
    traces = []
    spec = ".1%" if key == "accuracy" else ".4g"
    for search, stroke in zip(dict.fromkeys(r["search"] for r in rows), _LINES, strict=False):
        colour = stroke["color"]
        own = [row for row in rows if row["search"] == search]
        kept = next(row for row in own if row["kept"])
        shared = {"type": "scatter", "name": search, "legendgroup": search}
        shared["hovertemplate"] = f"%{{x}}: %{{y:{spec}}}<extra></extra>"
        line = {"x": [row["size"] for row in own], "y": [row[key] for row in own]}
        style = {"mode": "lines+markers", "line": stroke, "marker": {"size": 5}}
        traces.append(shared | line | style)
        marks = {"circle-open": kept[key]} | ({"diamond": outer[search]} if outer else {})
        marker = {
            "color": colour,
            "size": 13,
            "symbol": list(marks),
            "line": {"width": 2, "color": colour},
        }
        points = {"x": [kept["size"]] * len(marks), "y": list(marks.values()), "marker": marker}
        traces.append(shared | points | {"mode": "markers", "showlegend": False})
    x = axis(x_title, rangemode="tozero", **count_axis(max(row["size"] for row in rows)))
    return plot(traces, x, axis(**_AXES[key]), legend=_LEGEND_ABOVE)


def distance_map(classes: Sequence[str], distances: np.ndarray, bounded: np.ndarray) -> Plot:
    """Each pair once, shaded by its bounded distance, so that a far class washes nothing out."""
    lower = np.tri(len(classes) - 1, dtype=bool)
    texts = [[f"{d:.1f}" if d < 100 else f"{d:.3g}" for d in row] for row in distances[1:, :-1]]
    cells = {
        "type": "heatmap",
        "z": np.where(lower, 1 - bounded[1:, :-1], np.nan).tolist(),
        "zmin": 0,
        "zmax": 0.6,
        "text": np.where(lower, texts, "").tolist(),
        "colorscale": SEQUENTIAL,
        "showscale": False,
        "texttemplate": "%{text}" if len(classes) <= 20 else "",
        "hovertemplate": "Distance: %{text}<extra></extra>",
        "hoverongaps": False,
        "xgap": 2,
        "ygap": 2,
    }
    rows = category_axis("", classes[1:], autorange="reversed")
    return plot([cells], category_axis("", classes[:-1]), rows)


def frequency_plot(rows: Rows, unit: str) -> Plot:
    rows, traces = rows[:MOST_BARS], []
    for chosen, name, colour in ((True, "In the final model", ACCENT), (False, "Not in it", MUTED)):
        places = [i for i, row in enumerate(rows) if row["chosen"] == chosen]
        bars = _bars(name, colour, [rows[i] for i in places], "share", ".0%")
        traces.append(bars | {"x": places, "width": 0.8})
    x = category_axis(unit, [row["name"] for row in rows], range=[-0.6, max(len(rows), 8) - 0.4])
    y = axis("Share of folds", tickformat=".0%", range=[0, 1.03])
    return plot(traces, x, y, barmode="overlay")


def _bars(name: str, colour: str, rows: Rows, key: str, spec: str) -> dict[str, Any]:
    return {
        "type": "bar",
        "name": name,
        "y": [row[key] for row in rows],
        "marker": {"color": colour},
        "hovertext": [plain(row["name"]) for row in rows],
        "hovertemplate": f"%{{hovertext}}: %{{y:{spec}}}<extra></extra>",
    }
