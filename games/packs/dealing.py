"""A pack's questions, as games take them."""

from random import Random

from games.packs.models import Pack
from games.questions.cards import Card
from games.questions.play.selection import card_of, with_first_theme


def cards_of(pack: Pack, rng: Random) -> list[Card]:
    """In the pack's order, with their choices shuffled. A game keeps them, so that later edits change nothing."""
    cards = [card_of(question) for question in with_first_theme(pack.questions).prefetch_related("clues")]
    for card in cards:
        rng.shuffle(card["choices"])
    return cards
