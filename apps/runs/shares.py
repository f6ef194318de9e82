"""Links that show one result to anyone who has them."""

from datetime import datetime

from django.db.models import QuerySet
from django.http import Http404
from django.utils import timezone

from apps.errors import Conflict
from apps.jobs.models import Status
from apps.runs.models import Run, Share
from apps.teams.access import Access
from apps.teams.models import Role
from apps.teams.secrets import new_secret
from osmia.errors import InputError


def create_share(
    access: Access, run: Run, *, show_raw: bool = False, expires_at: datetime | None = None
) -> Share:
    access.require(Role.MEMBER)
    if run.job.status != Status.SUCCEEDED:
        raise Conflict(f"Only a run that has succeeded can be shared; this one: {run.job.status}.")
    if expires_at is not None and expires_at <= timezone.now():
        raise InputError("expires_at: Choose a time in the future.", field="expires_at")
    return run.shares.create(
        secret=new_secret(), show_raw=show_raw, expires_at=expires_at, created_by=access.user
    )


def visible_shares(access: Access, run: Run | None = None) -> QuerySet[Share]:
    """Not for viewers: whoever sees a link can pass it on, and keeps it after leaving."""
    access.require(Role.MEMBER)
    return access.all(Share).filter(run=run) if run else access.all(Share)


def revoke_share(access: Access, share: Share) -> None:
    access.require(Role.MEMBER)
    share.delete()


def find_share(secret: str) -> Share:
    """A wrong, revoked and expired link all look the same from outside."""
    shares = Share.objects.filter(Share.VISIBLE).select_related("run__result")
    share = shares.filter(secret=secret).first() if secret.isalnum() else None
    if share is None or share.expired:
        raise Http404("This link was revoked, has expired or is mistyped.")
    return share
