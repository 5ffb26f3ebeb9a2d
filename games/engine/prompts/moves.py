"""Checks a player's reply to a prompt, and closes the prompt with it."""

from dataclasses import dataclass
from typing import assert_never

from games.engine.errors import Illegal
from games.engine.prompts import buzzer
from games.engine.prompts.open_prompts import OpenPrompts
from games.engine.prompts.requests import (
    AskRequest,
    BidRequest,
    BuzzRequest,
    ChooseRequest,
    PauseRequest,
    WriteRequest,
    request_of,
)
from games.engine.state import Json, Prompt, RequestKind, State, allowed_ms, side_of, team, waiting
from games.questions import judge
from games.questions.cards import Card
from games.questions.judge.letters import tidy

MOST_ANSWER_LENGTH = 200
MOST_TEXT_LENGTH = 300
HOLD_MS = 30_000
# The site sends it once a player's "I was right" is filed. Clients cannot: their types are in upper case.
DISPUTED = "disputed"
# The kind of prompt that each type of move replies to.
KINDS: dict[str, RequestKind] = {
    "ANSWER_SUBMIT": "ask",
    "PLAYER_BUZZ": "buzz",
    "CHOICE_SUBMIT": "choose",
    "BID_SUBMIT": "bid",
    "TEXT_SUBMIT": "write",
}


@dataclass(frozen=True)
class Move:
    type: str
    player: int
    payload: Json
    at: int
    prompt_id: int | None = None


def find_prompt(desk: OpenPrompts, move: Move) -> Prompt:
    state = desk.state
    if move.type not in (*KINDS, "ACTION_SUBMIT"):
        raise Illegal("unknown_type")
    if state["paused_at"] and move.player != state["setup"]["referee"]:
        raise Illegal("paused")
    if move.prompt_id is None and state["setup"]["ranked"]:
        raise Illegal("prompt_needed")
    named = [prompt for prompt in waiting(state) if move.prompt_id in (None, prompt["id"])]
    if not named:
        raise Illegal("late" if 0 < (move.prompt_id or 0) <= state["prompts_opened"] else "unknown_prompt")
    for prompt in named:
        if move.player in prompt["players"]:
            if "held" in prompt or (prompt["request"]["kind"] == "pause" and move.type != "ACTION_SUBMIT"):
                raise Illegal("late")
            return prompt
    raise Illegal("not_your_turn")


def play(desk: OpenPrompts, prompt: Prompt, move: Move) -> None:
    request, ms = request_of(prompt), max(move.at - prompt["opened_at"], 0)
    if move.type == "ACTION_SUBMIT":
        _act(desk, prompt, move, ms)
        return
    if move.type == "PLAYER_BUZZ" and isinstance(request, AskRequest) and request.buzzable:
        _raise_hand(desk, prompt, move.player, ms)
        return
    if isinstance(request, PauseRequest) or KINDS[move.type] != request.kind:
        raise Illegal("wrong_move")
    match request:
        case BuzzRequest():
            buzzer.press(desk, prompt, move.player, ms)
            return
        case AskRequest():
            _answer(desk, prompt, request, move, ms)
            return
        case ChooseRequest():
            fields = _choices(request, move)
        case BidRequest():
            fields = _amount(desk, prompt, request, move)
        case WriteRequest():
            fields = _writing(desk.state, request, move)
        case _:
            assert_never(request)
    desk.close(prompt, desk.reply(prompt, move.player, ms, **fields))


def time_out(desk: OpenPrompts, prompt: Prompt) -> None:
    if "held" in prompt:
        desk.close(prompt, prompt["held"])
        return
    fields: Json = {"timed_out": True}
    match request := request_of(prompt):
        case BuzzRequest():
            if prompt["hands"]:
                buzzer.decide(desk, prompt)
                return
        case ChooseRequest():
            by_lot = desk.dealer.rng().sample(range(len(request.options)), request.count)
            fields["choices"] = by_lot if request.default is None else list(request.default)
        case BidRequest():
            fields["amount"] = request.least
        case AskRequest():
            fields["correct"] = False
        case WriteRequest() | PauseRequest():
            pass
        case _:
            assert_never(request)
    if not isinstance(request, PauseRequest):
        desk.emit("TIMER_END", {"promptId": prompt["id"], "kind": request.kind, "players": prompt["players"]})
    desk.close(prompt, desk.reply(prompt, None, allowed_ms(prompt) or 0, **fields))


def note_dispute(state: State, move: Move) -> None:
    """So that the player's page stops offering it, after a reload too."""
    if (shown := state["shown"]) and shown["number"] == move.payload["number"]:
        shown.setdefault("disputes", []).append((move.player, move.payload["answer"]))


def choice_of(card: Card, given: str) -> str | None:
    """The choice that was tapped, though its special spaces may have been lost on the way."""
    if given in card["choices"]:
        return given
    return next((choice for choice in card["choices"] if tidy(choice) == tidy(given)), None)


def is_right(card: Card, typed: str) -> bool:
    if tapped := choice_of(card, typed):
        return tapped == card["answer"]
    return judge.is_correct(
        typed,
        card["answer"],
        question=card["text"],
        accepted=card["accepted"],
        refused=[*card["refused"], *(choice for choice in card["choices"] if choice != card["answer"])],
        strict=card["strict"],
        surname=card["surname"],
        language=card["language"],
    )


def _answer(desk: OpenPrompts, prompt: Prompt, request: AskRequest, move: Move, ms: int) -> None:
    state = desk.state
    typed = _text(move.payload, "answer", MOST_ANSWER_LENGTH)
    card = state["cards"][request.question]["card"]
    reply = desk.reply(prompt, move.player, ms, text=typed, correct=is_right(card, typed))
    referee = state["setup"]["referee"]
    if not (referee and state["holds_verdicts"]):
        desk.close(prompt, reply)
        return
    prompt.update({"held": reply, "opened_at": desk.now, "timeout_ms": HOLD_MS, "plans": []})
    prompt.pop("reading_ms", None)
    held = {"promptId": prompt["id"], "playerId": move.player, "side": reply["side"], "timeoutMs": HOLD_MS}
    facts = {"answer": typed, "correct": reply["correct"], "expected": card["answer"]}
    desk.emit("VERDICT_HELD", held | facts, {"only": [referee]})
    desk.emit("VERDICT_HELD", held, {"except": [referee]})


def _act(desk: OpenPrompts, prompt: Prompt, move: Move, ms: int) -> None:
    action, request = move.payload.get("action"), prompt["request"]
    if request["kind"] == "pause" and action == "continue":
        if not any(player == move.player for player, _ in prompt["hands"]):
            prompt["hands"].append((move.player, ms))
        readers = {player["id"] for player in desk.state["players"] if player["present"] and not player["bot"]}
        if readers <= {player for player, _ in prompt["hands"]}:
            desk.close(prompt, desk.reply(prompt, move.player, ms))
    elif isinstance(action, str) and action in request["actions"]:
        desk.close(prompt, desk.reply(prompt, move.player, ms, action=action))
    else:
        raise Illegal("no_such_action")


def _raise_hand(desk: OpenPrompts, prompt: Prompt, player: int, ms: int) -> None:
    """Where answering counts as buzzing, a buzz only tells the team that someone is typing."""
    if prompt["hands"]:
        raise Illegal("repeated")
    prompt["hands"].append((player, ms))
    side = side_of(desk.state, player)
    desk.emit("BUZZ_CONFIRMED", {"promptId": prompt["id"], "playerId": player, "side": side, "timeMs": ms})


def _choices(request: ChooseRequest, move: Move) -> Json:
    choices = move.payload.get("choices")
    indexes = isinstance(choices, list) and all(type(i) is int and 0 <= i < len(request.options) for i in choices)
    if not (isinstance(choices, list) and indexes and len(choices) == len(set(choices)) == request.count):
        raise Illegal("bad_choice", count=request.count)
    return {"choices": choices}


def _amount(desk: OpenPrompts, prompt: Prompt, request: BidRequest, move: Move) -> Json:
    amount = move.payload.get("amount")
    if type(amount) is not int or not request.least <= amount <= request.most:
        raise Illegal("bad_bid", least=request.least, most=request.most)
    side = side_of(desk.state, move.player)
    desk.emit(
        "BID_PLACED",
        {"promptId": prompt["id"], "side": side, "amount": amount},
        {"only": team(desk.state, side)},
    )
    return {"amount": amount}


def _writing(state: State, request: WriteRequest, move: Move) -> Json:
    text = _text(move.payload, "text", MOST_TEXT_LENGTH)
    if request.secret and request.question is not None:
        card = state["cards"][request.question]["card"]
        if judge.gives_away(text, [card["answer"], *card["accepted"], *card["synonyms"]], card["language"]):
            raise Illegal("gives_away")
    if not request.with_answer:
        return {"text": text}
    if not move.payload.get("answer"):
        raise Illegal("answer_needed")
    answer = _text(move.payload, "answer", MOST_ANSWER_LENGTH)
    state["cards"].append({"card": _written_card(text, answer, state["setup"]["language"]), "want": {}})
    return {"text": text, "question": len(state["cards"]) - 1}


def _text(payload: Json, name: str, most: int) -> str:
    value = payload.get(name)
    text = str(value).strip() if type(value) in (str, int) else ""
    if not text:
        raise Illegal("empty")
    if len(text) > most:
        raise Illegal("too_long", most=most)
    return text


def _written_card(text: str, answer: str, language: str) -> Card:
    return Card(
        id=None,
        type="STANDARD",
        text=text,
        answer=answer,
        accepted=[],
        refused=[],
        synonyms=[],
        strict=False,
        surname=False,
        choices=[],
        clues=[],
        explanation="",
        difficulty="HARD",
        theme="",
        letter="",
        language=language,
        decoys=[],
    )
