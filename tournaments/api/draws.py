"""The groups' tables, the bracket, and the draw."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view, permission_classes
from rest_framework.request import Request
from rest_framework.response import Response

from mindsoccer.accounts.web.access import player
from mindsoccer.api.envelope import validated
from tournaments import wording
from tournaments.api import inputs, shapes
from tournaments.api.replies import done, done_schema, listing, listing_schema
from tournaments.api.tournaments import PAGED, viewing
from tournaments.formats.group_draw import letter
from tournaments.lifecycle import draw_making, planning
from tournaments.lifecycle.bracket_state import BracketState, GroupStandings
from tournaments.people import access


class GroupRowSerializer(shapes.TournamentStandingSerializer):
    prize = group = None  # type: ignore[assignment]
    qualifies = serializers.BooleanField(help_text="It goes through, or would if the groups ended now.")


class GroupSerializer(shapes.Shape):
    group = serializers.IntegerField(source="number")
    name = serializers.SerializerMethodField()
    standings = GroupRowSerializer(many=True, source="rows")

    def get_name(self, group: GroupStandings) -> str:
        return letter(group.number)


class BracketFixtureSerializer(shapes.Shape):
    key = serializers.CharField()
    after = serializers.ListField(child=serializers.CharField(), help_text="The keys of the fixtures that feed it.")
    round_number = serializers.IntegerField()
    name = serializers.CharField()
    bracket = serializers.CharField()
    state = serializers.CharField(help_text="waiting, ready, level, entered, walkover or bye.")
    player1 = shapes.NamedSerializer(allow_null=True)
    player2 = shapes.NamedSerializer(allow_null=True)
    winner_id = serializers.IntegerField(allow_null=True)
    match_id = serializers.IntegerField(allow_null=True)


@extend_schema(parameters=PAGED, responses=listing_schema("TournamentGroups", GroupSerializer))
@api_view(["GET"])
@permission_classes([])
def groups(request: Request, ref: str) -> Response:
    """Empty until the draw is made, and in a format without groups."""
    tournament = access.find_tournament(ref, request.user)
    return listing(request, planning.groups_of(tournament), GroupSerializer, **viewing(request, tournament))


@extend_schema(parameters=PAGED, responses=listing_schema("TournamentBracket", BracketFixtureSerializer))
@api_view(["GET"])
@permission_classes([])
def bracket(request: Request, ref: str) -> Response:
    """Every fixture of the knock-out, with null for a seat that is empty or not filled yet. Empty before the start."""
    tournament = access.find_tournament(ref, request.user)
    has_one = tournament.is_knock_out and tournament.actual_start_date
    return listing(request, _fixtures(BracketState(tournament)) if has_one else [], BracketFixtureSerializer)


@extend_schema(request=inputs.DrawSerializer, responses=done_schema("Drawn"))
@api_view(["POST"])
def draw(request: Request, ref: str) -> Response:
    """Makes the draw before the start, or adjusts its groups."""
    tournament = access.find_tournament(ref, request.user)
    access.require_manager(tournament, player(request))
    chosen = validated(inputs.DrawSerializer, request)
    if members := chosen.get("groups"):
        placed = {user: number for number, users in enumerate(members, 1) for user in users}
        draw_making.set_groups(tournament, player(request), placed)
    else:
        draw_making.make_draw(tournament, player(request), afresh=chosen["afresh"])
    return done("Draw saved successfully")


def _fixtures(state: BracketState) -> list[dict[str, Any]]:
    named = {player: {"id": player, "name": entry.entrant.name} for player, entry in state.entries.items()}
    return [
        {
            "key": spot.key,
            "after": [key for key in spot.after if key],
            "round_number": spot.round,
            "name": wording.stage_title(state.tournament, len(named), spot.bracket, spot.stage),
            "bracket": spot.bracket,
            "state": fixture.state,
            "player1": named.get(fixture.players[0] or 0),
            "player2": named.get(fixture.players[1] or 0),
            "winner_id": fixture.winner or None,
            "match_id": getattr(state.matches.get(spot.key), "pk", None),
        }
        for fixture in state.draw.fixtures
        if not (spot := fixture.spot).group
    ]
