"""The charts of the health checks."""

from collections.abc import Sequence

import numpy as np

from osmia.data.attributes import sorted_values
from osmia.figures.colouring import colour_series
from osmia.figures.style import (
    ALERT,
    MOST_POINTS,
    SEQUENTIAL,
    Plot,
    axis,
    category_axis,
    colour,
    marker,
    plain,
    plot,
)
from osmia.health.verdict import Chart

MOST_WRITTEN_CELLS = 300
MOST_RINGS = 500


def health_plot(
    chart: Chart, keys: Sequence[str], labels: Sequence[str | None], ringed: set[int]
) -> tuple[Plot, str]:
    """The plot, and a remark if it leaves points out. `keys` and `labels` cover all samples."""
    if chart.kind == "grid":
        return _grid(chart), ""
    if chart.kind == "bars":
        return _bars(chart, labels), ""
    rows = np.array(chart.rows)
    rings = np.isin(rows, list(ringed))
    shuffled = np.random.default_rng(0).permutation(len(rows))
    shown = np.union1d(shuffled[:MOST_POINTS], shuffled[rings[shuffled]][:MOST_RINGS])
    x, y = np.array(chart.x), np.array(chart.y)
    size = 8 if len(shown) < 500 else 4

    def points(at: np.ndarray, name: str, style: Plot) -> Plot:
        return {
            "type": "scatter",
            "mode": "markers",
            "name": plain(name),
            "x": x[at],
            "y": y[at],
            "marker": style,
            "customdata": [keys[row] for row in rows[at]],
            "text": [plain(keys[row]) for row in rows[at]],
            "hovertemplate": "%{text}: %{y}",
        }

    all_series = colour_series(labels, labels)
    traces = [
        points(at, series.name, marker(i, size) | {"color": series.colour})
        for i, series in enumerate(all_series)
        if len(at := shown[np.isin(rows[shown], series.rows)])
    ]
    if rings.any():
        ring = {"symbol": "circle-open", "size": size + 9, "color": ALERT, "line": {"width": 2}}
        traces.append(points(shown[rings[shown]], "flagged", ring) | {"showlegend": False})
    y_axis = axis(chart.y_title, type="log" if chart.log else "linear")
    if chart.shares:
        y_axis["tickformat"] = ".3~%"
    remark = f"{len(shown):,} of {len(rows):,} samples are drawn." if len(shown) < len(rows) else ""
    return plot(traces, axis(chart.x_title), y_axis, showlegend=len(all_series) > 1), remark


def _bars(chart: Chart, labels: Sequence[str | None]) -> Plot:
    position = {name: i for i, name in enumerate(sorted_values(labels))}
    bars = {
        "type": "bar",
        "y": chart.y,
        "marker": {"color": [colour(position[name]) for name in chart.x]},
        "hovertext": [plain(name) for name in chart.x],
        "hovertemplate": "%{hovertext}: %{y}<extra></extra>",
    }
    return plot([bars], category_axis(chart.x_title, chart.x), axis(chart.y_title), height=320)


def _grid(chart: Chart) -> Plot:
    cells = np.array(chart.cells)
    written = [
        [(f"{cell:.0%}" if chart.shares else f"{cell:,}") if cell else "" for cell in row]
        for row in cells
    ]
    grid = {
        "type": "heatmap",
        "z": cells,
        "zmin": 0,
        "colorscale": SEQUENTIAL,
        "showscale": False,
        "xgap": 2,
        "ygap": 2,
        "text": written,
        "texttemplate": "%{text}" if cells.size <= MOST_WRITTEN_CELLS else "",
        "hovertemplate": "%{text}<extra></extra>",
    }
    return plot(
        [grid],
        category_axis(chart.x_title, chart.x),
        category_axis(chart.y_title, chart.y, autorange="reversed"),
        height=min(150 + 36 * len(chart.y), 900),
    )
