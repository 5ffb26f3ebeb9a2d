"""Storing a list of questions, and dealing it to a room."""

from collections.abc import Collection, Iterable
from datetime import datetime
from random import Random, SystemRandom
from typing import Any

from django.db import transaction

from games.engine.dealer import OrderedBank
from games.questions.cards import Card, Want
from games.questions.media.models import MediaFile
from games.questions.play.selection import Bank
from games.selfpaced.models import QuestionList
from mindsoccer import clock

TAPPED_SECONDS = 20
TYPED_SECONDS = 30


def cards_from(bank: Bank, ids: Iterable[int]) -> list[Card]:
    return [card for pk in ids if (card := bank.card(pk, SystemRandom()))]


def draw(bank: Bank, want: Want, count: int, exclude: Collection[int]) -> list[Card]:
    """Fewer than `count` if the bank runs short."""
    return cards_from(bank, bank.pick(want, count, exclude, SystemRandom()))


@transaction.atomic
def store(use: str, cards: list[Card], closes_at: datetime, **terms: Any) -> QuestionList:
    stored = QuestionList.objects.create(
        use=use, cards=cards, length=len(cards), created_at=clock.now(), closes_at=closes_at, **terms
    )
    stored.files.add(*MediaFile.objects.filter(pk__in={card["media"]["file"] for card in cards if "media" in card}))
    return stored


class ListBank(OrderedBank):
    """Deals a stored list, whatever is wanted. One that has been deleted has nothing left."""

    def __init__(self, list_id: int) -> None:
        self.list_id = list_id

    def next_card(self, want: Want, exclude: Collection[int], rng: Random) -> Card | None:
        gone = set(exclude)
        return next((card for card in self._cards() if card["id"] not in gone), None)

    def count_for(self, want: Want) -> int:
        return len(self._cards())

    def pick(self, want: Want, count: int, exclude: Collection[int], rng: Random) -> list[int]:
        return []

    def card(self, question_id: int, rng: Random) -> Card | None:
        return None

    def themes_with(self, want: Want, count: int, exclude: Collection[int]) -> list[str]:
        return []

    def _cards(self) -> list[Card]:
        return QuestionList.objects.filter(pk=self.list_id).values_list("cards", flat=True).first() or []
