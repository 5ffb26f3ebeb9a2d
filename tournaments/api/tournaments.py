from typing import Any

from django.db.models import Exists, OuterRef, Prefetch, QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view, permission_classes
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response

from mindsoccer.accounts.web.access import player
from mindsoccer.api.envelope import FailureSerializer, validated
from tournaments.api import inputs, shapes
from tournaments.api.replies import PagingSerializer, done, done_schema, listing, listing_schema, page_of
from tournaments.entrants import waiting_list
from tournaments.lifecycle import entries, organising
from tournaments.lifecycle.bracket_state import standings_of
from tournaments.models import Match, Reservation, RosterMember, Round, Tournament
from tournaments.people import access, badges
from tournaments.scoring import disputes

PAGED = [PagingSerializer]
LISTED = listing_schema("Tournaments", shapes.ListedTournamentSerializer, "tournaments")
CHANGED = done_schema("TournamentChanged", shapes.TournamentSerializer())


def viewing(request: Request, tournament: Tournament) -> dict[str, Any]:
    return {"viewer": request.user, "oversees": access.manages(tournament, request.user)}


def shown(matches: QuerySet[Match]) -> QuerySet[Match]:
    return matches.select_related("player1", "player2", "winner", "room").defer("room__state")


def _managed(request: Request, ref: str) -> Tournament:
    """Refuses an outsider before their input is looked at."""
    tournament = access.find_tournament(ref, request.user)
    access.require_manager(tournament, player(request))
    return tournament


def _rounds_of(tournament: Tournament) -> QuerySet[Round]:
    return tournament.rounds.filter(Exists(Match.objects.current().filter(round=OuterRef("pk"))))


def _tournament_list(request: Request, found: QuerySet[Tournament]) -> Response:
    page, paging = page_of(request, found)
    context = {"viewer": request.user, "oversees": getattr(request.user, "is_admin", False)}
    return Response({"tournaments": shapes.ListedTournamentSerializer(page, many=True, context=context).data, **paging})


@extend_schema(methods=["GET"], operation_id="tournaments_list", parameters=[inputs.BrowseSerializer], responses=LISTED)
@extend_schema(
    methods=["POST"],
    request=inputs.NewTournamentSerializer,
    responses=done_schema("TournamentCreated", shapes.TournamentSerializer(), status=201),
)
@api_view(["GET", "POST"])
@permission_classes([IsAuthenticatedOrReadOnly])
def collection(request: Request) -> Response:
    if request.method == "POST":
        badges.require_organiser(player(request))
        tournament = organising.create(player(request), **validated(inputs.NewTournamentSerializer, request))
        return done("Tournament created successfully", shapes.TournamentSerializer(tournament).data, status=201)
    query = validated(inputs.BrowseSerializer, request)
    found = access.listed(query.get("status", ""), query.get("game_type", "")).order_by("start_date", "pk")
    return _tournament_list(request, found if query["sort"] == "asc" else found.reverse())


@extend_schema(parameters=PAGED, responses=LISTED)
@api_view(["GET"])
def mine(request: Request) -> Response:
    """The tournaments that the caller organises, drafts and private ones included."""
    own = access.organised_by(player(request))
    if not own.exists():
        badges.require_organiser(player(request))
    return _tournament_list(request, access.counted(own.select_related("organizer")).order_by("-pk"))


@extend_schema(methods=["GET"], responses={200: shapes.TournamentDetailSerializer, "4XX": FailureSerializer})
@extend_schema(methods=["PATCH"], request=inputs.TermsSerializer, responses=CHANGED)
@api_view(["GET", "PATCH"])
@permission_classes([IsAuthenticatedOrReadOnly])
def detail(request: Request, ref: str) -> Response:
    """`ref` is the id, or a private tournament's `unique_url`."""
    if request.method == "PATCH":
        stale, chosen = _managed(request, ref), inputs.TermsSerializer(data=request.data, partial=True)
        chosen.is_valid(raise_exception=True)
        edited = organising.edit(stale, player(request), **chosen.validated_data)
        return done("Tournament updated successfully", shapes.TournamentSerializer(edited).data)
    tournament = access.find_tournament(ref, request.user)
    entered = list(tournament.registrations.entered().select_related("user"))
    vars(tournament).update(
        entries=entered,
        registrations_count=len(entered),
        current_rounds=_rounds_of(tournament),
        current_matches=shown(tournament.matches.current()),
    )
    return Response(shapes.TournamentDetailSerializer(tournament, context=viewing(request, tournament)).data)


@extend_schema(request=None, responses=CHANGED)
@api_view(["POST"])
def publish(request: Request, ref: str) -> Response:
    tournament = organising.publish(_managed(request, ref), player(request))
    return done("Tournament published successfully", shapes.TournamentSerializer(tournament).data)


@extend_schema(request=None, responses=CHANGED)
@api_view(["POST"])
def cancel(request: Request, ref: str) -> Response:
    tournament = organising.cancel(_managed(request, ref), player(request))
    return done("Tournament cancelled successfully", shapes.TournamentSerializer(tournament).data)


@extend_schema(request=inputs.SeedsSerializer, responses=done_schema("Seeded"))
@api_view(["POST"])
def seed(request: Request, ref: str) -> Response:
    tournament = _managed(request, ref)
    order = dict.fromkeys(validated(inputs.SeedsSerializer, request)["seeds"])
    organising.set_seeds(tournament, player(request), {user: number for number, user in enumerate(order, 1)})
    return done("Seeds saved successfully")


@extend_schema(request=None, responses=done_schema("TournamentStarted", shapes.StartSerializer()))
@api_view(["POST"])
def start(request: Request, ref: str) -> Response:
    tournament = organising.start(_managed(request, ref), player(request))
    data = {"tournament": tournament, "round": tournament.rounds.first(), "matches_created": tournament.matches.count()}
    return done("Tournament started successfully", shapes.StartSerializer(data).data)


@extend_schema(
    request=inputs.NewRegistrationSerializer,
    responses=done_schema("Entered", shapes.RegistrationSerializer(), status=201)
    | done_schema("Waiting", shapes.WaitingSerializer(), status=202),
)
@api_view(["POST"])
def register(request: Request, ref: str) -> Response:
    """If the tournament is full and has a waiting list, joins that instead, and answers 202."""
    tournament = access.find_tournament(ref, request.user)
    place = entries.register_or_wait(
        tournament, player(request), **validated(inputs.NewRegistrationSerializer, request)
    )
    if isinstance(place, Reservation):
        line = [*(each for each in waiting_list.line_of(tournament) if each.pk < place.pk), place]
        return done(
            "Added to the waiting list", shapes.WaitingSerializer(place, context={"line": line}).data, status=202
        )
    return done("Successfully registered for tournament", shapes.RegistrationSerializer(place).data, status=201)


@extend_schema(request=None, responses=done_schema("Withdrawn"))
@api_view(["POST"])
def withdraw(request: Request, ref: str) -> Response:
    entries.withdraw(access.find_tournament(ref, request.user), player(request))
    return done("Successfully withdrawn from tournament")


@extend_schema(parameters=PAGED, responses=listing_schema("Participants", shapes.ParticipantSerializer))
@api_view(["GET"])
def participants(request: Request, ref: str) -> Response:
    tournament = access.find_tournament(ref, request.user)
    found = tournament.registrations.entered().select_related("user", "game_account")
    found = found.prefetch_related(Prefetch("roster", RosterMember.objects.current().select_related("user")))
    return listing(request, found, shapes.ParticipantSerializer, **viewing(request, tournament))


@extend_schema(parameters=PAGED, responses=listing_schema("Rounds", shapes.RoundWithMatchesSerializer))
@api_view(["GET"])
def rounds(request: Request, ref: str) -> Response:
    matches = Prefetch("matches", shown(Match.objects.current()), to_attr="current_matches")
    found = _rounds_of(access.find_tournament(ref, request.user)).prefetch_related(matches)
    return listing(request, found, shapes.RoundWithMatchesSerializer)


@extend_schema(parameters=PAGED, responses=listing_schema("TournamentStandings", shapes.TournamentStandingSerializer))
@api_view(["GET"])
@permission_classes([])
def standings(request: Request, ref: str) -> Response:
    """Empty before the start. Prizes show once the last result is in."""
    tournament = access.find_tournament(ref, request.user)
    return listing(
        request, standings_of(tournament), shapes.TournamentStandingSerializer, **viewing(request, tournament)
    )


@extend_schema(
    request=inputs.DisqualificationSerializer, responses=done_schema("Disqualified", shapes.DisputeSerializer())
)
@api_view(["POST"])
def disqualify(request: Request, ref: str) -> Response:
    tournament = _managed(request, ref)
    dispute = disputes.disqualify(tournament, player(request), **validated(inputs.DisqualificationSerializer, request))
    message = "Player disqualified" if dispute.settled_at else "An administrator must confirm this disqualification"
    return done(message, shapes.DisputeSerializer(dispute).data)


@extend_schema(parameters=PAGED, responses=listing_schema("TournamentDisputes", shapes.DisputeSerializer))
@api_view(["GET"])
def dispute_list(request: Request, ref: str) -> Response:
    return listing(request, _managed(request, ref).disputes.all(), shapes.DisputeSerializer)


@extend_schema(request=inputs.DecisionSerializer, responses=done_schema("Settled", shapes.DisputeSerializer()))
@api_view(["POST"])
def settle(request: Request, ref: str, dispute_id: int) -> Response:
    stale = get_object_or_404(_managed(request, ref).disputes, pk=dispute_id)
    dispute = disputes.settle(stale, player(request), **validated(inputs.DecisionSerializer, request))
    return done("Dispute settled successfully", shapes.DisputeSerializer(dispute).data)
