"""Signing in, passwords, and joining or founding a team."""

from typing import cast

from django import forms
from django.contrib import messages
from django.contrib.auth import login, views
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import PasswordChangeForm, UserCreationForm
from django.contrib.auth.models import User
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy

from apps.teams.invitations import accept_invitation, find_invitation
from apps.teams.members import create_team
from apps.teams.models import Membership
from frontend.access import LAST_TEAM
from frontend.refusals import refusals_on

PASSWORD_HELP = "At least 8 characters, and not a common word or only digits."


class TeamForm(forms.Form):
    name = forms.CharField(label="Name of the team")


class JoinForm(UserCreationForm):
    def __init__(self, data: object = None) -> None:
        super().__init__(data)
        self.fields["username"].help_text = "Letters, digits and @ . + - _"
        self.fields["password1"].help_text = PASSWORD_HELP
        self.fields["password2"].help_text = ""


class ChangePassword(views.PasswordChangeView):
    template_name = "frontend/accounts/password.html"
    success_url = reverse_lazy("home")

    def get_form(self, form_class: type | None = None) -> PasswordChangeForm:
        form: PasswordChangeForm = super().get_form(form_class)
        form.fields["new_password1"].help_text = PASSWORD_HELP
        form.fields["new_password2"].help_text = ""
        return form

    def form_valid(self, form: PasswordChangeForm) -> HttpResponse:
        messages.success(self.request, "Your password is changed. Other browsers are signed out.")
        return super().form_valid(form)


sign_in = views.LoginView.as_view(template_name="frontend/accounts/sign_in.html")
sign_out = login_not_required(views.LogoutView.as_view(next_page="sign-in"))


def home(request: HttpRequest) -> HttpResponse:
    """Leads to the team that was used last."""
    mine = Membership.objects.filter(user=cast(User, request.user))
    slugs = list(mine.values_list("team__slug", flat=True))
    if not slugs:
        return redirect("new-team")
    last = request.session.get(LAST_TEAM)
    return redirect("datasets", last if last in slugs else slugs[0])


def new_team(request: HttpRequest) -> HttpResponse:
    form = TeamForm(request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            team = create_team(cast(User, request.user), form.cleaned_data["name"])
            return redirect("datasets", team.slug)
    return render(request, "frontend/accounts/new_team.html", {"form": form})


@login_not_required
def join(request: HttpRequest, secret: str) -> HttpResponse:
    """Only a post uses the link up, since mail programs open links to preview them."""
    try:
        invitation = find_invitation(secret)
    except Http404 as gone:
        return render(request, "frontend/gone.html", {"reason": gone, "invited": True}, status=404)
    form = JoinForm(request.POST or None)
    if request.method == "POST" and isinstance(request.user, User):
        return redirect("datasets", accept_invitation(invitation, request.user).team.slug)
    if form.is_valid():
        membership = accept_invitation(invitation, form.save(commit=False))
        login(request, membership.user, "django.contrib.auth.backends.ModelBackend")
        return redirect("datasets", membership.team.slug)
    return render(request, "frontend/accounts/join.html", {"form": form, "invitation": invitation})
