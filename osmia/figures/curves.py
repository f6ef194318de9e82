"""Raw measurements: a panel of curves for each channel, or vectors as profiles."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from osmia.data import Channel, Measurement, Phase, Samples, SensorArray
from osmia.figures.colouring import Series, colour_series
from osmia.figures.style import MUTED, Plot, axis, category_axis, colour, plain, plot
from osmia.figures.thinning import joined, thin

MOST_CURVES = 60
MOST_PANELS = 12
MOST_READINGS = 36_000
_PANEL_HEIGHT = 190


def spread(values: Sequence[str | None], most: int = MOST_CURVES) -> list[int]:
    """Up to `most` positions, shared equally among the values and spaced evenly within each."""
    members: dict[str | None, list[int]] = {}
    for row, value in enumerate(values):
        members.setdefault(value, []).append(row)
    if len(members) > most:
        members = {None: list(range(len(values)))}
    chosen: list[int] = []
    for done, rows in enumerate(sorted(members.values(), key=len)):
        share = min(len(rows), (most - len(chosen)) // (len(members) - done))
        chosen += [rows[i * len(rows) // share] for i in range(share)]
    return sorted(chosen)


def curves_plot(
    samples: Samples,
    array_name: str,
    colour_by: str | None = None,
    *,
    channels: Sequence[int] | None = None,
    from_start: bool = False,
    among: Sequence[str | None] | None = None,
    total: int = 0,
) -> Plot:
    """`from_start` subtracts each curve's first reading.

    Where `samples` were picked from a larger set, `total` is its size and `among` holds its
    `colour_by` values, so that a class keeps its colour.
    """
    block = samples.blocks[array_name]
    values = samples.texts(colour_by) if colour_by else [None] * len(samples)
    measured = [(i, m) for i, m in enumerate(block.measurements) if m is not None]
    shown = [measured[i] for i in spread([values[row] for row, _ in measured])]
    series = colour_series([values[row] for row, _ in shown], among or values)
    keys = [plain(samples.keys[row]) for row, _ in shown]
    measurements = [measurement for _, measurement in shown]
    array = block.array
    wanted = channels or (array.sensors + array.ambient if array.kind == "curve" else array.sensors)

    total = total or len(measured)
    notes = [f"{len(shown)} of {total:,} samples"] if len(shown) < total else []
    if array.kind == "vector":
        figure = _profiles(array, wanted, measurements, keys, series, notes)
    else:
        figure = _panels(array, wanted, measurements, keys, series, notes, from_start)
    figure["layout"].update(showlegend=bool(colour_by), **_footnote(notes))
    figure["layout"]["legend"] = {"title": {"text": plain(colour_by or "")}}
    return figure


def _panels(
    array: SensorArray,
    wanted: Sequence[int],
    curves: list[Measurement],
    keys: list[str],
    series: list[Series],
    notes: list[str],
    from_start: bool,
) -> Plot:
    channels = list(wanted[:MOST_PANELS])
    if len(channels) < len(wanted):
        notes.append(f"the first {len(channels)} of {len(wanted):,} channels")
    most = min(600, MOST_READINGS // (len(channels) * max(len(curves), 1)))
    if any(len(curve.values) > most for curve in curves):
        notes.append(f"each curve thinned to {most} readings, with its highest and lowest")
    lines = [thin(c.seconds, _readings(c, channels, from_start), most) for c in curves]

    columns = 1 if len(channels) == 1 else 2 if len(channels) in (2, 4) else 3
    rows = -(-len(channels) // columns)
    layout: Plot = {
        "grid": {"rows": rows, "columns": columns, "pattern": "independent", "xgap": 0.24},
        "height": max(380, rows * _PANEL_HEIGHT + 90),
    }
    traces = []
    for panel, position in enumerate(channels):
        n = str(panel + 1) if panel else ""
        lowest = panel >= len(channels) - columns
        layout[f"xaxis{n}"] = axis("Time (s)" if lowest else "", matches="x" if panel else None)
        layout[f"yaxis{n}"] = axis(_titled(array.channels[position], from_start), nticks=5)
        for one in series:
            parts = [(lines[i][0][:, panel], lines[i][1][:, panel], keys[i]) for i in one.rows]
            traces.append(
                _trace(one, parts, "%{x:.4g} s, %{y:.5g}")
                | {"xaxis": f"x{n}", "yaxis": f"y{n}", "showlegend": panel == 0}
            )
    return {"data": traces, "layout": layout}


def overlay_plot(array: SensorArray, curve: Measurement) -> Plot:
    """One recording: every sensor's change on one pair of axes, over the array's phases."""
    channels = array.sensors[:MOST_CURVES]
    most = MOST_READINGS // max(len(channels), 12)
    seconds, changes = thin(curve.seconds, _readings(curve, channels, from_start=True), most)
    notes = (
        [f"thinned to {most:,} readings, with its highest and lowest"]
        if len(curve.values) > most
        else []
    )
    if len(channels) < len(array.sensors):
        notes.append(f"the first {len(channels)} of {len(array.sensors):,} sensors")
    traces = [
        {
            "x": seconds[:, i],
            "y": changes[:, i],
            "mode": "lines",
            "name": plain(array.channels[position].name),
            "line": {"color": colour(i), "width": 1.6},
        }
        for i, position in enumerate(channels)
    ]
    phases = [_shading(phase, i, curve.seconds[-1]) for i, phase in enumerate(array.phases)]
    y = axis(_with_unit("Change from the first reading", array, channels))
    return plot(traces, axis("Time (s)"), y, shapes=phases, **_footnote(notes))


def _shading(phase: Phase, index: int, duration: float) -> dict[str, Any]:
    narrow = phase.end_s - phase.start_s < duration / 8
    label = {"text": plain(phase.name), "textposition": "top center"}
    return {
        "type": "rect",
        "layer": "below",
        "x0": phase.start_s,
        "x1": phase.end_s,
        "yref": "paper",
        "y0": 0,
        "y1": 1,
        "fillcolor": MUTED,
        "opacity": 0.16 if index % 2 else 0.06,
        "line": {"width": 0},
        "label": label | {"textposition": "middle center", "textangle": -90} if narrow else label,
    }


def _profiles(
    array: SensorArray,
    wanted: Sequence[int],
    vectors: list[Measurement],
    keys: list[str],
    series: list[Series],
    notes: list[str],
) -> Plot:
    channels = list(wanted[: MOST_READINGS // max(len(vectors), 1)])
    if len(channels) < len(wanted):
        notes.append(f"the first {len(channels)} of {len(wanted):,} channels")
    places = np.arange(len(channels))
    traces = [
        _trace(one, [(places, vectors[i].values[channels], keys[i]) for i in one.rows], "%{y:.5g}")
        | {"mode": "lines+markers" if len(channels) <= 16 else "lines", "marker": {"size": 5}}
        for one in series
    ]
    names = category_axis("Channel", [array.channels[i].name for i in channels])
    step = -(-len(channels) // 40)
    names.update(tickvals=names["tickvals"][::step], ticktext=names["ticktext"][::step])
    return plot(traces, names, axis(_with_unit("Reading", array, channels)), height=440)


def _trace(series: Series, parts: list[tuple[Any, Any, str]], hover: str) -> dict[str, Any]:
    """One trace for many curves: Plotly's time grows with traces far more than with points."""
    return {
        "type": "scatter",
        "mode": "lines",
        "name": plain(series.name),
        "legendgroup": plain(series.name),
        "x": joined([x for x, _, _ in parts]),
        "y": joined([y for _, y, _ in parts]),
        "text": [key for x, _, key in parts for _ in range(len(x) + 1)],
        "line": {"color": series.colour, "width": 1.4},
        "opacity": 0.8,
        "hovertemplate": f"%{{text}}<br>{hover}<extra></extra>",
    }


def _readings(curve: Measurement, channels: list[int], from_start: bool) -> np.ndarray:
    values = curve.values[:, channels]
    if not from_start:
        return values
    first_known = np.isfinite(values).argmax(axis=0)
    return values - values[first_known, np.arange(len(channels))]


def _titled(channel: Channel, from_start: bool) -> str:
    name = channel.name if len(channel.name) <= 18 else channel.name[:17] + "…"
    name = f"Channel {name}" if name.isdigit() else name
    return ("Δ " if from_start else "") + (f"{name} ({channel.unit})" if channel.unit else name)


def _with_unit(title: str, array: SensorArray, channels: list[int]) -> str:
    units = {array.channels[i].unit for i in channels}
    return f"{title} ({units.pop()})" if len(units) == 1 and all(units) else title


def _footnote(notes: list[str]) -> Plot:
    if not notes:
        return {}
    place = {"x": 0, "xanchor": "left", "y": 0, "yanchor": "bottom", "pad": {"b": 6, "l": 2}}
    title = {"text": f"Shown: {'; '.join(notes)}.", "font": {"size": 11}, **place}
    return {"title": title, "margin": {"b": 72}}
