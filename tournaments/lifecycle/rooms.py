"""The rooms in which matches of MindSoccer's own games are played."""

from datetime import datetime

from mindsoccer import clock
from mindsoccer.accounts.models import User
from mindsoccer.live.kinds import FORFEIT, rules_of
from mindsoccer.live.models import Room
from mindsoccer.live.rooms.changes import changing
from mindsoccer.live.rooms.opening import open_room
from mindsoccer.live.rooms.squads import TeamSheet
from tournaments.formats.fixtures import Result
from tournaments.models import Entrant, Match


def open_for(match: Match) -> Room:
    tournament = match.tournament
    terms = tournament.room_terms
    assert terms
    sides = rules_of(terms.kind).shape(terms.variant).sides
    return open_room(
        f"match:{match.pk}",
        *terms,
        {side: seating_of(match, entrant) for side, entrant in zip(sides, match.entrants, strict=True)},
        ranked=True,
        paid=tournament.is_paid,
        needs_winner=not match.allows_draw,
        wait_until=match.join_by,
    )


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
    """Whether the match's room is being played in, or is still waiting for its players or its questions."""
    room = match.room
    if room is None:
        return False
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
