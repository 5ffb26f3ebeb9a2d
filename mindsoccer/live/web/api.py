"""The routes that every kind of room has. Each game adds its own to create one."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from mindsoccer.accounts.models import BotLevel
from mindsoccer.accounts.web.access import player
from mindsoccer.api.envelope import documented, success, validated
from mindsoccer.live.crowds import crowd_of
from mindsoccer.live.kinds import presentation_of
from mindsoccer.live.rooms import lobby, opening, seals, snapshots


class SeatSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    name = serializers.CharField()
    side = serializers.CharField()
    bot_level = serializers.CharField(allow_blank=True)
    ready = serializers.BooleanField()
    present = serializers.BooleanField()


class SquadSerializer(serializers.Serializer[Any]):
    side = serializers.CharField()
    id = serializers.IntegerField(source="pk")
    name = serializers.CharField()
    crest_url = serializers.CharField(allow_null=True)
    captain = serializers.IntegerField()
    size = serializers.IntegerField(help_text="How many play at a time.")


class RoomSerializer(serializers.Serializer[Any]):
    code = serializers.CharField()
    kind = serializers.CharField()
    mode = serializers.CharField(source="variant")
    status = serializers.CharField()
    options = serializers.DictField()
    host = serializers.IntegerField(allow_null=True)
    referee = serializers.IntegerField(allow_null=True)
    public = serializers.BooleanField()
    ranked = serializers.BooleanField()
    winner = serializers.CharField(allow_blank=True)
    seq = serializers.IntegerField(source="last_seq")
    seats = SeatSerializer(many=True)
    bench = SeatSerializer(many=True, help_text="The teams' substitutes.")
    teams = SquadSerializer(many=True, source="squads")
    view = serializers.SerializerMethodField(
        help_text="The game as the caller may see it, once it has started. Null while it is sealed from them."
    )

    def get_view(self, room: snapshots.Snapshot) -> dict[str, Any] | None:
        user_id = self.context["user_id"]
        is_shown = room.state and seals.may_see(room, user_id)
        return presentation_of(room.kind).view(room.state, room.viewer(user_id)) if is_shown else None


class JoinSerializer(serializers.Serializer[Any]):
    side = serializers.CharField(
        required=False,
        help_text="One of the game's sides, such as A. By default, the smallest. In a Tribune, a table's name.",
    )


class BotsSerializer(serializers.Serializer[Any]):
    level = serializers.ChoiceField(BotLevel.choices, required=False)
    side = serializers.CharField(required=False, help_text="Adds one bot there, instead of filling the empty seats.")


ROOM = documented("Room", RoomSerializer())


def room_response(request: Request, code: str, status: int = 200) -> Response:
    room = snapshots.snapshot(code)
    if crowd := crowd_of(room.kind):
        room = room._replace(seats=crowd.players(room, request.user.pk))
    return success(RoomSerializer(room, context={"user_id": request.user.pk}).data, status=status)


@extend_schema(responses=ROOM)
@api_view(["GET"])
def room(request: Request, code: str) -> Response:
    return room_response(request, code)


@extend_schema(request=JoinSerializer, responses=ROOM)
@api_view(["POST"])
def join(request: Request, code: str) -> Response:
    lobby.join(code, player(request), **validated(JoinSerializer, request))
    return room_response(request, code)


@extend_schema(request=BotsSerializer, responses=ROOM)
@api_view(["POST"])
def bots(request: Request, code: str) -> Response:
    lobby.add_bots(code, player(request), **validated(BotsSerializer, request))
    return room_response(request, code)


@extend_schema(request=None, responses=ROOM)
@api_view(["POST"])
def start(request: Request, code: str) -> Response:
    """The creator's call. It marks every seat ready."""
    lobby.start(code, player(request))
    return room_response(request, code)


@extend_schema(request=None, responses=ROOM)
@api_view(["POST"])
def rematch(request: Request, code: str) -> Response:
    """Opens or joins the rematch of a finished game, and answers with that new room."""
    return room_response(request, opening.rematch(code, player(request)).code)
