"""How a page of a team learns who is asking."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme

from apps.teams.access import Access
from apps.teams.models import Membership, Role
from frontend.refusals import sentence
from osmia.errors import InputError

View = Callable[..., HttpResponseBase]
LAST_TEAM = "team"


def team_page(role: str = Role.VIEWER) -> Callable[[View], View]:
    """Calls `view(request, access, ...)` for the team in the address.

    An outsider gets 404 and a low role 403. A refusal that the view does not show at a field
    is shown on the page that the user came from.
    """

    def decorate(view: View) -> View:
        @wraps(view)
        def page(request: HttpRequest, team: str, **parts: Any) -> HttpResponseBase:
            access = vars(request)["access"] = Access.of(request.user, team)
            access.require(role)
            if request.session.get(LAST_TEAM) != team and "HX-Request" not in request.headers:
                request.session[LAST_TEAM] = team
            try:
                return view(request, access, **parts)
            except InputError as error:
                if request.method != "POST":
                    return render(request, "400.html", {"reason": sentence(error)}, status=400)
                messages.error(request, sentence(error))
                return go_back(request, access)

        return page

    return decorate


def go_back(request: HttpRequest, access: Access) -> HttpResponse:
    before = request.headers.get("Referer", "")
    if url_has_allowed_host_and_scheme(before, request.get_host()):
        return redirect(before)
    return redirect("datasets", access.team.slug)


def team_context(request: HttpRequest) -> dict[str, Any]:
    """A context processor: what the frame of every page shows."""
    context: dict[str, Any] = {}
    if user := getattr(request, "user", None):
        context["my_teams"] = Membership.objects.filter(user__pk=user.pk).select_related("team")
    if access := getattr(request, "access", None):
        context |= {"team": access.team, "can_edit": access.can_edit, "is_owner": access.is_owner}
    return context
