"""Drawing questions for a room."""

import dataclasses
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import lru_cache, partial, reduce
from itertools import product
from operator import or_
from random import Random
from typing import Any

from django.db.models import Case, F, OuterRef, Q, QuerySet, Subquery, When
from rapidfuzz import fuzz

from games.questions import judge
from games.questions.cards import SECRET_WORD_CATEGORY, Card, Want
from games.questions.content.store import Filed, Themed
from games.questions.media.addresses import card_media
from games.questions.models import LOTS, Batch, Clue, Encounter, Question, Theme
from games.questions.play.searches import Members, Search, has
from mindsoccer.days import site_today
from mindsoccer.hosting.prepared import Prepared

# Choosing among this many neighbours evens out the random gaps between lots: most questions' chances are within
# a quarter of the mean. A draw's cost grows with it.
WINDOW = 16
# Within a third of the mean, for a large theme. Some twenty rows are read for each neighbour that belongs to it.
WINDOW_IN_A_THEME = 8
DECOY_CANDIDATES = 60
# A theme, category or batch with fewer questions than this is read whole. A larger one is met often enough
# along the lots.
SHORT_LIST = 1000


def with_first_theme(questions: QuerySet[Question]) -> QuerySet[Question]:
    themes = Themed.objects.filter(question=OuterRef("pk")).order_by("pk").values("theme__slug")
    return questions.annotate(first_theme=Subquery(themes[:1]))


_published = Prepared(lambda pk: with_first_theme(Question.objects.filter(pk=pk, status=Question.Status.PUBLISHED)))


@dataclass(frozen=True)
class Bank:
    """The part of the bank that one room plays from."""

    language: str = "FR"
    # These two apply where the rules leave them free.
    themes: Sequence[str] = ()
    difficulty: str = ""
    category: str = ""
    batch: int | None = None
    # Questions that none of these players has met come first.
    players: Sequence[int] = ()
    with_decoys: bool = False
    # A typed question that has wrong choices is dealt with choices.
    tap_to_answer: bool = False
    # Leaves out the questions that can only be typed.
    only_with_choices: bool = False

    def pick(self, want: Want, count: int, exclude: Collection[int], rng: Random) -> list[int]:
        """The ids of `count` fitting questions, or of as many as there are."""
        leanings = [want.leaning, ""] if want.leaning and not (want.difficulty or self.difficulty) else [""]
        search = self._search(want)
        short_list = search.short_list(SHORT_LIST)
        window = WINDOW_IN_A_THEME if self._themes(want) else WINDOW
        picked: list[int] = []
        for players, leaning in product([self.players, ()] if self.players else [()], leanings):
            if missing := count - len(picked):
                taken = {*exclude, *picked}
                if short_list is None:
                    near = search.window(rng.randrange(LOTS), missing + window, taken, leaning, players)
                else:
                    near = sorted(short_list.pool(leaning, players) - taken)
                picked += rng.sample(near, min(missing, len(near)))
        return picked

    def card(self, question_id: int, rng: Random) -> Card | None:
        """None if the question has been withdrawn since it was picked."""
        question = next(iter(_published(question_id)), None)
        if question is None or question.has_expired:
            return None
        return self.made_ready(card_of(question), rng)

    def made_ready(self, card: Card, rng: Random) -> Card:
        """Gives a card its choices, in this room's order, and its decoys."""
        if self.tap_to_answer and card.get("wrong_choices"):
            card["choices"] = [card["answer"], *card.pop("wrong_choices")]
        card["choices"] = list(card["choices"])
        rng.shuffle(card["choices"])
        if self.with_decoys and not card.get("wrong_choices"):
            card["decoys"] = self._decoys(card, rng)
        return card

    def themes_with(self, want: Want, count: int, exclude: Collection[int]) -> list[str]:
        """The themes that can supply `count` such questions."""
        slugs = self.themes or Theme.objects.values_list("slug", flat=True)
        return [slug for slug in slugs if self._can_supply(dataclasses.replace(want, theme=slug), count, exclude)]

    def offered(self, want: Want) -> QuerySet[Question]:
        """All that a draw could give."""
        return self._fitting(want)

    def _themes(self, want: Want) -> Sequence[str]:
        return [want.theme] if want.theme else self.themes if _is_free(want) else ()

    def _can_supply(self, want: Want, count: int, exclude: Collection[int]) -> bool:
        search = self._search(want)
        if short_list := search.short_list(SHORT_LIST):
            return len(short_list.pool("", ()) - set(exclude)) >= count
        return len(search.window(0, count, set(exclude))) == count

    def _search(self, want: Want) -> Search:
        terms = dataclasses.replace(self, themes=tuple(self.themes), players=())
        return _kept_search(terms, dataclasses.replace(want, types=tuple(want.types)), site_today())

    def _new_search(self, want: Want) -> Search:
        return Search(partial(self._fitting, want), want.types, self._lists(want))

    def _lists(self, want: Want) -> list[Members]:
        lists: list[Members] = []
        if self.batch and not self.category:
            lists.append(Question.objects.filter(batch=self.batch).annotate(member=F("pk")))
        if category := self.category or (SECRET_WORD_CATEGORY if want.secret else ""):
            lists.append(Filed.objects.filter(category__slug=category).annotate(member=F("question")))
        if themes := self._themes(want):
            lists.append(Themed.objects.filter(theme__slug__in=themes).annotate(member=F("question")))
        return lists

    def _fitting(self, want: Want, leaning: str = "", players: Sequence[Any] = ()) -> QuerySet[Question]:
        """Those of the difficulty `leaning`, if one is given, that none of `players` has met."""
        questions = _published_in(self.language).filter(type__in=want.types)
        if difficulty := want.difficulty or (self.difficulty if _is_free(want) else "") or leaning:
            questions = questions.filter(difficulty=difficulty)
        if want.letter:
            questions = questions.filter(target_letter=want.letter)
        if want.country:
            questions = questions.filter(country=want.country)
        if self.batch and not self.category:
            questions = questions.filter(batch=self.batch)
        # In a CASE, both databases keep their order.
        return questions.filter(Case(When(Q(*self._tests(want, players)), then=True), default=False))

    def _tests(self, want: Want, players: Sequence[Any]) -> Iterator[Any]:
        """What no index answers. The theme is first, since it turns most rows away before they are read."""
        if themes := self._themes(want):
            yield has(Themed.objects.filter(question=OuterRef("pk"), theme__slug__in=themes))
        filed = Filed.objects.filter(question=OuterRef("pk"))
        secret = has(filed.filter(category__slug=SECRET_WORD_CATEGORY))
        yield secret if want.secret else ~secret
        yield _is_current()
        if self.category:
            yield has(filed.filter(category__slug=self.category))
        elif not self.batch:
            yield ~has(filed.filter(category__exclusive=True))
            yield ~has(Batch.objects.filter(pk=OuterRef("batch"), exclusive=True))
        if self.only_with_choices:
            yield ~Q(choices=[], wrong_choices=[])
        if want.clues:
            yield has(Clue.objects.filter(question=OuterRef("pk"), order__gte=want.clues))
        if players:
            by_any = reduce(or_, (Q(user=player) for player in players))
            yield ~has(Encounter.objects.filter(by_any, question=OuterRef("pk")))

    def _decoys(self, card: Card, rng: Random) -> list[str]:
        """Wrong answers that a person might give: a near number, or the answer to a question that reads alike."""
        if card["choices"]:
            return [choice for choice in card["choices"] if choice != card["answer"]]
        if number := re.fullmatch(r"(\D*)(\d{1,6})(\D*)", card["answer"]):
            return [f"{number[1]}{abs(int(number[2]) + step)}{number[3]}" for step in (1, -2, 3)]
        theme = "" if card["letter"] else card["theme"]
        alike = Want((card["type"],), theme=theme, letter=card["letter"])
        others = Question.objects.filter(
            pk__in=Bank(self.language).pick(alike, DECOY_CANDIDATES, [card["id"] or 0], rng)
        )

        def likeness(other: tuple[str, str, bool]) -> float:
            text, answer, surname = other
            same_kind = surname == card["surname"] and answer[:1].isdigit() == card["answer"][:1].isdigit()
            return 100 * same_kind + fuzz.token_set_ratio(text[:40], card["text"][:40])

        ranked = sorted(others.values_list("text", "answer", "surname"), key=likeness, reverse=True)
        return [answer for _, answer, _ in ranked[:3] if not _passes(answer, card)]


@lru_cache(maxsize=256)
def _kept_search(bank: Bank, want: Want, today: date) -> Search:
    """By the day, since questions expire."""
    return bank._new_search(want)


def playable(language: str) -> QuerySet[Question]:
    return _published_in(language).filter(_is_current())


def _is_current() -> Q:
    return Q(expires_on=None) | Q(expires_on__gte=site_today())


def _published_in(language: str) -> QuerySet[Question]:
    return Question.objects.filter(language=language, status=Question.Status.PUBLISHED)


def _passes(answer: str, card: Card) -> bool:
    return judge.is_correct(
        answer, card["answer"], accepted=card["accepted"], question=card["text"], language=card["language"]
    )


def card_of(question: Question) -> Card:
    """The question comes from `with_first_theme`."""
    has_clues = question.type == Question.Type.INDICES
    card = Card(
        id=question.pk,
        type=question.type,
        text=question.text,
        answer=question.answer,
        accepted=question.accepted,
        refused=question.refused,
        synonyms=question.synonyms,
        strict=question.strict,
        surname=question.surname,
        choices=list(question.choices),
        clues=[{"text": clue.text, "points": clue.points} for clue in question.clues.all()] if has_clues else [],
        explanation=question.explanation,
        difficulty=question.difficulty,
        theme=question.first_theme or "",  # type: ignore[attr-defined]
        letter=question.target_letter,
        language=question.language,
        decoys=[],
        wrong_choices=question.wrong_choices,
    )
    if question.pack_id:
        card["from_pack"] = True
    if question.seconds:
        card["seconds"] = question.seconds
    if question.media_id:
        card["media"] = card_media(question)
    return card


def record_encounters(players: Collection[int], question_ids: Collection[int]) -> None:
    existing = Question.objects.filter(pk__in=question_ids).values_list("pk", flat=True)
    rows = [Encounter(user_id=player, question_id=question) for question in existing for player in players]
    Encounter.objects.bulk_create(rows, ignore_conflicts=True)


def _is_free(want: Want) -> bool:
    """A letter, a country or a secret word is narrow enough: the room's tastes would leave nothing."""
    return not (want.letter or want.country or want.secret)
