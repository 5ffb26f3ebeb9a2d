"""What a pack can supply to each quiz mode, and who may start a room on it."""

from functools import partial
from random import Random

from django.core.cache import cache
from django.utils.translation import gettext as _

from games.engine.dealer import reserve
from games.engine.state import Json
from games.packs import dealing
from games.packs.access import playable_packs
from games.packs.dealing import PackBank
from games.packs.models import Pack
from games.questions.content.records import digest
from games.questions.play.selection import Bank
from games.rooms.variants import Variant, needs_of
from mindsoccer.accounts.models import User
from mindsoccer.errors import Refused
from mindsoccer.live.models import Room

SHORTFALL_KEPT_SECONDS = 600


def pack_of(options: Json) -> Pack:
    if pack := Pack.objects.filter(pk=options["pack"]).first():
        return pack
    raise Refused(_("The quiz of this game has been deleted."), code="pack_gone", advice=_("Open another game."))


def seed_of(options: Json) -> int | None:
    """A tournament's matches on one pack get the same questions."""
    return options.get("seed", options["pack"] if options.get("sealed") else None) if "pack" in options else None


def require_access(user: User, options: Json) -> None:
    """Playing in a room gives no right to its pack, so neither does inheriting the room or asking for a rematch."""
    if not playable_packs(user).filter(pk=pack_of(options).pk).exists():
        message = _("This game is played on a private quiz. Only someone who has that quiz can start it.")
        raise Refused(message, code="pack_private")


def freeze(room: Room) -> None:
    if room.host and seed_of(room.options) is None:
        require_access(room.host, room.options)
    dealing.freeze(pack_of(room.options), room)


def alone(pack: Pack) -> PackBank:
    return PackBank(partial(dealing.entries_of, pack), Bank(pack.language))


def shortfall(bank: PackBank, variant: Variant, options: Json) -> tuple[int, int]:
    """How many questions a game sets aside that the pack does not have, and how many in all."""
    needs = needs_of(variant, options | {"pack": True})
    wanted = sum(need.count * (need.themes or 1) for round_ in needs for need in round_)
    return wanted - sum(map(len, reserve(bank, needs, Random(0)).rounds)), wanted


def from_the_bank(pack: Pack, variant: Variant, options: Json) -> int:
    """A lobby is drawn again each time that someone comes or goes, so the count is kept until the pack changes."""
    key = f"pack-shortfall:{digest([pack.changed_at, variant.slug, options])}"
    return cache.get_or_set(key, lambda: shortfall(alone(pack), variant, options)[0], SHORTFALL_KEPT_SECONDS) or 0
