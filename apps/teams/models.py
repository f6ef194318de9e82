from django.conf import settings
from django.db import models
from django.db.models import Q

from osmia import limits


class Role(models.TextChoices):
    """In rising order of rights."""

    VIEWER = "viewer"
    MEMBER = "member"
    OWNER = "owner"


class Team(models.Model):
    name = models.CharField(max_length=limits.NAME_LENGTH)
    slug = models.SlugField(unique=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name


class Owned(models.Model):
    """A row that `Access` can find: how it reaches its team, and when it is shown."""

    TEAM = "team"
    VISIBLE = Q()

    class Meta:
        abstract = True


class Membership(Owned):
    team = models.ForeignKey(Team, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=10, choices=Role)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["team", "user"], name="one_membership")]

    def __str__(self) -> str:
        return f"{self.user} in {self.team}"


class Invitation(Owned):
    """A link that lets one person join. It lapses when its maker leaves the team."""

    team = models.ForeignKey(Team, models.CASCADE, related_name="invitations")
    invited_by = models.ForeignKey(Membership, models.CASCADE, related_name="invitations")
    role = models.CharField(max_length=10, choices=Role)
    note = models.CharField(max_length=limits.NAME_LENGTH, blank=True)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)
    expires_at = models.DateTimeField()

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"Invitation to {self.team}"


class Token(Owned):
    """Acts as one person in one team, with whatever role they have at that moment."""

    TEAM = "membership__team"

    membership = models.ForeignKey(Membership, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=limits.NAME_LENGTH)
    digest = models.CharField(max_length=64, unique=True)
    hint = models.CharField(max_length=4, help_text="The token's last characters.")
    created_at = models.DateTimeField(auto_now_add=True)
    used_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name
