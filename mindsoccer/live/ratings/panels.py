"""What a profile, a history, a team's page and a finished room show."""

from typing import Any

from django.db.models import F
from django.template import Context

from mindsoccer.hosting.prepared import Prepared
from mindsoccer.live.kinds import presentation_of
from mindsoccer.live.models import Board, Result, Standing
from mindsoccer.live.quick.searching import is_quick
from mindsoccer.live.ratings import boards, history, seasons, shares
from mindsoccer.live.rooms.summaries import summaries_of

RECENT_GAMES = 5
GAMES_RUN = 10

_latest_tables = Prepared(
    lambda user: (
        Result.objects.filter(
            room__in=history.public_results(user).order_by("-finished_at", "-pk").values("room")[:RECENT_GAMES]
        )
        .annotate(name=F("user__name"), host=F("room__host"), referee=F("room__referee"))
        .defer("finished_at")
        .order_by("pk")
    )
)


def profile_stamp(user_id: int, reader_id: int | None) -> object:
    """Changes with each game and with its players' names. Those who had a part in one get links that others do not."""
    seats: list[Any] = _latest_tables(user_id)
    insiders = {person for seat in seats for person in (seat.user_id, seat.host, seat.referee)}
    return [(seat.pk, seat.counted, seat.name) for seat in seats], reader_id if reader_id in insiders else None


def standings(context: Context) -> dict[str, Any] | None:
    lines = boards.lines_of(context["profile"])
    found = {(placed.line.kind, placed.line.board, placed.line.season): placed for placed in lines}
    cards = [
        {"kind": kind, "board": board, "all_time": all_time, "season": found.get((kind.slug, board, seasons.current()))}
        for kind, board in boards.offered()
        if (all_time := found.get((kind.slug, board, seasons.ALL_TIME)))
    ]
    return {"cards": cards} if cards else None


def head_to_head(context: Context) -> dict[str, Any] | None:
    viewer, rival = context["request"].user, context["profile"]
    if not viewer.is_authenticated or viewer == rival or rival.is_bot:
        return None
    return {"records": [(presentation_of(record.kind), record) for record in history.head_to_head(viewer.pk, rival)]}


def recent_games(context: Context) -> dict[str, Any] | None:
    if context["profile"].is_bot:
        return None
    # Even for its owner, so that these are the games of `profile_stamp`.
    games, before = history.games_of(context["profile"], context["request"].user.pk, count=RECENT_GAMES, public=True)
    return {"games": games, "has_more": before is not None}


def games_run(context: Context) -> dict[str, Any] | None:
    rooms = summaries_of(history.run_by(context["request"].user.pk)[:GAMES_RUN])
    return {"rooms": rooms} if rooms else None


def answers(context: Context) -> dict[str, Any] | None:
    totals = shares.totals_of(context["profile"])
    return {"totals": totals} if totals.answers and not context["profile"].is_bot else None


def team_record(context: Context) -> dict[str, Any]:
    team = context["team"]
    return {
        "record": shares.record_of(team),
        "friendlies": shares.friendlies_of(team, RECENT_GAMES),
        "scorers": shares.scorers_of(team),
        # A room's code is the key to it.
        "is_insider": context["request"].user.pk in team.people(),
    }


def room_over(context: Context) -> dict[str, Any] | None:
    return {"was_quick": is_quick(result.room)} if (result := _own_result(context)) else None


def gains(context: Context) -> dict[str, Any] | None:
    if (result := _own_result(context)) is None:
        return None
    board = boards.solo_board_of(result.room) if result.outcome == Result.Outcome.SOLO else Board.RATING
    line = Standing.objects.filter(user=result.user_id, kind=result.room.kind, board=board, season=seasons.ALL_TIME)
    return {
        "result": result,
        "board": board.value,
        "total": None if result.gain is None else line.values_list("points", flat=True).first(),
        "wins": history.wins_in_a_row(result),
    }


def _own_result(context: Context) -> Result | None:
    if not context["viewer"].side:
        return None
    results = Result.objects.filter(room=context["room"].id, user=context["viewer"].id)
    return results.select_related("room").defer("room__state").first()
