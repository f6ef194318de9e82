from rest_framework import serializers

from apps.jobs.models import Status


class JobFields(serializers.Serializer):
    """For any row that has a `job`."""

    status = serializers.ChoiceField(Status.choices, source="job.status")
    progress = serializers.FloatField(source="job.progress", help_text="From 0 to 1.")
    stage = serializers.CharField(source="job.stage", allow_blank=True)
    error = serializers.CharField(source="job.error", allow_blank=True, help_text="Why it failed.")
    created_at = serializers.DateTimeField(source="job.created_at")
    started_at = serializers.DateTimeField(source="job.started_at", allow_null=True)
    finished_at = serializers.DateTimeField(source="job.finished_at", allow_null=True)
