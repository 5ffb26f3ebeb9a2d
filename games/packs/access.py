"""Who may see a pack. To anyone else it does not exist, whatever their role."""

from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from games.packs.models import Pack
from mindsoccer.accounts.models import User
from mindsoccer.errors import Forbidden, NotFound
from mindsoccer.hosting.prepared import Prepared
from mindsoccer.social.models import Block

Someone = User | AnonymousUser


def editable_packs(user: Someone) -> QuerySet[Pack]:
    """Those that they own or co-write."""
    return Pack.objects.filter(_written_by(user.pk)) if user.pk else Pack.objects.none()


def playable_packs(user: Someone) -> QuerySet[Pack]:
    """Those that they may read, copy and open a room on: their own, and those whose link they have opened."""
    return _playable_by(user.pk) if user.pk else Pack.objects.none()


def playable_names(user: Someone) -> list[tuple[int, str]]:
    """With their ids, for a form's choices."""
    return [(pack.pk, pack.name) for pack in _playable(user.pk)] if user.pk else []


def _playable_by(user: Any) -> QuerySet[Pack]:
    opened = Pack.readers.through.objects.filter(user=user).values("pack")
    # Naming a co-author must not be a way round a block.
    blocked = Block.objects.filter(blocker=user).values("blocked")
    return Pack.objects.filter(_written_by(user) | Q(pk__in=opened)).exclude(owner__in=blocked)


_playable = Prepared(_playable_by)


def may_edit(user: Someone, pack: Pack) -> bool:
    return editable_packs(user).filter(pk=pack.pk).exists()


def playable_pack(user: Someone, pack_id: int | str) -> Pack:
    is_id = str(pack_id).isdecimal() and len(str(pack_id)) < 19
    if pack := is_id and playable_packs(user).filter(pk=pack_id).first():
        return pack
    raise no_such_pack()


def editable_pack(user: Someone, pack_id: int | str) -> Pack:
    pack = playable_pack(user, pack_id)
    if not may_edit(user, pack):
        raise Forbidden(_("Only its authors can change this quiz. Make a copy of your own."))
    return pack


def owned_pack(user: Someone, pack_id: int | str) -> Pack:
    pack = playable_pack(user, pack_id)
    if pack.owner_id != user.pk:
        raise Forbidden(_("Only the owner of this quiz can do that."))
    return pack


def no_such_pack() -> NotFound:
    return NotFound(_("This quiz does not exist, or is private."), field="pack")


def _written_by(user: Any) -> Q:
    return Q(owner=user) | Q(pk__in=Pack.co_authors.through.objects.filter(user=user).values("pack"))


def is_still_there(pack_id: int | None) -> bool:
    """A room outlives its pack, which can then no longer be reported."""
    return pack_id is not None and Pack.objects.filter(pk=pack_id).exists()
