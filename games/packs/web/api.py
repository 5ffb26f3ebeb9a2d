from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view, parser_classes
from rest_framework.request import Request
from rest_framework.response import Response

from games.packs import access, importing, writing
from games.packs.models import Pack
from games.questions.content import rules, store
from games.questions.exchange.exporting import as_json
from games.questions.media import addresses
from mindsoccer.accounts.models import User
from mindsoccer.accounts.web.access import player
from mindsoccer.api.envelope import documented, success, validated
from mindsoccer.api.parsers import BoundedJSONParser
from mindsoccer.inputs.images import MEGABYTE
from mindsoccer.inputs.text import one_line

AS_EXPORTED = "As `export_questions` writes them, plus `seconds`."


class PackParser(BoundedJSONParser):
    most_bytes = 2 * MEGABYTE


class NameField(serializers.CharField):
    def run_validation(self, data: Any = serializers.empty) -> Any:
        """A name with nothing visible in it is blank."""
        return super().run_validation(one_line(data) if isinstance(data, str) else data)


class NewPackSerializer(serializers.Serializer[Any]):
    name = NameField(max_length=writing.LONGEST_NAME)
    language = serializers.RegexField(r"^[A-Za-z]{2,3}$", required=False, help_text="By default, the questions' own.")
    questions = serializers.ListField(
        child=serializers.DictField(),
        max_length=rules.MAX_PACK_QUESTIONS,
        required=False,
        help_text=f"{AS_EXPORTED} Only `text` and `answer` are needed, and `choices` makes a QCM.",
    )


class PackSummarySerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    name = serializers.CharField()
    language = serializers.CharField()
    owner_id = serializers.IntegerField()


class PackSerializer(PackSummarySerializer):
    questions = serializers.ListField(
        child=serializers.DictField(),
        help_text=f"In order. {AS_EXPORTED} Each has a numeric `id`, and may have `media`.",
    )


@extend_schema(
    methods=["GET"], operation_id="packs_list", responses=documented("Packs", PackSummarySerializer(many=True))
)
@extend_schema(
    methods=["POST"], request=NewPackSerializer, responses=documented("NewPack", PackSerializer(), status=201)
)
@api_view(["GET", "POST"])
@parser_classes([PackParser])
def packs(request: Request) -> Response:
    """Lists the packs that the caller may play, or makes a private one."""
    user = player(request)
    if request.method == "GET":
        return success(PackSummarySerializer(access.playable_packs(user), many=True).data)
    data = validated(NewPackSerializer, request)
    made = importing.create_from_entries(
        user, data["name"], data.get("questions", []), data.get("language", "").upper()
    )
    return success(_whole(made, user), status=201)


@extend_schema(methods=["GET"], responses=documented("Pack", PackSerializer()))
@extend_schema(methods=["DELETE"], responses=documented("DeletedPack"))
@api_view(["GET", "DELETE"])
def pack(request: Request, pack_id: int) -> Response:
    """A pack with its answers, for those who may play it. Its owner can delete it."""
    user = player(request)
    if request.method == "GET":
        return success(_whole(access.playable_pack(user, pack_id), user))
    writing.delete_pack(access.owned_pack(user, pack_id))
    return success()


def _whole(pack: Pack, reader: User) -> dict[str, Any]:
    records, questions = store.read(pack.questions), []
    for question in pack.questions.filter(pk__in=records).select_related("media"):
        entry = as_json(records[question.pk]) | {"id": question.pk, "seconds": question.seconds}
        # An export names a file of its ZIP there.
        entry.pop("image", None)
        if media := addresses.for_author(question, reader):
            entry["media"] = media
        questions.append(entry)
    return {**PackSummarySerializer(pack).data, "questions": questions}
