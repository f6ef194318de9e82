"""What the drop zone calls: first the totals, then the files in batches."""

from django import forms
from django.http import HttpRequest, JsonResponse
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from apps.datasets.models import Dataset
from apps.imports.drafts import create_draft
from apps.imports.models import Import
from apps.imports.originals import add_files
from apps.imports.uploads import receive
from apps.teams.access import Access
from apps.teams.models import Role
from frontend.access import team_page
from frontend.refusals import sentence
from osmia.errors import InputError


class Totals(forms.Form):
    dataset = forms.IntegerField(required=False)
    name = forms.CharField(required=False)
    count = forms.IntegerField(min_value=1)
    size = forms.IntegerField(min_value=0)


@team_page(Role.MEMBER)
@require_POST
def begin(request: HttpRequest, access: Access) -> JsonResponse:
    totals = Totals(request.POST)
    if not totals.is_valid():
        return _refusal("Choose the files again.")
    given = totals.cleaned_data
    dataset = access.get(Dataset, given["dataset"]) if given["dataset"] else None
    try:
        draft = create_draft(access, dataset, given["name"], given["count"], given["size"])
    except InputError as error:
        return _refusal(sentence(error))
    pages = {"page": "detail", "files": "files", "discard": "discard"}
    where = [access.team.slug, draft.pk]
    return JsonResponse({k: reverse(f"imports:{name}", args=where) for k, name in pages.items()})


# A POST would be parsed by Django, under its limits, in search of the CSRF token.
@team_page(Role.MEMBER)
@require_http_methods(["PUT"])
def add(request: HttpRequest, access: Access, pk: int) -> JsonResponse:
    draft = access.get(Import, pk)
    try:
        with receive(request.read, request.headers.get("Content-Type", "")) as upload:
            add_files(access, draft, upload.sources)
    except InputError as error:
        return _refusal(sentence(error))
    return JsonResponse({"arrived": draft.arrived})


def _refusal(message: str) -> JsonResponse:
    return JsonResponse({"error": message}, status=400)
