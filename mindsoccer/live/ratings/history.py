"""A player's finished games, newest first."""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import Max, Q, QuerySet

from mindsoccer.accounts.models import User
from mindsoccer.api.paging import Page
from mindsoccer.hosting.prepared import Prepared
from mindsoccer.live.crowds import crowd_of
from mindsoccer.live.kinds import all_kinds, presentation_of
from mindsoccer.live.models import HeadToHead, Result, Room
from mindsoccer.live.quick.searching import is_quick

PAGE_SIZE = 20

_records = Prepared(lambda user, rival: HeadToHead.objects.filter(user=user, rival=rival).order_by("kind"))


@dataclass(frozen=True)
class PastGame:
    result: Result
    team_mates: list[User]
    opponents: list[User]
    # The best of the other sides'.
    opponents_score: int | None
    # Empty for a stranger to a private game, since the code is the key to the room.
    code: str
    side_count: int = 2

    @property
    def title(self) -> str:
        return presentation_of(self.result.room.kind).title(self.result.room.variant)

    @property
    def occasion(self) -> str:
        return presentation_of(self.result.room.kind).occasion(self.result.room)


def public_results(user_id: int) -> QuerySet[Result]:
    results = Result.objects.filter(user=user_id)
    for slug, kind in all_kinds().items():
        if kind.private_variants:
            results = results.exclude(room__kind=slug, room__variant__in=kind.private_variants)
    return results


def games_of(
    user: User, viewer_id: int | None, *, before: int | None = None, count: int = PAGE_SIZE, public: bool = False
) -> tuple[list[PastGame], int | None]:
    """A page of games, and the `before` of the next page if there is one. `public` hides private ones from all."""
    results = user.results.all() if viewer_id == user.pk and not public else public_results(user.pk)
    results = results.select_related("room").defer("room__state").order_by("-finished_at", "-pk")
    if before:
        moment = user.results.filter(pk=before).values("finished_at")
        results = results.filter(Q(finished_at__lt=moment) | Q(pk__lt=before), finished_at__lte=moment)
    page = Page(results, per_page=count)
    shown = page.rows
    tables = defaultdict(list)
    for seat in Result.objects.filter(room__in=[result.room_id for result in shown]).select_related("user"):
        tables[seat.room_id].append(seat)
    games = [_game(result, tables[result.room_id], viewer_id) for result in shown]
    return games, shown[-1].pk if page.has_next else None


def run_by(user_id: int) -> QuerySet[Room]:
    """The games that someone hosted or refereed without playing, which leave them no `Result`."""
    rooms = Room.objects.filter(Q(host=user_id) | Q(referee=user_id), status=Room.Status.FINISHED)
    seated = [slug for slug in all_kinds() if not crowd_of(slug)]
    return rooms.filter(kind__in=seated).exclude(results__user=user_id).order_by("-finished_at", "-pk")


def head_to_head(viewer_id: int | None, rival: User) -> list[HeadToHead]:
    return _records(viewer_id, rival.pk) if viewer_id else []


def _game(result: Result, table: list[Result], viewer_id: int | None) -> PastGame:
    room = result.room
    rivals = [seat for seat in table if seat.side != result.side]
    took_part = viewer_id is not None and viewer_id in (room.host_id, room.referee_id, *(s.user_id for s in table))
    return PastGame(
        result,
        team_mates=[seat.user for seat in table if seat.side == result.side and seat != result],
        opponents=[seat.user for seat in rivals],
        opponents_score=max((seat.score for seat in rivals), default=None),
        code=room.code if took_part or room.public or is_quick(room) else "",
        side_count=len({seat.side for seat in table}),
    )


def wins_in_a_row(result: Result) -> int:
    """In this kind of game, up to this one. A game played alone, or won by a no-show, neither adds nor breaks."""
    if result.outcome != Result.Outcome.WIN or result.room.ending == Room.Ending.NO_SHOW:
        return 0
    played = Result.objects.filter(user=result.user_id, room__kind=result.room.kind, pk__lte=result.pk)
    played = played.exclude(outcome=Result.Outcome.SOLO).exclude(room__ending=Room.Ending.NO_SHOW)
    broken_by = played.exclude(outcome=Result.Outcome.WIN).aggregate(last=Max("pk", default=0))["last"]
    return played.filter(pk__gt=broken_by).count()
