"""The list of runs, a run's page, and several runs side by side."""

from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from apps.datasets.models import Dataset
from apps.jobs.queue import cancel_job
from apps.links import absolute_url
from apps.runs import runs
from apps.runs.models import Run
from apps.teams.access import Access
from apps.teams.models import Role
from frontend.access import team_page
from frontend.query import page_of, whole_numbers
from frontend.reports import serve_report
from osmia.analyses import build_report
from osmia.analyses.comparison import compare
from osmia.errors import InputError

MOST_COMPARED = 12


@team_page()
def index(request: HttpRequest, access: Access) -> HttpResponse:
    """Checks that Osmia started by itself are shown on their dataset's page instead."""
    found = access.all(Run).filter(automatic=False).select_related("job", "dataset")
    named = whole_numbers(request.GET.getlist("dataset"))
    dataset = access.get(Dataset, named[0]) if named else None
    page = page_of(request, found.filter(dataset=dataset) if dataset else found)
    return render(request, "frontend/runs/index.html", {"page": page, "dataset": dataset})


@team_page()
def row(request: HttpRequest, access: Access, pk: int) -> HttpResponse:
    context = {"run": access.get(Run, pk), "with_dataset": "with_dataset" in request.GET}
    return render(request, "frontend/runs/row.html", context)


@team_page()
def detail(request: HttpRequest, access: Access, pk: int) -> HttpResponseBase:
    run = access.get(Run, pk)
    if run.result_id is None:
        return render(request, "frontend/runs/detail.html", {"run": run})
    # A link gives its holder the run for good, so only those who could make one see it.
    shares = run.shares.select_related("created_by") if access.can_edit else []
    context = {"run": run, "shares": [(s, absolute_url(request, s.path)) for s in shares]}
    report = build_report(runs.load_result(run))
    return serve_report(
        request, report, "frontend/runs/detail.html", context, title=run.name, samples_from=run
    )


@team_page()
def progress(request: HttpRequest, access: Access, pk: int) -> HttpResponse:
    run = access.get(Run, pk)
    if not run.job.active:
        return HttpResponseClientRefresh()
    return render(request, "frontend/runs/progress.html", {"run": run})


@team_page(Role.MEMBER)
@require_POST
def cancel(request: HttpRequest, access: Access, pk: int) -> HttpResponse:
    cancel_job(access, access.get(Run, pk).job)
    return redirect("run", access.team.slug, pk)


@team_page(Role.MEMBER)
@require_POST
def rerun(request: HttpRequest, access: Access, pk: int) -> HttpResponse:
    again = runs.rerun(access, access.get(Run, pk), latest="latest" in request.POST)
    return redirect("run", access.team.slug, again.pk)


@team_page(Role.MEMBER)
@require_POST
def rename(request: HttpRequest, access: Access, pk: int) -> HttpResponse:
    runs.rename_run(access, access.get(Run, pk), request.POST.get("name", ""))
    return redirect("run", access.team.slug, pk)


@team_page()
def side_by_side(request: HttpRequest, access: Access) -> HttpResponseBase:
    ids = sorted(set(whole_numbers(request.GET.getlist("run"))))
    if not 2 <= len(ids) <= MOST_COMPARED:
        raise InputError(f"Tick between 2 and {MOST_COMPARED} finished runs to compare them.")
    chosen = [access.get(Run, pk) for pk in ids]
    report = compare({f"{run.name} (run {run.pk})": runs.load_result(run) for run in chosen})
    template = "frontend/runs/comparison.html"
    return serve_report(request, report, template, {"runs": chosen}, title="Runs side by side")
