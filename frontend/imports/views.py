"""A dataset's imports, and one import from its start to its outcome."""

from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from apps.datasets.models import Dataset
from apps.downloads import download
from apps.errors import Conflict
from apps.imports.export import export_dataset
from apps.imports.models import Import
from apps.imports.originals import zip_originals
from apps.imports.outcome import Outcome
from apps.imports.starting import reopen_import
from apps.imports.tidying import discard_import
from apps.jobs.models import Status
from apps.jobs.queue import cancel_job
from apps.teams.access import Access
from apps.teams.models import Role
from frontend.access import team_page
from frontend.imports.draft_views import draft_page
from frontend.imports.workbench import listed_files
from frontend.query import page_of
from frontend.wording import for_later, for_preview, settled
from osmia.report.html import render_block


@team_page()
def index(request: HttpRequest, access: Access, pk: int) -> HttpResponse:
    dataset = access.get(Dataset, pk)
    page = page_of(request, dataset.imports.listed().select_related("created_by"))
    return render(request, "imports/index.html", {"dataset": dataset, "page": page})


@team_page()
def detail(request: HttpRequest, access: Access, pk: int) -> HttpResponse:
    upload = access.get(Import, pk)
    if upload.job is None:
        return draft_page(request, access, upload)
    outcome = Outcome.model_validate(upload.outcome or {})
    stored = upload.job.status == Status.SUCCEEDED
    reword = for_later if stored else for_preview
    context = {
        "upload": upload,
        "dataset": upload.shown_dataset,
        "error": for_preview(upload.job.error),
        "outcome": outcome,
        "findings": render_block(settled(outcome.findings)),
        **listed_files(outcome.problems, outcome.skipped, reword),
    }
    return render(request, "imports/started.html", context)


@team_page()
def progress(request: HttpRequest, access: Access, pk: int) -> HttpResponse:
    upload = access.get(Import, pk)
    if upload.job is None or not upload.job.active:
        return HttpResponseClientRefresh()
    return render(request, "imports/progress.html", {"upload": upload})


@team_page(Role.MEMBER)
@require_POST
def cancel(request: HttpRequest, access: Access, pk: int) -> HttpResponse:
    if (job := access.get(Import, pk).job) is None:
        raise Conflict("This import has not been started.")
    cancel_job(access, job)
    return redirect("imports:detail", access.team.slug, pk)


@team_page(Role.MEMBER)
@require_POST
def reopen(request: HttpRequest, access: Access, pk: int) -> HttpResponse:
    reopen_import(access, access.get(Import, pk))
    return redirect("imports:detail", access.team.slug, pk)


@team_page(Role.MEMBER)
@require_POST
def discard(request: HttpRequest, access: Access, pk: int) -> HttpResponse:
    upload = access.get(Import, pk)
    dataset = upload.shown_dataset
    discard_import(access, upload)
    if dataset:
        return redirect("imports:new", access.team.slug, dataset.pk)
    return redirect("datasets", access.team.slug)


@team_page()
def originals(request: HttpRequest, access: Access, pk: int) -> StreamingHttpResponse:
    upload = access.get(Import, pk)
    return download(zip_originals(upload), upload.name, "zip")


@team_page()
def export(request: HttpRequest, access: Access, pk: int) -> StreamingHttpResponse:
    dataset = access.get(Dataset, pk)
    return download(export_dataset(dataset), dataset.name, "osmia.zip")
