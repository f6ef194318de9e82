"""A dataset's measurements, coloured by an attribute."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.gzip import gzip_page

from apps.arrays.models import Array
from apps.datasets.loading import load_samples, measurements_of
from apps.datasets.models import Dataset, Sample
from apps.datasets.selection import attribute_counts, attribute_value, samples_of
from apps.teams.access import Access
from frontend.access import team_page
from frontend.query import selection_in
from frontend.views.samples import filter_context
from osmia.data import SensorArray
from osmia.figures.curves import MOST_PANELS, curves_plot, spread
from osmia.report import Figure
from osmia.report.html import render_block

_SINGLE_CHANNELS = 200


@gzip_page
@team_page()
def index(request: HttpRequest, access: Access, pk: int) -> HttpResponse:
    dataset = access.get(Dataset, pk)
    context = filter_context(request, dataset)
    arrays = {str(array.pk): array for array in dataset.arrays.all()}
    if array := arrays.get(request.GET.get("array", "")) or next(iter(arrays.values()), None):
        colour = request.GET.get("colour", next(iter(context["names"]), ""))
        colour = colour if colour in dataset.attribute_types else ""
        context |= {"arrays": arrays.values(), "array": array, "colour": colour}
        context |= _drawing(request.GET, dataset, array, colour)
    return render(request, "frontend/samples/curves.html", context)


def _drawing(query: QueryDict, dataset: Dataset, array: Array, colour: str) -> dict[str, Any]:
    """Loads only the samples that are drawn, however many the filter keeps."""
    selection = selection_in(query)
    kept = samples_of(dataset, selection).filter(excluded=bool(selection.excluded))
    measured = kept.filter(pk__in=measurements_of(kept).filter(array=array).values("sample"))
    chosen, total = _spread(measured, colour)
    views = _channel_views(array.definition)
    if not chosen:
        return {"views": views}
    samples = load_samples(dataset, samples_of(dataset).filter(pk__in=chosen))
    plot = curves_plot(
        samples,
        array.name,
        colour if colour in samples.attributes else None,
        channels=views.get(query.get("channels", "")),
        from_start="from_start" in query,
        among=list(attribute_counts(samples_of(dataset), colour)) if colour else None,
        total=total,
    )
    title = "Curves" if array.definition.kind == "curve" else "Profiles"
    figure = Figure(title.lower(), f"{title} on {array.name}", plot)
    return {"views": views, "figure": render_block(figure)}


def _spread(samples: QuerySet[Sample], colour: str) -> tuple[list[int], int]:
    rows = list(samples.annotate(shade=attribute_value(colour)).values_list("pk", "shade"))
    return [rows[i][0] for i in spread([shade for _, shade in rows])], len(rows)


def _channel_views(array: SensorArray) -> dict[str, list[int]]:
    """As many channels as fit one figure, or a single one, by the name that the menu shows."""
    if array.kind == "vector":
        return {}
    names, order = array.names, array.sensors + array.ambient
    pages = [order[start : start + MOST_PANELS] for start in range(0, len(order), MOST_PANELS)]
    views = {f"{names[page[0]]} to {names[page[-1]]}": page for page in pages if len(page) > 1}
    return views | {names[i]: [i] for i in order[:_SINGLE_CHANNELS] + order[-1:]}
