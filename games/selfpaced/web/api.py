from typing import Any

from django.conf import settings
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from games.selfpaced.daily import selection, streaks
from games.selfpaced.links import challenges, homework
from games.selfpaced.models import QuestionList
from games.selfpaced.play import attempts, boards
from games.tribune.rooms.opening import MOST_SECONDS
from mindsoccer.accounts.models import User
from mindsoccer.accounts.web.access import player
from mindsoccer.api.envelope import documented, success, validated
from mindsoccer.days import end_of, site_today
from mindsoccer.inputs.intake import LARGEST_NUMBER
from mindsoccer.live.ratings.api import RankedPlayerSerializer
from mindsoccer.live.web.api import ROOM, room_response

ROWS = 500
LEAST_SECONDS = 5
OF_HOMEWORK = ("closes_at", "seconds", "answers_at_once")
OF_A_CHALLENGE = ("language", "theme")


class DailyLanguageSerializer(serializers.Serializer[Any]):
    language = serializers.RegexField(
        rf"^({'|'.join(f'{code}|{code.upper()}' for code, _name in settings.LANGUAGES)})$",
        required=False,
        help_text="By default, the one of `Accept-Language`, else French.",
    )


class NewSelfPacedSerializer(serializers.Serializer[Any]):
    pack = serializers.IntegerField(
        min_value=1,
        max_value=LARGEST_NUMBER,
        required=False,
        allow_null=True,
        help_text="Makes it homework. Without, it is a challenge.",
    )
    tap_to_answer = serializers.BooleanField(default=False)
    language = serializers.RegexField(r"^[A-Za-z]{2,3}$", required=False, help_text="Of a challenge.")
    theme = serializers.SlugField(max_length=100, required=False, help_text="Of a challenge.")
    closes_at = serializers.DateTimeField(required=False, help_text="Of homework. By default, in a week.")
    seconds = serializers.IntegerField(
        min_value=LEAST_SECONDS,
        max_value=MOST_SECONDS,
        required=False,
        allow_null=True,
        help_text="Of homework, for a question with no time of its own: 20 by default, or null for no clock.",
    )
    answers_at_once = serializers.BooleanField(
        required=False, help_text="Of homework. By default, its answers show only once it has closed."
    )


class SelfPacedRowSerializer(serializers.Serializer[Any]):
    user = RankedPlayerSerializer(source="attempt.user")
    score = serializers.IntegerField(source="attempt.score")
    rank = serializers.IntegerField()
    right = serializers.IntegerField(source="attempt.right", help_text="The number of right answers.")


class BoardsSerializer(serializers.Serializer[Any]):
    closes_at = serializers.DateTimeField()
    board = SelfPacedRowSerializer(many=True, help_text=f"The first {ROWS} of those who have finished.")
    own = SelfPacedRowSerializer(allow_null=True, help_text="Where the caller stands, or would if they were listed.")


class DailySerializer(BoardsSerializer):
    day = serializers.DateField()
    streak = serializers.IntegerField()
    friends = SelfPacedRowSerializer(many=True)


class SelfPacedSerializer(BoardsSerializer):
    key = serializers.CharField()
    url = serializers.CharField(help_text="The page to send to players.")
    type = serializers.CharField(help_text="`challenge` or `homework`.")
    title = serializers.CharField()
    question_count = serializers.IntegerField()
    tap_to_answer = serializers.BooleanField()


@extend_schema(methods=["GET"], parameters=[DailyLanguageSerializer], responses=documented("Daily", DailySerializer()))
@extend_schema(methods=["POST"], request=DailyLanguageSerializer, responses=ROOM)
@api_view(["GET", "POST"])
def daily(request: Request) -> Response:
    """GET gives the caller's streak and today's tables. POST gives their room for today, always the same one."""
    user = player(request)
    language = validated(DailyLanguageSerializer, request).get("language", selection.readers_language()).upper()
    if request.method == "POST":
        return room_response(request, attempts.room_for(selection.todays_quiz(language), user).code)
    day = site_today()
    data = {"day": day, "closes_at": end_of(day), "streak": streaks.streak_of(user.pk).length}
    data |= {"board": [], "friends": [], "own": None}
    if quiz := selection.drawn_today(language):
        data |= _boards(quiz, user) | {"friends": boards.best(boards.among_friends(quiz, user), ROWS)}
    return success(DailySerializer(data).data)


@extend_schema(request=NewSelfPacedSerializer, responses=documented("NewSelfPaced", SelfPacedSerializer(), status=201))
@api_view(["POST"])
def create(request: Request) -> Response:
    """A challenge of seven questions from the bank, or homework on a pack. The other one's fields are ignored."""
    user, given = player(request), validated(NewSelfPacedSerializer, request)
    if pack := given.pop("pack", None):
        made = homework.create(user, pack, **{name: given[name] for name in given if name not in OF_A_CHALLENGE})
    else:
        given["language"] = given.get("language", selection.readers_language()).upper()
        made = challenges.create(user, **{name: given[name] for name in given if name not in OF_HOMEWORK})
    return success(_described(made, user), status=201)


@extend_schema(responses=documented("SelfPaced", SelfPacedSerializer()))
@api_view(["GET"])
def shared(request: Request, key: str) -> Response:
    """Its terms and its table. It holds no question and no answer."""
    return success(_described(challenges.find(key), player(request)))


@extend_schema(request=None, responses=ROOM)
@api_view(["POST"])
def play(request: Request, key: str) -> Response:
    """The caller's room, always the same one. It starts when their socket opens."""
    return room_response(request, attempts.room_for(challenges.find(key), player(request)).code)


def _boards(questions: QuestionList, user: User) -> dict[str, Any]:
    listed, own = boards.listed(questions), boards.finished(questions).filter(user=user).first()
    return {"board": boards.best(listed, ROWS), "own": own and boards.place_of(own, listed)}


def _described(questions: QuestionList, user: User) -> Any:
    terms = {"key": questions.key, "url": questions.get_absolute_url(), "type": questions.use, "title": questions.title}
    rules = {"question_count": questions.length, "tap_to_answer": questions.tapped, "closes_at": questions.closes_at}
    return SelfPacedSerializer(terms | rules | _boards(questions, user)).data
