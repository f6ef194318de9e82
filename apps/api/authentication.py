"""Bearer tokens. The API knows no cookies, so it needs no CSRF protection."""

from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.permissions import BasePermission
from rest_framework.request import Request

from apps.arrays.instruments import TOKEN_PREFIX, access_by_instrument_token
from apps.teams.access import Access
from apps.teams.models import Role
from apps.teams.tokens import access_by_token


class BearerAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[Any, Access] | None:
        scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() != "bearer":
            return None
        secret = secret.strip()
        find = access_by_instrument_token if secret.startswith(TOKEN_PREFIX) else access_by_token
        if (access := find(secret)) is None:
            raise AuthenticationFailed("This token is mistyped or was revoked.")
        return access.user, access

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class HasRole(BasePermission):
    """Every view needs at least a viewer, unless it names the action in `open_to_instruments`."""

    def has_permission(self, request: Request, view: Any) -> bool:
        if not isinstance(request.auth, Access):
            return False
        if view.action not in view.open_to_instruments:
            request.auth.require(Role.VIEWER)
        return True


class BearerScheme(OpenApiAuthenticationExtension):
    target_class = BearerAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}
