"""Names for the codes that rooms and events hold, in the current language, and how texts are set."""

import re
from functools import lru_cache

from django.core.cache import cache
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django_countries import countries

from games.engine.state import Json
from games.questions.models import Question, Theme
from games.web import wording
from mindsoccer.live.rooms.snapshots import Snapshot

THEME_NAMES_KEPT_SECONDS = 60


def theme_name(slug: str) -> str:
    if not slug:
        return ""
    key = f"theme-names:{get_language()}"
    names: dict[str, str] = cache.get(key, {})
    if slug not in names:
        names = {slug: slug} | {theme.slug: str(theme) for theme in Theme.objects.all()}
        cache.set(key, names, THEME_NAMES_KEPT_SECONDS)
    return names[slug]


def difficulty_name(difficulty: str) -> str:
    return str(Question.Difficulty(difficulty).label)


def country_name(code: str) -> str:
    return str(countries.name(code) or code) if code else ""


def player_name(player: int | None, room: Snapshot) -> str:
    seat = room.player(player)
    return seat.name if seat else ""


def stand_in_name(replaced: str) -> str:
    return _("Bot (for %(name)s)") % {"name": replaced}


def option_label(option: Json, room: Snapshot) -> str:
    """One option of a `choose` prompt."""
    if "player" in option:
        return player_name(option["player"], room)
    if "word" in option:
        return _(wording.WORDS[option["word"]])
    if "text" in option:
        return str(option["text"])
    difficulty = difficulty_name(option["difficulty"]) if "difficulty" in option else ""
    return " · ".join(filter(None, [theme_name(option["theme"]), difficulty]))


@lru_cache(maxsize=1024)
def typeset(text: str) -> str:
    """No line breaks at French's spaces inside guillemets, before tall punctuation or between thousands."""
    return re.sub(r"(?<=«) | (?=[»?!:;])|(?<=\d) (?=\d{3}\b)", "\N{NO-BREAK SPACE}", text)
