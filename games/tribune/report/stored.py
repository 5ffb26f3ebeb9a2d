"""A Tribune's report, from its rows."""

from collections import defaultdict

from django.db.models import Q

from games.tribune.models import Answer
from games.tribune.report.tables import Asked, Entrant, Given, Report, build
from games.tribune.rooms import roster
from games.tribune.rooms.phases import is_granted
from mindsoccer.live.models import Room


def report_of(room: Room, *, only: int | None = None) -> Report:
    """Of the questions that have closed, so that one can be read during the game. `only` keeps it to one user."""
    whose = Q(user=only) if only else Q()
    rounds = {round_.pk: round_ for round_ in room.tribune_rounds.filter(results__isnull=False)}
    given: dict[int, dict[int, Given]] = defaultdict(dict)
    rows = Answer.objects.filter(whose, round__in=rounds).order_by("round__number")
    for round_id, user, text, correct, ms in rows.values_list("round", "user", "text", "correct", "ms"):
        round_ = rounds[round_id]
        points = (round_.results or {}).get(str(user), [0])[0]
        given[user][round_.number] = Given(text, points > 0 or is_granted(round_, text, correct), points, ms)
    players = roster.players_of(room).filter(whose).order_by("pk").values_list("user", "name", "table")
    asked = [Asked(round_.number, round_.card, round_.voided) for round_ in rounds.values()]
    return build(asked, [Entrant(user, name, given[user], table) for user, name, table in players])
