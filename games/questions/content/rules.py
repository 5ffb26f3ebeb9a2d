"""What a question must be to enter the bank, and what an editor should look at twice."""

import re
from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _

from games.questions import judge
from games.questions.cards import SECRET_WORD_CATEGORY, TAPPABLE_TYPES
from games.questions.content import positions
from games.questions.content.records import Record
from games.questions.judge.letters import spelling
from mindsoccer.days import site_today
from mindsoccer.errors import Invalid

MAX_CHOICES = MAX_CLUES = 8
MAX_WRONG_CHOICES = MAX_CHOICES - 1
MAX_VARIANTS = 50
MAX_POINTS = 1000
MAX_SECONDS = 600
MAX_PACK_QUESTIONS = 500
LONGEST = {
    "key": 100,
    "text": 1000,
    "answer": 200,
    "explanation": 2000,
    "source": 300,
    "clues": 1000,
    "choices": 200,
    "wrong_choices": 200,
    "accepted": 200,
    "refused": 200,
    "synonyms": 200,
    "media_description": 300,
    "media_credit": 300,
}
_ARTICLE = re.compile(r"^(le|la|les|l|un|une|des|the|a|an) (?=.)")
_QUOTED = re.compile(r'[«“"]([^«»“”"]+)[»”"]')
ROW_NUMBER = re.compile(r"[0-9]{1,3}([.)])?")
# As in "Capital of Ghana? Accra ; Lomé". A further sentence would have its own full stop.
_AFTER_THE_QUESTION = re.compile(r"\?\s+(\w[^?.!:…()«»“”\"]{0,60})$")
_MOST_QUOTATIONS = 12


def pack_is_full() -> str:
    return _("A quiz holds %(most)d questions at most. Put the others in another quiz.") % {"most": MAX_PACK_QUESTIONS}


def check(record: Record) -> None:
    for fault in faults(record):
        raise fault


def faults(record: Record) -> Iterator[Invalid]:
    if not record.text:
        yield Invalid(_("The question is missing."), field="text")
    if not record.answer:
        yield Invalid(_("The answer is missing."), field="answer")
        return
    yield from _size_faults(record)
    yield from _choice_faults(record)
    yield from _wrong_choice_faults(record)
    yield from _clue_faults(record)
    yield from _letter_faults(record)
    if record.seconds is not None and not 1 <= record.seconds <= MAX_SECONDS:
        yield Invalid(_("Give a time of 1 to %(most)d seconds.") % {"most": MAX_SECONDS}, field="seconds")
    right = {spelling(text) for text in (record.answer, *record.accepted)} if record.refused else set()
    for variant in record.refused:
        if spelling(variant) in right:
            yield Invalid(_("“%(text)s” cannot be both accepted and refused.") % {"text": variant}, field="refused")


def cautions(record: Record) -> Iterator[str]:
    """Cheap enough to run on every row of an import."""
    if record.expires_on and record.expires_on < site_today():
        yield _("Its expiry date has passed, so no game will ask it.")
    if stray := _AFTER_THE_QUESTION.search(record.text):
        message = _("“%(text)s” is read as part of the question. A pasted answer needs a semicolon before it.")
        yield message % {"text": stray[1]}
    if ROW_NUMBER.fullmatch(record.text):
        yield _("The question is only a number. If that is the row's number, leave its column out.")
    elif "?" not in record.text and any(text.endswith("?") for text in (record.answer, *record.choices)):
        yield _("An answer ends with a question mark. If that is the question, put its column first.")
    if tells_answer(record, record.media_description):
        yield _("The description gives the answer away, so players only get it with the answer.")
    if not record.choices:
        wording = f" {words(record.wording)} "
        for answer in (record.answer, *record.accepted):
            bare = _ARTICLE.sub("", words(answer))
            if len(bare) > 2 and f" {bare} " in wording and not record.strict:
                yield _("The wording contains the answer “%(text)s”.") % {"text": answer}
                return
        for quoted in _quotations(record):
            if accepts(record, quoted):
                yield _("Typing “%(text)s”, which the wording quotes, wins this question.") % {"text": quoted}
                return
    elif positions.depend_on_order(record.choices):
        yield _("A choice refers to the others by position, but games shuffle them.")


def telling_clues(record: Record) -> list[int]:
    """The ranks, from 1, of the clues that the judge would refuse from a keeper."""
    forbidden = [record.answer, *record.accepted, *record.synonyms]
    return [
        rank for rank, clue in enumerate(record.clues, 1) if judge.gives_away(clue.text, forbidden, record.language)
    ]


def tells_answer(record: Record, text: str) -> bool:
    """Whether `text` would give the answer to someone who has not seen the picture or heard the sound."""
    return bool(text) and judge.gives_away(text, [record.answer, *record.accepted], record.language)


def accepts(record: Record, typed: str) -> bool:
    """The judge's verdict, as in a game."""
    return judge.is_correct(typed, **judged_with(record))


def judged_with(record: Record) -> dict[str, Any]:
    """What the judge is told of a question. Never its clues, which name other people and things."""
    names = ("answer", "accepted", "refused", "strict", "surname", "language")
    return {"question": record.text} | {name: getattr(record, name) for name in names}


def words(text: str) -> str:
    return " ".join(re.findall(r"\w+", judge.fold(text)))


def _quotations(record: Record) -> list[str]:
    """Each quoted passage and its longer words, with the fractions and decimals, which have several spellings."""
    passages = [passage.strip() for passage in _QUOTED.findall(record.wording)]
    within = [word for passage in passages for word in re.findall(r"[\w-]{4,}", passage)]
    return list(dict.fromkeys([*passages, *within, *re.findall(r"\d+[/,.]\d+", record.wording)]))[:_MOST_QUOTATIONS]


def _size_faults(record: Record) -> Iterator[Invalid]:
    for name, most in LONGEST.items():
        value = [clue.text for clue in record.clues] if name == "clues" else getattr(record, name)
        texts = [value] if isinstance(value, str) else value
        if len(texts) > MAX_VARIANTS:
            yield Invalid(_("A list holds %(most)d entries at most.") % {"most": MAX_VARIANTS}, field=name)
        for text in texts:
            if len(text) > most:
                message = _("“%(start)s…” has %(length)d characters. Shorten it to %(most)d.")
                yield Invalid(message % {"start": text[:30], "length": len(text), "most": most}, field=name)


def _choice_faults(record: Record) -> Iterator[Invalid]:
    if record.type != "QCM":
        if record.choices:
            yield Invalid(_("Only a multiple-choice question has choices."), field="choices")
        return
    if not 2 <= len(record.choices) <= MAX_CHOICES:
        yield Invalid(_("Give 2 to %(most)d choices.") % {"most": MAX_CHOICES}, field="choices")
    elif record.answer not in record.choices:
        yield Invalid(_("The answer “%(text)s” is not one of the choices.") % {"text": record.answer}, field="answer")
    else:
        wrong = list(record.choices)
        wrong.remove(record.answer)
        right = {spelling(text) for text in (record.answer, *record.accepted)}
        for choice in wrong:
            if spelling(choice) in right:
                message = _("The judge cannot tell the choice “%(text)s” from the right answer.")
                yield Invalid(message % {"text": choice}, field="choices")


def _wrong_choice_faults(record: Record) -> Iterator[Invalid]:
    if record.wrong_choices and record.type not in TAPPABLE_TYPES:
        yield Invalid(_("Only a typed or flash question has wrong choices."), field="wrong_choices")
    elif len(record.wrong_choices) > MAX_WRONG_CHOICES:
        yield Invalid(_("Give %(most)d wrong choices at most.") % {"most": MAX_WRONG_CHOICES}, field="wrong_choices")
    else:
        seen = set()
        for choice in record.wrong_choices:
            if accepts(record, choice):
                message = _("The judge accepts “%(text)s”, so it cannot be a wrong choice.")
                yield Invalid(message % {"text": choice}, field="wrong_choices")
            elif spelling(choice) in seen:
                yield Invalid(
                    _("The wrong choice “%(text)s” is given twice.") % {"text": choice}, field="wrong_choices"
                )
            seen.add(spelling(choice))


def _clue_faults(record: Record) -> Iterator[Invalid]:
    if record.type != "INDICES":
        if record.clues:
            yield Invalid(_("Only a riddle has clues."), field="clues")
        if SECRET_WORD_CATEGORY in record.categories:
            yield Invalid(_("A secret word must be a riddle with clues."), field="categories")
    elif not 2 <= len(record.clues) <= MAX_CLUES:
        yield Invalid(_("Give 2 to %(most)d clues. Most modes need four.") % {"most": MAX_CLUES}, field="clues")
    elif not all(0 < clue.points <= MAX_POINTS for clue in record.clues):
        yield Invalid(_("A clue is worth 1 to %(most)d points.") % {"most": MAX_POINTS}, field="clues")


def _letter_faults(record: Record) -> Iterator[Invalid]:
    if record.type != "ALPHABETIQUE":
        if record.target_letter:
            yield Invalid(_("Only a question by initial letter has a letter."), field="target_letter")
    elif not re.fullmatch("[A-Z]", record.target_letter):
        yield Invalid(_("Give one letter from A to Z."), field="target_letter")
    else:
        for answer in (record.answer, *record.accepted):
            if judge.initial(answer, record.language) != record.target_letter:
                message = _("“%(text)s” does not start with %(letter)s.")
                yield Invalid(message % {"text": answer, "letter": record.target_letter}, field="target_letter")
