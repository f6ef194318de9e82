from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import orjson
from django.db.models import QuerySet
from django.http import StreamingHttpResponse
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from apps.api.views import TeamViewSet
from apps.datasets.models import Dataset
from apps.downloads import download
from apps.imports.completing import complete_layout
from apps.imports.export import export_dataset
from apps.imports.models import Import
from apps.imports.originals import zip_originals
from apps.imports.outcome import Outcome
from apps.imports.remembering import layout_for_dataset
from apps.imports.starting import import_files
from apps.imports.tidying import discard_import
from apps.imports.uploads import Upload, receive
from apps.jobs.api import JobFields
from apps.jobs.queue import cancel_job
from apps.teams.models import Role
from osmia.errors import InputError
from osmia.readers import Layout, Preview, preview

MULTIPART = "multipart/form-data"
ZIP: Any = {(200, "application/zip"): bytes}


@extend_schema_field(Outcome)  # type: ignore[arg-type]
class OutcomeField(serializers.JSONField):
    pass


class FilesSerializer(serializers.Serializer):
    """Describes the body, which `receive` reads."""

    files = serializers.ListField(child=serializers.FileField())
    paths = serializers.ListField(
        child=serializers.CharField(),
        required=False,
        help_text="Each file's path below the folder, in the order of the files.",
    )
    layout = serializers.CharField(
        required=False, help_text="JSON. By default the dataset's last one that fits, or a guess."
    )


class NewImportSerializer(FilesSerializer):
    array = serializers.CharField(
        required=False,
        help_text="The id of an array that every file must fit; or new, to allow files that "
        "share neither channels nor sample keys with the dataset.",
    )
    key_prefix = serializers.CharField(required=False, help_text="Put before every sample's key.")


class ImportSerializer(JobFields):
    id = serializers.IntegerField()
    name = serializers.CharField()
    dataset = serializers.IntegerField(source="dataset_id")
    file_count = serializers.IntegerField()
    size = serializers.IntegerField(help_text="Bytes uploaded.")
    layout = serializers.DictField(allow_null=True)
    health_run = serializers.IntegerField(source="health_run_id", allow_null=True)


class ImportDetailSerializer(ImportSerializer):
    outcome = OutcomeField(allow_null=True)


class Imports(TeamViewSet):
    """Files on their way into a dataset. Poll an import until its `status` is final."""

    model = Import
    related = ("job",)
    serializer_class = ImportDetailSerializer

    def get_queryset(self) -> QuerySet[Import]:
        return super().get_queryset().exclude(job=None)

    def retrieve(self, request: Request, pk: int) -> Response:
        return self.show(self.get_object())

    def destroy(self, request: Request, pk: int) -> Response:
        """Deletes an import that failed or was cancelled, with its files."""
        discard_import(self.access, self.get_object())
        return Response(status=204)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def cancel(self, request: Request, pk: int) -> Response:
        """Stops an import that is queued or running. Nothing of it is stored."""
        upload = self.get_object()
        cancel_job(self.access, upload.job)
        return self.show(upload)

    @extend_schema(responses=ZIP)
    @action(detail=True)
    def originals(self, request: Request, pk: int) -> StreamingHttpResponse:
        """The files as they were uploaded."""
        upload = self.get_object()
        return download(zip_originals(upload), upload.name, "zip")


class DatasetImports(TeamViewSet):
    """The imports of one dataset, the newest first."""

    serializer_class = ImportSerializer

    def list(self, request: Request, dataset: int) -> Response:
        return self.page(self.access.get(Dataset, dataset).imports.listed().exclude(job=None))

    @extend_schema(request={MULTIPART: NewImportSerializer}, responses={202: ImportSerializer})
    def create(self, request: Request, dataset: int) -> Response:
        """Queues files, zips or an exported dataset to be stored: all of them, or none."""
        target = self.access.get(Dataset, dataset)
        with self._upload(NewImportSerializer) as upload:
            layout = _layout(upload.fields.pop("layout", ""))
            queued = import_files(self.access, target, upload.sources, layout, **upload.fields)
        return self.show(queued, 202)

    @extend_schema(request={MULTIPART: FilesSerializer}, responses=Preview)
    @action(detail=False, methods=["post"])
    def preview(self, request: Request, dataset: int) -> Response:
        """Shows what these files would give, and stores nothing."""
        target = self.access.get(Dataset, dataset)
        with self._upload(FilesSerializer) as upload:
            layout = _layout(upload.fields.get("layout", ""))
            layout = layout or layout_for_dataset(target, upload.sources)
            seen = preview(upload.sources, complete_layout(layout, upload.sources, target))
        return Response(seen.model_dump(mode="json"))

    @contextmanager
    def _upload(self, shape: type[FilesSerializer]) -> Iterator[Upload]:
        self.access.require(Role.MEMBER)
        expected = [name for name in shape().get_fields() if name not in ("files", "paths")]
        with receive(self.request.read, self.request.content_type, expected) as upload:
            yield upload


class Archives(TeamViewSet):
    """A whole dataset as one file."""

    @extend_schema(responses=ZIP)
    @action(detail=True)
    def archive(self, request: Request, pk: int) -> StreamingHttpResponse:
        """Imported elsewhere, it gives the same dataset. `osmia analyze` reads it too."""
        dataset = self.access.get(Dataset, pk)
        return download(export_dataset(dataset), dataset.name, "osmia.zip")


def _layout(text: str) -> Layout | None:
    try:
        return Layout.parse(orjson.loads(text)) if text.strip() else None
    except orjson.JSONDecodeError as error:
        raise InputError(f"layout: This is not valid JSON: {error}.", field="layout") from None
