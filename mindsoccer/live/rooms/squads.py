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
    add_roster(change, side, sheet.roster)
    if (captain := change.player(sheet.captain)) and captain.side == side:
        change.update_seat(captain, rank=min(seat.rank for seat in change.everyone) - 1)


def add_roster(change: "Change", side: str, roster: Sequence[int]) -> None:
    """Whoever already has a part in the room keeps it."""
    people = User.objects.filter(deleted_at=None).in_bulk(roster)
    for player in sorted(roster, key=lambda player: player != change.squads[side].captain_id):
        if (
            player in people
            and not change.player(player)
            and player not in (change.room.referee_id, *change.room.barred)
        ):
            _add(change, side, people[player])


def _add(change: "Change", side: str, user: User) -> None:
    squad = change.squads[side]
    is_picked = squad.lineup in (Squad.Lineup.CHOOSING, Squad.Lineup.CONFIRMED) or change.room.started_at is not None
    benched = is_picked or len(change.team(side)) >= squad.size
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


def stop_waiting(change: "Change") -> bool:
    """At the deadline, a team that has enough players in the room plays, whatever its captain meant to choose.

    Returns whether that made one ready.
    """
    unready = [side for side, squad in change.squads.items() if not is_ready(squad, change.team(side))]
    for side in unready:
        fill_from_bench(change, side)
        update_squad(change, side, lineup=Squad.Lineup.AUTOMATIC)
    return any(is_ready(change.squads[side], change.team(side)) for side in unready)


def follow_presence(change: "Change") -> None:
    for side, squad in change.squads.items():
        if squad.lineup in (Squad.Lineup.AUTOMATIC, Squad.Lineup.OFFERED):
            fill_from_bench(change, side)


def bench_absentees(change: "Change") -> None:
    """At the start. A team of which nobody is here is waited for, like any player."""
    for side in change.squads:
        if any(seat.connection for seat in change.team(side)):
            for seat in change.team(side):
                set_benched(change, seat, not seat.connection)


def is_ready(squad: Squad, lined_up: Sequence[Seat]) -> bool:
    here = sum(bool(seat.connection) for seat in lined_up)
    return here >= squad.needed and not squad.holds_up_start


def needs(squads: Mapping[str, Squad]) -> dict[str, int]:
    return {side: squad.needed for side, squad in squads.items()}
