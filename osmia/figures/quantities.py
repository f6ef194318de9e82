"""How close predicted quantities came."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from osmia.figures.style import MUTED, Plot, axis, band, marker, plain, plot, thinning


def agreement_plot(
    name: str, keys: Sequence[str], true: np.ndarray, predicted: np.ndarray, reach: float | None
) -> Plot:
    ends = np.array([true.min(), true.max()])
    traces = [*_band(ends, ends, reach), _line(ends, ends), _points(keys, true, predicted)]
    return plot(traces, axis(f"True {name}"), axis(f"Predicted {name}"), showlegend=False)


def residual_plot(
    name: str, keys: Sequence[str], true: np.ndarray, predicted: np.ndarray, reach: float | None
) -> Plot:
    ends, zero = np.array([true.min(), true.max()]), np.zeros(2)
    traces = [*_band(ends, zero, reach), _line(ends, zero), _points(keys, true, predicted - true)]
    return plot(traces, axis(f"True {name}"), axis("Predicted − true"), showlegend=False)


def _band(x: np.ndarray, y: np.ndarray, reach: float | None) -> list[dict[str, Any]]:
    if reach is None:
        return []
    return [band([*x, *x[::-1]], [*(y + reach), *(y - reach)[::-1]])]


def _line(x: np.ndarray, y: np.ndarray) -> dict[str, Any]:
    line = {"color": MUTED, "dash": "dot", "width": 1.5}
    return {"type": "scatter", "mode": "lines", "x": x, "y": y, "line": line, "hoverinfo": "skip"}


def _points(keys: Sequence[str], x: np.ndarray, y: np.ndarray) -> dict[str, Any]:
    drawn = slice(None, None, thinning(len(keys)))
    return {
        "type": "scatter",
        "mode": "markers",
        "x": x[drawn].tolist(),
        "y": y[drawn].tolist(),
        "marker": marker(0, 8 if len(keys) < 500 else 4),
        "customdata": list(keys[drawn]),
        "text": [plain(key) for key in keys[drawn]],
        "hovertemplate": "%{text}<br>%{x:.4g}, %{y:.4g}<extra></extra>",
    }
