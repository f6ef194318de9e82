"""Instruments, their tokens, and a request that each could send."""

import json
import shlex

from django import forms
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from apps.arrays.instruments import create_instrument, replace_token, update_instrument
from apps.arrays.models import Array, Instrument
from apps.datasets.datasets import create_dataset
from apps.datasets.models import Dataset, Measurement
from apps.links import absolute_url
from apps.teams.access import Access
from apps.teams.models import Role
from frontend.access import team_page
from frontend.query import page_of, whole_numbers
from frontend.refusals import refusals_on
from osmia.data import SensorArray


class InstrumentForm(forms.Form):
    name = forms.CharField(help_text="Such as its serial number, or where it stands.")
    array = forms.ModelChoiceField(Array.objects.none(), empty_label=None, label="Sensor array")
    dataset = forms.ModelChoiceField(
        Dataset.objects.none(),
        required=False,
        empty_label="A new dataset, named after the instrument",
        label="First uploads go to",
    )

    def __init__(self, request: HttpRequest, access: Access) -> None:
        super().__init__(request.POST or None, initial={"array": request.GET.get("array")})
        for name, model in (("array", Array), ("dataset", Dataset)):
            self.fields[name].queryset = access.all(model)  # type: ignore[attr-defined]


@team_page()
def index(request: HttpRequest, access: Access) -> HttpResponse:
    context = {
        "page": page_of(request, access.all(Instrument).select_related("array")),
        "has_arrays": access.all(Array).exists(),
    }
    return render(request, "frontend/instruments/index.html", context)


@team_page(Role.MEMBER)
def new(request: HttpRequest, access: Access) -> HttpResponse:
    form = InstrumentForm(request, access)
    if form.is_valid():
        given = form.cleaned_data
        with refusals_on(form), transaction.atomic():
            instrument, token = create_instrument(access, given["array"], given["name"])
            dataset = given["dataset"] or create_dataset(access, instrument.name)
            return _page(request, access, instrument, token, dataset)
    return render(request, "frontend/instruments/new.html", {"form": form})


@team_page()
def detail(request: HttpRequest, access: Access, pk: int) -> HttpResponse:
    instrument = access.get(Instrument, pk)
    if request.method == "POST":
        name, notes = request.POST.get("name"), request.POST.get("notes")
        update_instrument(access, instrument, name=name, notes=notes)
        return redirect("instrument", access.team.slug, pk)
    return _page(request, access, instrument)


@team_page(Role.MEMBER)
@require_POST
def new_token(request: HttpRequest, access: Access, pk: int) -> HttpResponse:
    instrument = access.get(Instrument, pk)
    return _page(request, access, instrument, replace_token(access, instrument))


def _page(
    request: HttpRequest,
    access: Access,
    instrument: Instrument,
    token: str = "",
    dataset: Dataset | None = None,
) -> HttpResponse:
    uploads = access.all(Measurement).filter(instrument=instrument).defer("stored")
    latest = list(uploads.select_related("sample", "dataset").order_by("-pk")[:10])
    datasets = access.all(Dataset)
    dataset = (
        dataset
        or datasets.filter(pk__in=whole_numbers(request.GET.getlist("dataset"))).first()
        or (latest[0].dataset if latest else datasets.filter(name=instrument.name).first())
    )
    path = f"/api/v1/datasets/{dataset.pk if dataset else 'DATASET'}/measurements/"
    context = {
        "instrument": instrument,
        "token": token,
        "dataset": dataset,
        "datasets": datasets,
        "latest": latest,
        "example": _curl(
            absolute_url(request, path), token or "TOKEN", instrument.array.definition
        ),
    }
    return render(request, "frontend/instruments/detail.html", context)


def _curl(url: str, token: str, array: SensorArray) -> str:
    reading = [next((v for v in (c.low, c.high) if v is not None), 1.0) for c in array.channels]
    body: dict[str, object] = {"sample": "test-1", "attributes": {"label": "test"}}
    body["channels"] = array.names
    if array.kind == "curve":
        body |= {"rate_hz": array.rate_hz or 1, "values": [reading] * 3}
    else:
        body["values"] = reading
    lines = (f"{json.dumps(k)}: {json.dumps(v, ensure_ascii=False)}" for k, v in body.items())
    return " \\\n  ".join(
        [
            f"curl {url}",
            f"-H 'Authorization: Bearer {token}'",
            "-H 'Content-Type: application/json'",
            "-H 'Idempotency-Key: test-1'",
            "-d " + shlex.quote("{" + ",\n       ".join(lines) + "}"),
        ]
    )
