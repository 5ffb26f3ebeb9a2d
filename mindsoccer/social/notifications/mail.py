"""Mail waits in rows, leaves after the commit, and is tried again when the mail server fails.

    WELCOME = mail.Letter("welcome", "shop/mail/welcome.txt")
    mail.queue(user.pk, WELCOME, {"order": order.pk}, key=str(order.pk))

The app's `hooks.py` calls `mail.add(WELCOME)`.

A template's first line is the subject and the rest is the body, as plain text. It is rendered at the moment of
sending, in the recipient's language and time zone, with `user`, `site_url` and the letter's context. It names
nobody whom the recipient has blocked.
"""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.core.mail import EmailMessage
from django.template import Context, Engine
from django.utils import timezone, translation

from mindsoccer import clock
from mindsoccer.accounts.models import User
from mindsoccer.hosting import prepared
from mindsoccer.inputs.text import one_line
from mindsoccer.plugging.registry import Registry
from mindsoccer.social.models import Mail
from mindsoccer.social.notifications import outbox
from mindsoccer.social.people import blocks

Data = dict[str, Any]
RETRY_AFTER_MINUTES = (1, 5, 15, 60, 180, 720)

_has_an_address = prepared.PreparedIds(lambda user: User.objects.filter(pk=user, email__isnull=False).values("pk"))


def _as_stored(user: User, data: Data) -> Data:
    return data


@dataclass(frozen=True)
class Letter:
    slug: str
    template: str
    # Turns the stored ids into what the template needs, or returns None if the mail is no longer of use.
    context: Callable[[User, Data], Data | None] = _as_stored

    def __post_init__(self) -> None:
        _letters.expect(self)


_letters: Registry[Letter] = Registry("letter")
add = _letters.add


def register(slug: str, template: str, context: Callable[[User, Data], Data | None] = _as_stored) -> Letter:
    """Makes a letter and adds it, in one call."""
    add(Letter(slug, template, context))
    return _letters[slug]


def queue(user_id: int, letter: Letter, data: Data | None = None, *, key: str | None = None, to: str = "") -> None:
    """Sends once the transaction commits. One `key` gives one mail. `to` replaces the player's own address."""
    _insert(Mail(user_id=user_id, letter=letter.slug, data=data or {}, key=key, address=to, due_at=clock.now()))
    outbox.wake("deliver_mail")


def queue_burst(user_id: int, letter: Letter, data: Data, *, key: str, wait: timedelta) -> None:
    """Sends after `wait`. Until then, further calls with this `key` add nothing: the letter's context sums them up."""
    _insert(Mail(user_id=user_id, letter=letter.slug, data=data, key=key, is_burst=True, due_at=clock.now() + wait))
    if not wait:
        outbox.wake("deliver_mail")


def drop(user_id: int, slug: str, key: str) -> None:
    """Stops a letter that has not left, so that neither a retry nor an administrator sends it."""
    unsent = Mail.objects.filter(user=user_id, letter=slug, key=key).exclude(status=Mail.Status.SENT)
    unsent.update(status=Mail.Status.DROPPED, data={})


def deliver_due() -> None:
    """The job that sends. Tests call it, then read `django.core.mail.outbox`."""
    while outbox.deliver_next(Mail.objects.select_related("user"), _send, RETRY_AFTER_MINUTES):
        pass


def send_again(mail: Mail) -> None:
    failed = Mail.objects.filter(pk=mail.pk, status=Mail.Status.FAILED)
    failed.update(status=Mail.Status.WAITING, attempts=0, due_at=clock.now())
    outbox.wake("deliver_mail")


def _insert(mail: Mail) -> None:
    if mail.address or _has_an_address(mail.user_id):
        prepared.create(mail, unless_taken=("user_id", "letter", "key"))


def _send(mail: Mail) -> bool:
    message = _compose(mail)
    if message:
        message.send()
    return message is not None


def _compose(mail: Mail) -> EmailMessage | None:
    user, letter = mail.user, _letters[mail.letter]
    address = mail.address or user.email
    with translation.override(user.language), timezone.override(user.zone), blocks.names_hidden_from(user.pk):
        context = letter.context(user, mail.data) if address else None
        if context is None or not address:
            return None
        values = Context({"user": user, "site_url": settings.SITE_URL, **context}, autoescape=False)
        subject, _, body = Engine.get_default().get_template(letter.template).render(values).strip().partition("\n")
    return EmailMessage(
        one_line(subject), body.strip() + "\n", to=[address], headers={"Auto-Submitted": "auto-generated"}
    )
