"""The verdict on a typed answer."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from .forms import without_brackets, without_the_noun_asked
from .labels import asks_for_a_place, labels_for
from .lands import names_a_land
from .letters import fold, spelling
from .matching import count_slips
from .names import short_names
from .sentences import Listener
from .tokens import canonical, language_code, tokenize
from .wording import Wording, read_wording

# Longer texts are compared only as they stand, which bounds the time that a verdict can take.
_LONGEST_FORGIVEN = 300
_LONGEST_QUESTION = 1000
_FULL_NAME = re.compile(r"(?!(?:Les?|La|Une?|The|An?) )[A-ZÉ]\S+ (?:\S+ )*[A-ZÉ]")


@dataclass(frozen=True, slots=True)
class _Expected:
    right: Sequence[str]
    wrong: Sequence[str]
    # Forms that the judge derived, which an editor's refusal outranks.
    short: Sequence[str]
    strict: bool
    language: str

    def verdict(self, typed: str) -> bool | None:
        """None if `typed` is neither a right answer nor a refused one."""
        # The most literal comparison goes first, so that an editor can refuse "la tour" for "le tour".
        for form in (spelling,) if self.strict else (spelling, fold):
            written = form(typed)
            for texts, verdict in ((self.right, True), (self.wrong, False), (self.short, True)):
                if any(form(text) == written for text in texts):
                    return verdict
        if self.strict or len(fold(typed)) > _LONGEST_FORGIVEN:
            return None
        to_right = _fewest_slips(typed, [*self.right, *self.short], self.language)
        to_wrong = _fewest_slips(typed, self.wrong, self.language)
        if to_right is None:
            return None if to_wrong is None else False
        return to_wrong is None or to_right < to_wrong


def is_correct(
    typed: str,
    answer: str,
    *,
    question: str = "",
    accepted: Iterable[str] = (),
    refused: Iterable[str] = (),
    strict: bool = False,
    surname: bool = False,
    language: str = "FR",
) -> bool:
    """Tell whether `typed` gives `answer` or one of its `accepted` variants.

    `question` is the text that was asked, without its clues: a player may repeat its words.
    `refused` lists wrong answers that would pass for a slip. `strict` asks for the exact letters and accents.
    `surname` says that the answer is a person, whose family name is enough.
    """
    if not spelling(typed):
        return False
    language = language_code(language)
    right = [answer, *accepted]
    question = "" if strict else question[:_LONGEST_QUESTION]
    wording = read_wording(question, language)
    short = [form for text in right for form in without_brackets(text)]
    if surname:
        short += short_names(next(iter(without_brackets(answer)), answer))
    else:
        bare = (form for text in right for form in without_the_noun_asked(text, wording))
        short += [form for form in bare if not _offers(question, [form], language)]
    expected = _Expected(right, list(refused), short, strict, language)

    if (verdict := expected.verdict(typed)) is not None:
        return verdict
    if len(typed) > _LONGEST_FORGIVEN or typed.isalnum():
        return False
    if _offers(question, [*right, *short], language):
        wording = Wording(language, frozenset({wording.asked}), asked=wording.asked)
    labels = frozenset() if strict else labels_for(answer, wording, surname=surname)
    is_place = asks_for_a_place(wording) and not names_a_land(canonical(answer, language))
    listener = Listener(wording, labels, is_person=surname or bool(_FULL_NAME.match(answer)), is_place=is_place)
    verdicts = map(expected.verdict, listener.cores(typed))
    return next((verdict for verdict in verdicts if verdict is not None), False)


def _offers(question: str, answers: Iterable[str], language: str) -> bool:
    """A question that names its answer names the other options too, and repeating those is guessing twice."""
    if not question:
        return False
    asked = f" {canonical(question, language)} "
    return any(f" {canonical(answer, language)} " in asked for answer in answers)


def _fewest_slips(typed: str, candidates: Iterable[str], language: str) -> int | None:
    tokens = tokenize(typed, language)
    counts = (
        count_slips(tokens, tokenize(text, language), language)
        for text in candidates
        if len(fold(text)) <= _LONGEST_FORGIVEN
    )
    return min((count for count in counts if count is not None), default=None)
