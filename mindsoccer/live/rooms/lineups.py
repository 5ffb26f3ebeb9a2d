"""What a team's captain or coach does in a room: the line-up, starting short, and substitutions."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.db import transaction
from django.utils.translation import gettext as _

from mindsoccer.accounts.models import User
from mindsoccer.errors import Forbidden, Invalid, Refused
from mindsoccer.live import kinds
from mindsoccer.live.models import Room, Seat, Squad
from mindsoccer.live.rooms import presence, squads
from mindsoccer.live.rooms.changes import Change, changing
from mindsoccer.live.rooms.moves import require_lobby, require_playing
from mindsoccer.live.rooms.squads import TeamSheet


def line_up(code: str, user: User, player: int) -> None:
    with _choosing(code, user, player) as (change, seat):
        if seat.benched and len(change.team(seat.side)) >= change.squads[seat.side].size:
            raise Refused(_("The line-up is full. Put someone on the bench first."), code="full")
        squads.set_benched(change, seat, False)


def put_on_bench(code: str, user: User, player: int) -> None:
    with _choosing(code, user, player) as (change, seat):
        squads.set_benched(change, seat, True)


@transaction.atomic
def pick(code: str, user: User, players: Sequence[int]) -> None:
    """The whole line-up at once, confirmed. With one player fewer than it should have, the team starts short."""
    with _choosing(code, user, players[0]) as (change, first):
        side, size = first.side, change.squads[first.side].size
        if any(_player_of(change, user, player).side != side for player in players):
            raise Forbidden(_("This player is not in your team."))
        if len(set(players)) > size:
            raise Invalid(_("A line-up has %(count)d players at most.") % {"count": size}, field="players")
        for seat in change.everyone:
            if seat.side == side:
                squads.set_benched(change, seat, seat.user_id not in players)
        squads.update_squad(change, side, may_start_short=len(set(players)) < size)
    if change.room.key:
        confirm(code, user, side)


def begin_choosing(code: str, user_id: int) -> None:
    """As a captain opens the lobby's page, so that the game does not start before they have seen their line-up."""
    with changing(code) as change:
        for side in change.snapshot().lineups_to_offer(user_id):
            squads.update_squad(change, side, lineup=Squad.Lineup.OFFERED)


def confirm(code: str, user: User, side: str) -> None:
    with _deciding(code, user, side) as (change, squad):
        if len(change.team(side)) < squad.needed:
            raise Refused(_("Line up %(count)d players first.") % {"count": squad.needed}, code="too_few")
        squads.update_squad(change, side, lineup=Squad.Lineup.CONFIRMED)


def start_short(code: str, user: User, side: str, allowed: bool = True) -> None:
    """Whoever is missing at the start takes the bench, and can come on at half-time."""
    with _deciding(code, user, side) as (change, squad):
        if squad.size == 1:
            raise Refused(_("A team of one cannot start a player short."))
        squads.update_squad(change, side, may_start_short=allowed)
        if allowed and len(change.team(side)) >= squad.needed and squad.holds_up_start:
            squads.update_squad(change, side, lineup=Squad.Lineup.CONFIRMED)


def substitute(code: str, user: User, player: int, replaced: int | None = None) -> None:
    """`player` comes on for `replaced`, or else into an empty place."""
    with changing(code) as change:
        require_playing(change)
        coming = _player_of(change, user, player)
        going = None if replaced is None else _player_of(change, user, replaced)
        if not change.kind.may_substitute(change.room.state):
            raise Refused(_("Substitutions are made at half-time."), code="not_half_time")
        if not coming.benched or (going and (going.benched or going.side != coming.side)):
            raise Refused(_("Choose one player from the bench, and one who is playing."))
        if not coming.connection:
            raise Refused(_("%(name)s is not in the room, and cannot come on.") % {"name": coming.user.name})
        if going:
            squads.set_benched(change, going, True)
            change.update_seat(going, came_off=True)
        elif len(change.team(coming.side)) >= change.squads[coming.side].size:
            raise Refused(_("The line-up is full. Choose who comes off."), code="full")
        squads.set_benched(change, coming, False)
        change.apply(kinds.SUBSTITUTION, payload={"side": coming.side, "on": player, "off": replaced})


def update_sheet(code: str, side: str, sheet: TeamSheet) -> None:
    """Follows a change of roster or captain. Whoever has played in this room keeps their seat."""
    with changing(code) as change:
        if change.room.status not in (Room.Status.LOBBY, Room.Status.PLAYING) or side not in change.squads:
            return
        for seat in change.everyone:
            has_played = change.room.started_at and (seat.came_off or not seat.benched)
            if seat.side == side and seat.user_id not in sheet.roster and not has_played:
                change.free(seat)
        squads.add_roster(change, side, sheet.roster)
        squads.update_squad(change, side, captain_id=sheet.captain)
        if captain := change.player(sheet.captain):
            change.update_seat(captain, rank=min(seat.rank for seat in change.everyone) - 1)
        presence.go_on(change)


@contextmanager
def _choosing(code: str, user: User, player: int) -> Iterator[tuple[Change, Seat]]:
    with changing(code) as change:
        require_lobby(change)
        seat = _player_of(change, user, player)
        yield change, seat
        # A friendly game waits for its host in any case.
        squads.update_squad(
            change, seat.side, lineup=Squad.Lineup.CHOOSING if change.room.key else Squad.Lineup.CONFIRMED
        )


@contextmanager
def _deciding(code: str, user: User, side: str) -> Iterator[tuple[Change, Squad]]:
    with changing(code) as change:
        if (squad := change.squads.get(side)) is None:
            raise Invalid(_("No team plays on this side."), field="side")
        if not squad.is_run_by(user.pk) and user.pk != change.room.referee_id:
            raise Forbidden(_("Only the team's captain or coach, or the referee, can do this."))
        require_lobby(change)
        yield change, squad
        presence.go_on(change)


def _player_of(change: Change, user: User, player: int) -> Seat:
    if not any(squad.is_run_by(user.pk) for squad in change.squads.values()):
        raise Forbidden(_("Only the team's captain or coach can do this."))
    seat = change.player(player)
    if seat is None or seat.side not in change.squads or not change.squads[seat.side].is_run_by(user.pk):
        raise Forbidden(_("This player is not in your team."))
    return seat
