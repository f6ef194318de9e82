"""The preview of a draft. Each control posts one edit, and gets the whole preview back."""

from functools import partial
from typing import cast

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.functional import SimpleLazyObject
from django.views.decorators.http import require_POST

from apps.imports import drafts
from apps.imports.models import Import
from apps.imports.originals import sources_of
from apps.imports.previewing import first_look, preview_draft
from apps.imports.remembering import offer_from_team
from apps.imports.starting import start_import
from apps.teams.access import Access
from apps.teams.models import Role
from frontend.access import team_page
from frontend.imports.edits import edited
from frontend.imports.workbench import shown_group, usable_preview, workbench
from frontend.query import whole_numbers
from frontend.refusals import sentence
from osmia.errors import InputError
from osmia.readers import Layout, Preview


def draft_page(request: HttpRequest, access: Access, draft: Import) -> HttpResponse:
    access.require(Role.MEMBER)
    context = {"upload": draft, "dataset": draft.dataset}
    if draft.whole:
        first_look(access, draft)
        context |= workbench(access, draft)
    return render(request, "imports/draft.html", context)


@team_page(Role.MEMBER)
@require_POST
def edit(request: HttpRequest, access: Access, pk: int) -> HttpResponse:
    draft, refusal = access.get(Import, pk), None
    try:
        _apply(access, draft, request.POST)
    except InputError as error:
        refusal = error
        draft.refresh_from_db()
    if draft.job_id or not draft.whole:
        return redirect("imports:detail", access.team.slug, pk)
    if "more" in request.POST and not refusal:
        return HttpResponse(status=204)
    context = workbench(access, draft, request.POST.get("channel", ""))
    context["refusal"] = refusal and sentence(refusal)
    return render(request, "imports/draft/workbench.html", context, status=422 if refusal else 200)


@team_page(Role.MEMBER)
def offer(request: HttpRequest, access: Access, pk: int) -> HttpResponse:
    """Asked for after the page is shown, as it may read the files several times."""
    draft = access.get(Import, pk)
    earlier = offer_from_team(draft, sources_of(draft), preview_draft(draft, {}))
    return render(request, "imports/draft/offer.html", {"earlier": earlier})


def _apply(access: Access, draft: Import, given: QueryDict) -> None:
    value = given.get("value", "")
    match given.get("edit"):
        case "start":
            _start(access, draft)
        case "redraw":
            pass
        case "undo":
            drafts.undo_layout(access, draft)
        case "name":
            drafts.rename_draft(access, draft, value)
        case "array":
            drafts.choose_array(access, draft, value)
        case "key_prefix":
            drafts.set_key_prefix(access, draft, value)
        case "reuse":
            for pk in whole_numbers([value]):
                drafts.set_layout(access, draft, Layout.parse(access.get(Import, pk).layout))
        case _:
            # Most edits never look at the preview.
            seen = cast(Preview, SimpleLazyObject(partial(usable_preview, draft)))
            drafts.set_layout(access, draft, edited(Layout.parse(draft.layout), given, seen))


def _start(access: Access, draft: Import) -> None:
    """What the page showed is what is stored, so a suggestion that was left standing is taken."""
    seen = preview_draft(draft)
    if seen.error:
        raise InputError("Correct this first, then import.")
    if group := shown_group(draft, seen):
        drafts.set_layout(access, draft, Layout.parse({**(draft.layout or {}), "group": group}))
    start_import(access, draft)
