"""What games ask of the bank, and what they get. Free of Django, because the rules import it."""

from dataclasses import dataclass
from typing import Any, NotRequired, TypedDict

SECRET_WORD_CATEGORY = "mot_secret"
# The types of typed question that may have wrong choices.
TAPPABLE_TYPES = ("STANDARD", "ECLAIR")
PICTURE, SOUND = "picture", "sound"
# The option of a room whose sounds play on its projector alone.
PROJECTOR_SOUND = "projector_sound"


@dataclass(frozen=True)
class Want:
    """The kind of question that a rule calls for. Whatever is left empty is free."""

    types: tuple[str, ...] = ("STANDARD", "QCM")
    theme: str = ""
    difficulty: str = ""
    # A difficulty to try first, when neither the rule nor the room imposes one.
    leaning: str = ""
    letter: str = ""
    country: str = ""
    # The fewest clues that it must have.
    clues: int = 0
    # Secret words are drawn when this is set, and never otherwise.
    secret: bool = False


class Clue(TypedDict):
    text: str
    points: int


class CardMedia(TypedDict):
    """A card's picture or sound. Players get it through `media_view` alone."""

    # The name of a `MediaFile`.
    file: str
    kind: str
    width: int
    height: int
    duration_ms: int
    description: str
    # The description gives the answer away.
    telling: bool
    credit: str
    # Its address in the quiz room that dealt it.
    url: NotRequired[str]


class Card(TypedDict):
    """A question as it stood when it was drawn. Rooms keep the copy, so later edits change no game."""

    id: int | None
    type: str
    text: str
    answer: str
    accepted: list[str]
    refused: list[str]
    synonyms: list[str]
    strict: bool
    surname: bool
    choices: list[str]
    clues: list[Clue]
    explanation: str
    difficulty: str
    theme: str
    letter: str
    language: str
    # Plausible wrong answers, for bots, where there are no wrong choices.
    decoys: list[str]
    # The editor's own, for a typed question. Cards of older games lack them.
    wrong_choices: NotRequired[list[str]]
    # The time to answer, where a pack's author set one.
    seconds: NotRequired[int]
    # The bank's editors know nothing of it, so it cannot be reported to them.
    from_pack: NotRequired[bool]
    media: NotRequired[CardMedia]


def media_view(media: CardMedia, url: str, *, revealed: bool) -> dict[str, Any]:
    """A credit often names the work or its author, so it waits for the answer."""
    view: dict[str, Any] = {"kind": media["kind"], "url": url}
    if media["kind"] == PICTURE:
        view |= {"width": media["width"], "height": media["height"]}
    else:
        view["durationMs"] = media["duration_ms"]
    if media["description"] and (revealed or not media["telling"]):
        view["description"] = media["description"]
    if media["credit"] and revealed:
        view["credit"] = media["credit"]
    return view


def bank_id(card: Card) -> int | None:
    """None for a question that a player wrote, in a game or in a pack."""
    return None if card.get("from_pack") else card["id"]
