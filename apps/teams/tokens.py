"""People's API tokens."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from apps.teams.access import Access
from apps.teams.models import Membership, Role, Token
from apps.teams.secrets import digest_of, new_secret
from apps.text import clean_name


def create_token(access: Access, name: str) -> tuple[Token, str]:
    """Also gives the secret, which cannot be shown again."""
    secret = new_secret("osmia_")
    token = Token.objects.create(
        membership=access.all(Membership).get(user=access.user),
        name=clean_name(name),
        digest=digest_of(secret),
        hint=secret[-4:],
    )
    return token, secret


def visible_tokens(access: Access) -> QuerySet[Token]:
    """One's own; for an owner, everyone's."""
    tokens = access.all(Token).select_related("membership__user")
    return tokens if access.is_owner else tokens.filter(membership__user=access.user)


def revoke_token(access: Access, token: Token) -> None:
    if token.membership.user != access.user:
        access.require(Role.OWNER)
    token.delete()


def access_by_token(secret: str) -> Access | None:
    token = (
        Token.objects.select_related("membership__team", "membership__user")
        .filter(digest=digest_of(secret), membership__user__is_active=True)
        .first()
    )
    if token is None:
        return None
    now = timezone.now()
    # Noted only now and then, so that reading does not become writing.
    if token.used_at is None or now - token.used_at > timedelta(minutes=10):
        Token.objects.filter(pk=token.pk).update(used_at=now)
    return Access(token.membership.team, token.membership.role, token.membership.user)
