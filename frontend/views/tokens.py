"""People's API tokens."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from apps.teams.access import Access
from apps.teams.models import Token
from apps.teams.tokens import create_token, revoke_token, visible_tokens
from frontend.access import team_page


@team_page()
def index(request: HttpRequest, access: Access) -> HttpResponse:
    posted = request.method == "POST"
    secret = create_token(access, request.POST.get("name", ""))[1] if posted else ""
    context = {"tokens": visible_tokens(access), "secret": secret}
    return render(request, "frontend/team/tokens.html", context)


@team_page()
@require_POST
def revoke(request: HttpRequest, access: Access, pk: int) -> HttpResponse:
    token = access.get(Token, pk)
    revoke_token(access, token)
    messages.success(request, f"The token {token.name} no longer works.")
    return redirect("tokens", access.team.slug)
