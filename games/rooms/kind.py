"""The quiz as a kind of room: the thin Django adapter over the engine."""

import secrets
from collections.abc import Sequence
from functools import partial
from typing import Any, cast

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_countries import countries
from django_stubs_ext import StrOrPromise

from games.engine import game as engine
from games.engine import referee, views
from games.engine.dealer import Bank
from games.engine.errors import CannotSupply, Illegal
from games.engine.prompts.moves import Move
from games.engine.state import Json, Player, Setup, State, deadline, waiting
from games.modes import MODES, ROUNDS
from games.packs import dealing
from games.questions.media import addresses
from games.questions.play.feedback import record_verdicts
from games.questions.play.selection import record_encounters
from games.rooms import pack_supply, protocol, supply
from games.rooms.variants import VARIANTS, setup_of, sides_of
from games.web import labels, story, wording
from games.web.parts import FACTS
from mindsoccer.accounts.models import User
from mindsoccer.errors import Refused
from mindsoccer.inputs.text import one_line
from mindsoccer.live import kinds
from mindsoccer.live.kinds import Command, NewEvent, Outcome, Shape, Share, Step
from mindsoccer.live.models import Room, Seat
from mindsoccer.live.rooms import absence
from mindsoccer.live.rooms.events import events_of
from mindsoccer.live.rooms.snapshots import Snapshot, Viewer, bench_of

STAND_IN_LEVEL = "medium"


class QuizRules(kinds.Rules):
    takes_referee = True

    def shape(self, variant: str) -> Shape:
        played = VARIANTS[variant]
        return Shape(sides_of(played), played.most_per_side)

    def start(self, room: Room, seats: Sequence[Seat], now: int) -> Step:
        setup = self.set_up(room)
        setup.update({"ranked": room.ranked, "paid": room.paid, "needs_winner": room.needs_winner})
        setup["referee"] = room.referee_id
        host = next((seat.user for seat in seats if seat.user_id == room.host_id), None) or room.host
        if host and not setup["country"]:
            setup["country"] = _country(host)
        if bench_of(room):
            setup["benches"] = True
        stretch = 1 if room.ranked else room.options.get("stretch", 1)
        state = engine.new_state(setup, _players(room, seats), seed=secrets.randbits(62), stretch=stretch, now=now)
        game = self._game(state, room, seats, now)
        try:
            game.start()
        except CannotSupply as short:
            raise supply.refusal(supply.explain(short.shortages, setup["rounds"], room.options), room.options) from None
        return _step(game, room, seats)

    def apply(self, state: kinds.State, command: Command, now: int) -> Step:
        game = self._game(cast(State, state), command.room, command.seats, now)
        if command.room.referee_id:
            game.state["referee_gone"] = absence.referee_is_gone(command.room, now)
        self.carry_out(game, command)
        return _step(game, command.room, command.seats)

    def set_up(self, room: Room) -> Setup:
        if "pack" in room.options:
            pack_supply.freeze(room)
        return setup_of(VARIANTS[room.variant], room.options)

    def bank(self, state: State, room: Room, seats: Sequence[Seat]) -> Bank:
        modes = (ROUNDS[round_["mode"]] for round_ in state["setup"]["rounds"])
        guesses = any(map(_bot, seats)) or any(mode.consults_a_bot for mode in modes)
        return supply.bank_of_room(room, _people(seats), with_decoys=guesses)

    def carry_out(self, game: engine.QuizGame, command: Command) -> None:
        seats = command.seats
        match command.type:
            case kinds.TICK:
                game.tick()
            case kinds.OUTAGE:
                game.recover(command.payload["ms"])
            case kinds.CARRY_ON:
                referee.carry_on(game.rounds)
            case kinds.NEW_REFEREE:
                referee.replace(game.rounds, command.room.referee_id)
            case kinds.SEATS:
                game.reseat({seat.user_id: _here(seat) for seat in seats}, {seat.user_id: _bot(seat) for seat in seats})
            case kinds.SUBSTITUTION:
                game.substitute(_players(command.room, seats), **command.payload)
            case kinds.FORFEIT:
                game.forfeit(command.payload["side"])
            case _:
                _play(game, command)

    def wake_at(self, state: kinds.State) -> int | None:
        return engine.wake_at(cast(State, state))

    def paused_at(self, state: kinds.State) -> int | None:
        return cast(State, state)["paused_at"]

    def waits_for_referee(self, state: kinds.State) -> bool:
        return referee.is_awaited(cast(State, state))

    def may_substitute(self, state: kinds.State) -> bool:
        return engine.is_half_time(cast(State, state))

    def may_confer(self, state: kinds.State, side: str) -> bool:
        mode = ROUNDS[state["setup"]["rounds"][state["round"]]["mode"]]
        # Until the first card is dealt, a team is still choosing its champion or its theme.
        return mode.conferring or not state["cards"] or state["ending"] is not None

    def _game(self, state: State, room: Room, seats: Sequence[Seat], now: int) -> engine.QuizGame:
        lags = {seat.user_id: seat.lag_ms for seat in seats if _here(seat)}
        bank = self.bank(state, room, seats)
        return engine.QuizGame(state, ROUNDS, bank, now, lags, partial(addresses.publish, room))


class QuizPresentation(kinds.Presentation):
    label: StrOrPromise = gettext_lazy("Quiz")
    page_template = "games/room.html"
    parts = {name: f"games/parts/{name}.html" for name in FACTS}
    facts = FACTS
    lobby_template = "games/parts/lobby.html"

    def title(self, variant: str) -> str:
        return _(VARIANTS[variant].name)

    def view(self, state: kinds.State, viewer: Viewer) -> Json:
        return views.game_view(cast(State, state), viewer.id)

    def summary(self, variant: str) -> str:
        return _(VARIANTS[variant].summary)

    def present(self, payload: Json, room: Snapshot) -> Json:
        presented: Json = _with_names(payload, room)
        if "kind" in payload and "options" in payload:
            presented["optionDetails"] = payload["options"]
            presented["options"] = [labels.option_label(option, room) for option in payload["options"]]
        return presented

    def countdown(self, state: kinds.State) -> int | None:
        prompts = [] if state["paused_at"] else waiting(cast(State, state))
        return next((deadline(prompt) for prompt in prompts if prompt["request"]["kind"] != "pause"), None)


class QuizMatchmaking(kinds.Matchmaking):
    has_solo_board = True

    def quick_variants(self) -> Sequence[str]:
        return ["duel", *(slug for slug, mode in MODES.items() if not mode.solo and slug != "duel"), "short_match"]

    def quick_options(self, variant: str, language: str) -> Json:
        options = {"language": language.upper()}
        # Said now, rather than to two players who have already been seated.
        self.require_playable(variant, options)
        return options

    def tap_variants(self) -> Sequence[str]:
        return [slug for slug, variant in VARIANTS.items() if kinds.TAP_TO_ANSWER not in variant.ignores]

    def challenge_variants(self) -> Sequence[str]:
        return [*self.quick_variants(), "full_match"]

    def bracket_options(self, variant: str, language: str) -> Json:
        return {"language": language.upper()}

    def require_playable(self, variant: str, options: Json) -> None:
        supply.require(VARIANTS[variant], options)

    def check_rematch(self, room: Room, user: User) -> None:
        if "pack" in room.options:
            pack_supply.require_access(user, room.options)

    def earns_solo_points(self, room: Room) -> bool:
        eased = any(room.options.get(name) for name in ("themes", "difficulty", "category", "batch", "pack"))
        return not (eased or room.referee_id) and room.options.get("stretch", 1) == 1


class Quiz(QuizRules, QuizPresentation, QuizMatchmaking, kinds.Kind):
    slug = "quiz"


def _country(user: User) -> str:
    return countries.alpha3(str(user.country))


def _here(seat: Seat) -> bool:
    return bool(seat.connection)


def _bot(seat: Seat) -> str:
    return str(seat.user.bot_level) or (STAND_IN_LEVEL if seat.stand_in else "")


def _players(room: Room, seats: Sequence[Seat]) -> list[Player]:
    players = [
        Player(id=seat.user_id, side=seat.side, country=_country(seat.user), bot=_bot(seat), present=_here(seat))
        for seat in seats
    ]
    # With a seed, the questions must not depend on who plays.
    return players if pack_supply.seed_of(room.options) is None else [{**player, "country": ""} for player in players]


def _people(seats: Sequence[Seat]) -> list[int]:
    return [seat.user_id for seat in seats if not seat.user.is_bot]


def _play(game: engine.QuizGame, command: Command) -> None:
    payload = {name: one_line(value) if isinstance(value, str) else value for name, value in command.payload.items()}
    sent = Move(command.type, command.actor or 0, payload, command.at, command.prompt_id)
    try:
        for move in protocol.common_moves(sent, game.state):
            game.play(move)
    except Illegal as illegal:
        raise Refused(_(wording.ILLEGAL[illegal.code]) % illegal.facts, code=illegal.code) from None


def _step(game: engine.QuizGame, room: Room, seats: Sequence[Seat]) -> Step:
    state = game.state
    events = [NewEvent(event.type, event.payload, event.audience) for event in protocol.with_own_events(game.events)]
    if (ending := state["ending"]) is None:
        return Step(cast(kinds.State, state), events)
    # Inside the transaction that ends the room, so exactly once.
    if "pack" in room.options:
        dealing.discard(room)
    record_encounters(_people([*seats, *(seat for seat in bench_of(room) if seat.has_come)]), state["used"])
    # Picking is easier than recalling, so it would make typed questions look easier than they are.
    if not room.options.get(kinds.TAP_TO_ANSWER):
        stored = [(event.type, event.payload) for event in events_of(room.pk)]
        record_verdicts(story.verdicts([*stored, *((event.type, event.payload) for event in events)]))
    shares = {row["playerId"]: Share(row["answers"], row["right"], row["points"]) for row in ending.get("players", ())}
    return Step(cast(kinds.State, state), events, Outcome(state["scores"], ending["winner"] or "", shares=shares))


def _with_names(value: Any, room: Snapshot) -> Any:
    if isinstance(value, list | tuple):
        return [_with_names(item, room) for item in value]
    if not isinstance(value, dict):
        return value
    if value.keys() == {"id", "side"}:
        return {**value, "name": labels.player_name(value["id"], room)}
    return {key: _with_names(item, room) for key, item in value.items()}
