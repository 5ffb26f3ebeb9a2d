"""The word game as a kind of room."""

import secrets
from collections.abc import Collection, Sequence
from typing import Any

from django.utils.translation import gettext_lazy as _

from mindsoccer import clock
from mindsoccer.live.kinds import Command, Kind, Shape, State, Step
from mindsoccer.live.models import Room, Seat
from mindsoccer.live.rooms.snapshots import Snapshot, Viewer
from wordgame.lexicon import words
from wordgame.models import KIND, VARIANT, Attempt, new_seed
from wordgame.rooms import refusals, views
from wordgame.rooms.state import WordRoomState
from wordgame.rooms.turns import TurnHandler
from wordgame.rules import analysis, bots
from wordgame.rules.game import SIDES, Illegal, TileGame
from wordgame.rules.search import best_move


class WordGame(Kind):
    slug = KIND
    label = _("Word game")
    page_template = "wordgame/room.html"
    lobby_template = "wordgame/rules.html"
    parts = {name: f"wordgame/parts/{name}.html" for name in ("scores", "table", "powers", "end", "review")}
    claim_after_ms = None
    chats_in_play = True
    rates_friendly_games = True

    def title(self, variant: str) -> str:
        return str(self.label)

    def occasion(self, room: Room) -> str:
        if day := Attempt.day_of(room):
            return _("Tournament, day %(day)d of 5") % {"day": day}
        return str(_("Tournament match")) if room.options.get("bracket") else ""

    def shape(self, variant: str) -> Shape:
        return Shape(SIDES)

    def quick_variants(self) -> Sequence[str]:
        return [VARIANT]

    def bracket_options(self, variant: str, language: str) -> dict[str, Any]:
        return {"bracket": True}

    def offers_rematch(self, room: Room) -> bool:
        return super().offers_rematch(room) and not room.options.get("bracket")

    def is_rated(self, room: Room) -> bool:
        """Friends' games too, once both have moved: or ratings could be fed with games given up at once."""
        return room.ranked or len(room.state["game"]["log"]) >= len(SIDES)

    def start(self, room: Room, seats: Sequence[Seat], now: int) -> Step:
        levels = {seat.side: str(seat.user.bot_level) for seat in seats if seat.user.is_bot}
        first = secrets.choice([side for side in SIDES if side not in levels] or SIDES)
        seed, closes_at = new_seed(), None
        # A tournament's seed cannot travel in the room's options, which clients read.
        if attempt := Attempt.objects.filter(room=room).select_related("entry__tournament").first():
            tournament = attempt.entry.tournament
            seed = f"{tournament.seed}:{attempt.day}:{attempt.replay}"
            closes_at = clock.to_ms(tournament.close_of(attempt.day))
        match = WordRoomState(
            TileGame.deal(seed, first),
            players={seat.side: seat.user_id for seat in seats},
            bots=levels,
            bracket=bool(room.options.get("bracket")),
            needs_winner=room.needs_winner,
            since=now,
            closes_at=closes_at,
        )
        return TurnHandler(match, room, now).begin()

    def apply(self, state: State, command: Command, now: int) -> Step:
        try:
            return TurnHandler(WordRoomState.load(state), command.room, now).take(command)
        except Illegal as illegal:
            raise refusals.explain(illegal) from illegal

    def view(self, state: State, viewer: Viewer) -> dict[str, Any]:
        return views.view(WordRoomState.load(state), viewer.side)

    def wake_at(self, state: State) -> int | None:
        match = WordRoomState.load(state)
        return match.remind_at or match.deadline

    def countdown(self, state: State) -> int | None:
        return WordRoomState.load(state).deadline if state["bracket"] else None

    def awaited(self, state: State) -> Collection[int]:
        match = WordRoomState.load(state)
        # A bot's reply is no news.
        return () if match.bots or match.bracket else [match.players[match.game.mover]]

    def is_turn_of(self, state: State, user_id: int) -> bool:
        match = WordRoomState.load(state)
        return match.players[match.game.mover] == user_id

    def think_at(self, state: State) -> int | None:
        return WordRoomState.load(state).think_at

    def think(self, room: Snapshot) -> dict[str, Any]:
        match, lexicon = WordRoomState.load(room.state), words.lexicon()
        game = match.game
        if game.ending:
            return {"analysis": analysis.best_moves(game, lexicon)}
        if match.bot_to_move:
            return {"move": bots.choose(game, match.bot_to_move, lexicon)}
        found = best_move(lexicon, game.position(game.mover))
        return {"move": game.best or (found[1] if found else None)}
