"""Deleting, restoring and erasing."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from apps.arrays.models import Array, Instrument
from apps.bin import binning, erasing
from apps.datasets.models import Dataset
from apps.runs.models import Run
from apps.teams.access import Access
from apps.teams.models import Role
from frontend.access import team_page

# Each under the name of the page that lists them.
_LISTED: dict[str, type[binning.Binnable]] = {
    "datasets": Dataset,
    "runs": Run,
    "arrays": Array,
    "instruments": Instrument,
}


@team_page()
def index(request: HttpRequest, access: Access) -> HttpResponse:
    return render(request, "frontend/team/bin.html", {"items": binning.bin_items(access)})


@team_page(Role.MEMBER)
@require_POST
def delete(request: HttpRequest, access: Access, listed: str, pk: int) -> HttpResponse:
    if listed not in _LISTED:
        raise Http404("That cannot be deleted.")
    row = access.get(_LISTED[listed], pk)
    binning.move_to_bin(access, row)
    messages.success(request, f"{row} is in the bin. You can restore it under Team.")
    return redirect(listed, access.team.slug)


@team_page(Role.MEMBER)
@require_POST
def restore(request: HttpRequest, access: Access, kind: str, pk: int) -> HttpResponse:
    item = binning.find_item(access, kind, pk)
    binning.restore(access, item)
    messages.success(request, f"Restored: {item.name}.")
    return redirect("bin", access.team.slug)


@team_page(Role.OWNER)
def purge(request: HttpRequest, access: Access, kind: str, pk: int) -> HttpResponse:
    item = binning.find_item(access, kind, pk)
    if request.method == "POST":
        erasing.purge(access, item)
        messages.success(request, f"Erased for good: {item.name}.")
        return redirect("bin", access.team.slug)
    context = {"item": item, "runs": erasing.runs_taken_along(item)}
    return render(request, "frontend/team/purge.html", context)


@team_page(Role.OWNER)
@require_POST
def empty(request: HttpRequest, access: Access) -> HttpResponse:
    erasing.empty_bin(access)
    messages.success(request, "The bin is emptied.")
    return redirect("bin", access.team.slug)
