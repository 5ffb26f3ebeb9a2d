"""An account's e-mail address: changing it, verifying it, and an administrator's word in place of that."""

from datetime import timedelta

from django.conf import settings
from django.core import signing
from django.db import transaction
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _

from mindsoccer import clock
from mindsoccer.accounts import signals
from mindsoccer.accounts.guarding import audit
from mindsoccer.accounts.models import Action, User
from mindsoccer.errors import Invalid
from mindsoccer.inputs.throttle import Limit

LINK_LASTS = timedelta(days=3)
LINKS = Limit("verification-mail", 5, 3600)
SALT = "verify-address"


@transaction.atomic
def set_address(user: User, email: str, *, by: User) -> None:
    """Neither the verification nor an administrator's word carries over to the new address."""
    former = User.objects.lock(user.pk)[user.pk].email
    User.objects.filter(pk=user.pk).update(email=email, email_verified_at=None, vouched_at=None)
    user.email, user.email_verified_at, user.vouched_at = email, None, None
    if former:
        signals.email_changed.send(sender=User, user=user, former=former)
    audit.record(Action.EMAIL, user, by, former, email)


def site_sends_mail() -> bool:
    return not any(backend in settings.EMAIL_BACKEND for backend in (".console.", ".dummy."))


def send_link(user: User, origin: str) -> None:
    LINKS.spend(user.pk)
    signals.verification_requested.send(sender=User, user=user, origin=origin)


def link_path(user: User) -> str:
    return reverse("accounts:verify-link", args=[signing.dumps([user.pk, _fingerprint(user)], salt=SALT)])


def owner_of(token: str) -> User:
    try:
        user_id, fingerprint = signing.loads(token, salt=SALT, max_age=LINK_LASTS)
    except signing.BadSignature:
        user_id, fingerprint = 0, ""
    user = User.objects.filter(pk=user_id, email__isnull=False).first()
    if user is None or not constant_time_compare(fingerprint, _fingerprint(user)):
        raise Invalid(_("This link has expired, or was for another address. Ask for a new one from your account."))
    return user


@transaction.atomic
def verify(user: User) -> None:
    unverified = User.objects.filter(pk=user.pk, email=user.email, email_verified_at=None)
    if unverified.update(email_verified_at=clock.now()):
        audit.record(Action.VERIFIED, user, user, new=user.email)


@transaction.atomic
def vouch(user: User, *, by: User, vouched: bool = True) -> None:
    to_change = User.objects.filter(pk=user.pk, vouched_at__isnull=vouched)
    if to_change.update(vouched_at=clock.now() if vouched else None):
        audit.record(Action.VOUCHED, user, by, not vouched, vouched)


def _fingerprint(user: User) -> str:
    """Links end up in servers' logs, so they do not spell the address out."""
    return salted_hmac(SALT, user.email or "", algorithm="sha256").hexdigest()[:20]
