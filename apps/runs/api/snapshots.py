from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.mixins import ListModelMixin, RetrieveModelMixin
from rest_framework.request import Request
from rest_framework.response import Response

from apps.api.views import TeamViewSet
from apps.runs.models import Snapshot
from apps.runs.snapshots import read_manifest


class SnapshotSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    dataset = serializers.IntegerField(source="dataset_id")
    digest = serializers.CharField(source="manifest.digest")
    sample_count = serializers.IntegerField()
    created_at = serializers.DateTimeField()


class FrozenSampleSerializer(serializers.Serializer):
    key = serializers.CharField()
    attributes = serializers.DictField(child=serializers.CharField())
    time = serializers.CharField(allow_blank=True)
    role = serializers.CharField()
    measurements = serializers.DictField(child=serializers.IntegerField(), help_text="By array.")


class Snapshots(ListModelMixin, RetrieveModelMixin, TeamViewSet):
    """What runs saw. Submitting a run takes one, and later edits never change it."""

    model = Snapshot
    related = ("manifest",)
    serializer_class = SnapshotSerializer

    @extend_schema(responses=FrozenSampleSerializer(many=True))
    @action(detail=True)
    def samples(self, request: Request, pk: int) -> Response:
        return self.page(read_manifest(self.get_object())["samples"], FrozenSampleSerializer)
