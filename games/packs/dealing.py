"""A pack's questions, as games take them."""

from collections.abc import Callable, Collection
from functools import cached_property
from random import Random
from typing import TypedDict

from games.engine.dealer import OrderedBank
from games.packs.models import Deck, Pack
from games.questions.cards import SECRET_WORD_CATEGORY, Card, Want
from games.questions.media import addresses
from games.questions.play.selection import Bank, card_of, with_first_theme
from mindsoccer.live.models import Room

# They have a text and an answer and need nothing else, so each can stand in for another.
PLAIN_TYPES = frozenset({"STANDARD", "QCM", "ECLAIR", "ALPHABETIQUE"})


class Entry(TypedDict):
    """A card, with what a rule may prefer it for."""

    card: Card
    themes: list[str]
    country: str
    secret: bool


def cards_of(pack: Pack, rng: Random) -> list[Card]:
    """In the pack's order, with their choices shuffled. A game keeps them, so that later edits change nothing."""
    cards = [entry["card"] for entry in entries_of(pack)]
    for card in cards:
        rng.shuffle(card["choices"])
    return cards


def entries_of(pack: Pack) -> list[Entry]:
    questions = with_first_theme(pack.questions).prefetch_related("clues", "themes", "categories", "media")
    return [
        Entry(
            card=card_of(question),
            themes=[theme.slug for theme in question.themes.all()],
            country=question.country,
            secret=any(category.slug == SECRET_WORD_CATEGORY for category in question.categories.all()),
        )
        for question in questions
    ]


def freeze(pack: Pack, room: Room) -> None:
    entries = entries_of(pack)
    Deck.objects.update_or_create(room=room, defaults={"entries": entries})
    addresses.hold(room, (entry["card"] for entry in entries))


def frozen(room: Room) -> list[Entry]:
    return Deck.objects.filter(room=room).values_list("entries", flat=True).first() or []


def discard(room: Room) -> None:
    Deck.objects.filter(room=room).delete()


class PackBank(OrderedBank):
    """Deals a pack in its order. With `fill`, `bank` supplies what the pack lacks.

    Rooms that share a `seed` get the same questions, whoever plays.
    """

    def __init__(
        self, load: Callable[[], list[Entry]], bank: Bank, *, fill: bool = False, seed: int | None = None
    ) -> None:
        self._load, self.bank, self.fill, self.seed = load, bank, fill, seed

    @cached_property
    def entries(self) -> dict[int, Entry]:
        """Read only when needed: most moves draw nothing."""
        return {entry["card"]["id"] or 0: entry for entry in self._load()}

    def next_card(self, want: Want, exclude: Collection[int], rng: Random) -> Card | None:
        for pk in self._usable(want, exclude):
            entry = self.entries[pk]
            theme = want.theme if want.theme in entry["themes"] else entry["card"]["theme"]
            return self.bank.made_ready({**entry["card"], "theme": theme}, rng)
        return None

    def count_for(self, want: Want) -> int:
        return sum(_serves(entry, want) for entry in self.entries.values())

    def pick(self, want: Want, count: int, exclude: Collection[int], rng: Random) -> list[int]:
        picked = self._usable(want, exclude)[:count]
        if self.fill and len(picked) < count:
            lots = rng if self.seed is None else Random(f"{self.seed}:{want}")
            picked += self.bank.pick(want, count - len(picked), exclude, lots)
        return picked

    def card(self, question_id: int, rng: Random) -> Card | None:
        return self.bank.card(question_id, rng)

    def themes_with(self, want: Want, count: int, exclude: Collection[int]) -> list[str]:
        """The pack's own, or the bank's once the pack is used up. "" stands for whatever comes next."""
        if self.seed is not None:
            return [""]
        if left := [self.entries[pk]["themes"] for pk in self._usable(want, exclude)]:
            own = dict.fromkeys(slug for themes in left for slug in themes)
            return [*(slug for slug in own if sum(slug in themes for themes in left) >= count), ""]
        return [*self.bank.themes_with(want, count, exclude), ""] if self.fill else []

    def _usable(self, want: Want, exclude: Collection[int]) -> list[int]:
        """In the pack's order, after those that the rule would prefer."""
        gone = set(exclude)
        usable = [pk for pk, entry in self.entries.items() if pk not in gone and _serves(entry, want)]
        return sorted(usable, key=lambda pk: not _is_preferred(self.entries[pk], want))


def _serves(entry: Entry, want: Want) -> bool:
    card = entry["card"]
    if want.letter:
        return card["letter"] == want.letter
    if "INDICES" in want.types:
        return len(card["clues"]) >= max(want.clues, 1) and (want.secret or not entry["secret"])
    return card["type"] in PLAIN_TYPES


def _is_preferred(entry: Entry, want: Want) -> bool:
    return (
        want.theme in ("", *entry["themes"])
        and want.difficulty in ("", entry["card"]["difficulty"])
        and want.country in ("", entry["country"])
        and want.secret == entry["secret"]
    )
