"""Every way in which an account is made or entered."""

from django.conf import settings
from django.contrib.auth import authenticate, password_validation
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from knox.models import AuthToken

from mindsoccer.accounts import signals
from mindsoccer.accounts.guarding import audit, factors
from mindsoccer.accounts.models import MAX_NAME_LENGTH, Action, User
from mindsoccer.errors import Forbidden, Invalid, Unauthenticated
from mindsoccer.hosting.addresses import origin_of
from mindsoccer.inputs.text import one_line
from mindsoccer.inputs.throttle import Limit, client_address
from mindsoccer.realtime.socket import close_ended_sockets
from mindsoccer.submissions.keys import key_of

# A whole hall shares one address, so limits by address are wide, and the tight ones are by account.
SIGN_UPS = Limit("sign-up", 240, 60)
GUESTS = Limit("guest", 600, 60)
LOGINS = Limit("login", 240, 60)
PASSWORD_TRIES = Limit("password", 10, 300)
PASSWORD_TRIES_FROM_ANYWHERE = Limit("password-anywhere", 100, 3600)
RESETS = Limit("reset", 30, 600)
RESET_MAILS = Limit("reset-mail", 5, 3600)
MAX_PASSWORD_LENGTH = 256


def clean_name(name: str) -> str:
    name = one_line(name)
    if not 0 < len(name) <= MAX_NAME_LENGTH:
        raise Invalid(_("Give a name of 1 to %(limit)d characters.") % {"limit": MAX_NAME_LENGTH}, field="name")
    return name


def create_guest(request: HttpRequest, name: str) -> User:
    user = User(name=clean_name(name), is_guest=True, language=_page_language())
    GUESTS.spend(client_address(request))
    user.set_unusable_password()
    user.save()
    return user


def register(
    request: HttpRequest, *, name: str, email: str, password: str, country: str = "", language: str = ""
) -> User:
    """Makes a full account. A guest who asks keeps their id, and so their seats and games."""
    SIGN_UPS.spend(client_address(request))
    visitor = request.user
    user = User.objects.get(pk=visitor.pk) if isinstance(visitor, User) and visitor.is_guest else User()
    user.name, user.email, user.is_guest = clean_name(name), email, False
    user.country = country or user.country
    user.language = language or _page_language()
    _check_password(password, user)
    user.set_password(password)
    try:
        with transaction.atomic():
            user.save()
            signals.registered.send(sender=User, user=user)
    except IntegrityError as error:
        if not User.objects.filter(email=user.email).exists():
            raise
        message = _("An account already uses this address. Log in, or reset its password.")
        raise Invalid(message, field="email") from error
    return user


def check_credentials(request: HttpRequest, email: str, password: str, otp: str = "") -> User:
    user = check_password_of(request, email, password)
    try:
        factors.check(user, otp)
    except Invalid as refusal:
        raise Unauthenticated(refusal.message, field="otp") from refusal
    return user


def check_password_of(request: HttpRequest, email: str, password: str) -> User:
    """Not enough to log in an account that has a second factor."""
    address, email = client_address(request), User.objects.normalize_email(email)
    LOGINS.spend(address)
    PASSWORD_TRIES.spend((address, email))
    PASSWORD_TRIES_FROM_ANYWHERE.spend(email)
    user = authenticate(request, username=email, password=password)
    if not isinstance(user, User):
        suspended = User.objects.filter(email=email, is_active=False).first()
        if suspended and suspended.check_password(password):
            raise Forbidden(_("This account is suspended."))
        raise Unauthenticated(_("Wrong e-mail address or password."))
    PASSWORD_TRIES.reset((address, email))
    PASSWORD_TRIES_FROM_ANYWHERE.reset(email)
    return user


def issue_token(user: User) -> str:
    return str(AuthToken.objects.create(user)[1])


def send_reset_link(request: HttpRequest, email: str) -> None:
    """Says nothing about whether the address has an account."""
    RESETS.spend(client_address(request))
    email = User.objects.normalize_email(email)
    RESET_MAILS.spend(email)
    if user := User.objects.filter(email=email, is_active=True).first():
        signals.reset_requested.send(sender=User, user=user, origin=origin_of(request), key=key_of(request))


def reset_password(user: User, password: str, otp: str = "", *, renewed: str | None = None) -> None:
    """A mailbox alone does not open an account that has a second factor. A password that is refused costs no code."""
    _check_password(password, user)
    factors.check(user, otp)
    change_password(user, password, renewed=renewed)


def change_password(user: User, password: str, *, renewed: str | None = None) -> None:
    """Ends every session, token and socket, since the old password may have leaked.

    `renewed` is the key of the session that asks, if the caller is about to log it in again.
    """
    _check_password(password, user)
    user.set_password(password)
    with transaction.atomic():
        user.save(update_fields=["password"])
        end_tokens(user, renewed=renewed)
        audit.record(Action.PASSWORD, user, user)


def end_tokens(user: User, *, renewed: str | None = None) -> None:
    """Follows a change of password, which has ended the sessions by itself."""
    AuthToken.objects.filter(user=user).delete()
    close_ended_sockets(user.pk, renewed=renewed)


def _check_password(password: str, user: User) -> None:
    try:
        password_validation.validate_password(password, user)
    except ValidationError as error:
        raise Invalid(" ".join(error.messages), field="password") from error


def _page_language() -> str:
    return get_language() or settings.LANGUAGE_CODE
