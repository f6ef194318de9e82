"""The base of every endpoint, which keeps it within the token's team."""

from typing import Any, cast

from django.db.models import QuerySet
from django.http import Http404
from rest_framework import serializers
from rest_framework.response import Response
from rest_framework.viewsets import GenericViewSet

from apps.teams.access import Access


class Body(serializers.Serializer):
    """Refuses unknown keys: a misspelt one would otherwise be dropped without a word."""

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, dict) and (unknown := [key for key in data if key not in self.fields]):
            raise serializers.ValidationError({unknown[0]: "There is no such field."})
        return super().to_internal_value(data)


class TeamViewSet(GenericViewSet):
    model: Any
    related: tuple[str, ...] = ()
    open_to_instruments: tuple[str, ...] = ()
    lookup_value_converter = "int"

    @property
    def access(self) -> Access:
        return cast(Access, self.request.auth)

    def get_queryset(self) -> QuerySet[Any]:
        rows = self.access.all(self.model)
        return rows.select_related(*self.related) if self.related else rows

    def get_object(self) -> Any:
        pk = self.kwargs["pk"]
        if (row := self.get_queryset().filter(pk=pk).first()) is None:
            raise Http404(f"There is no {self.model._meta.verbose_name} {pk} in this team.")
        return row

    def body(self, shape: type[serializers.Serializer]) -> dict[str, Any]:
        """A PATCH may leave any field out."""
        return _checked(shape(data=self.request.data, partial=self.request.method == "PATCH"))

    def query(self, shape: type[serializers.Serializer]) -> dict[str, Any]:
        return _checked(shape(data=self.request.query_params.dict()))

    def prefixed_query(self, prefix: str) -> dict[str, list[str]]:
        given = self.request.query_params.lists()
        return {key.removeprefix(prefix): values for key, values in given if key.startswith(prefix)}

    def show(self, row: Any, status: int = 200, **more: Any) -> Response:
        return Response({**self.get_serializer(row).data, **more}, status)

    def page(self, rows: Any, shape: type[serializers.Serializer] | None = None) -> Response:
        some = self.paginate_queryset(rows)
        shown = (shape or self.get_serializer_class())(
            some, many=True, context=self.get_serializer_context()
        )
        return self.get_paginated_response(shown.data)


def _checked(given: serializers.Serializer) -> dict[str, Any]:
    given.is_valid(raise_exception=True)
    return dict(given.validated_data)
