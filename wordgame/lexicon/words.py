"""The lexicon in force: the built-in list, then staff's lists, then staff's decisions."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from wordgame.models import Revision, Word, WordList, new_seed
from wordgame.rules import dictionary
from wordgame.rules.lexicon import Lexicon


def lexicon() -> Lexicon:
    return _indexed(Revision.objects.values_list("token", flat=True).first())


def revise(**kwargs: Any) -> None:
    Revision.objects.update_or_create(pk=1, defaults={"token": new_seed()})


def prepare(report: Callable[[str], object], **kwargs: Any) -> None:
    """Reads the list at start, so that an install that lacks it fails then, and not in a game."""
    built_in(report)


@lru_cache(maxsize=2)
def _indexed(token: str | None) -> Lexicon:
    lists = list(WordList.objects.order_by("pk"))
    decided = Word.objects.order_by("pk").values_list("text", flat=True)
    own = [word for loaded in lists for word in loaded.words.split()] + list(decided.filter(status=Word.Status.ALLOWED))
    usual = built_in()
    playable = {*own} if any(loaded.replaces for loaded in lists) else {*own, *usual}
    playable -= set(decided.filter(status=Word.Status.DENIED))
    # The built-in order is kept in any case, since it tells bots which words are common.
    return Lexicon(word for word in usual + own if word in playable)


def built_in(report: Callable[[str], object] = lambda line: None) -> list[str]:
    return dictionary.build(report)
