"""Finds the answer inside a sentence: "c'est la planète Mars" may stand for "Mars"."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from .lands import locates
from .letters import fold, tidy, word_set
from .numerals import read_number
from .units import is_unit
from .wording import Wording, split_words

# Each way to cut a sentence costs a verdict.
_MOST_WORDS = 14
_DOUBT = (
    "je (?:pense|crois|dirais|dis|suppose)|peut etre|bien sur|evidemment|sans doute|environ|"
    "i (?:think|guess|believe)|maybe|probably|of course"
)
_OPENING = re.compile(
    rf"""(?:(?:{_DOUBT}|euh|heu|ben|bah|alors|que|qu|
    c ?est|c ?etait|ce (?:sont|serait)|(?:ca|cela) (?:fait|donne|vaut|doit etre|signifie|veut dire)|
    (?:il|elle|ca|cela) s ?appelle|on (?:l appelle|appelle ca|dit|parle)|il s ?agit|
    il y (?:en )?a|(?:il|elle|on) (?:est|etait|(?:en )?a)|(?:ils|elles) (?:sont|(?:en )?ont)|il|elle|ils|elles|
    je suis|tu es|par|(?:(?:dans|avec|sur) )?(?:son|sa|ses|leur|leurs)|(?:(?:la|ma) )?reponse(?: est)?|
    it ?s|it (?:is|was)|that ?s|that is|(?:he|she) (?:is|was)|(?:they|there|you) are|i am|(?:the )?answer(?: is)?
    ) )*""".replace("\n    ", "")
)
_CLOSING = re.compile(rf"(?: (?:{_DOUBT}))*$")
_LINKS = word_set("le la les l un une des du de d a au aux en dans par pour sur est sont the an of in at on by for is")
# These make another answer of the one beside them, even where the question has them: "Soudan du Sud", "pas Paris".
_NEVER_IDLE = word_set(
    "ou et ni ne pas non sauf sans sous contre avant apres plus moins fois demi double carre cube "
    "nord sud ouest nouveau nouvel nouvelle anti ex vice arriere fils fille pere mere frere soeur junior "
    "million millions milliard milliards "
    "or and nor no not except without under against before after plus minus times half squared "
    "north south east west new son daughter father mother brother sister billion"
)
_MONTHS = (
    "janvier fevrier mars avril mai juin juillet aout septembre octobre novembre decembre "
    "january february march april may june july august september october november december"
).split()
_DAY_AND_MONTH = re.compile(rf"(?:(?:le|en|in|on) )?(?:\d\d?(?:er|st|nd|rd|th)? )?(?:{'|'.join(_MONTHS)})")


@dataclass(frozen=True, slots=True)
class Listener:
    """Knows which words add nothing to the answer of one question."""

    wording: Wording
    # What may come before this answer, though the question does not say it: "roi", "paire".
    labels: frozenset[str] = frozenset()
    # Beside a person's name, another name is another person: Femi Kuti is not Fela Kuti.
    is_person: bool = False
    # The answer lies in a country, and no country could be a second guess.
    is_place: bool = False

    def cores(self, typed: str) -> Iterator[str]:
        """Yield what is left of `typed` without idle words at either end, the longest first."""
        text = tidy(typed)
        spans = split_words(text)
        if not 1 < len(spans) <= _MOST_WORDS:
            return
        words = [fold(span[0]).replace("-", " ") for span in spans]
        starts = [start for start in range(len(words)) if self._leads_in(words[:start], words[start:])]
        ends = [end for end in range(1, len(words) + 1) if self._trails_off(words[end:])]
        cuts = [(start, end) for start in starts for end in ends if 0 < end - start < len(words)]
        for start, end in sorted(cuts, key=lambda cut: cut[0] - cut[1]):
            # A word said twice belongs to two guesses: "vitamine A vitamine C".
            if all(word in _LINKS or words.count(word) == 1 for word in words[:start] + words[end:]):
                yield text[spans[start].start() : spans[end - 1].end()]

    def _leads_in(self, words: Sequence[str], following: Sequence[str]) -> bool:
        said = "".join(f"{word} " for word in words)
        opening = _OPENING.match(said)
        rest = said[opening.end() if opening else 0 :].split()
        if not rest:
            return True
        # Before a lone letter, another is no article: "vitamine A C".
        if len(rest[-1]) == len(following[0]) == 1 and following[0].isalpha():
            return False
        if _DAY_AND_MONTH.fullmatch(" ".join(rest)) and re.fullmatch(r"\d{4}", following[0]):
            return self.wording.asks_for_a_year
        if self.wording.abbreviates([word for word in (*rest, following[0]) if word not in _LINKS]):
            return True
        return self._are_idle(rest, self.labels) and not self._is_another_person(rest[-1])

    def _trails_off(self, words: Sequence[str]) -> bool:
        rest = _CLOSING.sub("", "".join(f" {word}" for word in words)).split()
        if not rest or (self.is_place and locates(rest)):
            return True
        # A unit belongs to its number, and a last article is a word: "vitamine A".
        if is_unit(rest[0]) or rest[-1] in _LINKS:
            return False
        return self._are_idle(rest, frozenset()) and not self._is_another_person(rest[0])

    def _are_idle(self, words: Sequence[str], labels: frozenset[str]) -> bool:
        telling = [word for word in words if word not in _LINKS]
        return bool(telling) and all(word in labels or self._is_repeated(word) for word in telling)

    def _is_repeated(self, word: str) -> bool:
        if word in _NEVER_IDLE or not word.isalpha() or read_number([word], self.wording.language):
            return False
        return self.wording.has(word)

    def _is_another_person(self, word: str) -> bool:
        return self.is_person and word not in _LINKS | self.labels and self.wording.names(word)
