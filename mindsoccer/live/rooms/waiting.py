"""The wait in a room with reserved seats: who is called back, for how long, and who wins if the game never starts."""

from collections.abc import Callable, Mapping, Sequence
from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.utils import translation

from mindsoccer import clock
from mindsoccer.errors import Refused
from mindsoccer.live.kinds import Outcome
from mindsoccer.live.models import Room, Seat
from mindsoccer.live.rooms.ranking import by_merit

TIME_TO_COME_BACK = timedelta(minutes=2)
# A call to each side. Two players who keep missing each other must not hold up a bracket for ever.
MOST_OVERTIME = 2 * TIME_TO_COME_BACK
RETRY_START_EVERY = timedelta(seconds=30)
# A room's option, in milliseconds: until then, the game does not start without its referee.
REFEREE_AWAITED_UNTIL = "referee_awaited_until"


def everyone_is_here(seats: Sequence[Seat]) -> bool:
    return all(seat.connection or seat.user.is_bot for seat in seats)


def to_call_back(room: Room, seats: Sequence[Seat], now: datetime) -> list[Seat]:
    """Those who stepped out, as someone arrives. In overtime, reloading one's page does not call them anew."""
    if room.is_quick or room.obstacle:
        return []
    in_time = room.arrive_by is None or now <= room.arrive_by
    here = {seat.side for seat in seats if seat.connection}
    out = [seat for seat in seats if seat.has_come and not seat.connection and here - {seat.side}]
    return [seat for seat in out if in_time or not seat.called_back]


def end_after_call(room: Room, now: datetime) -> datetime | None:
    if room.arrive_by is None or room.wake_at is None:
        return None
    return max(room.wake_at, min(now + TIME_TO_COME_BACK, room.arrive_by + MOST_OVERTIME))


def sides_that_came(seats: Sequence[Seat], needed: Mapping[str, int] | None = None) -> set[str]:
    """A side has come once all its players have been in the room; a team, once as many as it `needed` have."""
    sides = _by_side(seats)
    come = {side: sum(bool(seat.has_come or seat.connection) for seat in team) for side, team in sides.items()}
    return {side for side, team in sides.items() if come[side] >= (needed or {}).get(side, len(team))}


def outcome(seats: Sequence[Seat], needed: Mapping[str, int] | None = None) -> Outcome:
    """Of the sides that came in full, the one that is in the room wins, or else the last to have left it.

    Several that are in the room share first place.
    """
    came = sides_that_came(seats, needed)
    teams = {side: team for side, team in _by_side(seats).items() if side in came}
    stays = {side: _stay(team, (needed or {}).get(side, len(team))) for side, team in teams.items()}
    ranks = by_merit(stays)
    first = [side for side, rank in ranks.items() if rank == 1]
    if len(first) > 1 and stays[first[0]][0]:
        return Outcome({}, ranks=ranks)
    return Outcome({}, first[0], ranks=ranks if len(first) == 1 else {}) if first else Outcome({})


def obstacle(rehearse: Callable[[], object]) -> dict[str, str]:
    """Why `rehearse` is refused, in each of the site's languages; empty if it is not. What it writes is undone."""
    reasons = {}
    for language, _name in settings.LANGUAGES:
        with translation.override(language), transaction.atomic():
            try:
                rehearse()
            except Refused as refusal:
                reasons[language] = str(refusal.cause)
            transaction.set_rollback(True)
        if not reasons:
            break
    return reasons


def _by_side(seats: Sequence[Seat]) -> dict[str, list[Seat]]:
    people = [seat for seat in seats if not seat.user.is_bot]
    return {seat.side: [mate for mate in people if mate.side == seat.side] for seat in people}


def _stay(team: Sequence[Seat], needed: int) -> tuple[bool, bool, datetime]:
    here = sum(bool(seat.connection) for seat in team)
    last_left = max(seat.away_since or clock.EPOCH for seat in team)
    return here >= needed, here > 0, clock.EPOCH if here >= needed else last_left
