"""Keeps the seats of open rooms in step with an entry that has changed. Callers hold the tournament's lock."""

from mindsoccer.accounts.models import User
from mindsoccer.live.kinds import rules_of
from mindsoccer.live.models import Room
from mindsoccer.live.rooms import lineups, lobby, squads
from mindsoccer.live.rooms.changes import changing
from tournaments.lifecycle import rooms
from tournaments.models import Registration


def follow(entry: Registration) -> None:
    for match in entry.tournament.matches.to_play().of(entry.user).select_related("room"):
        if (room := match.room) and entry.user_id in match.players:
            index = match.players.index(entry.user_id)
            side = rules_of(room.kind).shape(room.variant).sides[index]
            seating = rooms.seating_of(match, match.entrants[index])
            if isinstance(seating, squads.TeamSheet):
                _seat_team(room.code, side, seating)
            else:
                _seat_player(room.code, side, entry.user)


def _seat_team(code: str, side: str, sheet: squads.TeamSheet) -> None:
    with changing(code) as change:
        if change.room.status == Room.Status.LOBBY and change.squads[side].team_id != sheet.team.pk:
            squads.update_squad(change, side, team=sheet.team)
    lineups.update_sheet(code, side, sheet)


def _seat_player(code: str, side: str, user: User) -> None:
    with changing(code) as change:
        if change.room.status == Room.Status.LOBBY:
            for seat in change.team(side):
                change.free(seat)
            lobby.add_seat(change, user, side)
            change.update(ranked=all(seat.user.has_account for seat in change.seats))
