"""The one team scope. What belongs to another team does not exist; a low role is refused."""

from dataclasses import dataclass
from typing import Any, Self, TypeVar

from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404

from apps.teams.models import Membership, Owned, Role, Team

Row = TypeVar("Row", bound=Owned)

UPLOADER = "uploader"
_RANKS = [UPLOADER, *Role.values]


@dataclass(frozen=True)
class Access:
    """Who is acting, in which team. An instrument has the role UPLOADER and no user."""

    team: Team
    role: str
    user: User | None = None
    instrument_id: int | None = None

    @classmethod
    def of(cls, user: Any, slug: str) -> Self:
        return cls._through(user, team__slug=slug)

    @classmethod
    def to(cls, user: Any, model: type[Row], pk: int) -> tuple[Self, Row]:
        """A row from any of the user's teams, with their access to that team."""
        team_id = model._default_manager.filter(pk=pk).values_list(model.TEAM, flat=True).first()
        access = cls._through(user, team_id=team_id)
        return access, access.get(model, pk)

    @classmethod
    def _through(cls, user: Any, **team: Any) -> Self:
        found = Membership.objects.select_related("team").filter(user_id=user.pk, **team).first()
        if found is None:
            raise Http404("There is no such page in your teams.")
        return cls(found.team, found.role, user)

    @property
    def can_edit(self) -> bool:
        return self.has(Role.MEMBER)

    @property
    def is_owner(self) -> bool:
        return self.has(Role.OWNER)

    def has(self, role: str) -> bool:
        return _RANKS.index(self.role) >= _RANKS.index(role)

    def require(self, role: str) -> None:
        if self.has(role):
            return
        if self.role == UPLOADER:
            raise PermissionDenied("An instrument's token can only upload measurements.")
        raise PermissionDenied(f"This needs the role {role}. Ask an owner of {self.team.name}.")

    def owned(self, model: type[Row]) -> QuerySet[Row]:
        """The team's rows, even those that are hidden or in the bin."""
        return model._default_manager.filter(**{model.TEAM: self.team})

    def all(self, model: type[Row]) -> QuerySet[Row]:
        return self.owned(model).filter(model.VISIBLE)

    def get(self, model: type[Row], pk: int) -> Row:
        found = self.all(model).filter(pk=pk).first()
        if found is None:
            raise Http404(f"There is no {model._meta.verbose_name} {pk} in this team.")
        return found
