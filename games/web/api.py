from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view, permission_classes
from rest_framework.request import Request
from rest_framework.response import Response

from games.modes import MODES
from games.rooms import services, supply
from games.rooms.variants import VARIANTS
from games.web.forms import OptionsForm
from mindsoccer.accounts.web.access import player
from mindsoccer.api.envelope import documented, success, validated
from mindsoccer.inputs.text import one_line
from mindsoccer.live.web.api import RoomSerializer, room_response


class ModeSerializer(serializers.Serializer[Any]):
    slug = serializers.CharField()
    name = serializers.CharField()
    summary = serializers.CharField()
    rules = serializers.ListField(child=serializers.CharField())
    solo = serializers.BooleanField()
    most_per_side = serializers.IntegerField()
    options = serializers.DictField(help_text="The mode's own options, with their defaults.")


class NewGameSerializer(serializers.Serializer[Any]):
    mode = serializers.ChoiceField(list(VARIANTS))
    options = serializers.DictField(required=False, allow_null=True)


@extend_schema(responses=documented("Modes", ModeSerializer(many=True)))
@api_view(["GET"])
@permission_classes([])
def modes(request: Request) -> Response:
    described = [
        {
            **vars(mode),
            "name": _(mode.name),
            "summary": _(mode.summary),
            "rules": [_(rule) for rule in mode.rules],
            "options": mode.defaults(),
        }
        for mode in MODES.values()
    ]
    return success(ModeSerializer(described, many=True).data)


@extend_schema(request=NewGameSerializer, responses=documented("NewGame", RoomSerializer(), status=201))
@api_view(["POST"])
def create(request: Request) -> Response:
    """Opens a quiz room, with the caller on side A. It waits for the caller's `/start`."""
    data = validated(NewGameSerializer, request)
    variant, given = VARIANTS[data["mode"]], data.get("options") or {}
    if type(given.get("stretch")) is float:
        given["stretch"] = f"{given['stretch']:g}"
    form = OptionsForm(given, variant=variant, user=player(request))
    known = _("Unknown option. This mode takes: %(names)s.") % {"names": ", ".join(form.fields)}
    errors = {name: [str(message) for message in said] for name, said in form.errors.items()}
    if errors := errors | {one_line(name): [known] for name in given if name not in form.fields}:
        raise serializers.ValidationError({"options": errors})
    public = form.cleaned_data.pop("public", False)
    supply.require(variant, form.cleaned_data)
    room = services.create_game(player(request), variant, form.cleaned_data, public=public)
    return room_response(request, room.code, 201)
