"""A report as HTML: the body of a page, or one file that needs nothing else."""

import base64
import hashlib
from collections.abc import Callable, Sequence
from functools import cache
from importlib.resources import files
from itertools import groupby
from typing import Any

import orjson
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from osmia.findings import counted
from osmia.report.blocks import Block, Figure, Findings, Report, Table
from osmia.report.csv import table_csv
from osmia.report.excerpt import excerpt


def render_body(
    report: Report, *, table_url: Callable[[Table], str] | None = None, samples_url: str = ""
) -> Markup:
    """Without `table_url`, downloads are embedded; without `samples_url`, figures open nothing."""
    body = _templates().get_template("body.html")
    return Markup(
        body.render(
            report=report,
            sections=[section for section in report.sections if section.blocks],
            table_url=table_url or _embedded_csv,
            samples_url=samples_url,
        )
    )


def render_block(block: Figure | Findings | Table) -> Markup:
    """One block by itself, for pages that are not reports."""
    macros = _templates().get_template("blocks.html").module
    draw = getattr(macros, type(block).__name__.lower())
    return Markup(draw(block, _embedded_csv(block)) if isinstance(block, Table) else draw(block))


def render_document(report: Report, title: str) -> str:
    scripts = [plotly_script(), _asset("report.js")]
    hashes = " ".join(f"'sha256-{_base64(hashlib.sha256(s.encode()).digest())}'" for s in scripts)
    document = _templates().get_template("document.html")
    return document.render(
        title=title,
        body=render_body(report),
        styles=Markup(_asset("osmia.css") + _asset("report.css")),
        scripts=map(Markup, scripts),
        policy="default-src 'none'; img-src data: blob:; style-src 'unsafe-inline'; "
        f"script-src {hashes}",
    )


def plotly_script() -> str:
    return (files("plotly") / "package_data" / "plotly.min.js").read_text("utf-8")


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("osmia.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters.update(counted=counted, excerpt=excerpt, paired_figures=_paired_figures)
    templates.policies.update({"json.dumps_function": _json, "json.dumps_kwargs": {}})
    return templates


def _paired_figures(blocks: Sequence[Block]) -> set[str]:
    """Narrow figures stand in twos. One that has no neighbour takes the whole width."""
    names = [b.name if isinstance(b, Figure) and not b.wide else "" for b in blocks]
    stretches = [list(stretch) for narrow, stretch in groupby(names, bool) if narrow]
    return {name for stretch in stretches for name in stretch[: len(stretch) // 2 * 2]}


def _json(value: Any) -> str:
    # orjson hands over the arrays that it cannot write itself: strided ones, and text.
    return orjson.dumps(value, lambda array: array.tolist(), orjson.OPT_SERIALIZE_NUMPY).decode()


def _asset(name: str) -> str:
    return (files("osmia.report") / "assets" / name).read_text("utf-8")


def _embedded_csv(table: Table) -> str:
    return f"data:text/csv;base64,{_base64(table_csv(table.columns))}"


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()
