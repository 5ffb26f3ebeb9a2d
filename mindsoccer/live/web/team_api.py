"""What a team's captain or coach does in a room."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from mindsoccer.accounts.web.access import player
from mindsoccer.api.envelope import validated
from mindsoccer.inputs.intake import LARGEST_NUMBER
from mindsoccer.live.people import team_games
from mindsoccer.live.rooms import lineups
from mindsoccer.live.web.api import ROOM, room_response
from mindsoccer.teams.models import MOST_PLAYERS


class BringTeamSerializer(serializers.Serializer[Any]):
    team_id = serializers.IntegerField(min_value=1, max_value=LARGEST_NUMBER)
    side = serializers.CharField(required=False, help_text="By default the caller's own, or else an empty one.")


class LineupSerializer(serializers.Serializer[Any]):
    players = serializers.ListField(child=serializers.IntegerField(), min_length=1, max_length=MOST_PLAYERS)


class SubstitutionSerializer(serializers.Serializer[Any]):
    player = serializers.IntegerField(help_text="Who comes on.")
    replaced = serializers.IntegerField(required=False, help_text="Who comes off. Leave it out to fill an empty place.")


@extend_schema(request=BringTeamSerializer, responses=ROOM)
@api_view(["POST"])
def bring(request: Request, code: str) -> Response:
    """Gives a side of a friendly room to a team that the caller runs."""
    team_games.bring_team(code, player(request), **validated(BringTeamSerializer, request))
    return room_response(request, code)


@extend_schema(request=LineupSerializer, responses=ROOM)
@api_view(["POST"])
def lineup(request: Request, code: str) -> Response:
    """Confirms who starts. With one player fewer than `size`, the team starts short."""
    lineups.pick(code, player(request), **validated(LineupSerializer, request))
    return room_response(request, code)


@extend_schema(request=SubstitutionSerializer, responses=ROOM)
@api_view(["POST"])
def substitute(request: Request, code: str) -> Response:
    """At half-time."""
    lineups.substitute(code, player(request), **validated(SubstitutionSerializer, request))
    return room_response(request, code)
