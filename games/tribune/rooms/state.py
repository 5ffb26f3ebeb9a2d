"""What a Tribune's room holds. It is all public: the cards are in `Round` rows."""

from typing import Any, Literal, TypedDict

from games.questions.cards import Card
from games.questions.media import addresses

Json = dict[str, Any]
# "ready" is the wait before a question: at the kick-off, or while phones fetch its picture or sound.
Phase = Literal["ready", "ask", "reveal", "over"]


class State(TypedDict):
    phase: Phase
    # Of the question at hand, from 1. It is also its prompt's id.
    number: int
    count: int
    # The number of the last question that has closed.
    closed: int
    since: int
    # None while it waits for the host.
    until: int | None
    paused_at: int | None
    media: Json | None
    question: Json | None
    solution: Json | None


def question_view(card: Card, code: str, *, revealed: bool = False) -> Json:
    view: Json = {"text": card["text"], "theme": card["theme"], "difficulty": card["difficulty"]}
    extras = {
        "choices": card["choices"],
        "clues": [clue["text"] for clue in card["clues"]],
        "letter": card["letter"],
        "media": addresses.for_room(card, code, revealed=revealed),
    }
    return view | {name: value for name, value in extras.items() if value}


def prompt_view(state: State) -> Json:
    """Without `players`, which each socket adds."""
    return {
        "promptId": state["number"],
        "kind": "ask",
        "topic": "answer",
        "side": "",
        "questionNumber": state["number"],
        "question": state["question"],
        "timeoutMs": (state["until"] or 0) - state["since"],
        "deadline": state["until"],
        "sendsDraft": True,
    }


def game_view(state: State) -> Json:
    """A pause hides an open question, or it would be time to think."""
    paused = state["paused_at"] is not None
    return {
        "phase": state["phase"],
        "questionNumber": state["number"],
        "questions": state["count"],
        "paused": paused,
        "deadline": None if paused else state["until"],
        "media": state["media"],
        "question": None if paused and state["phase"] == "ask" else state["question"],
        "solution": state["solution"],
    }
