from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.mixins import ListModelMixin, RetrieveModelMixin
from rest_framework.request import Request
from rest_framework.response import Response

from apps.api.views import Body, TeamViewSet
from apps.arrays import definitions, instruments
from apps.arrays.models import Array, Instrument
from apps.arrays.presets import PRESETS
from apps.bin.binning import move_to_bin
from osmia.data import SensorArray


@extend_schema_field(SensorArray)  # type: ignore[arg-type]
class DefinitionField(serializers.JSONField):
    """A stored definition, in the form in which one is posted."""


class ArraySerializer(serializers.Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField()
    version = serializers.IntegerField()
    definition = DefinitionField(source="described")


class VersionSerializer(serializers.Serializer):
    number = serializers.IntegerField()
    created_at = serializers.DateTimeField()
    definition = DefinitionField(source="described")


class InstrumentChangeSerializer(Body):
    name = serializers.CharField()
    notes = serializers.CharField(allow_blank=True, default="")


class InstrumentSerializer(InstrumentChangeSerializer):
    id = serializers.IntegerField(read_only=True)
    array = serializers.IntegerField(source="array_id")
    token_hint = serializers.CharField(read_only=True)
    seen_at = serializers.DateTimeField(read_only=True, allow_null=True)


class InstrumentWithTokenSerializer(InstrumentSerializer):
    token = serializers.CharField(read_only=True, help_text="Shown only this once.")


class Arrays(ListModelMixin, RetrieveModelMixin, TeamViewSet):
    """Sensor arrays. A change makes a new version."""

    model = Array
    serializer_class = ArraySerializer

    @extend_schema(request=SensorArray)
    def create(self, request: Request) -> Response:
        return self.show(definitions.create_array(self.access, dict(request.data)), 201)

    @extend_schema(request=SensorArray)
    def update(self, request: Request, pk: int) -> Response:
        return self.show(
            definitions.revise_array(self.access, self.get_object(), dict(request.data))
        )

    def destroy(self, request: Request, pk: int) -> Response:
        """Moves an unused array to the bin."""
        move_to_bin(self.access, self.get_object())
        return Response(status=204)

    @extend_schema(responses=VersionSerializer(many=True))
    @action(detail=True)
    def versions(self, request: Request, pk: int) -> Response:
        return self.page(self.get_object().versions.all(), VersionSerializer)

    @extend_schema(responses={200: {"type": "object", "additionalProperties": {"type": "object"}}})
    @action(detail=False)
    def presets(self, request: Request) -> Response:
        """Definitions of common instruments, ready to be edited and posted."""
        return Response({slug: preset.model_dump(mode="json") for slug, preset in PRESETS.items()})


class Instruments(ListModelMixin, RetrieveModelMixin, TeamViewSet):
    """Physical units of an array, each with a token that can only upload."""

    model = Instrument
    serializer_class = InstrumentSerializer

    @extend_schema(responses={201: InstrumentWithTokenSerializer})
    def create(self, request: Request) -> Response:
        given = self.body(InstrumentSerializer)
        array = self.access.get(Array, given.pop("array_id"))
        instrument, token = instruments.create_instrument(self.access, array, **given)
        return self.show(instrument, 201, token=token)

    @extend_schema(request=InstrumentChangeSerializer)
    def partial_update(self, request: Request, pk: int) -> Response:
        instrument = self.get_object()
        given = self.body(InstrumentChangeSerializer)
        instruments.update_instrument(self.access, instrument, **given)
        return self.show(instrument)

    def destroy(self, request: Request, pk: int) -> Response:
        """Moves the instrument to the bin, where its token does not work."""
        move_to_bin(self.access, self.get_object())
        return Response(status=204)

    @extend_schema(request=None, responses=InstrumentWithTokenSerializer)
    @action(detail=True, methods=["post"])
    def token(self, request: Request, pk: int) -> Response:
        """Replaces the instrument's token."""
        instrument = self.get_object()
        token = instruments.replace_token(self.access, instrument)
        return self.show(instrument, token=token)
