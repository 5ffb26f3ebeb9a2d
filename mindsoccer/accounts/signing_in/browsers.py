"""Where a player is logged in: their browsers' sessions and their API tokens."""

import ua_parser
from django.contrib import auth
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.http import HttpRequest
from knox.models import AuthToken

from mindsoccer import clock
from mindsoccer.accounts.models import Browser, User
from mindsoccer.inputs.text import one_line
from mindsoccer.inputs.throttle import client_address
from mindsoccer.realtime.socket import close_ended_sockets
from mindsoccer.submissions.models import Submission


def note(request: HttpRequest, user: User) -> None:
    """A guest's is only counted: they have no page on which to see it."""
    agent = one_line(request.headers.get("User-Agent", ""))[:300]
    about = {"agent": agent, "address": client_address(request)[:64]} if user.has_account else {}
    defaults = {"user": user, "logged_in_at": clock.now(), **about}
    Browser.objects.update_or_create(session_id=request.session.session_key, defaults=defaults)


def browsers_of(user: User) -> list[Browser]:
    """Newest first. A change of password ends sessions without deleting them."""
    _list_older_sessions()
    rows = Browser.objects.filter(user=user, session__expire_date__gt=clock.now()).select_related("session")
    password = user.get_session_auth_hash()
    return [row for row in rows.order_by("-pk") if row.session.get_decoded().get(auth.HASH_SESSION_KEY) == password]


def name_of(browser: Browser) -> str:
    """Such as "Chrome Mobile · Android"."""
    parts = (ua_parser.parse_user_agent(browser.agent), ua_parser.parse_os(browser.agent))
    return " · ".join(part.family for part in parts if part)


def tokens_of(user: User) -> QuerySet[AuthToken]:
    tokens: QuerySet[AuthToken] = AuthToken.objects.filter(user=user).exclude(expiry__lt=clock.now())
    return tokens.order_by("-created")


def end_session(user: User, browser_id: int) -> None:
    Session.objects.filter(browser__user=user, browser=browser_id).delete()
    forget_login_forms(user)
    close_ended_sockets(user.pk)


def end_token(user: User, digest: str) -> None:
    AuthToken.objects.filter(user=user, digest=digest).delete()
    close_ended_sockets(user.pk)


def end_all(user: User, *, except_session: str | None = None) -> None:
    _list_older_sessions()
    Session.objects.filter(browser__user=user).exclude(pk=except_session or "").delete()
    forget_login_forms(user)
    AuthToken.objects.filter(user=user).delete()
    close_ended_sockets(user.pk)


def forget_login_forms(user: User) -> None:
    """For 15 minutes, a login form that is sent again logs in again, with no new code."""
    Submission.objects.filter(user=user).exclude(session_hash="").delete()


def _list_older_sessions() -> None:
    """Those that format 1 opened say whose they are only in their signed content."""
    unlisted = Session.objects.filter(browser=None, expire_date__gt=clock.now())
    owners = {session.pk: int(session.get_decoded().get(auth.SESSION_KEY, 0)) for session in unlisted}
    users = User.objects.only("pk").in_bulk(set(owners.values()) - {0})
    rows = [Browser(session_id=key, user_id=owner) for key, owner in owners.items() if owner in users]
    Browser.objects.bulk_create(rows, batch_size=500, ignore_conflicts=True)
