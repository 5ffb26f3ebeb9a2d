"""Some pages need more than a session: the second factor, or else the password, given in the last 15 minutes."""

from datetime import timedelta
from fnmatch import fnmatchcase
from typing import Any

from django.conf import settings
from django.http import HttpRequest

from mindsoccer import clock
from mindsoccer.accounts.guarding import factors
from mindsoccer.accounts.models import User
from mindsoccer.accounts.profile import editing
from mindsoccer.accounts.signing_in import browsers

LASTS = timedelta(minutes=15)
PROOF = "proof"

# Patterns of views' names. Other apps' `hooks.py` add theirs.
PAGES = ["accounts:factor-setup"]
ADMINS_PAGES = ["admin:accounts_*"]
# Their own forms take the password.
PAGES_IF_FACTOR = ["accounts:email", "accounts:password", "accounts:delete", "accounts:factor*", "accounts:admin-*"]


def guards(view_name: str, user: User) -> bool:
    def is_among(patterns: list[str]) -> bool:
        return any(fnmatchcase(view_name, pattern) for pattern in patterns)

    return (
        is_among(PAGES)
        or (is_among(ADMINS_PAGES) and user.is_admin)
        or (is_among(PAGES_IF_FACTOR) and factors.has_one(user))
    )


def check(user: User, *, otp: str = "", current_password: str = "") -> None:
    if factors.has_one(user):
        factors.check(user, otp)
    else:
        editing.confirm_password(user, current_password)


def note_proof(request: HttpRequest, user: User, **kwargs: Any) -> None:
    """Every login calls this. The session gets a new key, so a copy of its cookie dies rather than gains the proof."""
    if request.session.session_key in (None, request.COOKIES.get(settings.SESSION_COOKIE_NAME)):
        request.session.cycle_key()
    if user.has_account:
        request.session[PROOF] = [clock.now_ms(), factors.id_of(user)]
    browsers.note(request, user)


def has_proof(request: HttpRequest, user: User) -> bool:
    """A password given before the factor was set up, or a code from a former phone, no longer counts."""
    given_at, factor_id = request.session.get(PROOF, (0, None))
    return bool(clock.now() - clock.to_datetime(given_at) < LASTS and factor_id == factors.id_of(user))
