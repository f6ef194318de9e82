from typing import IO, Any

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.parsers import BaseParser
from rest_framework.request import Request
from rest_framework.response import Response

from apps.api.formats import JsonParser, read_body
from apps.api.views import TeamViewSet
from apps.arrays.models import Array
from apps.datasets.api.recordings import Labels, Recording, read_csv, read_json
from apps.datasets.models import Dataset, Measurement
from apps.datasets.uploads import add_measurement

_HEADER = OpenApiParameter(
    "Idempotency-Key", str, "header", description="Any text that is new for each measurement."
)
_CSV_QUERY = [
    OpenApiParameter(name, str, description=f"For CSV. {field.description or ''}")
    for name, field in Labels.model_fields.items()
    if name != "attributes"
]


class CsvParser(BaseParser):
    media_type = "text/csv"

    def parse(self, stream: IO[Any], media_type: Any = None, parser_context: Any = None) -> Any:
        return read_body(stream)


class MeasurementSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    sample = serializers.CharField(source="sample.key", allow_null=True)
    sample_id = serializers.IntegerField(allow_null=True)
    array = serializers.IntegerField(source="array_id")
    instrument = serializers.IntegerField(source="instrument_id", allow_null=True)
    readings = serializers.IntegerField()
    created_at = serializers.DateTimeField()


class MeasurementDetailSerializer(MeasurementSerializer):
    channels = serializers.ListField(source="array.definition.names", child=serializers.CharField())
    rate_hz = serializers.FloatField(source="content.rate_hz", allow_null=True)
    baseline_s = serializers.FloatField(source="content.baseline_s", allow_null=True)
    times = serializers.JSONField(source="content.times", allow_null=True)
    values = serializers.JSONField(source="content.values", help_text="Missing readings are null.")


class Uploads(TeamViewSet):
    model = Measurement
    related = ("sample",)
    serializer_class = MeasurementSerializer
    parser_classes = [JsonParser, CsvParser]
    open_to_instruments = ("create",)

    def list(self, request: Request, dataset: int) -> Response:
        """The dataset's measurements in order of arrival, without their values."""
        found = self.get_queryset().filter(dataset=self.access.get(Dataset, dataset))
        return self.page(found.defer("stored").order_by("pk"))

    @extend_schema(
        request={"application/json": Recording, "text/csv": {"type": "string"}},
        parameters=[_HEADER, *_CSV_QUERY],
        responses={201: MeasurementSerializer, 200: MeasurementSerializer},
    )
    def create(self, request: Request, dataset: int) -> Response:
        """Stores one measurement. A repeat stores nothing and answers 200.

        With CSV, attributes go in the query, as in `?sample=S1&attribute.label=mint`.
        """
        target = self.access.get(Dataset, dataset)
        if isinstance(request.data, bytes):
            query = request.query_params.dict()
            attributes = {k: query.pop(f"attribute.{k}") for k in self.prefixed_query("attribute.")}
            labels, record = read_csv(request.data, {"attributes": attributes, **query})
        else:
            labels, record = read_json(dict(request.data))
        measurement, is_new = add_measurement(
            self.access,
            target,
            record,
            array=None if labels.array is None else self.access.get(Array, labels.array),
            idempotency_key=request.headers.get("Idempotency-Key", ""),
        )
        return self.show(measurement, 201 if is_new else 200)


class Measurements(TeamViewSet):
    model = Measurement
    related = ("sample", "array")
    serializer_class = MeasurementDetailSerializer

    def retrieve(self, request: Request, pk: int) -> Response:
        """A measurement with its values."""
        return self.show(self.get_object())
