"""Tells recordings over time from tables of samples."""

from collections.abc import Collection, Sequence

import numpy as np

from osmia.data import Kind
from osmia.readers.layout import Layout
from osmia.readers.plans import Planner
from osmia.readers.problems import Log
from osmia.readers.sources import Source
from osmia.readers.table import Table


def guess_kind(
    tables: Sequence[Table],
    sources: Sequence[Source],
    layout: Layout,
    keep: Collection[str],
    log: Log,
) -> Kind:
    if layout.kind:
        return layout.kind
    timed = (
        layout.rate_hz,
        layout.baseline_s,
        layout.baseline_phase,
        layout.cut,
        layout.phase or None,
    )
    if any(setting is not None for setting in timed):
        return "curve"
    tables = [table for table in tables if table.kind is None and table.cells.is_number.any()]
    if not tables or all(len(table.cells) == 1 for table in tables):
        return "vector"
    if 2 * sum("/" in table.path for table in tables) > len(tables):
        return "curve"

    # Loose files are tables of samples, unless nothing in them could tell the samples apart.
    planner = Planner(layout, "curve", keep)
    planner.learn(tables)
    for table in tables:
        plan = planner.plan(table)
        described = plan.places("attribute", "key") + [
            place for place in plan.places("ignore") if not table.cells.is_number[0, place]
        ]
        if any(len(set(table.cells.column(place))) > 1 for place in described):
            return "vector"
    smooth = np.median([_roughness(table.cells.values) for table in tables]) < 0.25
    clocked = all(planner.plan(table).place("time") is not None for table in tables)
    if len(tables) > 1 and (
        smooth or clocked or (sources[0].top and not _has_rows(tables, layout, keep))
    ):
        message = "Each file was read as one recording over time."
        log.find(
            "kind-guessed", message, "If each row is a sample, choose the kind vector.", "note"
        )
        return "curve"
    if smooth:
        message = f"Each row was read as a sample, but {tables[0].title} looks like a recording."
        log.find("kind-guessed", message, "If it is one, choose the kind curve in the layout.")
    return "vector"


def looks_transposed(tables: Sequence[Table]) -> bool:
    """Bare numbers, far wider than long, that run smoothly along the rows and not down."""
    return (
        bool(tables)
        and all(
            table.kind is None
            and not table.has_header
            and table.cells.width >= max(50, 2 * len(table.cells))
            and table.cells.is_number.all()
            for table in tables
        )
        and bool(
            np.median([_step(t.cells.values.T) / (_step(t.cells.values) or 1e-300) for t in tables])
            < 0.25
        )
    )


def _has_rows(tables: Sequence[Table], layout: Layout, keep: Collection[str]) -> bool:
    """Whether, read as rows, some column of numbers would describe them."""
    planner = Planner(layout, "vector", keep)
    planner.learn(tables)
    return bool(planner.plan(tables[0]).places("attribute", "key"))


def _step(values: np.ndarray) -> float:
    return float(np.median(abs(np.diff(values, axis=0)))) if len(values) > 1 else 0.0


def _roughness(values: np.ndarray) -> float:
    """Steps from row to row, against the spread of the rows: about 1 where order means nothing."""
    values = values[:5_000, np.isfinite(values[:5_000]).all(axis=0)]
    moving = values[:, values.std(axis=0) > 0] if values.size else values
    if len(values) < 15 or not moving.size:
        return 1.0
    return float(np.median(abs(np.diff(moving, axis=0)).mean(axis=0) / moving.std(axis=0)))
