"""The letters of `accounts`, which sits below this app and so asks by signal."""

from typing import Any

from django.contrib.auth.tokens import default_token_generator
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from mindsoccer.accounts.guarding import addresses
from mindsoccer.accounts.models import User
from mindsoccer.social.notifications import mail


def _reset_link(user: User, data: mail.Data) -> mail.Data:
    """Made at the moment of sending, so that no row ever holds a key to the account."""
    uid, token = urlsafe_base64_encode(str(user.pk).encode()), default_token_generator.make_token(user)
    return {"link": data["origin"] + reverse("accounts:reset-confirm", args=[uid, token])}


RESET = mail.Letter("password-reset", "accounts/mail/reset.txt", _reset_link)


def send_reset_link(user: User, origin: str, key: str | None = None, **kwargs: Any) -> None:
    mail.queue(user.pk, RESET, {"origin": origin}, key=key)


EMAIL_CHANGED = mail.Letter("email-changed", "accounts/mail/email_changed.txt")


def warn_former_address(user: User, former: str, **kwargs: Any) -> None:
    mail.queue(user.pk, EMAIL_CHANGED, to=former)


def _verification_link(user: User, data: mail.Data) -> mail.Data | None:
    return None if user.email_verified_at else {"link": data["origin"] + addresses.link_path(user)}


VERIFY = mail.Letter("verify-address", "accounts/mail/verify.txt", _verification_link)


def send_verification_link(user: User, origin: str, **kwargs: Any) -> None:
    mail.queue(user.pk, VERIFY, {"origin": origin})
