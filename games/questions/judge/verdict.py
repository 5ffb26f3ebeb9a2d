"""The verdict on a typed answer."""

from collections.abc import Iterable

from .letters import fold, spelling
from .matching import count_slips
from .names import short_names
from .tokens import language_code, tokenize

# Longer texts are compared only as they stand, which bounds the time that a verdict can take.
_LONGEST_FORGIVEN = 300


def is_correct(
    typed: str,
    answer: str,
    *,
    accepted: Iterable[str] = (),
    refused: Iterable[str] = (),
    strict: bool = False,
    surname: bool = False,
    language: str = "FR",
) -> bool:
    """Tell whether `typed` gives `answer` or one of its `accepted` variants.

    `refused` lists wrong answers that would pass for a slip. `strict` asks for the exact letters and accents.
    `surname` says that the answer is a person, whose family name is enough.
    """
    if not spelling(typed):
        return False
    right, wrong = [answer, *accepted], list(refused)
    short = short_names(answer) if surname else []

    # The most literal comparison goes first, so that an editor can refuse "la tour" for "le tour".
    for form in (spelling,) if strict else (spelling, fold):
        written = form(typed)
        for texts, verdict in ((right, True), (wrong, False), (short, True)):
            if any(form(text) == written for text in texts):
                return verdict
    if strict or len(fold(typed)) > _LONGEST_FORGIVEN:
        return False

    language = language_code(language)
    to_right = _fewest_slips(typed, right + short, language)
    if to_right is None:
        return False
    to_wrong = _fewest_slips(typed, wrong, language)
    return to_wrong is None or to_right < to_wrong


def _fewest_slips(typed: str, candidates: Iterable[str], language: str) -> int | None:
    tokens = tokenize(typed, language)
    counts = (
        count_slips(tokens, tokenize(text, language), language)
        for text in candidates
        if len(fold(text)) <= _LONGEST_FORGIVEN
    )
    return min((count for count in counts if count is not None), default=None)
