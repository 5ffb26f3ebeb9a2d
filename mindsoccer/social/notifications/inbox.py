"""One inbox for every app.

    def describe(user: User, data: Data) -> EntryCard | None:
        return EntryCard(_("You won %(coins)d coins.") % data, url=reverse("wallet:home"), icon="coins")

    REWARD = inbox.EntryKind("reward", inbox.REWARDS, describe)
    inbox.notify(user.pk, REWARD, key=f"room:{room.pk}", data={"coins": 20})

The app's `hooks.py` calls `inbox.add(REWARD)`. `data` holds ids, never names.

Blocks need nothing from a kind. No entry names someone whom its reader has blocked. Under a personal topic,
`data["player"]` is the sender: such an entry never crosses a block, and a block takes it back.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from mindsoccer import clock
from mindsoccer.accounts.models import User
from mindsoccer.accounts.profile import names
from mindsoccer.hosting import prepared
from mindsoccer.hosting.prepared import Prepared, PreparedIds
from mindsoccer.plugging.registry import Registry
from mindsoccer.social.models import MailChoice, Notification, PushChoice, PushSubscription
from mindsoccer.social.notifications import mail, pushes
from mindsoccer.social.notifications.webpush import subscriptions
from mindsoccer.social.people import blocks

Data = dict[str, Any]
MAIL_AFTER = timedelta(minutes=5)


class Topic(NamedTuple):
    """One box of the e-mail preferences and, with a `push_label`, one of the push preferences."""

    slug: str
    label: StrOrPromise
    mailed_by_default: bool
    # Whether its entries go from one player to another, rather than from the site.
    personal: bool = False
    push_label: StrOrPromise = ""


FRIENDS = Topic("friends", _("Friend requests"), True, personal=True)
CHALLENGES = Topic("challenges", _("Challenges and invitations"), True, True, _("A challenge or an invitation"))
MESSAGES = Topic("messages", _("Unread messages"), True, personal=True)
TURNS = Topic("turns", _("Your turn to play"), True, push_label=_("Your turn to play"))
TOURNAMENTS = Topic("tournaments", _("Your tournaments"), True, push_label=_("A match about to start"))
DAILY = Topic("daily", _("A reminder of the daily quiz"), False, push_label=_("A reminder of the daily quiz"))
TEAMS = Topic("teams", _("Your teams"), False)
RESULTS = Topic("results", _("Results of your games"), False)
REWARDS = Topic("rewards", _("Rewards and wallet"), False)
REPLIES = Topic("replies", _("Replies from the site's team"), True)
TOPICS = (FRIENDS, CHALLENGES, MESSAGES, TURNS, TOURNAMENTS, DAILY, TEAMS, RESULTS, REWARDS, REPLIES)
PUSH_TOPICS = (TURNS, CHALLENGES, TOURNAMENTS, DAILY)


class EntryAction(NamedTuple):
    """A button. With `post`, it submits to `url` with a `next` field that leads back to the inbox."""

    label: StrOrPromise
    url: str
    post: bool = False


@dataclass(frozen=True)
class EntryCard:
    """Plain text, escaped when shown. The first action is the main one; with none, `url` gets an "Open" button."""

    text: str
    url: str = ""
    icon: str = "bell"
    detail: str = ""
    actions: Sequence[EntryAction] = ()


@dataclass(frozen=True)
class EntryKind:
    """`describe` runs at each reading, in the reader's language; it returns None once the news is stale.

    What is still unread after `mail_after` also goes by e-mail, if the player wants its topic. Pass None for a kind
    that has a letter of its own, and ask `wants_mail` before queueing that.

    With `push_for`, an entry under one of `PUSH_TOPICS` also goes to the player's phones, unless it is older than that
    by then. `worth_pushing` stops the push of an entry that stays in the inbox once it is out of date.
    """

    slug: str
    topic: Topic
    describe: Callable[[User, Data], EntryCard | None]
    mail_after: timedelta | None = MAIL_AFTER
    push_for: timedelta | None = None
    worth_pushing: Callable[[Data], bool] = lambda data: True

    def __post_init__(self) -> None:
        _kinds.expect(self)

    def sender_in(self, data: Data) -> int | None:
        return data.get("player") if self.topic.personal else None


_kinds: Registry[EntryKind] = Registry("kind of inbox entry")
add = _kinds.add


def register(
    slug: str,
    topic: Topic,
    describe: Callable[[User, Data], EntryCard | None],
    *,
    mail_after: timedelta | None = MAIL_AFTER,
) -> EntryKind:
    """Makes a kind and adds it, in one call."""
    add(EntryKind(slug, topic, describe, mail_after))
    return _kinds[slug]


# A cup's start sends hundreds of entries.
_has_an_inbox = PreparedIds(lambda user: User.objects.filter(pk=user, bot_level="", deleted_at=None).values("pk"))
_of_all = Prepared(lambda kind, key: Notification.objects.filter(kind=kind, key=key))
_of_one = Prepared(lambda kind, key, user: Notification.objects.filter(kind=kind, key=key, user=user))
_browsers_of = Prepared(lambda user: PushSubscription.objects.filter(user=user))
_mail_choices = Prepared(lambda user: MailChoice.objects.filter(user=user))


@transaction.atomic
def notify(
    user_id: int,
    kind: EntryKind,
    key: str,
    data: Data | None = None,
    *,
    renew: bool = False,
    seen: bool = False,
    push_after: timedelta = timedelta(0),
) -> None:
    """A second call with the same `key` does nothing, unless `renew` brings the entry back to the top, unread.

    What the player has already `seen` elsewhere is filed as read. Bots and deleted accounts get nothing.
    """
    if not _has_an_inbox(user_id):
        return
    if (sender := kind.sender_in(data or {})) and sender in blocks.avoided_by(user_id):
        return
    fresh = {"data": data or {}, "created_at": clock.now(), "read": seen}
    entry = Notification(user_id=user_id, kind=kind.slug, key=key, **fresh)
    if not (is_news := prepared.create(entry, unless_taken=("kind", "key", "user_id"))):
        if not (renew and (earlier := _of_one(kind.slug, key, user_id))):
            return
        entry = earlier[0]
        Notification.objects.filter(pk=entry.pk).update(**fresh)
    if seen:
        return
    pushes.inbox_changed(user_id)
    if (is_news or entry.read) and kind.mail_after is not None and wants_mail(user_id, kind.topic):
        ids = {"kind": kind.slug, "key": key}
        mail.queue_burst(user_id, UNREAD_LETTER, ids, key=f"{kind.slug}:{key}", wait=kind.mail_after)
    browsers = _browsers_of(user_id) if kind.push_for else []
    if browsers and kind.topic.slug in pushed_topics(user_id):
        subscriptions.queue(entry, browsers, push_after)


def withdraw(kind: EntryKind, key: str, user_id: int | None = None) -> None:
    """Takes back what is no longer true, from one player or from all. Its mail does not leave."""
    for entry in _of_all(kind.slug, key) if user_id is None else _of_one(kind.slug, key, user_id):
        entry.delete()
        pushes.inbox_changed(entry.user_id)


def withdraw_from(sender_id: int, user_id: int) -> None:
    """Takes back all that one player sent another, with the letters queued under the same slug and key."""
    for entry in Notification.objects.filter(user=user_id, kind__in=_kinds, data__player=sender_id):
        if _kinds[entry.kind].topic.personal:
            withdraw(_kinds[entry.kind], entry.key, user_id)
            mail.drop(user_id, entry.kind, entry.key)


def entries_of(user: User) -> QuerySet[Notification]:
    return Notification.objects.filter(user=user, kind__in=_kinds).order_by("-created_at", "-pk")


def kind_of(entry: Notification) -> EntryKind:
    return _kinds[entry.kind]


def card_of(user: User, entry: Notification) -> EntryCard | None:
    kind, blocked = _kinds[entry.kind], blocks.blocked_ids(user.pk)
    with names.hiding(blocked):
        card = None if kind.sender_in(entry.data) in blocked else kind.describe(user, entry.data)
        # A lazy text must be worded while the names are hidden.
        return replace(card, text=str(card.text), detail=str(card.detail)) if card else None


# For the bell, on every page.
_unread = Prepared(
    lambda user: Notification.objects.filter(user=user, read=False).order_by().defer("data", "created_at")
)


def unread_count(user: User) -> int:
    return sum(entry.kind in _kinds for entry in _unread(user.pk))


def mark_read(user: User, entries: Collection[int]) -> None:
    if Notification.objects.filter(user=user, pk__in=entries, read=False).update(read=True):
        pushes.inbox_changed(user.pk)


def mailed_topics(user_id: int) -> list[str]:
    chosen = {choice.topic: choice.wanted for choice in _mail_choices(user_id)}
    return [topic.slug for topic in TOPICS if chosen.get(topic.slug, topic.mailed_by_default)]


def wants_mail(user_id: int, topic: Topic) -> bool:
    return topic.slug in mailed_topics(user_id)


def choose_mail(user: User, topics: Collection[str]) -> None:
    choices = [MailChoice(user=user, topic=topic.slug, wanted=topic.slug in topics) for topic in TOPICS]
    MailChoice.objects.bulk_create(
        choices, update_conflicts=True, unique_fields=["user", "topic"], update_fields=["wanted"]
    )


def pushed_topics(user_id: int) -> list[str]:
    choice = PushChoice.objects.filter(user=user_id).first()
    return choice.topics if choice else [topic.slug for topic in PUSH_TOPICS if topic.mailed_by_default]


def choose_pushes(user: User, topics: Collection[str]) -> None:
    chosen = [topic.slug for topic in PUSH_TOPICS if topic.slug in topics]
    PushChoice.objects.update_or_create(user=user, defaults={"topics": chosen})


def who_asked_for(topic: Topic) -> QuerySet[User]:
    """For a topic that is off by default: those who ticked it, and can be reached that way."""
    by_mail = MailChoice.objects.filter(topic=topic.slug, wanted=True).values("user")
    # SQLite cannot look inside a JSON list, so this looks at its text.
    by_push = PushChoice.objects.filter(topics__icontains=f'"{topic.slug}"').values("user")
    subscribed = PushSubscription.objects.filter(user__in=by_push).values("user")
    return User.objects.filter(Q(pk__in=by_mail) | Q(pk__in=subscribed), is_active=True)


def _still_unread(user: User, data: Data) -> Data | None:
    entry = entries_of(user).filter(kind=data["kind"], key=data["key"], read=False).first()
    card = card_of(user, entry) if entry and wants_mail(user.pk, _kinds[entry.kind].topic) else None
    return {"card": card} if card and user.is_active else None


UNREAD_LETTER = mail.Letter("notification", "social/mail/notification.txt", _still_unread)
