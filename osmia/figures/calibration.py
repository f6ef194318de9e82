"""A sensor's calibration curves, and the limits of all sensors."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from osmia.calibration.curve import Curve
from osmia.figures.style import (
    MOST_POINTS,
    Plot,
    axis,
    category_axis,
    colour,
    marker,
    plain,
    plot,
)

# Over a wider range than this, the low standards would crowd into a corner.
WIDEST_LINEAR = 100
# A page holds the curves of many sensors.
POINTS = MOST_POINTS // 4


def curve_plot(
    amounts: np.ndarray,
    responses: np.ndarray,
    keys: Sequence[str],
    series: Mapping[str, Sequence[int]],
    fits: Sequence[Mapping[str, Any]],
    titles: tuple[str, str],
) -> tuple[Plot, str]:
    """The plot and its caption. `fits` are this sensor's rows of the calibration table."""
    standards = amounts > 0
    log = amounts[standards].max() > WIDEST_LINEAR * amounts[standards].min()
    step = len(amounts) // POINTS + 1
    traces = []
    for fit in fits:
        index, name = list(series).index(fit["series"]), plain(fit["series"])
        rows = np.array(series[fit["series"]])[::step]
        rows = rows[standards[rows]] if log else rows
        traces.append(
            {
                "type": "scatter",
                "mode": "markers",
                "name": name,
                "legendgroup": str(index),
                "x": amounts[rows],
                "y": responses[rows],
                "marker": marker(index, 7),
                "customdata": [keys[row] for row in rows],
                "text": [plain(keys[row]) for row in rows],
                "hovertemplate": "%{text}: %{y}",
            }
        )
        if fit["responds"]:
            start = 0 if fit["blanks"] and not log else fit["lowest"]
            x = start + (fit["highest"] - start) * np.linspace(0, 1, 80) ** 3
            curve = Curve(fit["offset"], fit["gain"], fit["exponent"], fit["r2"], True)
            line = {"mode": "lines", "line": {"color": colour(index), "width": 1.5}}
            quiet = {"legendgroup": str(index), "showlegend": False, "hoverinfo": "skip"}
            traces.append({"type": "scatter", "x": x, "y": curve.at(x), **line, **quiet})

    x_axis = _amount_axis(titles[0], amounts[standards], log)
    y_axis = _amount_axis(titles[1], responses[standards], log)
    remarks = [_describe(fits[0])] if len(series) == 1 else []
    if log and (amounts == 0).any():
        remarks.append("Blanks have no place on a log axis.")
    if step > 1:
        remarks.append(f"One sample in {step} is drawn.")
    return plot(traces, x_axis, y_axis, showlegend=len(series) > 1, height=320), " ".join(remarks)


def limits_plot(fits: Sequence[Mapping[str, Any]], target: str) -> Plot:
    def marks(limit: str, name: str, index: int) -> Plot:
        style = marker(index, 10)
        inside = [fit["lowest"] <= fit[limit] <= fit["highest"] for fit in fits]
        style["symbol"] = [style["symbol"] + ("" if within else "-open") for within in inside]
        return {
            "type": "scatter",
            "mode": "markers",
            "name": name,
            "x": [fit[limit] for fit in fits],
            "marker": style,
            "hovertemplate": "%{x:.3g}",
        }

    spans = {
        "array": [fit["lod_high"] - fit["lod"] for fit in fits],
        "arrayminus": [fit["lod"] - fit["lod_low"] for fit in fits],
        "thickness": 1.5,
    }
    return plot(
        [marks("lod", "Detection", 0) | {"error_x": spans}, marks("loq", "Quantification", 1)],
        _amount_axis(target, np.array([(fit["lod_low"], fit["loq"]) for fit in fits]), log=True),
        category_axis("", [fit["name"] for fit in fits], autorange="reversed"),
        height=160 + 26 * len(fits),
    )


def _amount_axis(title: str, values: np.ndarray, log: bool) -> Plot:
    """A log axis keeps to the range of `values`, since a fitted curve may dive toward zero."""
    if not log or (values <= 0).any():
        return axis(title, tickformat="~g")
    low, high = np.log10([np.nanmin(values), np.nanmax(values)]).tolist()
    ticks = {"dtick": "D2" if high - low < 3 else 1, "minorloglabels": "complete"}
    return axis(title, tickformat="~g", type="log", range=[low - 0.15, high + 0.15], **ticks)


def _describe(fit: Mapping[str, Any]) -> str:
    if not fit["responds"]:
        return "No clear response."
    shape = "A straight line" if fit["exponent"] == 1 else f"A power of {fit['exponent']:.2f}"
    return f"{shape}, R² = {fit['r2']:.3f}."
