from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.http import Http404
from django.urls import reverse
from django.utils import timezone

from apps.errors import Conflict
from apps.teams.access import Access
from apps.teams.accounts import add_user, reset_password
from apps.teams.invitations import accept_invitation, find_invitation, invite
from apps.teams.members import change_role, create_team, remove_member
from apps.teams.models import Invitation, Membership, Token
from apps.teams.tokens import create_token
from osmia import limits
from osmia.errors import InputError
from tests.fixtures.lab import PASSWORD


def membership_of(access):
    return Membership.objects.get(user=access.user, team=access.team)


def invitation_secret(owner, role="member"):
    return invite(owner, role)[1].split("/")[2]


def test_the_last_owner_can_neither_leave_nor_step_down(owner, member):
    with pytest.raises(Conflict, match="needs an owner"):
        remove_member(owner, membership_of(owner))
    with pytest.raises(Conflict, match="needs an owner"):
        change_role(owner, membership_of(owner), "viewer")
    change_role(owner, membership_of(member), "owner")
    remove_member(owner, membership_of(owner))
    assert owner.team.memberships.get().user == member.user


def test_teams_of_one_name_get_their_own_addresses(owner):
    slugs = [create_team(owner.user, name).slug for name in ("Lab", "Lab", "实验室")]
    assert slugs == ["lab-2", "lab-3", "team"]


def test_a_row_leads_to_its_team_only_for_those_in_it(viewer, outsider, dataset):
    assert Access.to(viewer.user, type(dataset), dataset.pk) == (viewer, dataset)
    with pytest.raises(Http404):
        Access.to(outsider.user, type(dataset), dataset.pk)


def test_secrets_are_stored_only_as_digests(owner):
    token, link = create_token(owner, "Laptop")[1], invitation_secret(owner)
    stored = str([*Token.objects.values(), *Invitation.objects.values()])
    assert token[6:30] not in stored
    assert link not in stored


def test_a_token_follows_its_persons_role_and_ends_with_their_membership(api, owner, member):
    client = api(member)
    change_role(owner, membership_of(member), "viewer")
    assert client.post("/api/v1/datasets/", {"name": "a"}).status_code == 403
    remove_member(owner, membership_of(member))
    assert client.get("/api/v1/datasets/").status_code == 401


def test_an_invitation_admits_one_person_and_creates_no_second_account(owner):
    secret = invitation_secret(owner, "viewer")
    first, second = find_invitation(secret), find_invitation(secret)
    assert accept_invitation(first, User(username="first")).role == "viewer"
    with pytest.raises(Http404):
        accept_invitation(second, User(username="second"))
    assert not User.objects.filter(username="second").exists()


def test_a_member_who_opens_an_invitation_keeps_their_role_and_leaves_it_open(owner, viewer):
    secret = invitation_secret(owner, "owner")
    assert accept_invitation(find_invitation(secret), viewer.user).role == "viewer"
    assert find_invitation(secret)


def test_an_invitation_lapses_with_time_and_with_its_makers_rights(owner, member):
    old, kept = invitation_secret(owner), invitation_secret(owner, "owner")
    Invitation.objects.filter(role="member").update(expires_at=timezone.now() - timedelta(1))
    with pytest.raises(Http404):
        find_invitation(old)
    change_role(owner, membership_of(member), "owner")
    change_role(owner, membership_of(owner), "viewer")
    with pytest.raises(Http404):
        find_invitation(kept)


def test_adding_a_user_twice_changes_only_what_is_asked(db):
    first, password = add_user("chemist", "lab", None)
    again, no_password = add_user("chemist", "lab", None)
    assert (first.role, again.role, no_password) == ("owner", "owner", None)
    assert User.objects.get().check_password(password)
    assert add_user("student", "lab", None)[0].role == "member"
    assert add_user("student", "lab", "viewer")[0].role == "viewer"
    with pytest.raises(InputError, match="team"):
        add_user("third", "not a slug", None)
    assert User.objects.count() == 2


def test_guessing_locks_one_account_until_its_password_is_reset(client, owner, member):
    def sign_in(name, password):
        return client.post(reverse("sign-in"), {"username": name, "password": password}).status_code

    for _ in range(limits.SIGN_IN_ATTEMPTS):
        sign_in("owner", "guess")
    assert sign_in("owner", PASSWORD) == 429
    assert sign_in("member", PASSWORD) == 302
    assert sign_in("owner", reset_password("owner")) == 302
