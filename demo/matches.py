"""Two sample players play a whole game, move by move, with no waiting."""

import random
from typing import cast

from games.engine.prompts.requests import AskRequest, BuzzRequest, request_of
from games.engine.state import State, waiting
from games.rooms.kind import Quiz
from mindsoccer.accounts.models import User
from mindsoccer.live.models import Room
from mindsoccer.live.rooms import moves, opening, snapshots
from mindsoccer.live.rooms.changes import changing
from mindsoccer.live.runtime import thinking
from wordgame.lexicon import words
from wordgame.models import KIND, VARIANT
from wordgame.rooms import turns
from wordgame.rooms.state import WordRoomState
from wordgame.rules import bots

RIGHT_ANSWERS = 0.7
REACTION_MS = (1000, 4000)


def key_of(kind: str, number: int) -> str:
    return f"sample:{kind}:{number}"


def play_duel(one: User, other: User) -> None:
    finish_duel(_open(Quiz.slug, "duel", one, other))


def finish_duel(code: str) -> None:
    """Whoever is lined up in this room plays its game to the end, and any referee confirms each verdict."""
    players = User.objects.filter(seats__room__code=code).in_bulk()
    while not (room := snapshots.snapshot(code)).is_over:
        prompt = waiting(cast(State, room.state))[0]
        if "held" in prompt:
            moves.move(code, User.objects.get(pk=room.referee or 0), "REFEREE_SUBMIT", {"act": "confirm"})
            continue
        request, player = request_of(prompt), players[random.choice(prompt["players"])]
        at = prompt["opened_at"] + random.randint(*REACTION_MS)
        if isinstance(request, BuzzRequest):
            moves.move(code, player, "PLAYER_BUZZ", prompt_id=prompt["id"], at=at)
        elif isinstance(request, AskRequest):
            card = room.state["cards"][request.question]["card"]
            wrong = [choice for choice in card["choices"] if choice != card["answer"]] or ["Je ne sais pas"]
            answer = card["answer"] if random.random() < RIGHT_ANSWERS else random.choice(wrong)
            moves.move(code, player, "ANSWER_SUBMIT", {"answer": answer}, prompt_id=prompt["id"], at=at)
        else:
            moves.move(code, player, "ACTION_SUBMIT", {"action": "continue"}, prompt_id=prompt["id"])


def play_words(one: User, other: User) -> None:
    code, lexicon = _open(KIND, VARIANT, one, other), words.lexicon()
    while not (room := snapshots.snapshot(code)).is_over:
        match = WordRoomState.load(room.state)
        mover = one if match.game.mover == "A" else other
        if move := bots.choose(match.game, "medium", lexicon):
            moves.move(code, mover, turns.PLAY, {"word": move.word}, prompt_id=match.prompt)
        else:
            moves.move(code, mover, turns.DISCARD if match.game.can_discard else turns.PASS, prompt_id=match.prompt)
    thinking.think_now(code)


def _open(kind: str, variant: str, one: User, other: User) -> str:
    key, sides = key_of(kind, Room.objects.filter(kind=kind).count()), {"A": [one], "B": [other]}
    code = opening.open_room(key, kind, variant, {}, sides, ranked=True, start_now=True).code
    # Or the samples' histories would link to none of their games.
    with changing(code) as change:
        change.update(public=True)
    return code
