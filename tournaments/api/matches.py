import mimetypes
from pathlib import PurePath

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.http import content_disposition_header
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view, permission_classes
from rest_framework.request import Request
from rest_framework.response import Response

from mindsoccer.accounts.web.access import player
from mindsoccer.api.envelope import documented, success, validated
from mindsoccer.social.conversations import chat
from tournaments.api import inputs, season, shapes
from tournaments.api.replies import done, done_schema, listing, listing_schema, page_of
from tournaments.api.tournaments import PAGED, viewing
from tournaments.models import Evidence, Match
from tournaments.people import access
from tournaments.people.chat import MATCH_CHAT
from tournaments.scoring import disputes, evidence, player_reports, results

SCORED = done_schema("Scored", shapes.MatchSerializer())


def _inside(request: Request, match_id: int) -> Match:
    """Its players write; its organiser and the admins also read."""
    match = access.find_match(match_id, request.user)
    (access.require_player if request.method == "POST" else access.require_insider)(match, player(request))
    return match


def _managed(request: Request, match_id: int) -> Match:
    match = access.find_match(match_id, request.user)
    access.require_official(match, player(request))
    return match


@extend_schema(methods=["GET"], responses=documented("Match", shapes.MatchDetailSerializer()))
@extend_schema(
    methods=["PATCH"],
    request=season.MatchChangeSerializer,
    responses=done_schema("MatchArranged", season.ArrangedMatchSerializer()),
)
@api_view(["GET", "PATCH"])
def detail(request: Request, match_id: int) -> Response:
    match = access.find_match(match_id, request.user)
    if request.method == "PATCH":
        return season.arrange_match(request, match)
    return success(shapes.MatchDetailSerializer(match, context=viewing(request, match.tournament)).data)


@extend_schema(request=inputs.ScoresSerializer, responses=SCORED)
@api_view(["POST"])
def enter_score(request: Request, match_id: int) -> Response:
    """Also corrects a result, until a match that depends on it is played or the prizes are paid."""
    stale = _managed(request, match_id)
    match = results.enter_score(stale, player(request), **validated(inputs.ScoresSerializer, request))
    waits = ". The match is level: the bracket waits for a decisive score" if match.needs_decisive_score else ""
    return done(f"Scores entered successfully{waits}", shapes.MatchSerializer(match).data)


@extend_schema(request=inputs.ForfeitSerializer, responses=SCORED)
@api_view(["POST"])
def forfeit(request: Request, match_id: int) -> Response:
    stale = _managed(request, match_id)
    match = results.declare_forfeit(stale, player(request), **validated(inputs.ForfeitSerializer, request))
    return done("Forfeit declared successfully", shapes.MatchSerializer(match).data)


@extend_schema(
    methods=["GET"], parameters=PAGED, responses=listing_schema("MatchMessages", shapes.MatchMessageSerializer)
)
@extend_schema(
    methods=["POST"],
    request=inputs.NewMatchMessageSerializer,
    responses=done_schema("MatchMessageSent", shapes.MatchMessageSerializer()),
)
@api_view(["GET", "POST"])
def messages(request: Request, match_id: int) -> Response:
    """Page 1 holds the latest messages. Within a page the oldest comes first."""
    match, user = _inside(request, match_id), player(request)
    key, context = MATCH_CHAT.key(match.pk), {"match": match, **viewing(request, match.tournament)}
    if request.method == "POST":
        message = chat.post(key, user, validated(inputs.NewMatchMessageSerializer, request)["message"])
        return done("Message sent successfully", shapes.MatchMessageSerializer(message, context=context).data)
    chat.mark_read(key, user)
    page, paging = page_of(request, chat.history(key, user).reverse())
    data = shapes.MatchMessageSerializer(page[::-1], many=True, context=context).data
    return Response({"success": True, "data": data, **paging})


@extend_schema(methods=["GET"], parameters=PAGED, responses=listing_schema("EvidenceList", shapes.EvidenceSerializer))
@extend_schema(
    methods=["POST"],
    request={"multipart/form-data": inputs.NewEvidenceSerializer},
    responses=done_schema("EvidenceSent", shapes.EvidenceSerializer()),
)
@api_view(["GET", "POST"])
def evidence_list(request: Request, match_id: int) -> Response:
    match = _inside(request, match_id)
    context = viewing(request, match.tournament)
    if request.method == "POST":
        item = evidence.upload(match, player(request), **validated(inputs.NewEvidenceSerializer, request))
        return done("Evidence uploaded successfully", shapes.EvidenceSerializer(item, context=context).data)
    return listing(request, match.evidence.select_related("user"), shapes.EvidenceSerializer, **context)


@extend_schema(
    methods=["GET"], parameters=PAGED, responses=listing_schema("ScoreReports", shapes.ScoreReportSerializer)
)
@extend_schema(
    methods=["POST"],
    request=inputs.ScoresSerializer,
    responses=done_schema("ScoreReported", shapes.ScoreReportSerializer()),
)
@api_view(["GET", "POST"])
def report_list(request: Request, match_id: int) -> Response:
    match = _inside(request, match_id)
    if request.method == "POST":
        report = player_reports.report_score(match, player(request), **validated(inputs.ScoresSerializer, request))
        return done("Score reported successfully", shapes.ScoreReportSerializer(report).data)
    return listing(request, match.reports.all(), shapes.ScoreReportSerializer)


@extend_schema(methods=["GET"], parameters=PAGED, responses=listing_schema("MatchDisputes", shapes.DisputeSerializer))
@extend_schema(
    methods=["POST"],
    request=inputs.ReasonSerializer,
    responses=done_schema("DisputeOpened", shapes.DisputeSerializer(), status=201),
)
@api_view(["GET", "POST"])
def dispute_list(request: Request, match_id: int) -> Response:
    match = _inside(request, match_id)
    if request.method == "POST":
        dispute = disputes.open_dispute(match, player(request), **validated(inputs.ReasonSerializer, request))
        return done("Dispute opened successfully", shapes.DisputeSerializer(dispute).data, status=201)
    return listing(request, match.disputes.all(), shapes.DisputeSerializer)


@extend_schema(exclude=True)
@api_view(["GET"])
@permission_classes([])
def storage(request: Request, path: str) -> HttpResponse:
    """An evidence file, for whoever has its signature or may see the match's evidence."""
    item = get_object_or_404(Evidence, file=path)
    if not evidence.is_signed(path, request.query_params.get("signature", "")):
        access.require_insider(access.find_match(item.match_id, request.user), player(request))
    headers = {
        "Content-Disposition": content_disposition_header(item.is_pdf, PurePath(path).name),
        "Cache-Control": "private, max-age=3600",
    }
    with item.file.open() as file:
        return HttpResponse(file.read(), content_type=mimetypes.guess_type(path)[0], headers=headers)
