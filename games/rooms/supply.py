"""Which questions a room draws from, and what the bank lacks for it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from random import Random

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.engine import dealer
from games.engine.dealer import Shortage, reserve
from games.engine.state import Json, RoundSetup
from games.modes import MODES
from games.packs import dealing
from games.questions.cards import Want
from games.questions.models import Question
from games.questions.play.selection import Bank
from games.rooms import pack_supply
from games.rooms.variants import Variant, needs_of, rounds_of
from games.web import labels
from mindsoccer.errors import Refused
from mindsoccer.live.kinds import TAP_TO_ANSWER
from mindsoccer.live.models import Room

MOST_SHORTAGES_NAMED = 4


def bank_for(options: Json, people: Sequence[int] = (), *, with_decoys: bool = False) -> Bank:
    return Bank(
        language=options.get("language", "FR"),
        themes=options.get("themes", ()),
        difficulty=options.get("difficulty", ""),
        category=options.get("category", ""),
        batch=options.get("batch"),
        players=people,
        with_decoys=with_decoys,
        tap_to_answer=options.get(TAP_TO_ANSWER, False),
    )


def bank_of_room(room: Room, people: Sequence[int], *, with_decoys: bool) -> dealer.Bank:
    """For a game that has begun, which plays from its own copy of a pack."""
    bank = bank_for(room.options, people, with_decoys=with_decoys)
    return _with_pack(bank, room.options, partial(dealing.frozen, room)) if "pack" in room.options else bank


def missing(variant: Variant, options: Json, bank: dealer.Bank | None = None) -> str:
    """Empty if a game with these options could be supplied."""
    if bank is None and "pack" in options:
        bank = _with_pack(bank_for(options), options, partial(dealing.entries_of, pack_supply.pack_of(options)))
    shortages = reserve(bank or bank_for(options), needs_of(variant, options), Random(0)).shortages
    return explain(shortages, rounds_of(variant, options), options)


def require(variant: Variant, options: Json) -> None:
    """A lobby's options cannot be changed, so say before it opens what its start would say."""
    if lacking := missing(variant, options):
        raise refusal(lacking, options)


def refusal(what_is_missing: str, options: Json | None = None) -> Refused:
    if _is_pack_alone(options or {}):
        opening = _("This quiz has too few questions for this game.")
        advice = _("Add some to it, or let the bank supply the rest.")
    else:
        opening = _("The bank cannot supply this game.")
        advice = _("Widen the options, or ask an editor for more questions.")
    return Refused(f"{opening} {what_is_missing}", code="bank_short", advice=advice)


def explain(shortages: Sequence[Shortage], rounds: Sequence[RoundSetup], options: Json | None = None) -> str:
    if _is_pack_alone(options or {}):
        shortages = _without_preferences(shortages)
    named = [_sentence(shortage, rounds[shortage.round]["mode"]) for shortage in shortages]
    named = list(dict.fromkeys(named))
    if (more := len(named) - MOST_SHORTAGES_NAMED) > 0:
        named[MOST_SHORTAGES_NAMED:] = [_("Other gaps: %(count)d.") % {"count": more}]
    return " ".join(named)


def _with_pack(bank: Bank, options: Json, load: Callable[[], list[dealing.Entry]]) -> dealing.PackBank:
    if (seed := pack_supply.seed_of(options)) is not None:
        bank = replace(bank, players=())
    return dealing.PackBank(load, bank, fill=bool(options.get("fill")), seed=seed)


def _is_pack_alone(options: Json) -> bool:
    return "pack" in options and not options.get("fill")


def _without_preferences(shortages: Sequence[Shortage]) -> list[Shortage]:
    """A pack is short of plain questions, riddles or letters, whatever else the rule would have liked."""
    told = []
    for shortage in shortages:
        want = shortage.need.wants[0]
        bare = Want(want.types, letter=want.letter) if want.letter or want.clues else Want()
        told.append(replace(shortage, need=replace(shortage.need, wants=(bare,))))
    return told


def _sentence(shortage: Shortage, mode: str) -> str:
    need = shortage.need
    facts = {"mode": _(MODES[mode].name), "count": need.count, "available": shortage.available}
    if need.themes:
        sentence = ngettext(
            "%(mode)s needs %(themes)d theme of %(count)d questions, and finds %(available)d.",
            "%(mode)s needs %(themes)d themes of %(count)d questions, and finds %(available)d.",
            need.themes,
        )
        return sentence % {**facts, "themes": need.themes}
    sentence = ngettext(
        "%(mode)s needs %(count)d question (%(kind)s), and finds %(available)d.",
        "%(mode)s needs %(count)d questions (%(kind)s), and finds %(available)d.",
        need.count,
    )
    return sentence % {**facts, "kind": _kind(need.wants[-1])}


def _kind(want: Want) -> str:
    traits = [
        _("secret word") if want.secret else " / ".join(str(Question.Type(type_).label) for type_ in want.types),
        labels.theme_name(want.theme),
        labels.difficulty_name(want.difficulty) if want.difficulty else "",
        want.letter,
        labels.country_name(want.country),
    ]
    return ", ".join(filter(None, traits))
