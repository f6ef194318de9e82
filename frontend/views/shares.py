"""Making and revoking links to a result, and the page that such a link opens."""

from datetime import timedelta

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from apps.links import absolute_url
from apps.runs.models import Run, Share
from apps.runs.runs import load_result
from apps.runs.shares import create_share, find_share, revoke_share
from apps.teams.access import Access
from apps.teams.models import Role
from frontend.access import go_back, team_page
from frontend.query import page_of
from frontend.reports import serve_report
from osmia.analyses import build_report
from osmia.errors import InputError
from osmia.report.lookup import without_raw

_LIFETIMES = {"": None} | {str(days): timedelta(days) for days in (1, 7, 30, 365)}


@team_page(Role.MEMBER)
def index(request: HttpRequest, access: Access) -> HttpResponse:
    page = page_of(request, access.all(Share).select_related("run", "created_by"))
    context = {"page": page, "shares": [(s, absolute_url(request, s.path)) for s in page]}
    return render(request, "frontend/team/shares.html", context)


@team_page(Role.MEMBER)
@require_POST
def create(request: HttpRequest, access: Access, pk: int) -> HttpResponse:
    run = access.get(Run, pk)
    if (days := request.POST.get("days", "")) not in _LIFETIMES:
        raise InputError("Choose how long the link should work.")
    lifetime = _LIFETIMES[days]
    expires_at = timezone.now() + lifetime if lifetime else None
    create_share(access, run, show_raw="show_raw" in request.POST, expires_at=expires_at)
    return redirect("run", access.team.slug, pk)


@team_page(Role.MEMBER)
@require_POST
def revoke(request: HttpRequest, access: Access, pk: int) -> HttpResponse:
    revoke_share(access, access.get(Share, pk))
    messages.success(request, "The link no longer works.")
    return go_back(request, access)


@login_not_required
@require_safe
def shared(request: HttpRequest, secret: str) -> HttpResponseBase:
    try:
        share = find_share(secret)
    except Http404 as gone:
        return render(request, "frontend/gone.html", {"reason": gone}, status=404)
    run = share.run
    report = build_report(load_result(run))
    response = serve_report(
        request,
        report if share.show_raw else without_raw(report),
        "frontend/runs/shared.html",
        {"name": run.name, "made": run.created_at},
        title=run.name,
        samples_from=run if share.show_raw else None,
    )
    response["Referrer-Policy"] = "no-referrer"
    return response
