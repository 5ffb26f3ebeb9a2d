"""Players' own answers and points, and teams' records, added up from the results of their games."""

from collections import Counter
from typing import NamedTuple

from django.db.models import Count, QuerySet, Sum

from mindsoccer.accounts.models import User
from mindsoccer.live.kinds import Share, presentation_of
from mindsoccer.live.models import Result, Room
from mindsoccer.live.ratings.history import public_results
from mindsoccer.live.rooms.snapshots import Snapshot, seats_of
from mindsoccer.teams.models import Team

SUMS = [Sum(name, default=0) for name in Share._fields]
MOST_SCORERS = 20


class Scorer(NamedTuple):
    user: User
    games: int
    share: Share


class Friendly(NamedTuple):
    room: Room
    title: str
    rival: str
    # That of any of the team's players, since they share its score and its outcome.
    result: Result
    rival_score: int | None


def totals_of(user: User) -> Share:
    return Share(*public_results(user.pk).aggregate(*SUMS).values())


def record_of(team: Team) -> Counter[str]:
    """How many friendly games had each outcome."""
    return Counter(outcome for _room, outcome in _friendly(team).values_list("room", "outcome").distinct())


def friendlies_of(team: Team, count: int) -> list[Friendly]:
    """The latest first."""
    rooms = Room.objects.filter(pk__in=_friendly(team).values("room")).defer("state").order_by("-finished_at")
    return [_friendly_in(room, team) for room in rooms.prefetch_related("results")[:count]]


def scorers_of(team: Team) -> list[Scorer]:
    """Over all the games that were played under its name, the best first."""
    played = team.results.exclude(room__ending=Room.Ending.NO_SHOW).values_list("user").annotate(Count("pk"), *SUMS)
    rows: list[tuple[int, ...]] = list(played.order_by("user"))
    people = User.objects.in_bulk([row[0] for row in rows])
    scorers = [Scorer(people[user], games, Share(*sums)) for user, games, *sums in rows]
    return sorted(scorers, key=lambda each: (-each.share.points, -each.share.right_answers))[:MOST_SCORERS]


def _friendly(team: Team) -> QuerySet[Result]:
    return team.results.filter(room__key=None)


def _friendly_in(room: Room, team: Team) -> Friendly:
    own = next(result for result in room.results.all() if result.team_id == team.pk)
    rival = next((result for result in room.results.all() if result.side != own.side), None)
    room.state = {}
    name = Snapshot.of(room, seats_of(room)).team_name(rival.side) if rival else ""
    return Friendly(room, presentation_of(room.kind).title(room.variant), name, own, rival.score if rival else None)
