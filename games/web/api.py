from typing import Any

from django import forms
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view, permission_classes
from rest_framework.request import Request
from rest_framework.response import Response

from games.modes import MODES
from games.rooms import services, supply
from games.rooms.variants import VARIANTS
from games.tribune.models import KIND as TRIBUNE
from games.tribune.rooms.opening import open_tribune
from games.tribune.web.forms import TribuneOptionsForm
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
    mode = serializers.ChoiceField([*VARIANTS, TRIBUNE])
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
    """Opens a quiz room with the caller on side A, or a Tribune that they host. It waits for the caller's `/start`."""
    data, host = validated(NewGameSerializer, request), player(request)
    given = data.get("options") or {}
    if data["mode"] == TRIBUNE:
        return room_response(request, open_tribune(host, _options(TribuneOptionsForm(given, host=host))).code, 201)
    variant = VARIANTS[data["mode"]]
    if type(given.get("stretch")) is float:
        given["stretch"] = f"{given['stretch']:g}"
    options = _options(OptionsForm(given, variant=variant, user=host))
    public = options.pop("public", False)
    supply.require(variant, options)
    return room_response(request, services.create_game(host, variant, options, public=public).code, 201)


def _options(form: forms.Form) -> dict[str, Any]:
    known = _("Unknown option. This mode takes: %(names)s.") % {"names": ", ".join(form.fields)}
    errors = {name: [str(message) for message in said] for name, said in form.errors.items()}
    if errors := errors | {one_line(name): [known] for name in form.data if name not in form.fields}:
        raise serializers.ValidationError({"options": errors})
    return form.cleaned_data
