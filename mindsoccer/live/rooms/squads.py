"""Teams in a room: who is lined up, who is on the bench, and whether a side can start."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from mindsoccer import clock
from mindsoccer.accounts.models import User
from mindsoccer.live.models import Seat, Squad
from mindsoccer.teams.models import Team

if TYPE_CHECKING:
    from mindsoccer.live.rooms.changes import Change


@dataclass(frozen=True)
class TeamSheet:
    """A team as it is entered in a room. `size` of its `roster` play at a time; its captain need not be on it."""

    team: Team
    roster: Sequence[int]
    captain: int
    size: int


def seat_team(change: "Change", side: str, sheet: TeamSheet) -> None:
    """The captain and the first of the roster are lined up, and the rest take the bench."""
    change.squads[side] = change.room.squads.create(
        side=side, team=sheet.team, captain_id=sheet.captain, size=sheet.size
    )
    change.update(has_squads=True)
    people = User.objects.filter(deleted_at=None).in_bulk(sheet.roster)
    for player in sorted(sheet.roster, key=lambda player: player != sheet.captain):
        if player in people:
            add_to_squad(change, side, people[player])


def add_to_squad(change: "Change", side: str, user: User) -> None:
    benched = len(change.team(side)) >= change.squads[side].size or bool(change.room.started_at)
    rank = max((seat.rank for seat in change.everyone), default=0) + 1
    away_since = clock.to_datetime(change.now)
    seat = change.room.seats.create(user=user, side=side, rank=rank, benched=benched, away_since=away_since)
    (change.bench if benched else change.seats).append(seat)
    change.update()


def set_benched(change: "Change", seat: Seat, benched: bool) -> None:
    if seat.benched != benched:
        source, target = (change.seats, change.bench) if benched else (change.bench, change.seats)
        source.remove(seat)
        target.append(seat)
        change.update_seat(seat, benched=benched, called_back=False, stand_in=False)


def fill_from_bench(change: "Change", side: str) -> None:
    """Substitutes who are here take the empty places, then those of players who are not."""
    for substitute in [seat for seat in change.bench if seat.side == side and seat.connection]:
        if len(change.team(side)) >= change.squads[side].size:
            absent = [seat for seat in change.team(side) if not seat.connection]
            if not absent:
                return
            set_benched(change, absent[-1], True)
        set_benched(change, substitute, False)


def update_squad(change: "Change", side: str, **fields: object) -> None:
    for name, value in fields.items():
        setattr(change.squads[side], name, value)
    change.squads[side].save(update_fields=list(fields))
    change.update()


def stop_waiting(change: "Change") -> None:
    """At the deadline, a team that has enough players in the room plays, whatever its captain meant to choose."""
    for side in change.squads:
        update_squad(change, side, lineup=Squad.Lineup.AUTOMATIC)
        fill_from_bench(change, side)


def follow_presence(change: "Change") -> None:
    for side, squad in change.squads.items():
        if squad.lineup == Squad.Lineup.AUTOMATIC:
            fill_from_bench(change, side)


def bench_absentees(change: "Change") -> None:
    """At the start of a team that plays short."""
    for seat in [seat for seat in change.seats if seat.side in change.squads and not seat.connection]:
        set_benched(change, seat, True)


def is_ready(squad: Squad, lined_up: Sequence[Seat]) -> bool:
    here = sum(bool(seat.connection) for seat in lined_up)
    return here >= squad.needed and squad.lineup != Squad.Lineup.CHOOSING


def needs(squads: Mapping[str, Squad]) -> dict[str, int]:
    return {side: squad.needed for side, squad in squads.items()}
