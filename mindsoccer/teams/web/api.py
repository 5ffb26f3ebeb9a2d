from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view, authentication_classes, parser_classes, permission_classes
from rest_framework.request import Request
from rest_framework.response import Response

from mindsoccer.accounts.models import User
from mindsoccer.accounts.web.access import player
from mindsoccer.accounts.web.api import SessionSerializer, session
from mindsoccer.api.envelope import documented, success, validated
from mindsoccer.api.parsers import CheckedMultiPartParser
from mindsoccer.hosting.internals.api_requests import django_request
from mindsoccer.inputs.intake import LARGEST_NUMBER
from mindsoccer.teams import identity
from mindsoccer.teams.models import MAX_NAME_LENGTH, MOST_PLAYERS, Member, Team
from mindsoccer.teams.people import access, links, pupils, roles, roster
from mindsoccer.teams.web.views import acting


class TeamPersonSerializer(serializers.Serializer[User]):
    id = serializers.IntegerField()
    name = serializers.CharField()


class TeamPlayerSerializer(serializers.Serializer[Member]):
    id = serializers.IntegerField(source="user_id")
    name = serializers.CharField(source="user.name")
    code = serializers.SerializerMethodField(help_text="A pupil's personal code, for the captain and the coach alone.")

    def get_code(self, member: Member) -> str | None:
        return member.printed_code if member.team.is_run_by(self.context["user_id"]) else None


class TeamDetailSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    name = serializers.CharField()
    crest_url = serializers.CharField(allow_null=True)
    captain = TeamPersonSerializer()
    coach = TeamPersonSerializer(allow_null=True)
    roster = TeamPlayerSerializer(many=True, source="members")
    invite = serializers.SerializerMethodField(
        help_text="The secret of the players' link, if open. Null except for the captain and the coach."
    )
    disbanded_at = serializers.DateTimeField(allow_null=True)

    def get_invite(self, team: Team) -> str | None:
        return team.invite if team.is_run_by(self.context["user_id"]) else None


class TeamNameSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=MAX_NAME_LENGTH)


class NewTeamSerializer(TeamNameSerializer):
    plays = serializers.BooleanField(default=True, help_text="False keeps the captain off the roster.")


class TeamInviteSerializer(serializers.Serializer[Any]):
    invite = serializers.CharField(max_length=40)


class TeamRoleSerializer(serializers.Serializer[Any]):
    user_id = serializers.IntegerField(min_value=1, max_value=LARGEST_NUMBER)


class TeamCrestSerializer(serializers.Serializer[Any]):
    crest = serializers.FileField()


class PupilsSerializer(serializers.Serializer[Any]):
    names = serializers.ListField(child=serializers.CharField(), max_length=MOST_PLAYERS)


class PupilCodeSerializer(serializers.Serializer[Any]):
    code = serializers.CharField(max_length=40)


TEAM = documented("TeamDetail", TeamDetailSerializer())
SHOWN = Team.objects.select_related("captain", "coach").prefetch_related("members__user")


def team_response(request: Request, team_id: int, status: int = 200) -> Response:
    team = SHOWN.get(pk=access.find_team(team_id).pk)
    return success(TeamDetailSerializer(team, context={"user_id": request.user.pk}).data, status=status)


@extend_schema(
    methods=["GET"], operation_id="teams_list", responses=documented("MyTeams", TeamDetailSerializer(many=True))
)
@extend_schema(
    methods=["POST"], request=NewTeamSerializer, responses=documented("NewTeam", TeamDetailSerializer(), status=201)
)
@api_view(["GET", "POST"])
def teams(request: Request) -> Response:
    """The caller's teams, or a new one of which they are captain. The same name within 10 minutes is the same team."""
    if request.method == "POST":
        team = roster.create_team_once(acting(player(request)), **validated(NewTeamSerializer, request))
        return team_response(request, team.pk, 201)
    own = SHOWN.filter(pk__in=Team.objects.of(player(request)))
    return success(TeamDetailSerializer(own, many=True, context={"user_id": request.user.pk}).data)


@extend_schema(request=TeamInviteSerializer, responses=TEAM)
@api_view(["POST"])
def join(request: Request) -> Response:
    team = roster.join_team(acting(player(request)), **validated(TeamInviteSerializer, request))
    return team_response(request, team.pk)


@extend_schema(request=TeamNameSerializer, responses=TEAM)
@api_view(["GET", "PATCH", "DELETE"])
def team(request: Request, team_id: int) -> Response:
    """PATCH renames it, and DELETE disbands it."""
    if request.method == "PATCH":
        identity.rename(team_id, _manager(request, team_id), **validated(TeamNameSerializer, request))
    elif request.method == "DELETE":
        roles.disband(team_id, _manager(request, team_id))
    return team_response(request, team_id)


@extend_schema(request=TeamCrestSerializer, responses=TEAM)
@api_view(["POST", "DELETE"])
@parser_classes([CheckedMultiPartParser])
def crest(request: Request, team_id: int) -> Response:
    user = _manager(request, team_id)
    if request.method == "POST":
        identity.set_crest(team_id, user, validated(TeamCrestSerializer, request)["crest"])
    else:
        identity.remove_crest(team_id, user)
    return team_response(request, team_id)


@extend_schema(request=None, responses=TEAM)
@api_view(["POST", "DELETE"])
def invite(request: Request, team_id: int) -> Response:
    """POST replaces the players' link, and DELETE closes it."""
    (links.renew_link if request.method == "POST" else links.close_link)(team_id, _manager(request, team_id))
    return team_response(request, team_id)


@extend_schema(request=None, responses=TEAM)
@api_view(["DELETE"])
def member(request: Request, team_id: int, user_id: int) -> Response:
    """Removes a player. With the caller's own id, leaves the team."""
    user = acting(player(request))
    if user_id == user.pk:
        roster.leave_team(team_id, user)
    else:
        roster.remove_player(team_id, user, user_id)
    return team_response(request, team_id)


@extend_schema(request=TeamRoleSerializer, responses=TEAM)
@api_view(["POST"])
def captain(request: Request, team_id: int) -> Response:
    """Hands the captaincy to a player or to the coach."""
    roles.hand_over(team_id, _manager(request, team_id), validated(TeamRoleSerializer, request)["user_id"])
    return team_response(request, team_id)


@extend_schema(request=TeamRoleSerializer, responses=TEAM)
@api_view(["POST", "DELETE"])
def coach(request: Request, team_id: int) -> Response:
    """The captain names a player as coach, or does without one."""
    user = _manager(request, team_id)
    if request.method == "POST":
        roles.name_coach(team_id, user, validated(TeamRoleSerializer, request)["user_id"])
    else:
        roles.drop_coach(team_id, user)
    return team_response(request, team_id)


@extend_schema(request=PupilsSerializer, responses=documented("Pupils", TeamDetailSerializer(), status=201))
@api_view(["POST"])
def add_pupils(request: Request, team_id: int) -> Response:
    """Makes a place for each name. Their codes are in the roster."""
    pupils.add_pupils(team_id, _manager(request, team_id), **validated(PupilsSerializer, request))
    return team_response(request, team_id, 201)


@extend_schema(request=None, responses=TEAM)
@api_view(["POST"])
def renew_code(request: Request, team_id: int, user_id: int) -> Response:
    pupils.renew_code(team_id, _manager(request, team_id), user_id)
    return team_response(request, team_id)


@extend_schema(request=PupilCodeSerializer, responses=documented("PupilLogin", SessionSerializer()))
@api_view(["POST"])
@authentication_classes([])
@permission_classes([])
def sign_in(request: Request) -> Response:
    """Gives a token for a pupil's personal code."""
    return session(pupils.check_code(django_request(request), validated(PupilCodeSerializer, request)["code"]).user)


def _manager(request: Request, team_id: int) -> User:
    """So that a stranger is refused before their request is read."""
    access.require_manager(access.find_team(team_id), player(request))
    return acting(player(request))
