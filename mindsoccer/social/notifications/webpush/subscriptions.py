"""The browsers that get a player's pushes. Each is subscribed for as long as its login lasts."""

from datetime import timedelta
from typing import Any

from django.contrib.auth import HASH_SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from mindsoccer import clock
from mindsoccer.accounts.models import User
from mindsoccer.errors import Invalid
from mindsoccer.social.models import MAX_ENDPOINT_LENGTH, Notification, Push, PushSubscription
from mindsoccer.social.notifications import outbox
from mindsoccer.social.notifications.webpush import services

MOST_BROWSERS = 10


@transaction.atomic
def subscribe(user: User, session_key: str, *, endpoint: str, p256dh: str, auth: str) -> None:
    """A browser belongs to whoever subscribed it last. One too many takes the place of the player's oldest."""
    if len(endpoint) > MAX_ENDPOINT_LENGTH or not services.is_known(endpoint):
        raise Invalid(_("This browser uses a notification service that the site does not know. Try another browser."))
    if not services.are_keys(p256dh, auth):
        raise Invalid(_("This browser's keys for notifications cannot be read. Try another browser."))
    User.objects.select_for_update(no_key=True).get(pk=user.pk)
    of_login(user.pk, session_key).exclude(endpoint=endpoint).delete()
    # What waits for the browser's former owner goes with their row.
    PushSubscription.objects.filter(endpoint=endpoint).exclude(user=user).delete()
    details = {"user": user, "session_key": session_key, "p256dh": p256dh, "auth": auth, "created_at": clock.now()}
    PushSubscription.objects.update_or_create(endpoint=endpoint, defaults=details)
    for oldest in PushSubscription.objects.filter(user=user).order_by("-created_at", "-pk")[MOST_BROWSERS:]:
        oldest.delete()


def of_login(user_id: int, session_key: str) -> QuerySet[PushSubscription]:
    return PushSubscription.objects.filter(user=user_id, session_key=session_key)


def follow_session(user_id: int, former_key: str, new_key: str | None, **kwargs: Any) -> None:
    """A guest who signs up keeps their notifications, and whoever logs out leaves none behind."""
    if new_key:
        of_login(user_id, former_key).update(session_key=new_key)
    else:
        of_login(user_id, former_key).delete()


def is_logged_in(subscription: PushSubscription) -> bool:
    """A login can also end from afar: it expires, or the password is changed on another device."""
    user = subscription.user
    proof = SessionStore(subscription.session_key).get(HASH_SESSION_KEY)
    return user.is_active and proof == user.get_session_auth_hash()


def forget_expired() -> None:
    running = Session.objects.filter(expire_date__gt=clock.now())
    PushSubscription.objects.exclude(session_key__in=running.values("pk")).delete()


def queue(entry: Notification, browsers: list[PushSubscription], wait: timedelta) -> None:
    """One push for each browser, in place of any earlier one for this entry."""
    Push.objects.filter(entry=entry).delete()
    # A sender comes back for as long as something is due, so a thousand reminders wake it once.
    if not wait and not outbox.due(Push.objects.filter(due_at__gt=clock.now() - timedelta(minutes=1))).exists():
        outbox.wake("deliver_pushes")
    Push.objects.bulk_create(Push(entry=entry, subscription=each, due_at=clock.now() + wait) for each in browsers)
