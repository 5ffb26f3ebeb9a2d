from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view, permission_classes
from rest_framework.request import Request
from rest_framework.response import Response

from mindsoccer.accounts.web.access import player
from tournaments.api import shapes
from tournaments.api.replies import done, done_schema, listing, listing_schema
from tournaments.api.tournaments import PAGED
from tournaments.entrants import check_in, waiting_list
from tournaments.entrants.scorers import scorers_of
from tournaments.people import access


@extend_schema(request=None, responses=done_schema("CheckedIn"))
@api_view(["POST"])
def confirm_presence(request: Request, ref: str) -> Response:
    """For the caller's entry or team. On the waiting list, it agrees to take a free place, and to pay for it."""
    check_in.check_in(access.find_tournament(ref, request.user), player(request))
    return done("Checked in successfully")


@extend_schema(parameters=PAGED, responses=listing_schema("WaitingList", shapes.WaitingSerializer))
@api_view(["GET"])
def waiting(request: Request, ref: str) -> Response:
    """The first in line comes first."""
    line = waiting_list.line_of(access.find_tournament(ref, request.user))
    return listing(request, line, shapes.WaitingSerializer, line=line)


@extend_schema(parameters=PAGED, responses=listing_schema("Scorers", shapes.ScorerSerializer))
@api_view(["GET"])
@permission_classes([])
def scorers(request: Request, ref: str) -> Response:
    """Each player's own points in the quiz's rooms. Empty for the other games."""
    return listing(request, scorers_of(access.find_tournament(ref, request.user)), shapes.ScorerSerializer)
