from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from games.packs import access, writing
from games.questions.content.rules import LONGEST
from games.questions.media import addresses, files
from mindsoccer.accounts.web.access import player
from mindsoccer.api.envelope import documented, success, validated


class NewMediaSerializer(serializers.Serializer[Any]):
    file = serializers.FileField(help_text="A picture or a sound. Its content decides which.")
    description = serializers.CharField(max_length=LONGEST["media_description"], required=False, allow_blank=True)
    credit = serializers.CharField(max_length=LONGEST["media_credit"], required=False, allow_blank=True)


class MediaSerializer(serializers.Serializer[Any]):
    kind = serializers.CharField(help_text="`picture` or `sound`.")
    url = serializers.CharField(help_text="A path that only the caller can open.")
    width = serializers.IntegerField(required=False)
    height = serializers.IntegerField(required=False)
    durationMs = serializers.IntegerField(required=False)  # noqa: N815
    description = serializers.CharField(required=False)
    credit = serializers.CharField(required=False)


@extend_schema(
    request={"multipart/form-data": NewMediaSerializer},
    responses=documented("QuestionMedia", MediaSerializer(), status=201),
)
@api_view(["POST"])
def attach(request: Request, pack_id: int, question_id: int) -> Response:
    """Gives a pack's question its picture or sound, in place of any that it had."""
    author = player(request)
    pack = access.editable_pack(author, pack_id)
    question = writing.find_question(pack, question_id)
    texts = dict(validated(NewMediaSerializer, request))
    files.attach(question, texts.pop("file"), sender=author, owner=pack.owner, **texts)
    return success(addresses.for_author(writing.find_question(pack, question_id), author), status=201)
