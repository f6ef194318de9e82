import re

from django.contrib.auth.models import User

from apps.teams.invitations import invite
from apps.teams.models import Membership, Team, Token
from tests.fixtures.lab import PASSWORD

NEW_PASSWORD = "a-whiff-of-mint"


def secret_on(page):
    return re.search('id="secret">([^<]+)', page.text)[1]


def test_signing_in_leads_to_the_datasets_of_the_team(visit, owner):
    page = visit().post("/sign-in/", {"username": "owner", "password": PASSWORD}, follow=True)
    assert page.redirect_chain[-1][0] == "/t/lab/"


def test_a_wrong_password_is_said_on_the_form(visit, owner):
    page = visit().post("/sign-in/", {"username": "owner", "password": "wrong"})
    assert "correct username and password" in page.text


def test_changing_the_password_signs_other_browsers_out(visit, owner):
    here, there = visit(owner), visit(owner)
    fields = {"new_password1": NEW_PASSWORD, "new_password2": NEW_PASSWORD}
    here.post("/password/", {"old_password": PASSWORD, **fields})
    assert here.open("datasets").status_code == 200
    assert there.open("datasets").status_code == 302


def test_the_start_page_is_the_team_that_was_used_last(visit, owner):
    visitor = visit(owner)
    assert "Lab" in visitor.post("/new-team/", {"name": "Second lab"}, follow=True).text
    assert visitor.get("/").url == "/t/second-lab/"
    visitor.open("runs")
    assert visitor.get("/").url == "/t/lab/"


def test_an_invitation_makes_one_account_and_is_then_used_up(visit, owner):
    link = secret_on(visit(owner).send("invite", role="viewer"))
    assert link not in visit(owner).open("members").text
    guest = visit()
    assert "Join Lab" in guest.get(link).text
    fields = {"username": "guest", "password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    assert guest.post(link, fields).url == "/t/lab/"
    assert guest.open("datasets").status_code == 200
    assert Membership.objects.get(user__username="guest").role == "viewer"
    assert visit().post(link, {**fields, "username": "second"}).status_code == 404
    assert "Go to your team" in guest.get(link).text


def test_a_weak_password_makes_no_account_and_keeps_the_invitation(visit, owner):
    _, path = invite(owner, "member")
    page = visit().post(path, {"username": "guest", "password1": "123", "password2": "123"})
    assert "too short" in page.text
    assert not User.objects.filter(username="guest").exists()
    assert visit().get(path).status_code == 200


def test_someone_with_an_account_joins_only_by_pressing_the_button(visit, owner, outsider):
    _, path = invite(owner, "member")
    visitor = visit(outsider)
    visitor.get(path)
    assert visitor.open("datasets").status_code == 404
    visitor.post(path)
    assert visitor.open("datasets").status_code == 200


def test_a_changed_role_and_a_removal_hold_at_once(visit, owner, member):
    teammate, pk = visit(member), Membership.objects.get(user=member.user).pk
    visit(owner).send("change-role", pk, role="viewer")
    assert teammate.open("new-array").status_code == 403
    visit(owner).send("remove-member", pk)
    assert teammate.open("datasets").status_code == 404


def test_the_last_owner_is_told_why_they_cannot_leave(visit, owner):
    page = visit(owner).send("remove-member", Membership.objects.get().pk)
    assert "A team needs an owner" in page.text
    assert Membership.objects.count() == 1


def test_someone_who_leaves_their_last_team_is_offered_a_new_one(visit, owner, viewer):
    page = visit(viewer).send("remove-member", Membership.objects.get(user=viewer.user).pk)
    assert page.redirect_chain[-1][0] == "/new-team/"


def test_a_renamed_team_keeps_its_address_and_its_name_stays_text(visit, owner):
    page = visit(owner).send("rename-team", name="<b>x</b>")
    assert "<b>" not in page.text
    assert Team.objects.get(slug="lab").name == "<b>x</b>"


def test_a_token_is_shown_once_and_works_until_it_is_revoked(visit, api, viewer):
    visitor = visit(viewer)
    token = secret_on(visitor.send("tokens", name="Notebook"))
    assert token not in visitor.open("tokens").text
    assert api(token).get("/api/v1/datasets/").status_code == 200
    visitor.send("revoke-token", Token.objects.get().pk)
    assert api(token).get("/api/v1/datasets/").status_code == 401
