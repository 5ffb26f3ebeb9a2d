from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from mindsoccer.accounts.web.access import player
from mindsoccer.api.envelope import validated
from tournaments.api import shapes
from tournaments.api.inputs import BadgeApplicationSerializer, GameAccountSerializer
from tournaments.api.replies import done, done_schema, listing, listing_schema, page_of
from tournaments.api.tournaments import PAGED, shown
from tournaments.models import GameAccount, Match, Registration
from tournaments.models.matches import load_members
from tournaments.people import badges, game_accounts


@extend_schema(parameters=PAGED, responses=listing_schema("MyRegistrations", shapes.MyRegistrationSerializer))
@api_view(["GET"])
def registrations(request: Request) -> Response:
    found = Registration.objects.entered().of(player(request)).select_related("tournament")
    return listing(request, found.order_by("-pk"), shapes.MyRegistrationSerializer)


@extend_schema(parameters=PAGED, responses=listing_schema("MyMatches", shapes.MyMatchSerializer))
@api_view(["GET"])
def matches(request: Request) -> Response:
    found = shown(Match.objects.current().of(player(request))).select_related("tournament")
    page, paging = page_of(request, found.order_by("-pk"))
    load_members(page)
    data = shapes.MyMatchSerializer(page, many=True, context={"viewer": request.user}).data
    return Response({"success": True, "data": data, **paging})


@extend_schema(methods=["GET"], parameters=PAGED, responses=listing_schema("GameAccounts", GameAccountSerializer))
@extend_schema(
    methods=["POST"],
    request=GameAccountSerializer,
    responses=done_schema("GameAccountAdded", GameAccountSerializer(), status=201),
)
@api_view(["GET", "POST"])
def accounts(request: Request) -> Response:
    if request.method == "POST":
        account = game_accounts.add(player(request), **validated(GameAccountSerializer, request))
        return done("Game account added successfully", GameAccountSerializer(account).data, status=201)
    return listing(request, GameAccount.objects.filter(user=player(request)), GameAccountSerializer)


@extend_schema(responses=done_schema("GameAccountRemoved"))
@api_view(["DELETE"])
def remove_account(request: Request, account_id: int) -> Response:
    game_accounts.remove(player(request), account_id)
    return done("Game account removed successfully")


@extend_schema(
    request=BadgeApplicationSerializer, responses=done_schema("BadgeAsked", BadgeApplicationSerializer(), status=201)
)
@api_view(["POST"])
def apply_for_badge(request: Request) -> Response:
    application = badges.apply(player(request), **validated(BadgeApplicationSerializer, request))
    return done("Application sent successfully", BadgeApplicationSerializer(application).data, status=201)
