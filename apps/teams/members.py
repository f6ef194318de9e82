"""Teams and the people in them."""

from itertools import count

from django.contrib.auth.models import User
from django.db import transaction
from django.utils.text import slugify

from apps.errors import Conflict
from apps.teams.access import Access
from apps.teams.models import Membership, Role, Team
from apps.text import clean_name
from osmia.errors import InputError


@transaction.atomic
def create_team(user: User, name: str) -> Team:
    name = clean_name(name)
    stem = slugify(name)[:40] or "team"
    for number in count(1):
        slug = stem if number == 1 else f"{stem}-{number}"
        team, created = Team.objects.get_or_create(slug=slug, defaults={"name": name})
        if created:
            break
    Membership.objects.create(team=team, user=user, role=Role.OWNER)
    return team


def rename_team(access: Access, name: str) -> None:
    access.require(Role.OWNER)
    access.team.name = clean_name(name)
    access.team.save(update_fields=["name"])


def check_role(role: str) -> str:
    if role not in Role.values:
        raise InputError("role: Choose viewer, member or owner.", field="role")
    return role


@transaction.atomic
def change_role(access: Access, membership: Membership, role: str) -> None:
    access.require(Role.OWNER)
    if check_role(role) != Role.OWNER:
        _keep_an_owner(membership)
        membership.invitations.all().delete()
    membership.role = role
    membership.save(update_fields=["role"])


@transaction.atomic
def remove_member(access: Access, membership: Membership) -> None:
    """Anyone may leave. Their tokens and open invitations go with them."""
    if membership.user != access.user:
        access.require(Role.OWNER)
    _keep_an_owner(membership)
    membership.delete()


def _keep_an_owner(leaving: Membership) -> None:
    # Locked, or two owners could each step down in the belief that the other stays.
    owners = Membership.objects.select_for_update().filter(team=leaving.team, role=Role.OWNER)
    if list(owners) == [leaving]:
        raise Conflict("A team needs an owner. Make someone else an owner first.")
