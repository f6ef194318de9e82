"""What all figures share. The page adds its theme's fonts, ink and grid when it draws them."""

import html
from collections.abc import Sequence
from typing import Any

Plot = dict[str, Any]

# Okabe and Ito's colours (the blue lightened), then Tol's: told apart with any colour
# vision, on light and dark.
PALETTE = (
    "#1A80C4", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00",
    "#999933", "#7F66CC", "#44AA99", "#AA4499", "#CC6677", "#8C8C8C",
)  # fmt: skip
SYMBOLS = ("circle", "square", "diamond", "triangle-up", "cross", "triangle-down", "x")
ACCENT = PALETTE[0]
ALERT = PALETTE[5]
MUTED = "#8A94A0"
# Starts nearly transparent, so that an empty cell takes the colour of the page, and ends where
# either theme's ink can still be read on it.
SEQUENTIAL = [[0, "rgba(0,114,178,0.05)"], [1, "rgba(30,140,210,0.7)"]]

# SVG slows down past this, and WebGL would need a looser content security policy.
MOST_POINTS = 4_000


def plain(text: object) -> str:
    """Plotly reads tags and %{fields} in labels; users' text must stay text."""
    return html.escape(str(text), quote=False).replace("%{", "%&#123;")


def colour(index: int) -> str:
    """The colour of the class at `index` of `sorted_values`, the same in every figure."""
    return PALETTE[index % len(PALETTE)]


def marker(index: int, size: int = 9) -> dict[str, Any]:
    return {
        "color": colour(index),
        "symbol": SYMBOLS[index % len(SYMBOLS)],
        "size": size,
        "opacity": 0.85,
    }


def axis(title: str, **more: Any) -> dict[str, Any]:
    return {"title": {"text": plain(title)}, "automargin": True, "zeroline": False, **more}


def category_axis(title: str, names: Sequence[str], longest: int = 28, **more: Any) -> Plot:
    """Positions 0, 1, ... under their names, so that labels such as 01 and 1 stay apart."""
    short = [name if len(name) <= longest else name[: longest - 1] + "…" for name in names]
    ticks = {"tickvals": list(range(len(names))), "ticktext": [plain(name) for name in short]}
    small = {"tickfont": {"size": 9}} if len(names) > 24 else {}
    return axis(title, showgrid=False, ticklabeloverflow="allow", **ticks, **small, **more)


def plot(traces: Sequence[dict[str, Any]], x: Plot, y: Plot, **layout: Any) -> Plot:
    return {"data": list(traces), "layout": {"xaxis": x, "yaxis": y, **layout}}


def thinning(count: int) -> int:
    """Every how-manieth point is drawn."""
    return (count - 1) // MOST_POINTS + 1


def thinning_note(count: int) -> str:
    return f" One sample in {thinning(count)} is drawn." if thinning(count) > 1 else ""


def band(x: Sequence[float], y: Sequence[float]) -> dict[str, Any]:
    """A faint area within an outline, for intervals."""
    fill = {"fill": "toself", "fillcolor": "rgba(0,114,178,0.14)", "hoverinfo": "skip"}
    return {"type": "scatter", "mode": "none", "x": list(x), "y": list(y), **fill}
