"""Keeps the seats of open rooms in step with an entry that has changed. Callers hold the tournament's lock."""

from mindsoccer.live.models import Room
from mindsoccer.live.rooms import lobby
from mindsoccer.live.rooms.changes import changing
from tournaments.lifecycle import rooms
from tournaments.models import Registration


def follow(entry: Registration) -> None:
    for match in entry.tournament.matches.to_play().of(entry.user).select_related("room"):
        if match.room and match.room.status == Room.Status.LOBBY and entry.user_id in match.players:
            index = match.players.index(entry.user_id)
            seating = rooms.seating_of(match, match.entrants[index])
            with changing(match.room.code) as change:
                side = change.shape.sides[index]
                if change.room.status == Room.Status.LOBBY and isinstance(seating, list):
                    for seat in change.team(side):
                        change.seats.remove(seat)
                        seat.delete()
                    lobby.add_seat(change, entry.user, side)
