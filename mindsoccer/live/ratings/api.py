from typing import Any

from django_countries import countries
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view, permission_classes
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from mindsoccer.api.envelope import documented, success, validated
from mindsoccer.api.paging import page_field
from mindsoccer.inputs.intake import LARGEST_NUMBER
from mindsoccer.live.models import Board
from mindsoccer.live.ratings import boards, history, seasons
from mindsoccer.social.people import directory


class BoardQuerySerializer(serializers.Serializer[Any]):
    kind = serializers.CharField(required=False)
    board = serializers.ChoiceField(Board.choices, required=False)
    season = serializers.RegexField(
        rf"^({seasons.ALL_TIME}|{seasons.PATTERN})$",
        required=False,
        help_text="`all`, or a quarter such as `2026-Q4`. By default, the current one.",
    )
    country = serializers.ChoiceField(sorted(countries.countries), required=False, allow_blank=True)
    page = page_field(boards.LAST_PAGE)


class HistoryQuerySerializer(serializers.Serializer[Any]):
    before = serializers.IntegerField(
        min_value=1, max_value=LARGEST_NUMBER, required=False, help_text="The last `next`."
    )


class RankedPlayerSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    name = serializers.CharField()
    country = serializers.CharField()
    bot_level = serializers.CharField()


class StandingSerializer(serializers.Serializer[Any]):
    place = serializers.IntegerField(allow_null=True)
    points = serializers.IntegerField(source="line.points", help_text="The rating, or the total of solo points.")
    games = serializers.IntegerField(source="line.games")
    wins = serializers.IntegerField(source="line.wins")
    draws = serializers.IntegerField(source="line.draws")
    losses = serializers.IntegerField(source="line.losses")


class LeaderSerializer(StandingSerializer):
    user = RankedPlayerSerializer(source="line.user")


class OwnStandingSerializer(StandingSerializer):
    kind = serializers.CharField(source="line.kind")
    board = serializers.CharField(source="line.board")
    season = serializers.CharField(source="line.season")


class LeaderboardSerializer(serializers.Serializer[Any]):
    kind = serializers.CharField(source="shown.kind")
    board = serializers.CharField(source="shown.board")
    season = serializers.CharField(source="shown.season")
    country = serializers.CharField(source="shown.country")
    seasons = serializers.ListField(child=serializers.CharField(), source="shown.seasons")
    leaders = LeaderSerializer(many=True)
    has_next = serializers.BooleanField()
    me = LeaderSerializer(allow_null=True)


class PastGameSerializer(serializers.Serializer[Any]):
    code = serializers.CharField(allow_blank=True, help_text="Empty for a private game that the caller had no part in.")
    answers = serializers.IntegerField(source="result.answers", help_text="How many this player gave.")
    right_answers = serializers.IntegerField(source="result.right_answers")
    points = serializers.IntegerField(source="result.points", help_text="This player's own.")
    kind = serializers.CharField(source="result.room.kind")
    mode = serializers.CharField(source="result.room.variant")
    ranked = serializers.BooleanField(source="result.room.ranked")
    ending = serializers.CharField(source="result.room.ending")
    finished_at = serializers.DateTimeField(source="result.finished_at")
    outcome = serializers.CharField(source="result.outcome")
    rank = serializers.IntegerField(source="result.rank", help_text="Its side's, from 1. Sides that tie share one.")
    score = serializers.IntegerField(source="result.score")
    opponents_score = serializers.IntegerField(allow_null=True)
    gain = serializers.IntegerField(source="result.gain", allow_null=True, help_text="In rating, or in solo points.")
    team_mates = RankedPlayerSerializer(many=True)
    opponents = RankedPlayerSerializer(many=True)


class HistorySerializer(serializers.Serializer[Any]):
    games = PastGameSerializer(many=True)
    next = serializers.IntegerField(allow_null=True)


class HeadToHeadSerializer(serializers.Serializer[Any]):
    kind = serializers.CharField()
    wins = serializers.IntegerField()
    draws = serializers.IntegerField()
    losses = serializers.IntegerField()


class RatingsSerializer(serializers.Serializer[Any]):
    standings = OwnStandingSerializer(many=True)
    head_to_head = HeadToHeadSerializer(many=True, help_text="The caller's record against this player.")


@extend_schema(parameters=[BoardQuerySerializer], responses=documented("Leaderboard", LeaderboardSerializer()))
@api_view(["GET"])
@permission_classes([AllowAny])
def leaderboard(request: Request) -> Response:
    query = validated(BoardQuerySerializer, request)
    page = query.pop("page")
    shown = boards.leaderboard(**query)
    leaders, has_next = shown.page(page)
    data = {"shown": shown, "leaders": leaders, "has_next": has_next, "me": shown.line_of(request.user.pk)}
    return success(LeaderboardSerializer(data).data)


@extend_schema(parameters=[HistoryQuerySerializer], responses=documented("History", HistorySerializer()))
@api_view(["GET"])
@permission_classes([AllowAny])
def games(request: Request, user_id: int) -> Response:
    query = validated(HistoryQuerySerializer, request)
    found, before = history.games_of(directory.person(user_id, or_bot=True), request.user.pk, **query)
    return success(HistorySerializer({"games": found, "next": before}).data)


@extend_schema(responses=documented("Ratings", RatingsSerializer()))
@api_view(["GET"])
@permission_classes([AllowAny])
def ratings(request: Request, user_id: int) -> Response:
    user = directory.person(user_id, or_bot=True)
    data = {"standings": boards.lines_of(user), "head_to_head": history.head_to_head(request.user.pk, user)}
    return success(RatingsSerializer(data).data)
