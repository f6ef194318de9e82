"""The list of datasets, and one dataset's overview and settings."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render

from apps.datasets.datasets import create_dataset, update_dataset
from apps.datasets.models import Dataset, Sample
from apps.datasets.selection import attribute_counts, samples_of
from apps.imports.models import Import
from apps.runs.models import Run
from apps.runs.runs import load_result
from apps.teams.access import Access
from apps.teams.models import Role
from frontend.access import team_page
from frontend.attributes import attribute_names
from frontend.query import page_of, toggled
from frontend.refusals import refusals_on
from frontend.wording import settled
from osmia.report.html import render_block

_ATTRIBUTES_SHOWN = 5
_FINDINGS_SHOWN = 3
_VALUES_SHOWN = 10
_TYPES = [("text", "Text"), ("number", "Number"), ("time", "Time")]


class SettingsForm(forms.Form):
    name = forms.CharField()
    description = forms.CharField(required=False, widget=forms.Textarea({"rows": 3}))
    group = forms.ChoiceField(
        required=False,
        label="Replicates share this attribute",
        help_text="Such as the bottle or the patient. Replicates are never split between "
        "training and testing, which would inflate every score.",
    )
    simulated = forms.BooleanField(required=False, label="These samples are simulated")

    def __init__(self, data: QueryDict, dataset: Dataset) -> None:
        super().__init__(data or None, initial={n: getattr(dataset, n) for n in self.base_fields})
        names = attribute_names(dataset)
        choices = [("", "There are no replicates"), *((name, name) for name in names)]
        self.fields["group"].choices = choices  # type: ignore[attr-defined]


@team_page()
def index(request: HttpRequest, access: Access) -> HttpResponse:
    if request.method == "POST":
        dataset = create_dataset(access, request.POST.get("name", ""))
        return redirect("dataset", access.team.slug, dataset.pk)
    datasets = access.all(Dataset).prefetch_related("arrays")
    arriving = access.all(Import).filter(dataset__provisional=True).select_related("job")
    context = {"page": page_of(request, datasets), "arriving": arriving}
    return render(request, "frontend/datasets/index.html", context)


@team_page()
def overview(request: HttpRequest, access: Access, pk: int) -> HttpResponse:
    dataset = access.get(Dataset, pk)
    samples = samples_of(dataset)
    names = attribute_names(dataset)
    runs = access.all(Run).filter(dataset=dataset, automatic=False).select_related("job")
    context = {
        "dataset": dataset,
        "excluded": samples.filter(excluded=True).count(),
        "attributes": [_summary(samples, name) for name in names[:_ATTRIBUTES_SHOWN]],
        "other_attributes": names[_ATTRIBUTES_SHOWN:],
        "runs": runs[:5],
        **_health(access, dataset),
    }
    return render(request, "frontend/datasets/overview.html", context)


@team_page()
def health(request: HttpRequest, access: Access, pk: int) -> HttpResponse:
    dataset = access.get(Dataset, pk)
    context = {"dataset": dataset, **_health(access, dataset)}
    return render(request, "frontend/datasets/health.html", context)


@team_page(Role.MEMBER)
def settings(request: HttpRequest, access: Access, pk: int) -> HttpResponse:
    dataset = access.get(Dataset, pk)
    form = SettingsForm(request.POST, dataset)
    types = {
        name: request.POST.get(f"type.{name}", dataset.attribute_types[name])
        for name in attribute_names(dataset)
    }
    if form.is_valid():
        with refusals_on(form):
            update_dataset(access, dataset, **form.cleaned_data, attribute_types=types)
            messages.success(request, "The settings are saved.")
            return redirect("dataset", access.team.slug, pk)
    context = {"dataset": dataset, "form": form, "types": types.items(), "kinds": _TYPES}
    return render(request, "frontend/datasets/settings.html", context)


def _health(access: Access, dataset: Dataset) -> dict[str, Any]:
    checks = access.all(Run).filter(dataset=dataset, analysis="health")
    run = checks.select_related("job").first()
    findings = load_result(run).findings if run and run.result_id else []
    worst = sorted(findings, key=lambda f: ("serious", "warning", "note").index(f.severity))
    shown = worst[:_FINDINGS_SHOWN]
    return {
        "health": run,
        "findings": render_block(settled(shown)) if shown else "",
        "more_findings": len(findings) - len(shown),
    }


def _summary(samples: QuerySet[Sample], name: str) -> dict[str, Any]:
    counts = attribute_counts(samples, name)
    values = list(counts)
    few = values if len(values) <= _VALUES_SHOWN else []
    return {
        "name": name,
        "distinct": values,
        "chips": [(value, counts[value], toggled(QueryDict(), name, value)) for value in few],
    }
