"""One sample: its measurements, and what is known of it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render

from apps.datasets.editing import edit_samples
from apps.datasets.loading import load_samples
from apps.datasets.models import Dataset, Sample
from apps.datasets.selection import Selection, samples_of
from apps.teams.access import Access
from frontend.access import team_page
from frontend.attributes import attribute_names
from osmia.data import Samples
from osmia.errors import InputError
from osmia.figures.curves import curves_plot, overlay_plot
from osmia.report import Figure
from osmia.report.html import render_block


@team_page()
def detail(request: HttpRequest, access: Access, pk: int) -> HttpResponse:
    sample = access.get(Sample, pk)
    dataset = sample.dataset
    if request.method == "POST":
        edit_samples(
            access,
            dataset,
            Selection(ids=[pk]),
            attributes=_changed_attributes(request.POST, sample),
            role=request.POST.get("role"),
            time=request.POST.get("time", sample.time).strip(),
            excluded="excluded" in request.POST,
        )
        messages.success(request, "The sample is saved. Runs that were already made do not change.")
        return redirect("sample", access.team.slug, pk)
    siblings = samples_of(dataset)
    loaded = load_samples(dataset, siblings.filter(pk=pk))
    context = {
        "dataset": dataset,
        "sample": sample,
        "attributes": [(n, sample.attributes.get(n, "")) for n in attribute_names(dataset)],
        "roles": Sample.Role.choices,
        "figures": [render_block(figure) for figure in _figures(loaded)],
        "previous": siblings.filter(rank__lt=sample.rank).last(),
        "next": siblings.filter(rank__gt=sample.rank).first(),
    }
    return render(request, "frontend/samples/detail.html", context)


@team_page()
def by_key(request: HttpRequest, access: Access, pk: int) -> HttpResponse:
    """Leads from a run, which knows only keys, to the sample as it is now."""
    named = Selection(keys=[request.GET.get("key", "")])
    sample = get_object_or_404(samples_of(access.get(Dataset, pk), named))
    return redirect("sample", access.team.slug, sample.pk)


def _changed_attributes(posted: QueryDict, sample: Sample) -> dict[str, str | None]:
    changed = {}
    for name, value in zip(posted.getlist("attribute"), posted.getlist("value"), strict=False):
        if value.strip() and not name.strip():
            raise InputError(f"Name the new attribute that has the value {value}.")
        if value != sample.attributes.get(name, ""):
            changed[name] = value.strip() or None
    return changed


def _figures(loaded: Samples) -> list[Figure]:
    figures = []
    for number, (name, block) in enumerate(loaded.blocks.items(), start=1):
        (measurement,) = block.measurements
        if measurement is not None and measurement.kind == "curve":
            overlay = overlay_plot(block.array, measurement)
            figures.append(Figure(f"response-{number}", f"Response on {name}", overlay))
        figures.append(
            Figure(f"readings-{number}", f"Readings on {name}", curves_plot(loaded, name))
        )
    return figures
