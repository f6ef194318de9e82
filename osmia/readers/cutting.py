"""Cuts a long log into samples: at marker lines, at changes of phase, by key or into windows."""

import re
import unicodedata
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np

from osmia.errors import InputError
from osmia.readers.layout import Layout
from osmia.readers.plans import Plan
from osmia.readers.problems import Log
from osmia.readers.table import Table


@dataclass(frozen=True)
class Piece:
    rows: np.ndarray
    attributes: dict[str, str] = field(default_factory=dict)
    key: str = ""


def cut(
    table: Table,
    plan: Plan,
    phases: np.ndarray | None,
    seconds: np.ndarray,
    layout: Layout,
    log: Log,
) -> list[Piece]:
    rows = np.arange(len(seconds))
    if (layout.cut in ("cycle", "change") or layout.baseline_phase) and phases is None:
        raise InputError(f"Choose the column of {table.title} that holds the phase.", field="phase")
    if layout.cut == "marker":
        return _at_markers(table, rows, layout, log)
    if layout.window_s:
        return _windows(table, seconds, layout.window_s, log)
    if layout.cut == "change" and phases is not None:
        name = plan.names[plan.place("phase") or 0]
        parts = np.split(rows, np.flatnonzero(phases[1:] != phases[:-1]) + 1)
        return [Piece(part, {name: phases[part[0]]}) for part in parts]
    if layout.cut == "cycle" and phases is not None:
        code = layout.cycle_start or layout.baseline_phase or table.baseline_phase or phases[0]
        starting = same_code(phases, code)
        starts = np.flatnonzero(starting & ~np.r_[False, starting[:-1]])
        return [Piece(part) for part in _from(table, rows, starts, f"phase {code}", log)]
    if (place := plan.place("key")) is not None:
        by_key: dict[str, list[int]] = {}
        key = ""
        for row, given in enumerate(table.cells.column(place)):
            # People often write the key only beside a recording's first row.
            key = given or key
            by_key.setdefault(key, []).append(row)
        return [Piece(np.array(part), key=key) for key, part in by_key.items()]
    return [Piece(rows)]


def is_marker(text: str, layout: Layout) -> bool:
    return layout.cut == "marker" and (layout.marker or "").casefold() in text.casefold()


@lru_cache(maxsize=2**12)
def plain_code(text: str) -> str:
    """Without what does not make it another code: case, spacing and a spreadsheet's `.0`."""
    folded = " ".join(unicodedata.normalize("NFKC", text).casefold().split())
    return re.sub(r"^(-?\d+)\.0+$", r"\1", folded)


def same_code(codes: np.ndarray, code: str) -> np.ndarray:
    matching = {found: plain_code(found) == plain_code(code) for found in set(codes)}
    return np.array([matching[found] for found in codes])


def _at_markers(table: Table, rows: np.ndarray, layout: Layout, log: Log) -> list[Piece]:
    markers = [(line, text) for line, text in table.lead + table.strays if is_marker(text, layout)]
    starts = {int(np.searchsorted(table.lines, line)): text for line, text in markers}
    if not starts:
        log.problem(table.title, None, "The file has no marker line, so it is one sample.")
    # A marker may as well end a cycle as start one, so the rows before the first are kept.
    parts = np.split(rows, list(starts))
    return [Piece(part, {"marker": starts.get(part[0], "")}) for part in parts if len(part)]


def _from(
    table: Table, rows: np.ndarray, starts: np.ndarray, start: str, log: Log
) -> list[np.ndarray]:
    before, *parts = np.split(rows, starts)
    if len(before):
        message = f"What comes before the first {start} is in no cycle, and was left out."
        log.problem(table.title, table.line(0), message)
    return parts


def _windows(table: Table, seconds: np.ndarray, window_s: float, log: Log) -> list[Piece]:
    known = np.flatnonzero(np.isfinite(seconds))
    if len(known) < 2:
        return [Piece(np.arange(len(seconds)))]
    elapsed = (seconds[known] - seconds[known[0]]).round(6)
    step = float(np.median(np.diff(elapsed)))
    if window_s <= step:
        raise InputError(
            f"A window of {window_s:g} s holds at most one reading of {table.title}. "
            "Make it longer.",
            field="window_s",
        )
    windows = np.floor(elapsed / window_s + 1e-9)
    parts = np.split(known, np.flatnonzero(np.diff(windows)) + 1)
    if elapsed[-1] + 1.5 * step < (windows[-1] + 1) * window_s:
        message = "The readings after the last whole window of a file were left out."
        parts.pop()
        log.find("partial-window", message, severity="note")
    if len(known) < len(seconds):
        message = "The row's time cannot be read, so it was left out."
        log.problem(
            table.title,
            table.line(int(np.isnan(seconds).argmax())),
            message,
            len(seconds) - len(known),
        )
    return [Piece(part) for part in parts]
