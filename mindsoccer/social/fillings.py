"""What this app adds to the site's shared pages."""

from typing import Any

from django.template import Context

from mindsoccer import slots
from mindsoccer.accounts.models import User
from mindsoccer.social import friends, inbox


def reader_of(context: Context) -> User | None:
    """A projector is watched by a whole hall, so it shows nothing of whoever is logged in."""
    user = getattr(context.get("request"), "user", None)
    return user if isinstance(user, User) and not context.get("projector") else None


def _for_players(context: Context) -> dict[str, Any] | None:
    return {} if reader_of(context) else None


def _bell(context: Context) -> dict[str, Any] | None:
    reader = reader_of(context)
    return {"unread": inbox.unread_count(reader)} if reader else None


def _relation(context: Context) -> dict[str, Any] | None:
    reader, other = reader_of(context), context["profile"]
    if reader is None or reader == other or other.is_bot:
        return None
    return {"other": other, "relation": friends.relations(reader).get(other.pk)}


def fill() -> None:
    slots.fill("head", "social/slots/head.html", _for_players)
    slots.fill("nav", "social/slots/nav.html", order=50)
    slots.fill("tools", "social/slots/bell.html", _bell)
    slots.fill("account-menu", "social/slots/account_menu.html")
    slots.fill("profile-actions", "social/slots/profile_actions.html", _relation, order=10)
