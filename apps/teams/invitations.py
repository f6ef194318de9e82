"""Links that each let one person join a team. There is no other way to sign up."""

from datetime import timedelta

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404
from django.utils import timezone

from apps.teams.access import Access
from apps.teams.members import check_role
from apps.teams.models import Invitation, Membership, Role
from apps.teams.secrets import digest_of, new_secret
from apps.text import check_text
from osmia import limits

_GONE = "This invitation was used, withdrawn or has expired. Ask for a new one."


def invite(access: Access, role: str, note: str = "") -> tuple[Invitation, str]:
    """Also gives the link's path, which cannot be shown again."""
    access.require(Role.OWNER)
    secret = new_secret()
    invitation = Invitation.objects.create(
        team=access.team,
        invited_by=access.all(Membership).get(user=access.user),
        role=check_role(role),
        note=check_text(note, "note", limits.NAME_LENGTH),
        digest=digest_of(secret),
        expires_at=timezone.now() + timedelta(days=limits.INVITATION_DAYS),
    )
    return invitation, f"/join/{secret}/"


def open_invitations(access: Access) -> QuerySet[Invitation]:
    access.require(Role.OWNER)
    return access.all(Invitation).filter(expires_at__gt=timezone.now())


def withdraw_invitation(access: Access, invitation: Invitation) -> None:
    access.require(Role.OWNER)
    invitation.delete()


def find_invitation(secret: str) -> Invitation:
    found = Invitation.objects.filter(digest=digest_of(secret), expires_at__gt=timezone.now())
    if (invitation := found.select_related("team").first()) is None:
        raise Http404(_GONE)
    return invitation


@transaction.atomic
def accept_invitation(invitation: Invitation, user: User) -> Membership:
    """`user` may be unsaved, and is then created only if the invitation still holds.

    Someone who is already in the team keeps their role, and does not use the link up.
    """
    if known := Membership.objects.filter(team=invitation.team, user_id=user.pk).first():
        return known
    # Of two people who accept at once, only one deletes the row.
    if not Invitation.objects.filter(pk=invitation.pk).delete()[0]:
        raise Http404(_GONE)
    if user.pk is None:
        user.save()
    return Membership.objects.create(team=invitation.team, user=user, role=invitation.role)
