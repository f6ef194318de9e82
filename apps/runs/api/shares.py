from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from apps.api.views import Body, TeamViewSet
from apps.links import absolute_url
from apps.runs.models import Run, Share
from apps.runs.shares import create_share, revoke_share, visible_shares


class ShareSerializer(Body):
    id = serializers.IntegerField(read_only=True)
    run = serializers.IntegerField(source="run_id", read_only=True)
    url = serializers.SerializerMethodField()
    show_raw = serializers.BooleanField(default=False, help_text="Also show measured values.")
    expires_at = serializers.DateTimeField(allow_null=True, default=None)
    created_at = serializers.DateTimeField(read_only=True)

    def get_url(self, share: Share) -> str:
        return absolute_url(self.context["request"], share.path)


class RunShares(TeamViewSet):
    """Links that show this run's result, and nothing else, to anyone who has them."""

    serializer_class = ShareSerializer

    def list(self, request: Request, run: int) -> Response:
        return self.page(visible_shares(self.access, self.access.get(Run, run)))

    def create(self, request: Request, run: int) -> Response:
        shared = self.access.get(Run, run)
        return self.show(create_share(self.access, shared, **self.body(ShareSerializer)), 201)


class Shares(TeamViewSet):
    """Every link that the team has made."""

    model = Share
    serializer_class = ShareSerializer

    def list(self, request: Request) -> Response:
        return self.page(visible_shares(self.access))

    def destroy(self, request: Request, pk: int) -> Response:
        """Revokes the link."""
        revoke_share(self.access, self.get_object())
        return Response(status=204)
