"""One shape for every error: `{"error": {"code", "message", "field"}}`."""

import logging
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import PermissionDenied, SuspiciousOperation
from django.http import Http404, HttpRequest, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from rest_framework import exceptions, serializers
from rest_framework.response import Response

from apps.errors import Conflict, TooLarge
from osmia.errors import InputError

logger = logging.getLogger(__name__)

CODES = {
    400: "invalid",
    401: "unauthenticated",
    403: "forbidden",
    404: "not-found",
    405: "method-not-allowed",
    409: "conflict",
    413: "too-large",
    415: "unsupported-type",
    500: "internal",
}
_STATUSES = (
    (Conflict, 409),
    (TooLarge, 413),
    (InputError, 400),
    (SuspiciousOperation, 400),
    (PermissionDenied, 403),
    (Http404, 404),
)


class ErrorDetailSerializer(serializers.Serializer):
    code = serializers.ChoiceField(list(CODES.values()))
    message = serializers.CharField()
    field = serializers.CharField(allow_null=True)


class ErrorSerializer(serializers.Serializer):
    error = ErrorDetailSerializer()


def handle_error(error: Exception, context: dict[str, Any]) -> Response:
    status, message, field = _describe(error)
    headers = {"WWW-Authenticate": "Bearer"} if status == 401 else {}
    return Response(_body(status, message, field), status, headers=headers)


@csrf_exempt
@login_not_required
def no_such_route(request: HttpRequest) -> JsonResponse:
    message = "There is no such address. Addresses end with a slash; /api/v1/docs/ lists them."
    return JsonResponse(_body(404, message, None), status=404)


def _body(status: int, message: str, field: str | None) -> dict[str, Any]:
    message = message.encode(errors="replace").decode()
    return {"error": {"code": CODES.get(status, "invalid"), "message": message, "field": field}}


def _describe(error: Exception) -> tuple[int, str, str | None]:
    if isinstance(error, exceptions.ValidationError):
        field, reason = _first_complaint(error.detail)
        return 400, f"{field}: {reason}" if field else reason, field or None
    if isinstance(error, exceptions.NotAuthenticated):
        return 401, "Send the header Authorization: Bearer TOKEN.", None
    if isinstance(error, exceptions.UnsupportedMediaType):
        return 415, f"{error.detail} Send Content-Type: application/json.", None
    if isinstance(error, exceptions.APIException):
        return error.status_code, str(error.detail), None
    for kind, status in _STATUSES:
        if isinstance(error, kind):
            return status, str(error) or "Not found.", getattr(error, "field", None)
    logger.error("An API request failed", exc_info=error)
    return 500, "Osmia hit an internal error. The server's log has the details.", None


def _first_complaint(detail: Any) -> tuple[str, str]:
    path = []
    while not isinstance(detail, str):
        if isinstance(detail, dict):
            key, detail = next(iter(detail.items()))
            path.append(str(key))
        else:
            detail = next(filter(None, detail))
    return ".".join(key for key in path if key != "non_field_errors"), str(detail)
