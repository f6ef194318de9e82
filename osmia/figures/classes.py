"""How classes were told apart: confusion matrix, ROC curves and score plots."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from osmia.figures.style import (
    MUTED,
    SEQUENTIAL,
    Plot,
    axis,
    category_axis,
    colour,
    marker,
    plain,
    plot,
    thinning,
)

_MOST_NUMBERED = 16
_MOST_KEYS_A_CELL = 100
_ROC_POINTS = 200


def confusion_plot(
    classes: Sequence[str], keys: Sequence[str], true: np.ndarray, predicted: np.ndarray
) -> Plot:
    """Each row shows where a class's predictions went, as shares."""
    count = len(classes)
    cells: list[list[dict[str, None]]] = [[{} for _ in classes] for _ in classes]
    for key, row, column in zip(keys, true.tolist(), predicted.tolist(), strict=True):
        cells[row][column][key] = None
    counts = confusion_counts(true, predicted, count)
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    names = [plain(name) for name in classes]
    heatmap: dict[str, Any] = {
        "type": "heatmap",
        "z": shares.tolist(),
        "zmin": 0,
        "zmax": 1,
        "colorscale": SEQUENTIAL,
        "showscale": count > _MOST_NUMBERED,
        "colorbar": {"tickformat": ".0%", "thickness": 12},
        "xgap": 2,
        "ygap": 2,
        "customdata": [[list(cell)[:_MOST_KEYS_A_CELL] for cell in row] for row in cells],
        "hovertext": [
            [
                f"{names[row]} taken for {names[column]}<br>{counts[row, column]:,} of "
                f"{counts[row].sum():,} predictions"
                for column in range(count)
            ]
            for row in range(count)
        ],
        "hovertemplate": "%{hovertext}<extra></extra>",
    }
    if count <= _MOST_NUMBERED:
        heatmap["text"] = [[_cell_text(share) for share in row] for row in shares]
        heatmap["texttemplate"] = "%{text}"
    x, y = category_axis("Predicted", classes), category_axis("True", classes, autorange="reversed")
    return plot([heatmap], x, y, **({"height": min(200 + 20 * count, 1200)} if count > 10 else {}))


def confusion_counts(true: np.ndarray, predicted: np.ndarray, count: int) -> np.ndarray:
    return np.bincount(true * count + predicted, minlength=count**2).reshape(count, count)


def _cell_text(share: float) -> str:
    if not share:
        return ""
    return "&lt;1%" if share < 0.005 else "&gt;99%" if 0.995 <= share < 1 else f"{share:.0%}"


def roc_plot(classes: Sequence[str], true: np.ndarray, probabilities: np.ndarray) -> Plot:
    guessing = {"color": MUTED, "dash": "dot", "width": 1}
    traces: list[dict[str, Any]] = [
        {"x": [0, 1], "y": [0, 1], "line": guessing, "showlegend": False, "hoverinfo": "skip"}
    ]
    for code, name in enumerate(classes):
        if 0 < np.count_nonzero(true == code) < len(true):
            order = np.argsort(-probabilities[:, code], kind="stable")
            own = true[order] == code
            ends = np.flatnonzero(np.diff(probabilities[order, code], append=-1))
            x, y = (np.append(0, np.cumsum(side)[ends] / side.sum()) for side in (~own, own))
            # Even steps along the curve keep its corner, however rare the class.
            kept = np.unique(np.searchsorted(x + y, np.linspace(0, 2 - 1e-9, _ROC_POINTS)))
            line = {"color": colour(code), "width": 2}
            traces.append({"x": x[kept], "y": y[kept], "name": plain(name), "line": line})
    edges = {"tickformat": ".0%", "range": [-0.02, 1.02]}
    return plot(
        [{"type": "scatter", "mode": "lines"} | trace for trace in traces],
        axis("False alarms (1 − specificity)", **edges),
        axis("Sensitivity", **edges),
    )


def score_plot(
    scores: np.ndarray,
    titles: Sequence[str],
    classes: Sequence[str],
    codes: np.ndarray,
    keys: Sequence[str],
) -> Plot:
    """Samples on two axes or, where there is only one, along it with a strip for each class."""
    flat = scores.shape[1] == 1
    if flat:
        jitter = np.random.default_rng(0).uniform(-0.25, 0.25, len(codes))
        scores = np.column_stack([scores, codes + jitter])
    traces = []
    for code, name in enumerate(classes):
        rows = np.flatnonzero(codes == code)[:: thinning(len(codes))]
        traces.append(
            {
                "type": "scatter",
                "mode": "markers",
                "name": plain(name),
                "x": scores[rows, 0],
                "y": scores[rows, 1],
                "marker": marker(code, 9 if len(codes) < 500 else 5),
                "customdata": [keys[row] for row in rows],
                "text": [plain(keys[row]) for row in rows],
                "hovertemplate": "%{text}",
            }
        )
    y = category_axis("", classes) if flat else axis(titles[1])
    return plot(traces, axis(titles[0]), y, showlegend=not flat)
