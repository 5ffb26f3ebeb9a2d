"""Tribune as a kind of room: everyone answers every question, and nobody has a seat."""

from collections.abc import Sequence
from typing import Any, cast

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from games.tribune.models import KIND, Player
from games.tribune.rooms import answering, opening, phases, roster
from games.tribune.rooms.phases import Phases
from games.tribune.rooms.state import State, game_view
from games.tribune.sockets.stand import Stand
from games.tribune.web import views
from mindsoccer.accounts.models import User
from mindsoccer.errors import Refused
from mindsoccer.live import kinds
from mindsoccer.live.crowds import Crowd
from mindsoccer.live.kinds import Command, Outcome, Shape, Step
from mindsoccer.live.models import Room, Seat
from mindsoccer.live.rooms.changes import Change
from mindsoccer.live.rooms.snapshots import SeatView, Snapshot, Viewer


class Tribune(kinds.Kind, Crowd):
    slug = KIND

    def shape(self, variant: str) -> Shape:
        return Shape(sides=(), most_per_side=0)

    def start(self, room: Room, seats: Sequence[Seat], now: int) -> Step:
        if not roster.players_of(room).exists():
            raise Refused(_("Nobody has joined yet. Show the code, and start once someone is in."), code="empty_side")
        opening.deal_again(room)
        return _step(Phases.kick_off(room, now))

    def apply(self, state: kinds.State, command: Command, now: int) -> Step:
        game = Phases(command.room, cast(State, state), now)
        match command.type:
            case kinds.TICK:
                game.tick()
            case kinds.OUTAGE:
                game.recover()
            case answering.ALL_ANSWERED:
                game.close_if_answered()
            case answering.ALL_READY:
                game.hurry()
            case "next":
                game.advance()
            case "pause":
                game.pause()
            case "resume":
                game.resume()
            case "accept" | "refuse":
                game.accept(command.payload["answer"], accepted=command.type == "accept")
            case "void" | "restore":
                game.void(voided=command.type == "void")
            case "left":
                game.stop_awaiting(command.payload["player"])
            case "end" | kinds.FORFEIT:
                game.end("stopped")
        return _step(game)

    def wake_at(self, state: kinds.State) -> int | None:
        return phases.wake_at(cast(State, state))

    def title(self, variant: str) -> str:
        return _("Tribune")

    def view(self, state: kinds.State, viewer: Viewer) -> dict[str, Any]:
        return game_view(cast(State, state))

    def offers_rematch(self, room: Room) -> bool:
        return False

    def admit(self, change: Change, user: User, side: str) -> None:
        roster.admit(change.room, user, table=side)

    def players(self, room: Snapshot, user_id: int | None) -> list[SeatView]:
        """The host gets them all, and a player gets their own."""
        players = Player.objects.filter(room=room.id, removed=False).order_by("pk")
        shown = players if user_id == room.host else players.filter(user=user_id)
        rows = shown.values_list("user", "name", "table", "process")
        return [SeatView(pk, name, table, "", True, process, None, False) for pk, name, table, process in rows]

    def page(self, request: HttpRequest, code: str, *, projector: bool) -> HttpResponse:
        return views.room(request, code, projector=projector)

    def gathering(self, code: str, channel: str) -> Stand:
        return Stand(code, channel)

    def processes(self, room: Room) -> list[str]:
        return list(Player.objects.filter(room=room).order_by().values_list("process", flat=True).distinct())


def _step(game: Phases) -> Step:
    return Step(cast(kinds.State, game.state), game.events, Outcome({}) if game.state["phase"] == "over" else None)
