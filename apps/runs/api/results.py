from django.http import Http404
from django.http.response import HttpResponseBase
from drf_spectacular.utils import extend_schema, inline_serializer
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from apps.api.views import TeamViewSet
from apps.downloads import download
from apps.runs.models import Run
from apps.runs.runs import load_result
from osmia.analyses import build_report
from osmia.report.blocks import Figure, Table
from osmia.report.csv import table_csv
from osmia.report.html import render_document
from osmia.report.lookup import Named, find_block


class BlockSerializer(serializers.Serializer):
    name = serializers.CharField()
    title = serializers.CharField()
    caption = serializers.CharField(allow_blank=True)


_PREDICTIONS = inline_serializer(
    "Prediction",
    {
        "sample": serializers.CharField(),
        "repeat": serializers.IntegerField(),
        "fold": serializers.IntegerField(),
        "true": serializers.JSONField(),
        "predicted": serializers.JSONField(),
    },
    many=True,
)


class Results(TeamViewSet):
    """What a run found. Until it has succeeded, these answer 409."""

    model = Run
    related = ("result",)
    serializer_class = BlockSerializer

    @extend_schema(responses=_PREDICTIONS)
    @action(detail=True)
    def predictions(self, request: Request, pk: int) -> Response:
        """Every held-out prediction."""
        rows = load_result(self.get_object()).rows("predictions")
        return self.get_paginated_response(self.paginate_queryset(rows))

    @extend_schema(responses={(200, "text/html"): str})
    @action(detail=True)
    def report(self, request: Request, pk: int) -> HttpResponseBase:
        """The whole report as one HTML file that needs no server."""
        run = self.get_object()
        document = render_document(build_report(load_result(run)), run.name)
        return download([document.encode()], run.name, "html")

    @extend_schema(responses=BlockSerializer(many=True))
    @action(detail=True)
    def tables(self, request: Request, pk: int) -> Response:
        """The names of the report's tables."""
        return self._list(Table)

    @extend_schema(responses={(200, "text/csv"): str})
    @action(detail=True, url_path="tables/<slug:name>")
    def table(self, request: Request, pk: int, name: str) -> HttpResponseBase:
        """One table as CSV."""
        return download([table_csv(self._find(Table, name).columns)], name, "csv")

    @extend_schema(responses=BlockSerializer(many=True))
    @action(detail=True)
    def figures(self, request: Request, pk: int) -> Response:
        """The names of the report's figures."""
        return self._list(Figure)

    @extend_schema(responses={200: {"type": "object"}})
    @action(detail=True, url_path="figures/<slug:name>")
    def figure(self, request: Request, pk: int, name: str) -> Response:
        """One figure, as Plotly's `data` and `layout`."""
        return Response(self._find(Figure, name).plot)

    def _list(self, kind: type[Named]) -> Response:
        sections = build_report(load_result(self.get_object())).sections
        return self.page([b for section in sections for b in section.blocks if isinstance(b, kind)])

    def _find(self, kind: type[Named], name: str) -> Named:
        report = build_report(load_result(self.get_object()))
        try:
            return find_block(report, kind, name)
        except LookupError:
            raise Http404(f"This run has no {kind.__name__.lower()} called {name}.") from None
