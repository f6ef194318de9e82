"""Sensor arrays: what the channels of an instrument are."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from apps.arrays.definitions import create_array, revise_array
from apps.arrays.models import Array
from apps.arrays.presets import PRESETS
from apps.datasets.models import Dataset
from apps.teams.access import Access
from apps.teams.models import Role
from frontend.access import team_page
from frontend.query import page_of
from frontend.schema_form import SchemaForm
from osmia.data import Channel, SensorArray
from osmia.errors import InputError

_BLANK = SensorArray(name="New array", kind="curve", channels=(Channel(name="S1"),))


@team_page()
def index(request: HttpRequest, access: Access) -> HttpResponse:
    context = {"page": page_of(request, access.all(Array)), "presets": PRESETS}
    return render(request, "frontend/arrays/index.html", context)


@team_page()
def detail(request: HttpRequest, access: Access, pk: int) -> HttpResponse:
    array = access.get(Array, pk)
    context = {
        "array": array,
        "datasets": access.all(Dataset).filter(arrays=array),
        "versions": array.versions.select_related("created_by").defer("described"),
    }
    return render(request, "frontend/arrays/detail.html", context)


@team_page(Role.MEMBER)
def edit(request: HttpRequest, access: Access, pk: int | None = None) -> HttpResponse:
    """Without `pk`, a new array: empty, or from the preset that the query names."""
    array = None if pk is None else access.get(Array, pk)
    start = array.definition if array else PRESETS.get(request.GET.get("preset", ""), _BLANK)
    form = SchemaForm(SensorArray, request.POST, initial=start.model_dump(mode="json"))
    if given := form.submitted():
        try:
            saved = revise_array(access, array, given) if array else create_array(access, given)
        except InputError as error:
            form.refuse(error)
        else:
            messages.success(request, f"{saved.name} is saved as version {saved.version}.")
            return redirect("array", access.team.slug, saved.pk)
    return render(request, "frontend/arrays/edit.html", {"array": array, "form": form})
