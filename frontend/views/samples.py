"""Browsing, filtering, changing and exporting a dataset's samples."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from apps.bin.binning import bin_samples
from apps.datasets.editing import edit_samples
from apps.datasets.export import readings_csv, samples_csv
from apps.datasets.models import Dataset, Sample
from apps.datasets.selection import Selection, attribute_counts, samples_of
from apps.downloads import download
from apps.teams.access import Access
from apps.teams.models import Role
from frontend.access import go_back, team_page
from frontend.attributes import attribute_names
from frontend.query import filter_in, page_of, selection_in, toggled, whole_numbers
from osmia.errors import InputError
from osmia.findings import counted

_COLUMNS = 8
_VALUES = 300
_EXPORTS = {"samples": samples_csv, "readings": readings_csv}


def filter_context(request: HttpRequest, dataset: Dataset) -> dict[str, Any]:
    """What the filter bar shows, above the table and above the curves."""
    selection = selection_in(request.GET)
    return {
        "dataset": dataset,
        "filter": filter_in(request.GET).urlencode(),
        "names": attribute_names(dataset),
        "columns": attribute_names(dataset)[:_COLUMNS],
        "roles": Sample.Role.choices,
        "conditions": [
            (name, value, toggled(request.GET, name, value))
            for name, values in selection.attributes.items()
            for value in values
        ],
    }


@team_page()
def index(request: HttpRequest, access: Access, pk: int) -> HttpResponse:
    dataset = access.get(Dataset, pk)
    context = filter_context(request, dataset)
    page = page_of(request, samples_of(dataset, selection_in(request.GET)))
    rows = [(row, [row.attributes.get(name, "") for name in context["columns"]]) for row in page]
    context |= {"page": page, "rows": rows, "timed": any(row.time for row in page)}
    return render(request, "frontend/samples/index.html", context)


@team_page()
def values(request: HttpRequest, access: Access, pk: int) -> HttpResponse:
    """One attribute's menu in the filter bar, counted only when it is opened."""
    dataset = access.get(Dataset, pk)
    name = request.GET.get("attribute", "")
    counts = attribute_counts(samples_of(dataset), name)
    if missing := dataset.sample_count - sum(counts.values()):
        counts = {"": missing} | counts
    chosen = selection_in(request.GET).attributes.get(name, ())
    options = [
        (value, counts[value], toggled(request.GET, name, value), value in chosen)
        for value in list(counts)[:_VALUES]
    ]
    context = {"options": options, "more": len(counts) - len(options)}
    return render(request, "frontend/samples/values.html", context)


@team_page(Role.MEMBER)
@require_POST
def change(request: HttpRequest, access: Access, pk: int) -> HttpResponse:
    """Acts on the ticked rows or, with `all`, on every sample that the query's filter keeps."""
    dataset = access.get(Dataset, pk)
    posted = request.POST
    ticked = Selection(ids=whole_numbers(posted.getlist("id")))
    selection = selection_in(request.GET) if "all" in posted else ticked
    match action := posted.get("action"):
        case "relabel":
            labels = {posted.get("attribute", ""): posted.get("value", "").strip() or None}
            count, done = edit_samples(access, dataset, selection, attributes=labels), "relabelled"
        case "exclude" | "include":
            count = edit_samples(access, dataset, selection, excluded=action == "exclude")
            done = "left out of new runs" if action == "exclude" else "included in new runs"
        case "role":
            role = posted.get("role", "")
            count, done = edit_samples(access, dataset, selection, role=role), f"marked as {role}"
        case "delete":
            count, done = bin_samples(access, dataset, selection), "moved to the bin"
        case _:
            raise InputError("Choose what to do with the ticked samples.")
    messages.success(request, f"{counted(count, 'sample')} {done}.")
    return go_back(request, access)


@team_page()
def export(request: HttpRequest, access: Access, pk: int, rows: str) -> StreamingHttpResponse:
    dataset = access.get(Dataset, pk)
    if rows not in _EXPORTS:
        raise Http404("Export samples or readings.")
    samples = samples_of(dataset, selection_in(request.GET))
    return download(_EXPORTS[rows](dataset, samples), f"{dataset.name} {rows}", "csv")
