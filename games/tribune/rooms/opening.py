"""Opening a Tribune, and dealing its questions."""

from contextlib import suppress
from random import SystemRandom
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from games.packs.access import playable_pack
from games.packs.dealing import cards_of
from games.questions.cards import Card, Want
from games.questions.media import addresses
from games.rooms import supply
from games.tribune.models import KIND, Round
from mindsoccer.accounts.models import User
from mindsoccer.errors import Refused
from mindsoccer.live.kinds import TAP_TO_ANSWER
from mindsoccer.live.models import Room
from mindsoccer.live.rooms import opening

USUAL_QUESTIONS = 10
MOST_QUESTIONS = 500
USUAL_SECONDS = 20
MOST_SECONDS = 600
AUTO, HOST = "auto", "host"


@transaction.atomic
def open_tribune(host: User, options: dict[str, Any]) -> Room:
    """The questions are dealt now, so that nothing can leave a full hall without a game."""
    options = {"paced": AUTO, "seconds": USUAL_SECONDS, **options}
    if "pack" in options:
        options["title"] = playable_pack(host, options["pack"]).name
    cards = _draw(host, options)
    room = opening.create_room(host, KIND, KIND, options, side="")
    _deal(room, cards)
    return room


def deal_again(room: Room) -> None:
    """At the start: what was mended in the pack while people came in counts. A pack that is gone plays as it was."""
    if "pack" in room.options and room.host:
        with suppress(Refused):
            cards = _draw(room.host, room.options)
            room.tribune_rounds.all().delete()
            _deal(room, cards)


def _draw(host: User, options: dict[str, Any]) -> list[Card]:
    if "pack" not in options:
        return _from_bank(host, options, options.get("questions", USUAL_QUESTIONS))
    pack, rng = playable_pack(host, options["pack"]), SystemRandom()
    cards = cards_of(pack, rng)[: options.get("questions")]
    for card in cards:
        if options.get(TAP_TO_ANSWER) and card.get("wrong_choices") and not card["choices"]:
            choices = [card["answer"], *card.pop("wrong_choices")]
            card["choices"] = rng.sample(choices, len(choices))
    if options.get("fill") and (missing := options.get("questions", USUAL_QUESTIONS) - len(cards)) > 0:
        cards += _from_bank(host, {"language": pack.language, **options}, missing)
    if not cards:
        raise Refused(_("This quiz has no question yet. Write one, then host it."), field="pack", code="empty_pack")
    return cards


def _from_bank(host: User, options: dict[str, Any], count: int) -> list[Card]:
    """Those that the host has not met come first, since a class comes back every week."""
    bank, rng = supply.bank_for(options, [host.pk]), SystemRandom()
    cards = [card for pk in bank.pick(Want(), count, (), rng) if (card := bank.card(pk, rng))]
    if len(cards) < count:
        facts = {"count": count, "available": len(cards)}
        raise supply.refusal(_("Questions wanted: %(count)d. Found: %(available)d.") % facts)
    return cards


def _deal(room: Room, cards: list[Card]) -> None:
    addresses.hold(room, cards)
    Round.objects.bulk_create(
        Round(room=room, number=number, card=card, limit_ms=1000 * (card.get("seconds") or room.options["seconds"]))
        for number, card in enumerate(cards, 1)
    )
