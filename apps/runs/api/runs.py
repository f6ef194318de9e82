from dataclasses import asdict
from typing import Any, get_args

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from apps.api.schema import SpecField
from apps.api.views import Body, TeamViewSet
from apps.bin.binning import move_to_bin
from apps.datasets.api.samples import SelectionSerializer
from apps.datasets.models import Dataset
from apps.datasets.selection import Selection
from apps.jobs.api import JobFields
from apps.jobs.models import Status
from apps.jobs.queue import cancel_job
from apps.runs import runs
from apps.runs.models import Run
from apps.teams.api import NameSerializer
from osmia.findings import Severity


class NewRunSerializer(Body):
    dataset = serializers.IntegerField()
    spec = SpecField()
    name = serializers.CharField(allow_blank=True, default="")
    where = SelectionSerializer(required=False, help_text="Analyse only these samples.")


class RerunSerializer(Body):
    latest = serializers.BooleanField(default=False, help_text="Use the dataset as it is now.")


class RunFilterSerializer(serializers.Serializer):
    dataset = serializers.IntegerField(source="dataset__id", required=False, max_value=2**62)
    analysis = serializers.CharField(required=False)
    status = serializers.ChoiceField(Status.choices, source="job__status", required=False)


class RunSerializer(JobFields):
    id = serializers.IntegerField()
    name = serializers.CharField()
    dataset = serializers.IntegerField(source="dataset_id")
    snapshot = serializers.IntegerField(source="snapshot_id")
    analysis = serializers.CharField()
    spec = SpecField()
    automatic = serializers.BooleanField(help_text="Started by Osmia, not by a person.")
    summary = serializers.CharField(allow_blank=True)
    metrics = serializers.DictField(child=serializers.FloatField(allow_null=True))


class RunFindingSerializer(serializers.Serializer):
    code = serializers.CharField()
    message = serializers.CharField()
    severity = serializers.ChoiceField(get_args(Severity))
    next_step = serializers.CharField(allow_blank=True)


class RunDetailSerializer(RunSerializer):
    findings = RunFindingSerializer(many=True)
    versions = serializers.DictField(child=serializers.CharField())
    simulated = serializers.BooleanField()


class Runs(TeamViewSet):
    """Analyses of datasets, the newest first. Poll a run until its `status` is final."""

    model = Run
    related = ("job", "result", "dataset")
    serializer_class = RunSerializer

    @extend_schema(parameters=[RunFilterSerializer])
    def list(self, request: Request) -> Response:
        found: QuerySet[Run] = self.get_queryset().filter(**self.query(RunFilterSerializer))
        return self.page(found)

    @extend_schema(request=NewRunSerializer, responses={202: RunSerializer})
    def create(self, request: Request) -> Response:
        given = self.body(NewRunSerializer)
        run = runs.submit_run(
            self.access,
            self.access.get(Dataset, given["dataset"]),
            given["spec"],
            name=given["name"],
            selection=Selection(**given.get("where", {})),
        )
        return self.show(run, 202)

    @extend_schema(responses=RunDetailSerializer)
    def retrieve(self, request: Request, pk: int) -> Response:
        run = self.get_object()
        more: dict[str, Any] = {"findings": [], "versions": {}, "simulated": run.dataset.simulated}
        if run.result:
            result = runs.load_result(run)
            findings = [asdict(finding) for finding in result.findings]
            more = {
                "findings": findings,
                "versions": result.versions,
                "simulated": result.simulated,
            }
        return self.show(run, **more)

    @extend_schema(request=NameSerializer)
    def partial_update(self, request: Request, pk: int) -> Response:
        run = self.get_object()
        runs.rename_run(self.access, run, self.body(NameSerializer).get("name", run.name))
        return self.show(run)

    def destroy(self, request: Request, pk: int) -> Response:
        """Moves the run to the bin, which cancels it and stops its links."""
        move_to_bin(self.access, self.get_object())
        return Response(status=204)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def cancel(self, request: Request, pk: int) -> Response:
        """Stops a run that is queued or running."""
        run = self.get_object()
        cancel_job(self.access, run.job)
        return self.show(run)

    @extend_schema(request=RerunSerializer, responses={202: RunSerializer})
    @action(detail=True, methods=["post"])
    def rerun(self, request: Request, pk: int) -> Response:
        """Starts a new run with the same spec and, by default, the same snapshot."""
        run = runs.rerun(self.access, self.get_object(), **self.body(RerunSerializer))
        return self.show(run, 202)
