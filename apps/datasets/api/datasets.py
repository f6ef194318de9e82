from typing import get_args

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.mixins import ListModelMixin, RetrieveModelMixin
from rest_framework.request import Request
from rest_framework.response import Response

from apps.api.views import Body, TeamViewSet
from apps.bin.binning import move_to_bin
from apps.datasets.datasets import create_dataset, update_dataset
from apps.datasets.models import Dataset
from apps.datasets.selection import attribute_counts, samples_of
from osmia.data import AttributeType, natural_key

_MOST_VALUES = 200


class NewDatasetSerializer(Body):
    name = serializers.CharField()
    description = serializers.CharField(allow_blank=True, required=False)
    group = serializers.CharField(
        allow_blank=True, required=False, help_text="The attribute that marks replicates."
    )
    simulated = serializers.BooleanField(required=False)


class DatasetSerializer(NewDatasetSerializer):
    id = serializers.IntegerField(read_only=True)
    sample_count = serializers.IntegerField(read_only=True)
    arrays: serializers.Field = serializers.PrimaryKeyRelatedField(
        many=True, read_only=True, pk_field=serializers.IntegerField()
    )
    attribute_types = serializers.DictField(child=serializers.ChoiceField(get_args(AttributeType)))
    created_at = serializers.DateTimeField(read_only=True)
    updated_at = serializers.DateTimeField(read_only=True)


class AttributeSerializer(serializers.Serializer):
    name = serializers.CharField()
    type = serializers.ChoiceField(get_args(AttributeType))
    distinct = serializers.IntegerField()
    counts = serializers.DictField(
        child=serializers.IntegerField(), help_text=f"Samples by value; the first {_MOST_VALUES}."
    )


class Datasets(ListModelMixin, RetrieveModelMixin, TeamViewSet):
    """Datasets, the newest first."""

    model = Dataset
    serializer_class = DatasetSerializer

    def get_queryset(self) -> QuerySet[Dataset]:
        return super().get_queryset().prefetch_related("arrays")

    @extend_schema(request=NewDatasetSerializer)
    def create(self, request: Request) -> Response:
        return self.show(create_dataset(self.access, **self.body(NewDatasetSerializer)), 201)

    def partial_update(self, request: Request, pk: int) -> Response:
        dataset = self.get_object()
        update_dataset(self.access, dataset, **self.body(DatasetSerializer))
        return self.show(dataset)

    def destroy(self, request: Request, pk: int) -> Response:
        """Moves the dataset to the bin. Its runs stay."""
        move_to_bin(self.access, self.get_object())
        return Response(status=204)

    @extend_schema(responses=AttributeSerializer(many=True))
    @action(detail=True)
    def attributes(self, request: Request, pk: int) -> Response:
        """Each attribute, with its type and the number of samples that have each value."""
        dataset = self.get_object()
        described = []
        for name in self.paginate_queryset(sorted(dataset.attribute_types, key=natural_key)) or ():
            counts = attribute_counts(samples_of(dataset), name)
            described.append(
                {
                    "name": name,
                    "type": dataset.attribute_types[name],
                    "distinct": len(counts),
                    "counts": dict(list(counts.items())[:_MOST_VALUES]),
                }
            )
        return self.get_paginated_response(described)
