"""Cuts an answer into the words, numbers and symbols that carry its meaning."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import zip_longest

from .letters import fold, tidy
from .numerals import DIGITS, FRACTION, read_number, read_roman

_ARTICLES = {
    "FR": frozenset({"le", "la", "les", "l", "un", "une", "des", "du", "de", "d", "the"}),
    "EN": frozenset({"the", "a", "an"}),
}
# "En 1789" and "au Bénin" only echo the question.
_OPENING_PREPOSITIONS = {"FR": frozenset({"a", "au", "aux", "en", "dans"}), "EN": frozenset({"in", "at"})}
# These can be the point of an answer, so a player may add one but not drop it or swap it for another.
_TELLING_PREPOSITIONS = {"FR": frozenset({"sur", "chez", "avec"}), "EN": frozenset({"on", "with"})}
_NOT_AN_ARTICLE = re.compile(
    r"""\b(?:
        (?:thé|dés?)\b                          # only an accent away from one
        | [ld]\b(?!'|[ -][aeiouyhàâéèêîôœ])     # elides nothing: D-Day
        | [a-z]{1,3}(?=[\d,;/+\#]|\.(?!\.))     # introduces nothing: A4, A+, A. Dumas, "la, si"
        | la(?=[ ](?:majeur|mineur|dièse|bémol)\b)
    )""",
    re.VERBOSE,
)
# Unlike punctuation, these change an answer: C, C++ and C# are three languages.
_SYMBOLS = "+#%‰€$£°&=<>√∞"
# A dash before a word is punctuation, except before these.
_SIGNED = r"^-(?= ?(?:(?:[a-zπ]|(?:co)?(?:sin|tan)(?:us|e|gente?)?|cos|ln|log|exp|pi|infini|infinity)\b|[√∞]))"
_PIECE = re.compile(rf"{FRACTION}|{DIGITS}|{_SIGNED}|[^\W\d_]+|[{_SYMBOLS}]|(?<=\b[a-z])-$|(?<=\bab)-$")
_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"\b(?:pour[ -]?cents?|per ?cent)\b", "%"),
        (r"♯", "#"),
        (r"\b(do|re|mi|fa|sol|la|si|[a-g]) (?:diese|sharp)\b", r"\1#"),
        (r"^(-?)(?=[.,]\d)", r"\g<1>0"),
        (r"♭", " bemol"),
        (r"\bvie(?= (?:siecle|arrondissement|republique)\b)", "6e"),
        (r"\bst(e?)\b\.?(?=[ -]\w)", r"saint\1"),
        (r"\b(?:av|avant)\b\.? ?(?:j\.?[ -]?c|jesus[ -]christ)\b", "avant jc"),
        (r"\bmt\b\.?(?=[ -]\w)", "mont"),
    )
]
_SYMBOL_WORDS = {"FR": {"&": "et", "+": "plus", "-": "moins"}, "EN": {"&": "and", "+": "plus", "-": "minus"}}


@dataclass(frozen=True, slots=True)
class Token:
    text: str
    number: str | None = None
    # An article or an opening preposition, which either side may leave out.
    optional: bool = False

    @property
    def meaning(self) -> str:
        return self.number or self.text


def language_code(language: str) -> str:
    """Return "FR" for "fr" and "fr-BJ" alike."""
    return re.split("[-_]", language.strip().upper())[0]


@lru_cache(maxsize=1024)
def canonical(text: str, language: str = "FR") -> str:
    """Return the form under which two answers are the same: no articles or punctuation, and numbers as digits."""
    return " ".join(token.meaning for token in tokenize(text, language_code(language)) if not token.optional)


def initial(answer: str, language: str = "FR") -> str:
    """Return the upper-case first letter of `answer`, articles and accents aside, or "" if it is empty."""
    words = re.findall(r"[^\W_]+", fold(answer))
    articles = _ARTICLES.get(language_code(language), frozenset()) - _meant_as_words(answer)
    while len(words) > 1 and words[0] in articles:
        # "De" is an article in "de la farine", but part of the name in "De Gaulle" and "d'Artagnan".
        if words[0] == "d" or (words[0] == "de" and words[1] not in {"la", "l"}):
            break
        del words[0]
    return (words[0] if words else fold(answer))[:1].upper()


@lru_cache(maxsize=4096)
def tokenize(text: str, language: str) -> tuple[Token, ...]:
    """Return the tokens of `text`. The last is never optional, so "La" and "vitamin A" keep their meaning."""
    pieces = _cut(text, language)
    meant = _meant_as_words(text)
    articles = _ARTICLES.get(language, frozenset()) - meant
    prepositions = _OPENING_PREPOSITIONS.get(language, frozenset()) - meant
    tokens: list[Token] = []
    position = 0
    while position < len(pieces):
        piece = pieces[position]
        number, length = read_number(pieces[position:], language) or (read_roman(piece, follows_a_word=bool(tokens)), 1)
        # Digits keep their separator, so that "3.141" matches "3,141" even where a dot can also group thousands.
        written = "".join(pieces[position : position + length]).replace(",", ".")
        opens = not tokens and piece in prepositions
        tokens.append(Token(written, number, optional=opens or written in articles))
        position += length
    return tuple(
        token if following and _can_introduce(token, following) else replace(token, optional=False)
        for token, following in zip_longest(tokens, tokens[1:])
    )


def adds_a_preposition(typed: Sequence[Token], expected: Sequence[Token], language: str) -> bool:
    """Tell whether `typed` opens like "sur la Lune", where `expected` opens with no preposition."""
    telling = _TELLING_PREPOSITIONS.get(language, frozenset())
    if len(typed) < 2 or typed[0].text not in telling or not expected:
        return False
    return expected[0].text not in telling | _OPENING_PREPOSITIONS[language] - _ARTICLES[language]


def _can_introduce(token: Token, following: Token) -> bool:
    """Tell an article from the first of two guesses: "un deux", "A B"."""
    if following.number:
        return not token.number
    return token.text != "a" or len(following.text) > 1 or following.optional


def _cut(text: str, language: str) -> list[str]:
    # Only its case tells VIe from "vie".
    folded = fold(text.replace("VIe", "VIeme"))
    for pattern, replacement in _REWRITES:
        folded = pattern.sub(replacement, folded)
    spoken = _SYMBOL_WORDS.get(language, {})
    pieces = [spoken.get(piece, piece) for piece in _PIECE.findall(folded)]
    # An answer made only of punctuation or emoji is compared as it stands.
    return pieces or (["".join(folded.split())] if folded else [])


def _meant_as_words(text: str) -> set[str]:
    """Return the words of `text` that may be spelled like an article, but are not one there."""
    return {fold(word) for word in _NOT_AN_ARTICLE.findall(tidy(text).lower())}
