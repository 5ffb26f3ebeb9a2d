"""What this app adds to the site's shared pages."""

from typing import Any

from django.template import Context

from mindsoccer.accounts.models import User
from mindsoccer.social.notifications import inbox
from mindsoccer.social.people import friends


def _reader(context: Context) -> User | None:
    """A projector is watched by a whole hall, so it shows nothing of whoever is logged in.

    A crowd's pages do without the inbox too: its socket would double what each of their phones costs.
    """
    user = getattr(context.get("request"), "user", None)
    return user if isinstance(user, User) and not (context.get("projector") or context.get("in_crowd")) else None


def for_players(context: Context) -> dict[str, Any] | None:
    return {} if _reader(context) else None


def for_seated(context: Context) -> dict[str, Any] | None:
    """A room's parts are drawn without a request, and a spectator's viewer has no id."""
    return {} if getattr(context.get("viewer"), "id", None) or _reader(context) else None


def bell(context: Context) -> dict[str, Any] | None:
    reader = _reader(context)
    return {"unread": inbox.unread_count(reader)} if reader else None


def relation(context: Context) -> dict[str, Any] | None:
    reader, other = _reader(context), context["profile"]
    if reader is None or reader == other or other.is_bot:
        return None
    return {"other": other, "relation": friends.relation(reader, other)}
