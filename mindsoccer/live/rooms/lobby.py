"""What happens in a room before it starts: seats, teams, bots, the referee."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from mindsoccer import clock
from mindsoccer.accounts import bots
from mindsoccer.accounts.models import BotLevel, User
from mindsoccer.errors import Forbidden, Invalid, Refused
from mindsoccer.hosting import prepared
from mindsoccer.inputs.text import one_line
from mindsoccer.live.crowds import crowd_of
from mindsoccer.live.models import Room, Seat
from mindsoccer.live.rooms import names, squads
from mindsoccer.live.rooms.changes import Change, changing
from mindsoccer.live.rooms.moves import require_lobby, require_seat

MAX_TEAM_NAME_LENGTH = 30


def join(code: str, user: User, side: str = "") -> None:
    """Takes a seat, on the smaller side unless one is named. For a seated player, naming the other side switches."""
    with changing(code, for_seats=True) as change:
        if crowd := crowd_of(change.room.kind):
            crowd.admit(change, user, side)
            return
        seat = change.player(user.pk)
        if seat and side in ("", seat.side) and change.room.status != Room.Status.FINISHED:
            return
        _require_open(change)
        if user.pk in change.room.barred:
            raise Forbidden(_("The host has removed you from this game."))
        if seat and seat.side in change.squads:
            raise Refused(_("You are here with your team, and cannot change sides."))
        if not seat and (own := _own_team_side(change, user)) and side in ("", own):
            if change.room.referee_id == user.pk:
                change.set_referee(None)
            squads.add_roster(change, own, [user.pk])
            return
        side = _side_with_room(change, side)
        if change.room.referee_id == user.pk:
            change.set_referee(None)
        if seat:
            change.update_seat(seat, side=side, rank=_last_rank(change) + 1)
        else:
            add_seat(change, user, side)


def require_own_name(code: str, user: User) -> None:
    """For someone who has just typed a name, and can type another. Other namesakes are numbered."""
    with changing(code) as change:
        people = [seat.user for seat in change.everyone] + ([change.room.referee] if change.room.referee else [])
        if names.is_taken(user.name, [other.name for other in people if other != user]):
            message = _("Someone in this game already has this name. Add an initial, or choose another.")
            raise Invalid(message, field="name", code="name_taken")


def leave(code: str, user: User) -> None:
    """A host who leaves hands the room to the next person, or closes it."""
    with in_lobby(code) as change:
        if seat := change.player(user.pk):
            change.free(seat)
        if change.room.referee_id == user.pk:
            change.set_referee(None)
        if change.room.host_id == user.pk:
            heir = next((seat.user_id for seat in change.seats if not seat.user.is_bot), change.room.referee_id)
            change.update(host_id=heir, status=Room.Status.LOBBY if heir else Room.Status.CLOSED)


def stand_up(code: str, user: User) -> None:
    """Gives up a seat to watch. A host stays the host."""
    with in_lobby(code) as change:
        change.free(require_seat(change, user))


def mark_ready(code: str, user: User, ready: bool) -> None:
    with in_lobby(code) as change:
        change.update_seat(require_seat(change, user), ready=ready)


def name_team(code: str, user: User, side: str, name: str) -> None:
    if name.strip() and not one_line(name):
        raise Invalid(_("A team's name needs at least one visible character."))
    name = one_line(name)
    if len(name) > MAX_TEAM_NAME_LENGTH:
        raise Invalid(_("A team's name has %(limit)d characters at most.") % {"limit": MAX_TEAM_NAME_LENGTH})
    with in_lobby(code) as change:
        _require_leader(change, user, known_side(change, side))
        _require_no_team(change, side)
        change.update(team_names={**change.room.team_names, side: name})


def name_captain(code: str, user: User, player: int) -> None:
    with in_lobby(code) as change:
        seat = _person(change, player)
        _require_leader(change, user, seat.side)
        _require_no_team(change, seat.side)
        change.update_seat(seat, rank=change.seats[0].rank - 1)


def name_referee(code: str, user: User, player: int) -> None:
    """The referee holds no seat. Taking one again ends the role."""
    with _hosting(code, user) as change:
        if not change.kind.takes_referee:
            raise Refused(_("This game is played without a referee."))
        if player != user.pk or change.player(player):
            change.free(_person(change, player))
        change.set_referee(player)


def drop_referee(code: str, user: User) -> None:
    with _hosting(code, user) as change:
        change.set_referee(None)


def remove(code: str, user: User, player: int) -> None:
    with _hosting(code, user) as change:
        seat = change.player(player)
        if seat is None or player == user.pk:
            raise Refused(_("This player is not in the game."))
        change.free(seat)
        if not seat.user.is_bot:
            change.update(barred=[*change.room.barred, player])


def add_bots(code: str, user: User, level: str = BotLevel.MEDIUM, side: str = "") -> None:
    """One bot on `side`; with no side, as many as make the sides equal and not empty."""
    bots.require_level(level)
    with _hosting(code, user) as change:
        if not change.shape.sides:
            raise Refused(_("This game is played without bots."))
        size = max(1, *(len(change.team(side)) for side in change.shape.sides))
        short = [side for side in _open_sides(change) for _ in range(size - len(change.team(side)))]
        for target in [_side_with_room(change, side)] if side else short:
            add_seat(change, bots.bot(level, taken=[seat.user_id for seat in change.seats]), target)


def start(code: str, user: User) -> None:
    with _hosting(code, user) as change:
        squads.bench_absentees(change)
        if not all(change.team(side) for side in change.shape.sides):
            raise Refused(_("Each side needs a player. Invite someone, or add a bot."), code="empty_side")
        change.begin()


def start_if_full(code: str) -> None:
    """A game that lasts days does not wait for its host, who may not be back for hours."""
    with changing(code) as change:
        full = all(len(change.team(side)) == change.shape.most_per_side for side in change.shape.sides)
        if full and change.kind.lasts_days and change.room.status == Room.Status.LOBBY and change.room.host:
            change.begin()


def add_seat(change: Change, user: User, side: str) -> None:
    away = None if user.is_bot else clock.to_datetime(change.now)
    rank = _last_rank(change) + 1
    prepared.create(seat := Seat(room=change.room, user=user, side=side, rank=rank, ready=user.is_bot, away_since=away))
    change.seats.append(seat)
    change.update()


@contextmanager
def in_lobby(code: str) -> Iterator[Change]:
    with changing(code) as change:
        _require_open(change)
        yield change


@contextmanager
def _hosting(code: str, user: User) -> Iterator[Change]:
    with changing(code) as change:
        if change.room.host_id != user.pk:
            raise Forbidden(_("Only the host can do this."))
        _require_open(change)
        yield change


def _require_open(change: Change) -> None:
    require_lobby(change)
    if change.room.key:
        raise Refused(_("The seats of this game are reserved."), code="reserved")


def _require_leader(change: Change, user: User, side: str) -> None:
    if user.pk not in (change.room.host_id, change.snapshot().captain(side)):
        raise Forbidden(_("Only the captain can do this."))


def known_side(change: Change, side: str) -> str:
    if side not in change.shape.sides:
        raise Invalid(_("This game has no such side."), field="side")
    return side


def _side_with_room(change: Change, side: str) -> str:
    sides = _open_sides(change) or change.shape.sides
    chosen = known_side(change, side) if side else min(sides, key=lambda side: len(change.team(side)))
    _require_no_team(change, chosen)
    if len(change.team(chosen)) >= change.shape.most_per_side:
        raise Refused(_("This side is full.") if side else _("This game is full."), code="full")
    return chosen


def _open_sides(change: Change) -> list[str]:
    return [side for side in change.shape.sides if side not in change.squads]


def _own_team_side(change: Change, user: User) -> str:
    return next((side for side, squad in change.squads.items() if user.pk in squad.team.player_ids()), "")


def _require_no_team(change: Change, side: str) -> None:
    if squad := change.squads.get(side):
        raise Refused(_("This side is kept for the team %(team)s.") % {"team": squad.team}, code="reserved")


def _person(change: Change, player: int) -> Seat:
    seat = change.player(player)
    if seat is None or seat.user.is_bot:
        raise Refused(_("This player is not in the game."))
    return seat


def _last_rank(change: Change) -> int:
    return max((seat.rank for seat in change.everyone), default=0)
