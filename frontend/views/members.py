"""A team's people, their roles and the invitations that are open."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from apps.links import absolute_url
from apps.teams import invitations, members
from apps.teams.access import Access
from apps.teams.models import Invitation, Membership, Role
from frontend.access import team_page


@team_page()
def index(request: HttpRequest, access: Access) -> HttpResponse:
    return _page(request, access)


@team_page(Role.OWNER)
@require_POST
def invite(request: HttpRequest, access: Access) -> HttpResponse:
    _, path = invitations.invite(access, request.POST.get("role", ""), request.POST.get("note", ""))
    return _page(request, access, new_link=absolute_url(request, path))


@team_page(Role.OWNER)
@require_POST
def withdraw(request: HttpRequest, access: Access, pk: int) -> HttpResponse:
    invitations.withdraw_invitation(access, access.get(Invitation, pk))
    messages.success(request, "The invitation is withdrawn.")
    return redirect("members", access.team.slug)


@team_page(Role.OWNER)
@require_POST
def change_role(request: HttpRequest, access: Access, pk: int) -> HttpResponse:
    membership = access.get(Membership, pk)
    members.change_role(access, membership, request.POST.get("role", ""))
    messages.success(request, f"{membership.user} now has the role {membership.role}.")
    return redirect("members", access.team.slug)


@team_page()
@require_POST
def remove(request: HttpRequest, access: Access, pk: int) -> HttpResponse:
    membership = access.get(Membership, pk)
    members.remove_member(access, membership)
    messages.success(request, f"{membership.user} is no longer in {access.team}.")
    if membership.user == access.user:
        return redirect("home")
    return redirect("members", access.team.slug)


@team_page(Role.OWNER)
@require_POST
def rename(request: HttpRequest, access: Access) -> HttpResponse:
    members.rename_team(access, request.POST.get("name", ""))
    return redirect("members", access.team.slug)


def _page(request: HttpRequest, access: Access, new_link: str = "") -> HttpResponse:
    context = {
        "memberships": access.all(Membership).select_related("user"),
        "invitations": invitations.open_invitations(access) if access.is_owner else [],
        "roles": Role.choices,
        "new_link": new_link,
    }
    return render(request, "frontend/team/members.html", context)
