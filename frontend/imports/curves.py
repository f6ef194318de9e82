"""The figure on which the clean-air window is dragged."""

from dataclasses import dataclass

import numpy as np

from osmia.figures.colouring import colour_series
from osmia.figures.style import Plot, axis, plain, plot
from osmia.readers import Preview
from osmia.readers.previews import CurvePreview

# Fixed, so that the page can lay the window over the axes.
MARGIN = {"l": 64, "r": 16, "t": 28, "b": 48}


@dataclass(frozen=True)
class CurveView:
    plot: Plot
    channels: list[str]
    channel: str
    seconds: float
    baseline_s: float
    margin: dict[str, int]


def curves_of(seen: Preview, colour_by: str | None, channel: str) -> CurveView | None:
    """One sensor of several recordings; by default the one that responds most clearly."""
    curves = [curve for curve in seen.curves if len(curve.seconds) > 1]
    if not curves:
        return None
    channels = curves[0].channels
    place = channels.index(channel) if channel in channels else _clearest(curves)
    values = [curve.attributes.get(colour_by or "") for curve in curves]
    traces = [
        {
            "type": "scatter",
            "mode": "lines",
            "x": [x for row in series.rows for x in [*curves[row].seconds, None]],
            "y": [y for row in series.rows for y in [*curves[row].values[place], None]],
            "text": [plain(curves[r].key) for r in series.rows for _ in [0, *curves[r].seconds]],
            "line": {"color": series.colour, "width": 1.5},
            "hovertemplate": "%{text}<br>%{x:.4g} s, %{y:.5g}<extra></extra>",
        }
        for series in colour_series(values, list(seen.attributes.get(colour_by or "", ())))
    ]
    seconds = max(curve.seconds[-1] for curve in curves) or 1.0
    unit = next(c.unit for c in seen.arrays[0].channels if c.name == channels[place])
    fixed = {"automargin": False, "fixedrange": True}
    figure = plot(
        traces,
        axis("Time (s)", range=[0, seconds], **fixed),
        axis(f"Reading ({unit})" if unit else "Reading", **fixed),
        margin=MARGIN,
        showlegend=False,
        height=300,
    )
    figure["config"] = {"displayModeBar": False}
    return CurveView(figure, channels, channels[place], seconds, curves[0].baseline_s or 0, MARGIN)


def _clearest(curves: list[CurvePreview]) -> int:
    """The channel whose swing is largest beside its jitter."""
    clarity = np.zeros(len(curves[0].channels))
    for curve in curves:
        values = np.nan_to_num(np.array(curve.values, float))
        jitter = np.abs(np.diff(values)).mean(axis=1)
        steps = (np.diff(values) != 0).mean(axis=1)
        clarity += steps * np.ptp(values, axis=1) / np.where(jitter > 0, jitter, np.inf)
    return int(clarity.argmax())
