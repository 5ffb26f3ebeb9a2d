"""A socket proves who it is once, and must not outlive that proof."""

from collections.abc import Collection
from typing import NamedTuple

from django.contrib.sessions.models import Session
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from knox.models import AuthToken

from mindsoccer.accounts.models import User
from mindsoccer.errors import Forbidden, Refused, Unauthenticated

ACCOUNT_CLOSED = Forbidden(_("This account has been suspended or deleted."), code="account_closed")
SIGNED_OUT = Unauthenticated(_("You have been logged out. Log in again to go on."), code="signed_out")
# The same player has a new cookie in that browser, so its pages only have to connect again.
SESSION_CHANGED = Refused(_("Your session has been renewed. Reload the page to go on."), code="session_changed")


class Login(NamedTuple):
    """A session, which holds until the password changes, or an API token."""

    user_id: int
    session_key: str = ""
    password_hash: str = ""
    token_digest: str = ""


def ended_among(logins: Collection[Login]) -> dict[Login, Refused]:
    """Those that no longer hold, each with the reason. Three queries at most, however many they are."""
    now = timezone.now()
    users = User.objects.filter(pk__in={login.user_id for login in logins}, is_active=True)
    sessions = Session.objects.filter(pk__in={login.session_key for login in logins} - {""}, expire_date__gt=now)
    tokens = AuthToken.objects.filter(pk__in={login.token_digest for login in logins} - {""}).exclude(expiry__lt=now)
    passwords = dict(users.values_list("pk", "password"))
    session_keys, digests = set(sessions.values_list("pk", flat=True)), set(tokens.values_list("pk", flat=True))

    ended: dict[Login, Refused] = {}
    for login in logins:
        has_session = login.session_key in session_keys and _is_same(
            login.password_hash, passwords.get(login.user_id, "")
        )
        if login.user_id not in passwords:
            ended[login] = ACCOUNT_CLOSED
        elif not (has_session or login.token_digest in digests):
            ended[login] = SIGNED_OUT
    return ended


def _is_same(then: str, now: str) -> bool:
    """A hash that was upgraded at a login is still of the same password."""
    return then == now or User(password=then).get_session_auth_hash() == User(password=now).get_session_auth_hash()
