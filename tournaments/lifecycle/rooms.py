"""The rooms in which matches of MindSoccer's own games are played."""

from datetime import datetime
from typing import Any

from django.utils.translation import gettext as _

from mindsoccer import clock
from mindsoccer.accounts.models import User
from mindsoccer.errors import Refused
from mindsoccer.live.kinds import FORFEIT, NEW_REFEREE, rules_of
from mindsoccer.live.models import Room
from mindsoccer.live.models.rooms import BRACKET_KEY_PREFIX
from mindsoccer.live.rooms import presence, seals, waiting
from mindsoccer.live.rooms.changes import Change, changing
from mindsoccer.live.rooms.opening import open_room, rooms_with_key
from mindsoccer.live.rooms.squads import TeamSheet
from tournaments.formats.fixtures import Result
from tournaments.models import Entrant, Match
from tournaments.models.matches import OPENS_BEFORE


def is_due(match: Match) -> bool:
    """Whether it should have a room by now."""
    is_near = match.starts_at is None or match.starts_at <= clock.now() + OPENS_BEFORE
    return match.tournament.is_hosted and not match.on_paper and is_near


def open_for(match: Match) -> Room:
    tournament = match.tournament
    terms = tournament.room_terms
    assert terms
    sides = rules_of(terms.kind).shape(terms.variant).sides
    key = f"{BRACKET_KEY_PREFIX}{match.pk}"
    # A match that was moved has closed its first room.
    is_another = any(room.status == Room.Status.CLOSED for room in rooms_with_key(key))
    room = open_room(
        f"{key}:{tournament.version}" if is_another else key,
        terms.kind,
        terms.variant,
        _options(match),
        {side: seating_of(match, entrant) for side, entrant in zip(sides, match.entrants, strict=True)},
        ranked=True,
        paid=tournament.is_paid,
        needs_winner=not match.allows_draw,
        wait_until=match.join_by,
    )
    if match.referee_id:
        with changing(room.code, at=0) as change:
            _seat_referee(change, match)
        return change.room
    return room


def follow(match: Match, *, is_moved: bool) -> None:
    """Brings a match's room in line with its date, its referee and its pack. The caller saves the match."""
    if match.room:
        with changing(match.room.code) as change:
            if change.room.status != match.room.status:
                raise Refused(_("%(match)s has begun.") % {"match": match})
            if change.room.status != Room.Status.LOBBY:
                _seat_referee(change, match)
            elif not is_due(match) or (is_moved and match.is_stuck):
                change.update(status=Room.Status.CLOSED)
                match.room = None
            else:
                change.update(options=_options(match))
                if is_moved:
                    change.update(arrive_by=match.join_by, wake_at=match.join_by)
                _seat_referee(change, match)
                presence.begin_if_ready(change)
    if match.room is None and is_due(match):
        match.room = open_for(match)


def _options(match: Match) -> dict[str, Any]:
    options = dict(match.tournament.quiz_options)
    if match.pack_id:
        options |= {"pack": match.pack_id, seals.SEALED: True}
    if match.starts_at and match.referee_id:
        options[waiting.REFEREE_AWAITED_UNTIL] = clock.to_ms(match.starts_at)
    return options


def _seat_referee(change: Change, match: Match) -> None:
    if change.kind.takes_referee and change.room.referee_id != match.referee_id:
        change.set_referee(match.referee_id)
        if change.room.status == Room.Status.PLAYING:
            change.apply(NEW_REFEREE)


def seating_of(match: Match, entrant: Entrant) -> TeamSheet | list[User]:
    if entrant.team is None:
        return [entrant.user]
    return TeamSheet(entrant.team, match.roster_of(entrant.user.pk), entrant.user.pk, match.tournament.line_up_size)


def close(match: Match) -> None:
    """Ends the room of a match that was settled or cancelled by other means. A game with no loser may play on."""
    if match.room and match.room.status in (Room.Status.LOBBY, Room.Status.PLAYING):
        with changing(match.room.code) as change:
            if change.room.status == Room.Status.LOBBY:
                change.update(status=Room.Status.CLOSED)
            elif change.room.status == Room.Status.PLAYING and match.winner_id:
                change.apply(FORFEIT, payload={"side": change.shape.sides[match.winner_id == match.player1_id]})


def wait_anew(match: Match, deadline: datetime) -> bool:
    """False if the game began, or was held up again, before the room's lock was won."""
    assert match.room
    with changing(match.room.code) as change:
        if change.room.status != Room.Status.LOBBY or change.room.obstacle:
            return False
        change.update(arrive_by=deadline, wake_at=deadline)
        # They were called because the game could start, and not because an opponent was waiting.
        for seat in change.everyone:
            change.update_seat(seat, called_back=False)
        return True


def will_decide(match: Match) -> bool:
    """Whether the match's room is being played in, is waiting for its players or its questions, or has just decided."""
    room = match.room
    if room is None:
        return False
    if room.status == Room.Status.FINISHED:
        return match.status == Match.Status.SCHEDULED
    is_waiting = room.status == Room.Status.LOBBY and room.wake_at is not None and room.wake_at > clock.now()
    return is_waiting or match.is_stuck or room.status == Room.Status.PLAYING


def result_of(room: Room) -> Result:
    """The room names the winner, who need not have the higher score: a resignation, or lots."""
    first, second = sides = rules_of(room.kind).shape(room.variant).sides
    winner = sides.index(room.winner) if room.winner else None
    if room.ending == Room.Ending.NO_SHOW:
        return Result(winner)
    scores = dict(room.results.values_list("side", "score"))
    return Result(winner, (scores[first], scores[second]))
