"""What whoever runs the server does to accounts, from its command line."""

from axes.utils import reset as lift_lockout
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import transaction

from apps.teams.access import Access
from apps.teams.members import change_role, check_role
from apps.teams.models import Membership, Role, Team
from apps.teams.secrets import new_password
from osmia.errors import InputError


@transaction.atomic
def add_user(username: str, slug: str, role: str | None) -> tuple[Access, str | None]:
    """Creates what is missing, and gives the password of a new user.

    With no `role`, a member keeps theirs, a team's first person owns it and others are members.
    """
    user = User.objects.filter(username=username).first() or User(username=username)
    team = Team.objects.filter(slug=slug).first() or Team(slug=slug, name=slug)
    is_new = user.pk is None
    for row, label in ((user, "name"), (team, "team")):
        try:
            row.full_clean(exclude=["password"])
        except ValidationError as error:
            raise InputError(f"{label}: {error.messages[-1]}") from None
        row.save()
    usual = Role.MEMBER if team.memberships.exists() else Role.OWNER
    membership, _ = Membership.objects.get_or_create(
        team=team, user=user, defaults={"role": check_role(role or usual)}
    )
    if role and role != membership.role:
        change_role(Access(team, Role.OWNER), membership, role)
    return Access(team, membership.role, user), reset_password(username) if is_new else None


def reset_password(username: str) -> str:
    """Generates a password, which also ends the user's sessions and lifts a lock-out."""
    user = User.objects.filter(username=username).first()
    if user is None:
        raise InputError(f"There is no user {username}. Add them with: osmia adduser")
    password = new_password()
    user.set_password(password)
    user.save(update_fields=["password"])
    lift_lockout(username=username)
    return password
