"""Serves a report at one address: the page, and by its query each download and clicked point."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render

from apps.downloads import download
from apps.runs.models import Run
from apps.runs.snapshots import load_snapshot
from frontend.attributes import attribute_names
from frontend.query import whole_numbers
from frontend.wording import settled_report
from osmia.analyses import parse_spec
from osmia.figures.curves import curves_plot, spread
from osmia.report import Figure, Report, Table
from osmia.report.csv import table_csv
from osmia.report.html import render_block, render_body, render_document
from osmia.report.lookup import find_block, samples_at

_COLUMNS = 6


def serve_report(
    request: HttpRequest,
    report: Report,
    template: str,
    context: Mapping[str, Any],
    *,
    title: str,
    samples_from: Run | None = None,
) -> HttpResponseBase:
    """Figures open their samples only if `samples_from` is given."""
    query, report = request.GET, settled_report(report)
    if "download" in query:
        return download([render_document(report, title).encode()], title, "html")
    if "table" in query:
        with _or_404():
            table = find_block(report, Table, query.get("table", ""))
        return download([table_csv(table.columns)], table.name, "csv")
    if "figure" in query:
        if samples_from is None:
            raise Http404("This report does not show its samples.")
        with _or_404():
            figure = find_block(report, Figure, query.get("figure", ""))
            trace = whole_numbers(query.getlist("trace"))[0]
            keys = samples_at(figure, trace, whole_numbers(query.getlist("point")))
        return _chosen_samples(request, samples_from, keys)

    def table_url(table: Table) -> str:
        asked = query.copy()
        asked["table"] = table.name
        return f"{request.path}?{asked.urlencode()}"

    samples_url = request.path if samples_from else ""
    body = render_body(report, table_url=table_url, samples_url=samples_url)
    return render(request, template, {**context, "report": body})


@contextmanager
def _or_404() -> Iterator[None]:
    try:
        yield
    except LookupError:
        raise Http404("This report has no such part.") from None


def _chosen_samples(request: HttpRequest, run: Run, keys: list[str]) -> HttpResponse:
    """Outside the team, only the attributes that the run used are shown."""
    shown = [keys[i] for i in spread([None] * len(keys))]
    samples = load_snapshot(run.snapshot, shown)
    others = attribute_names(run.dataset) if hasattr(request, "access") else []
    wanted = dict.fromkeys([*parse_spec(run.spec).attributes_used(), samples.group, *others])
    names = [name for name in wanted if name and name in samples.attributes][:_COLUMNS]
    figures = [
        Figure(
            f"samples-{number}",
            array if len(samples.blocks) > 1 else "Measurements",
            curves_plot(samples, array, next(iter(names), None)),
        )
        for number, array in enumerate(samples.blocks, start=1)
    ]
    context = {
        "run": run,
        "total": len(keys),
        "names": names,
        "rows": list(zip(samples.keys, *(samples.attributes[n] for n in names), strict=True)),
        "figures": [render_block(figure) for figure in figures],
    }
    return render(request, "frontend/runs/chosen_samples.html", context)
