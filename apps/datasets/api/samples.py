from typing import Any

from django.db.models import QuerySet
from django.http.response import HttpResponseBase
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from apps.api.views import Body, TeamViewSet
from apps.bin.binning import bin_samples
from apps.datasets.api.measurements import MeasurementSerializer
from apps.datasets.editing import edit_samples
from apps.datasets.export import readings_csv, samples_csv
from apps.datasets.loading import measurements_of
from apps.datasets.models import Dataset, Sample
from apps.datasets.selection import Selection, samples_of
from apps.downloads import download


class FilterSerializer(serializers.Serializer):
    search = serializers.CharField(required=False, allow_blank=True, help_text="Part of the key.")
    role = serializers.ChoiceField(Sample.Role.choices, required=False)
    excluded = serializers.BooleanField(required=False)


class SelectionSerializer(Body, FilterSerializer):
    """Samples that meet every condition given; `{}` is all of them."""

    attributes = serializers.DictField(
        child=serializers.ListField(
            child=serializers.CharField(allow_blank=True, trim_whitespace=False)
        ),
        required=False,
        help_text="The values to accept, by attribute. An empty one stands for none.",
    )
    ids = serializers.ListField(child=serializers.IntegerField(), required=False)
    keys = serializers.ListField(child=serializers.CharField(), required=False)


class SampleChangeSerializer(Body):
    attributes = serializers.DictField(
        child=serializers.CharField(allow_blank=True, allow_null=True),
        required=False,
        help_text="Only those named are changed; null removes one.",
    )
    time = serializers.CharField(allow_blank=True, required=False, help_text="ISO 8601, or empty.")
    role = serializers.ChoiceField(Sample.Role.choices, required=False)
    excluded = serializers.BooleanField(required=False, help_text="Left out of new runs.")


class SampleSerializer(SampleChangeSerializer):
    id = serializers.IntegerField()
    key = serializers.CharField()
    dataset = serializers.IntegerField(source="dataset_id")


class SampleDetailSerializer(SampleSerializer):
    measurements = serializers.SerializerMethodField()

    @extend_schema_field(MeasurementSerializer(many=True))
    def get_measurements(self, sample: Sample) -> Any:
        return MeasurementSerializer(measurements_of([sample]), many=True).data


class BulkSerializer(Body):
    where = SelectionSerializer()


class BulkChangeSerializer(BulkSerializer):
    set = SampleChangeSerializer()


class CountSerializer(serializers.Serializer):
    count = serializers.IntegerField()


_CSV = extend_schema(parameters=[FilterSerializer], responses={(200, "text/csv"): str})


class DatasetSamples(TeamViewSet):
    """Lists and downloads are also filtered by attribute, as in `?attribute.label=mint`."""

    serializer_class = SampleSerializer

    @extend_schema(parameters=[FilterSerializer])
    def list(self, request: Request, dataset: int) -> Response:
        return self.page(self._filtered()[1])

    @_CSV
    @action(detail=False, url_path="csv")
    def table(self, request: Request, dataset: int) -> HttpResponseBase:
        """A row for each sample, with its attributes and its vectors."""
        found, samples = self._filtered()
        return download(samples_csv(found, samples), f"{found.name} samples", "csv")

    @_CSV
    @action(detail=False)
    def readings(self, request: Request, dataset: int) -> HttpResponseBase:
        """A row for each reading of each curve."""
        found, samples = self._filtered()
        return download(readings_csv(found, samples), f"{found.name} readings", "csv")

    @extend_schema(request=BulkChangeSerializer, responses=CountSerializer)
    @action(detail=False, methods=["post"])
    def edit(self, request: Request, dataset: int) -> Response:
        """Relabels, excludes or includes many samples."""
        found, given = self.access.get(Dataset, dataset), self.body(BulkChangeSerializer)
        count = edit_samples(self.access, found, Selection(**given["where"]), **given["set"])
        return Response({"count": count})

    @extend_schema(request=BulkSerializer, responses=CountSerializer)
    @action(detail=False, methods=["post"])
    def bin(self, request: Request, dataset: int) -> Response:
        """Moves many samples to the bin."""
        found, given = self.access.get(Dataset, dataset), self.body(BulkSerializer)
        return Response({"count": bin_samples(self.access, found, Selection(**given["where"]))})

    def _filtered(self) -> tuple[Dataset, QuerySet[Sample]]:
        dataset = self.access.get(Dataset, self.kwargs["dataset"])
        attributes = self.prefixed_query("attribute.")
        selection = Selection(attributes=attributes, **self.query(FilterSerializer))
        return dataset, samples_of(dataset, selection)


class Samples(TeamViewSet):
    """One sample, with its measurements."""

    model = Sample
    related = ("dataset",)
    serializer_class = SampleDetailSerializer

    def retrieve(self, request: Request, pk: int) -> Response:
        return self.show(self.get_object())

    @extend_schema(request=SampleChangeSerializer)
    def partial_update(self, request: Request, pk: int) -> Response:
        dataset = self.get_object().dataset
        edit_samples(self.access, dataset, Selection(ids=[pk]), **self.body(SampleChangeSerializer))
        return self.show(self.get_object())

    def destroy(self, request: Request, pk: int) -> Response:
        """Moves the sample to the bin."""
        bin_samples(self.access, self.get_object().dataset, Selection(ids=[pk]))
        return Response(status=204)
