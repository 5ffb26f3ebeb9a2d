"""Who else has a pack: its co-authors, and those who have opened its link."""

import secrets
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from games.packs import notices, writing
from games.packs.access import may_edit, no_such_pack
from games.packs.models import Pack
from mindsoccer.accounts.models import User
from mindsoccer.errors import Invalid
from mindsoccer.inputs.throttle import Limit
from mindsoccer.social.notifications import inbox
from mindsoccer.social.people.blocks import has_blocked

MAX_CO_AUTHORS = 20
NAMINGS = Limit("co-author", 60, 3600)


@transaction.atomic
def open_link(pack: Pack) -> None:
    if not writing.begin_change(pack.pk, "open").link:
        Pack.objects.filter(pk=pack.pk).update(link=secrets.token_urlsafe(16))


@transaction.atomic
def close_link(pack: Pack) -> None:
    """Those who had opened it lose the pack, and a later link will be another."""
    writing.lock(pack.pk).readers.clear()
    Pack.objects.filter(pk=pack.pk).update(link="")


def linked_pack(link: str) -> Pack:
    if pack := Pack.objects.exclude(link="").filter(link=link).first():
        return pack
    raise no_such_pack()


@transaction.atomic
def follow_link(user: User, link: str) -> Pack:
    pack = writing.lock(linked_pack(link).pk)
    if pack.link != link:
        raise no_such_pack()
    if not may_edit(user, pack):
        pack.readers.add(user)
    return pack


@transaction.atomic
def add_co_author(pack: Pack, user: User) -> None:
    if not user.has_account or user.pk == pack.owner_id:
        raise Invalid(_("A co-author is another player who has an account."))
    if has_blocked(pack.owner, user):
        raise Invalid(_("You have blocked this player. Unblock them first."))
    NAMINGS.spend(pack.owner_id)
    pack = writing.begin_change(pack.pk, "author", user=user)
    if pack.co_authors.exclude(pk=user.pk).count() >= MAX_CO_AUTHORS:
        raise Invalid(_("A quiz has %(most)d co-authors at most.") % {"most": MAX_CO_AUTHORS})
    pack.co_authors.add(user)
    pack.readers.remove(user)
    inbox.notify(user.pk, notices.CO_AUTHOR, str(pack.pk), {"pack": pack.pk, "player": pack.owner_id})


@transaction.atomic
def take_away(pack: Pack, user_id: int) -> None:
    """From a co-author or a reader. What they wrote stays."""
    writing.lock(pack.pk)
    pack.former_authors.add(*pack.co_authors.filter(pk=user_id))
    pack.co_authors.remove(user_id)
    pack.readers.remove(user_id)
    inbox.withdraw(notices.CO_AUTHOR, str(pack.pk), user_id)


def end_co_authorship(blocker: User, other: User, **kwargs: Any) -> None:
    """Someone whom the owner has blocked could otherwise empty their quizzes."""
    for pack in Pack.objects.filter(owner=blocker, co_authors=other).order_by("pk"):
        take_away(pack, other.pk)
