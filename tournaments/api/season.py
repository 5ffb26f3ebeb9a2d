"""The calendar: dates, venues, referees and sealed packs."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.fields import empty
from rest_framework.request import Request
from rest_framework.response import Response

from mindsoccer.accounts.web.access import player
from mindsoccer.api.envelope import validated
from tournaments.api import shapes
from tournaments.api.inputs import an_id
from tournaments.api.replies import done, done_schema
from tournaments.models import Match, Tournament
from tournaments.people import access
from tournaments.season import arranging, clashes
from tournaments.season.fixtures import CalendarRound, all_in, find_round, rounds_of

# The API's names for the fields of an `Arrangement`, where they differ.
FIELDS = {"scheduled_at": "starts_at", "pack": "pack_id"}


class RoundChangeSerializer(serializers.Serializer[Any]):
    starts_at = serializers.DateTimeField(required=False, allow_null=True)
    pack = an_id(required=False, allow_null=True, help_text="A pack of the organiser's, sealed for this round.")


class MatchChangeSerializer(serializers.Serializer[Any]):
    scheduled_at = serializers.DateTimeField(required=False, allow_null=True, help_text="Null for its round's date.")
    venue = serializers.CharField(required=False, allow_null=True, allow_blank=True, max_length=120)
    referee_id = an_id(required=False, allow_null=True)
    pack = an_id(required=False, allow_null=True, help_text="Another pack than its round's.")
    on_paper = serializers.BooleanField(required=False, help_text="No room opens, and the score is entered by hand.")
    ask_captains = serializers.BooleanField(
        required=False, help_text="Puts a date within 12 hours to both captains, instead of refusing it."
    )

    def get_fields(self) -> dict[str, Any]:
        fields = super().get_fields()
        # Left out of a form-encoded body, it would otherwise be read as false.
        fields["on_paper"].default_empty_html = empty
        return fields


class ConsentSerializer(serializers.Serializer[Any]):
    agrees = serializers.BooleanField()
    date = serializers.DateTimeField(required=False, help_text="The `proposed_at` that this answers.")


class PlannedRoundSerializer(shapes.Shape):
    round_number = serializers.IntegerField(source="number")
    name = serializers.CharField()
    starts_at = shapes.moment(allow_null=True)
    pack = serializers.IntegerField(source="pack.pk", allow_null=True)
    warnings = serializers.ListField(child=serializers.CharField())


class ArrangedMatchSerializer(shapes.MatchSerializer):
    pack = serializers.IntegerField(source="pack_id", allow_null=True)
    warnings = serializers.ListField(child=serializers.CharField())


@extend_schema(request=RoundChangeSerializer, responses=done_schema("RoundPlanned", PlannedRoundSerializer()))
@api_view(["PATCH"])
def plan_round(request: Request, ref: str, number: int) -> Response:
    """Gives a round its date or its sealed pack, before the start too."""
    tournament = access.find_tournament(ref, request.user)
    access.require_manager(tournament, player(request))
    arranging.arrange_round(tournament, player(request), number, **_chosen(RoundChangeSerializer, request))
    round_ = find_round(_flagged(tournament.pk), number)
    flags = [*round_.flags, *(flag for fixture in round_.fixtures for flag in fixture.flags)]
    vars(round_)["warnings"] = list(dict.fromkeys(flags))
    return done("Round updated successfully", PlannedRoundSerializer(round_).data)


def arrange_match(request: Request, stale: Match) -> Response:
    access.require_manager(stale.tournament, player(request))
    match = arranging.arrange_match(stale, player(request), **_chosen(MatchChangeSerializer, request))
    fixtures = all_in(_flagged(match.tournament_id))
    vars(match)["warnings"] = [flag for fixture in fixtures if fixture.match == match for flag in fixture.flags]
    return done("Match updated successfully", ArrangedMatchSerializer(match).data)


@extend_schema(request=ConsentSerializer, responses=done_schema("Consented", shapes.MatchSerializer()))
@api_view(["POST"])
def consent(request: Request, match_id: int) -> Response:
    """A captain's answer to the match's `proposed_at`. The match moves once both agree."""
    stale = access.find_match(match_id, request.user)
    access.require_captain(stale, player(request))
    match = arranging.answer_proposal(stale, player(request), **validated(ConsentSerializer, request))
    return done("Answer recorded successfully", shapes.MatchSerializer(match).data)


def _chosen(shape: type[serializers.Serializer[Any]], request: Request) -> dict[str, Any]:
    return {FIELDS.get(name, name): value for name, value in validated(shape, request).items()}


def _flagged(pk: int) -> list[CalendarRound]:
    tournament = Tournament.objects.get(pk=pk)
    return clashes.flag(tournament, rounds_of(tournament))
