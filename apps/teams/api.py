from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.mixins import ListModelMixin
from rest_framework.request import Request
from rest_framework.response import Response

from apps.api.views import Body, TeamViewSet
from apps.links import absolute_url
from apps.teams import invitations, members, tokens
from apps.teams.models import Invitation, Membership, Role, Token


class TeamSerializer(serializers.Serializer):
    name = serializers.CharField(source="team.name")
    slug = serializers.CharField(source="team.slug")
    username = serializers.CharField(source="user.username", help_text="Whose token this is.")
    role = serializers.ChoiceField(Role.choices)


class NameSerializer(Body):
    name = serializers.CharField()


class MemberSerializer(Body):
    id = serializers.IntegerField(read_only=True)
    username = serializers.CharField(source="user.username", read_only=True)
    role = serializers.ChoiceField(Role.choices)


class InvitationSerializer(Body):
    id = serializers.IntegerField(read_only=True)
    role = serializers.ChoiceField(Role.choices, default=Role.MEMBER.value)
    note = serializers.CharField(allow_blank=True, default="")
    expires_at = serializers.DateTimeField(read_only=True)


class NewInvitationSerializer(InvitationSerializer):
    url = serializers.URLField(read_only=True, help_text="Shown only this once.")


class TokenSerializer(NameSerializer):
    id = serializers.IntegerField(read_only=True)
    username = serializers.CharField(source="membership.user.username", read_only=True)
    hint = serializers.CharField(read_only=True, help_text="The token's last characters.")
    created_at = serializers.DateTimeField(read_only=True)
    used_at = serializers.DateTimeField(read_only=True, allow_null=True)


class NewTokenSerializer(TokenSerializer):
    token = serializers.CharField(read_only=True, help_text="Shown only this once.")


class CurrentTeam(TeamViewSet):
    """The team that the token belongs to."""

    serializer_class = TeamSerializer

    def retrieve(self, request: Request) -> Response:
        return self.show(self.access)

    @extend_schema(request=NameSerializer)
    def partial_update(self, request: Request) -> Response:
        members.rename_team(
            self.access, self.body(NameSerializer).get("name", self.access.team.name)
        )
        return self.show(self.access)


class Members(ListModelMixin, TeamViewSet):
    """Owners change roles and remove people; anyone may remove themselves."""

    model = Membership
    related = ("user",)
    serializer_class = MemberSerializer

    def partial_update(self, request: Request, pk: int) -> Response:
        member = self.get_object()
        members.change_role(
            self.access, member, self.body(MemberSerializer).get("role", member.role)
        )
        return self.show(member)

    def destroy(self, request: Request, pk: int) -> Response:
        members.remove_member(self.access, self.get_object())
        return Response(status=204)


class Invitations(ListModelMixin, TeamViewSet):
    """Links that each let one person join. For owners."""

    model = Invitation
    serializer_class = InvitationSerializer

    def get_queryset(self) -> QuerySet[Any]:
        return invitations.open_invitations(self.access)

    @extend_schema(responses={201: NewInvitationSerializer})
    def create(self, request: Request) -> Response:
        invitation, path = invitations.invite(self.access, **self.body(InvitationSerializer))
        return self.show(invitation, 201, url=absolute_url(request, path))

    def destroy(self, request: Request, pk: int) -> Response:
        invitations.withdraw_invitation(self.access, self.get_object())
        return Response(status=204)


class Tokens(ListModelMixin, TeamViewSet):
    """Your API tokens; an owner sees, and may revoke, everyone's."""

    model = Token
    serializer_class = TokenSerializer

    def get_queryset(self) -> QuerySet[Any]:
        return tokens.visible_tokens(self.access)

    @extend_schema(responses={201: NewTokenSerializer})
    def create(self, request: Request) -> Response:
        token, secret = tokens.create_token(self.access, **self.body(TokenSerializer))
        return self.show(token, 201, token=secret)

    def destroy(self, request: Request, pk: int) -> Response:
        tokens.revoke_token(self.access, self.get_object())
        return Response(status=204)
