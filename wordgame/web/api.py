"""The word game's own routes. Reading, joining and starting a room are under /api/games, as for every kind."""

from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from mindsoccer.accounts.models import BotLevel
from mindsoccer.accounts.web.access import player
from mindsoccer.api.envelope import documented, success, validated
from mindsoccer.errors import NotFound
from mindsoccer.inputs.throttle import Limit
from mindsoccer.live.rooms import moves, snapshots
from mindsoccer.live.runtime import thinking
from mindsoccer.live.web.api import ROOM, RoomSerializer, room_response
from mindsoccer.social.people import directory
from wordgame.lexicon import curation, words
from wordgame.models import KIND
from wordgame.rooms import games, statistics
from wordgame.rooms.turns import HINT, MOVES

MOVES_SENT = Limit("word-move", 240, 60)
LOOK_UPS = Limit("word-look-up", 120, 60)


class NewWordGameSerializer(serializers.Serializer[Any]):
    level = serializers.ChoiceField(
        BotLevel.choices, required=False, help_text="Starts at once against a bot. Without it, the room waits."
    )


class ListedWordGameSerializer(serializers.Serializer[Any]):
    code = serializers.CharField(source="room.code")
    status = serializers.CharField(source="room.status")
    rival = serializers.IntegerField(source="rival.pk")
    rival_name = serializers.CharField(source="rival.name")
    score = serializers.IntegerField()
    rival_score = serializers.IntegerField()
    my_turn = serializers.BooleanField()
    deadline = serializers.DateTimeField(allow_null=True)
    outcome = serializers.CharField(allow_blank=True)
    tournament = serializers.CharField(
        allow_blank=True, help_text="`five_days`, `bracket`, or empty for any other game."
    )


class WordMoveSerializer(serializers.Serializer[Any]):
    type = serializers.ChoiceField(MOVES)
    promptId = serializers.IntegerField(help_text="`view.hand.promptId`.")  # noqa: N815
    payload = serializers.DictField(default=dict, help_text='For WORD_PLAY: `{"word", "jokers"?, "yellows"?}`.')


class WordStartSerializer(serializers.Serializer[Any]):
    start = serializers.CharField(help_text="The first two letters, or more.")


class ProposalSerializer(serializers.Serializer[Any]):
    word = serializers.CharField()


class WordStatisticsSerializer(serializers.Serializer[Any]):
    played = serializers.IntegerField()
    won = serializers.IntegerField()
    win_percent = serializers.IntegerField()
    latest_scores = serializers.ListField(child=serializers.DictField())
    best_score = serializers.IntegerField()
    mean_word = serializers.FloatField(allow_null=True)
    best_word = serializers.CharField(allow_blank=True)
    best_word_points = serializers.IntegerField(allow_null=True)
    level = serializers.CharField(allow_blank=True, help_text="The strongest bot beaten.")


@extend_schema(methods=["GET"], responses=documented("WordGames", ListedWordGameSerializer(many=True)))
@extend_schema(
    methods=["POST"], request=NewWordGameSerializer, responses=documented("NewWordGame", RoomSerializer(), status=201)
)
@api_view(["GET", "POST"])
def my_games(request: Request) -> Response:
    user = player(request)
    if request.method == "GET":
        return success(ListedWordGameSerializer(games.under_way(user) + games.finished(user), many=True).data)
    level = validated(NewWordGameSerializer, request).get("level")
    return room_response(request, (games.play_bot(user, level) if level else games.invite_by_link(user)).code, 201)


@extend_schema(request=WordMoveSerializer, responses=ROOM)
@api_view(["POST"])
def move(request: Request, code: str) -> Response:
    """The same message as on the JSON socket."""
    user, sent = player(request), validated(WordMoveSerializer, request)
    MOVES_SENT.spend(user.pk)
    moves.move_by_request(_word_game(code), user, sent["type"], sent["payload"], prompt_id=sent["promptId"])
    if sent["type"] == HINT:
        thinking.think_now(code)
    return room_response(request, code)


@extend_schema(request=None, responses=ROOM)
@api_view(["POST"])
def resign(request: Request, code: str) -> Response:
    moves.resign(_word_game(code), player(request))
    return room_response(request, code)


@extend_schema(
    parameters=[WordStartSerializer],
    responses=documented("Words", serializers.ListField(child=serializers.CharField())),
)
@api_view(["GET"])
def playable(request: Request) -> Response:
    """The playable words that begin with `start`."""
    start = curation.clean_word(validated(WordStartSerializer, request)["start"])
    LOOK_UPS.spend(request.user.pk)
    return success(sorted(words.lexicon().starting_with(start)))


@extend_schema(request=ProposalSerializer, responses=documented("Proposal", status=201))
@api_view(["POST"])
def propose(request: Request) -> Response:
    curation.propose(player(request), validated(ProposalSerializer, request)["word"])
    return success(status=201)


@extend_schema(responses=documented("WordStatistics", WordStatisticsSerializer(allow_null=True)))
@api_view(["GET"])
def figures(request: Request, user_id: int) -> Response:
    """Null before a first finished game."""
    found = statistics.statistics_of(directory.person(user_id, or_bot=True))
    return success(found and WordStatisticsSerializer(found).data)


def _word_game(code: str) -> str:
    if snapshots.find_room(code).kind != KIND:
        raise NotFound(_("This is not a word game."))
    return code
