from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from games.tribune.report.stored import report_of
from games.tribune.rooms.hosting import require_host
from mindsoccer.api.envelope import documented, success
from mindsoccer.live.rooms.snapshots import find_room


class TribuneAnswerSerializer(serializers.Serializer[Any]):
    question = serializers.IntegerField(help_text="Its number, which was its prompt's id.")
    answer = serializers.CharField()
    correct = serializers.BooleanField()
    points = serializers.IntegerField()
    ms = serializers.IntegerField(help_text="From the opening, net of lag.")


class TribuneTableSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    score = serializers.IntegerField()
    rank = serializers.IntegerField()


class TribunePlayerSerializer(TribuneTableSerializer):
    id = serializers.IntegerField()
    table = serializers.CharField(allow_blank=True)
    answers = TribuneAnswerSerializer(many=True, help_text="One for each question that they answered.")


class TribuneSaidSerializer(serializers.Serializer[Any]):
    text = serializers.CharField()
    times = serializers.IntegerField()
    correct = serializers.BooleanField()


class TribuneQuestionSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField()
    text = serializers.CharField()
    answer = serializers.CharField()
    voided = serializers.BooleanField()
    answered = serializers.IntegerField()
    right = serializers.IntegerField()
    said = TribuneSaidSerializer(many=True, help_text="Each choice, or each wording that was typed.")


class TribuneReportSerializer(serializers.Serializer[Any]):
    players = TribunePlayerSerializer(many=True)
    questions = TribuneQuestionSerializer(many=True)
    tables = TribuneTableSerializer(many=True)


@extend_schema(responses=documented("TribuneReport", TribuneReportSerializer()))
@api_view(["GET"])
def report(request: Request, code: str) -> Response:
    """A Tribune by player and by question, for its host. It holds the questions that have closed."""
    told = report_of(require_host(find_room(code), request.user.pk))
    players = [
        vars(line) | {"answers": [{"question": n, "answer": g.text, **g._asdict()} for n, g in line.answers.items()]}
        for line in told.players
    ]
    return success(
        TribuneReportSerializer({"players": players, "questions": told.questions, "tables": told.tables}).data
    )
