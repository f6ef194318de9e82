from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from apps.api.views import Body, TeamViewSet
from apps.bin import binning, erasing
from apps.errors import Conflict
from apps.teams.models import Role


class BinItemSerializer(serializers.Serializer):
    kind = serializers.ChoiceField(binning.KINDS)
    id = serializers.IntegerField()
    name = serializers.CharField()
    binned_at = serializers.DateTimeField()


class PurgeSerializer(Body):
    runs = serializers.ListField(
        child=serializers.IntegerField(), default=list, help_text="The runs that a purge deletes."
    )


class BinItemDetailSerializer(BinItemSerializer, PurgeSerializer):
    pass


class Bin(TeamViewSet):
    """What was deleted and can still be restored."""

    serializer_class = BinItemSerializer

    def list(self, request: Request) -> Response:
        return self.page(binning.bin_items(self.access))

    @extend_schema(request=None, responses={204: None})
    @action(detail=False, methods=["post"])
    def empty(self, request: Request) -> Response:
        """For owners. Runs outside the bin keep the measurements that they saw."""
        erasing.empty_bin(self.access)
        return Response(status=204)


@extend_schema(parameters=[OpenApiParameter("kind", str, "path", enum=binning.KINDS)])
class BinItems(TeamViewSet):
    serializer_class = BinItemDetailSerializer

    def retrieve(self, request: Request, kind: str, pk: int) -> Response:
        """An item, with the runs that purging it would delete."""
        item = binning.find_item(self.access, kind, pk)
        return self.show(item, runs=[run.pk for run in erasing.runs_taken_along(item)])

    @extend_schema(request=None, responses={204: None})
    @action(detail=True, methods=["post"])
    def restore(self, request: Request, kind: str, pk: int) -> Response:
        """Takes an item out of the bin."""
        binning.restore(self.access, binning.find_item(self.access, kind, pk))
        return Response(status=204)

    @extend_schema(request=PurgeSerializer, responses={204: None})
    @action(detail=True, methods=["post"])
    def purge(self, request: Request, kind: str, pk: int) -> Response:
        """For owners. Erases an item and the runs that saw it, which `runs` must list."""
        item = binning.find_item(self.access, kind, pk)
        self.access.require(Role.OWNER)
        runs = sorted(run.pk for run in erasing.runs_taken_along(item))
        if set(runs) - set(self.body(PurgeSerializer)["runs"]):
            raise Conflict(f'This also deletes runs. To agree, send "runs": {runs}.', field="runs")
        erasing.purge(self.access, item)
        return Response(status=204)
