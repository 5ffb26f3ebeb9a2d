"""A push is worded when it leaves, and leaves only if its entry is still unread, true, fresh and wanted."""

from datetime import timedelta

from django.urls import reverse
from django.utils import timezone, translation
from django.utils.crypto import salted_hmac
from django.utils.text import Truncator

from mindsoccer import clock
from mindsoccer.accounts.models import User
from mindsoccer.social.models import Notification, Push, PushSubscription
from mindsoccer.social.notifications import inbox, outbox
from mindsoccer.social.notifications.webpush import services, subscriptions

RETRY_AFTER_MINUTES = (1, 5, 15, 60)
# A service takes 4 KB.
TITLE_LENGTH, BODY_LENGTH = 80, 300


def deliver_due() -> None:
    """The job that sends."""
    pushes = Push.objects.select_related("entry", "subscription__user")
    while outbox.deliver_next(pushes, _send, RETRY_AFTER_MINUTES):
        pass


def _send(push: Push) -> bool:
    entry, subscription = push.entry, push.subscription
    if not (services.is_known(subscription.endpoint) and subscriptions.is_logged_in(subscription)):
        return _drop(subscription)
    time_left = entry.created_at + (inbox.kind_of(entry).push_for or timedelta(0)) - clock.now()
    if entry.read or time_left <= timedelta(0) or not (message := _message(subscription.user, entry)):
        return False
    try:
        services.post(subscription, message, keep_for=time_left)
    except services.Gone:
        return _drop(subscription)
    return True


def _drop(subscription: PushSubscription) -> bool:
    subscription.delete()
    return False


def _message(user: User, entry: Notification) -> dict[str, str] | None:
    kind = inbox.kind_of(entry)
    if kind.topic.slug not in inbox.pushed_topics(user.pk) or not kind.worth_pushing(entry.data):
        return None
    with translation.override(user.language), timezone.override(user.zone):
        card = inbox.card_of(user, entry)
    if card is None:
        return None
    return {
        "title": Truncator(card.detail or "MindSoccer").chars(TITLE_LENGTH),
        "body": Truncator(card.text).chars(BODY_LENGTH),
        "url": card.url or reverse("social:inbox"),
        "lang": user.language,
        # The service can read it, and must not learn a room's code from it.
        "tag": salted_hmac("push tag", f"{entry.kind}:{entry.key}", algorithm="sha256").hexdigest()[:32],
    }
