"""The second factor: an authenticator app, and recovery codes that each replace it once."""

import hashlib
import unicodedata
from collections.abc import Callable

from django.db import transaction
from django.utils.crypto import get_random_string
from django.utils.translation import gettext as _
from django_otp.oath import TOTP
from django_otp.plugins.otp_totp.models import TOTPDevice

from mindsoccer.accounts.guarding import audit
from mindsoccer.accounts.models import Action, RecoveryCode, User
from mindsoccer.accounts.signing_in import browsers
from mindsoccer.errors import Invalid, Refused
from mindsoccer.inputs.throttle import Limit

MAX_CODE_LENGTH = 32
APP_CODE_LENGTH = 6
RECOVERY_CODES = 10
RECOVERY_ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"
# Recovery codes are too long to guess. They count apart, so that a thief's guesses do not lock the owner out.
WRONG_CODES = Limit("app-code", 10, 300)
WRONG_CODES_A_DAY = Limit("app-code-day", 30, 24 * 3600)
WRONG_RECOVERY_CODES = Limit("recovery-code", 10, 300)

# When any of these says so, administrators must have a second factor. Other apps' `hooks.py` add to it.
REQUIRED_OF_ADMINS_IF: list[Callable[[], bool]] = []


def id_of(user: User) -> int | None:
    found: int | None = TOTPDevice.objects.filter(user=user).values_list("pk", flat=True).first()
    return found


def has_one(user: User) -> bool:
    return id_of(user) is not None


def is_required(user: User) -> bool:
    return any(condition() for condition in REQUIRED_OF_ADMINS_IF) and user.is_admin


def is_missing(user: User) -> bool:
    return is_required(user) and not has_one(user)


def check(user: User, typed: str) -> None:
    """Uses the code up. An account that has no second factor needs none."""
    if not has_one(user):
        return
    if not (code := _plain(typed)):
        raise Invalid(_("Give the code from your authenticator app, or a recovery code."), field="otp")
    is_from_app = len(code) <= APP_CODE_LENGTH
    limits = (WRONG_CODES, WRONG_CODES_A_DAY) if is_from_app else (WRONG_RECOVERY_CODES,)
    for limit in limits:
        limit.spend(user.pk)
    (_use_app_code if is_from_app else _use_recovery_code)(user, code)
    for limit in limits:
        limit.refund(user.pk)


def draft(user: User, key: str | None = None) -> TOTPDevice:
    """Nothing is stored until the app has given a first code."""
    return TOTPDevice(user=user, name="app", **({"key": key} if key else {}))


@transaction.atomic
def turn_on(user: User, key: str, typed: str) -> list[str]:
    """Replaces any former app. Returns the recovery codes."""
    User.objects.lock(user.pk)
    had_one = bool(TOTPDevice.objects.filter(user=user).delete()[0])
    if not draft(user, key).verify_token(_plain(typed)):
        raise _wrong_code()
    browsers.forget_login_forms(user)
    audit.record(Action.FACTOR, user, user, had_one, True)
    return _new_recovery_codes(user)


@transaction.atomic
def turn_off(user: User, *, by: User | None) -> bool:
    """Returns False if there was none."""
    if by and is_required(user):
        raise Refused(_("Administrators of this site must have a second factor. You can move it to another phone."))
    if had_one := erase(user):
        audit.record(Action.FACTOR, user, by, True, False)
    return had_one


@transaction.atomic
def renew_recovery_codes(user: User) -> list[str]:
    User.objects.lock(user.pk)
    left = user.recovery_codes.count()
    audit.record(Action.RECOVERY_CODES, user, user, str(left), RECOVERY_CODES)
    return _new_recovery_codes(user)


def still_valid(user: User, codes: list[str]) -> list[str]:
    digests = set(user.recovery_codes.values_list("digest", flat=True))
    return [code for code in codes if _digest(user, code) in digests]


def erase(user: User) -> bool:
    user.recovery_codes.all().delete()
    return bool(TOTPDevice.objects.filter(user=user).delete()[0])


@transaction.atomic
def _use_app_code(user: User, code: str) -> None:
    device = TOTPDevice.objects.select_for_update().filter(user=user).first()
    if device and device.verify_token(code):
        return
    if device and code.isdecimal() and TOTP(device.bin_key).verify(int(code), device.tolerance):
        raise Invalid(_("This code has already been used. Wait for your app to show the next one."), field="otp")
    raise _wrong_code()


@transaction.atomic
def _use_recovery_code(user: User, code: str) -> None:
    if not user.recovery_codes.filter(digest=_digest(user, code)).delete()[0]:
        raise Invalid(_("This recovery code is wrong, or has already been used."), field="otp")
    left = user.recovery_codes.count()
    audit.record(Action.RECOVERY_CODE_USED, user, user, str(left + 1), str(left))


def _new_recovery_codes(user: User) -> list[str]:
    codes = ["-".join(get_random_string(4, RECOVERY_ALPHABET) for _ in range(3)) for _ in range(RECOVERY_CODES)]
    user.recovery_codes.all().delete()
    RecoveryCode.objects.bulk_create(RecoveryCode(user=user, digest=_digest(user, code)) for code in codes)
    return codes


def _wrong_code() -> Invalid:
    return Invalid(_("This code is wrong. Check that your phone's clock is right, and try the next one."), field="otp")


def _plain(typed: str) -> str:
    """Apps show a code in groups, and keyboards add capitals."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed).lower()))


def _digest(user: User, code: str) -> str:
    return hashlib.sha256(f"{user.pk}:{_plain(code)}".encode()).hexdigest()
