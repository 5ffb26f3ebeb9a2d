"""The one chat. A conversation is a key, "policy:subject", whose policy says who reads and who writes.

    class MatchChat(chat.Policy):
        slug = "match"

        def members(self, subject: str, circle: str) -> Collection[int]: ...
        def access(self, subject: str, user: User) -> chat.Access | None: ...

    MATCH = MatchChat()
    chat.post(MATCH.key(match.pk), user, "When do we play?")

The app's `hooks.py` calls `chat.register(MATCH)`. A page shows it live with `{% load social %}{% chat key %}`.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import formats, timezone
from django.utils.translation import gettext as _

from mindsoccer import clock
from mindsoccer.accounts.models import User
from mindsoccer.errors import Forbidden, Invalid, NotFound
from mindsoccer.hosting.prepared import Prepared
from mindsoccer.inputs.text import one_line
from mindsoccer.inputs.throttle import Limit
from mindsoccer.plugging.registry import Registry
from mindsoccer.social import signals
from mindsoccer.social.models import Block, Message, Receipt, Sanction
from mindsoccer.social.notifications import pushes
from mindsoccer.social.people import blocks

KEY = re.compile(r"([a-z]{1,20}):([A-Za-z0-9-]{1,18}(?:-[0-9]{1,18})?)")
MESSAGES = Limit("chat", 30, 30)

_mutes = Prepared(lambda user: Sanction.objects.filter(user=user, kind=Sanction.Kind.MUTE, in_force=True))


@dataclass(frozen=True)
class Access:
    """What one reader may do just now."""

    # Why they cannot write, in words shown in place of the field. Empty when they can.
    closed: str = ""
    # Reads everything, though no message is addressed to them: an organiser, an admin. It marks nothing as read.
    oversees: bool = False
    # Splits one key into groups that never see each other's messages, such as the sides of a room.
    circle: str = ""


class Policy(ABC):
    slug: str
    max_length = 500
    # Whether a message skips, silently, the members who have a block with its author.
    honours_blocks = True
    # Whether a block also hides, from the blocker, what the other wrote before it.
    block_hides_history = True
    # Whether authors see that their messages were read.
    shows_read_marks = False

    def __init__(self) -> None:
        _policies.expect(self)

    @abstractmethod
    def access(self, subject: str, user: User) -> Access | None:
        """None for someone who may not read. `subject` comes from the client: letters, digits and hyphens."""

    @abstractmethod
    def members(self, subject: str, circle: str) -> Collection[int]:
        """The ids of those to whom a message posted now is addressed. It may include the author."""

    def page(self, subject: str, reader_id: int) -> str:
        """Where the conversation is read. With an address here, unread messages make an entry in the inbox."""
        return ""

    def key(self, subject: object) -> str:
        return f"{self.slug}:{subject}"


@dataclass(frozen=True)
class GameMessageKind:
    """`describe` words a message's data as plain text, in the reader's language.

    If the data has a user id under "player", `describe` also gets that player's present name under "name".
    """

    slug: str
    describe: Callable[[dict[str, Any]], str]

    def __post_init__(self) -> None:
        _lines.expect(self)


_policies: Registry[Policy] = Registry("chat")
_lines: Registry[GameMessageKind] = Registry("kind of game message")
add_game_messages = _lines.add


def register(policy: Policy) -> Policy:
    _policies.add(policy)
    return policy


def register_line(slug: str, describe: Callable[[dict[str, Any]], str]) -> GameMessageKind:
    """Makes a kind of game message and adds it, in one call."""
    _lines.add(GameMessageKind(slug, describe))
    return _lines[slug]


def policy_of(key: str) -> tuple[Policy, str]:
    parts = KEY.fullmatch(key)
    if parts is None or parts[1] not in _policies:
        raise NotFound(_("This conversation does not exist."))
    return _policies[parts[1]], parts[2]


def access_to(key: str, user: User) -> Access:
    policy, subject = policy_of(key)
    access = policy.access(subject, user) if user.is_active else None
    if access is None:
        raise NotFound(_("This conversation does not exist."))
    if not access.closed and (reason := _mute_notice(user) or _block_notice(policy, subject, access, user)):
        return Access(reason, access.oversees, access.circle)
    return access


@transaction.atomic
def post(key: str, author: User, text: str) -> Message:
    """Refusals about the text name the field "message"."""
    policy, subject = policy_of(key)
    access = access_to(key, author)
    if access.closed:
        raise Forbidden(access.closed, code="chat_closed")
    text = _clean(text, policy.max_length)
    MESSAGES.spend(author.pk)
    recipients = set(policy.members(subject, access.circle)) - {author.pk}
    if policy.honours_blocks:
        recipients -= blocks.avoided_by(author.pk)
    message = Message.objects.create(conversation=key, circle=access.circle, author=author, text=text)
    Receipt.objects.bulk_create(Receipt(message=message, user_id=recipient) for recipient in recipients)
    pushes.chat_changed(key)
    signals.message_posted.send(Message, message=message, recipients=recipients)
    return message


def post_line(key: str, kind: GameMessageKind, data: dict[str, Any]) -> Message:
    """A line from the game, such as a word and its score. Every reader sees it, and it never counts as unread."""
    pushes.chat_changed(key)
    return Message.objects.create(conversation=key, line=kind.slug, data=data)


def history(key: str, reader: User, access: Access | None = None) -> QuerySet[Message]:
    """Oldest first. A member sees what they wrote and what was addressed to them."""
    access = access or access_to(key, reader)
    messages = Message.objects.filter(conversation=key, circle=access.circle, removed=False)
    if not access.oversees:
        addressed = Exists(Receipt.objects.filter(message=OuterRef("pk"), user=reader))
        messages = messages.filter(Q(author=reader) | Q(author=None) | Q(addressed))
        if (policy := policy_of(key)[0]).honours_blocks and policy.block_hides_history:
            messages = messages.exclude(Exists(Block.objects.filter(blocker=reader, blocked=OuterRef("author"))))
    return messages.select_related("author").order_by("pk")


def unread(key: str, reader: User) -> QuerySet[Message]:
    receipts = {"receipts__user": reader, "receipts__read": False}
    return Message.objects.filter(conversation=key, removed=False, **receipts).select_related("author").order_by("pk")


@transaction.atomic
def mark_read(key: str, reader: User, *, up_to: int | None = None) -> None:
    """Only touches what was addressed to `reader`, so neither the author nor an overseer sets a read mark."""
    waiting = unread(key, reader) if up_to is None else unread(key, reader).filter(pk__lte=up_to)
    if ids := list(waiting.values_list("pk", flat=True)):
        Receipt.objects.filter(message__in=ids, user=reader).update(read=True)
        Message.objects.filter(pk__in=ids, read_at=None).update(read_at=clock.now())
        pushes.chat_changed(key)
        if not unread(key, reader).exists():
            signals.conversation_read.send(Message, conversation=key, user=reader)


def drop_unread_from(author: User, reader: User) -> None:
    """For a block: what `author` wrote no longer waits for `reader`, and gets no read mark."""
    waiting = Receipt.objects.filter(user=reader, read=False, message__author=author)
    for key in sorted(set(waiting.values_list("message__conversation", flat=True))):
        if policy_of(key)[0].honours_blocks:
            waiting.filter(message__conversation=key).update(read=True)
            pushes.chat_changed(key)
            if not unread(key, reader).exists():
                signals.conversation_read.send(Message, conversation=key, user=reader)


def words_of(line: Message, names: dict[int, str]) -> str:
    return _lines[line.line].describe({"name": names.get(line.data.get("player"), ""), **line.data})


def _clean(text: str, limit: int) -> str:
    text = "\n".join(filter(None, map(one_line, text.splitlines())))
    if not text:
        raise Invalid(_("Write a message first."), field="message")
    if len(text) > limit:
        problem = _("A message has %(limit)d characters at most. Yours has %(length)d.")
        raise Invalid(problem % {"limit": limit, "length": len(text)}, field="message")
    return text


def _block_notice(policy: Policy, subject: str, access: Access, user: User) -> str:
    """Only the blocker is told, who would otherwise write to nobody."""
    blocked = blocks.blocked_ids(user.pk) if policy.honours_blocks else set()
    others = set(policy.members(subject, access.circle)) - {user.pk} if blocked else set()
    return _("This chat is hidden because you have blocked the other player.") if others and others <= blocked else ""


def _mute_notice(user: User) -> str:
    mute = next((mute for mute in _mutes(user.pk) if mute.ends_at is None or mute.ends_at > clock.now()), None)
    if mute is None:
        return ""
    if mute.ends_at is None:
        return _("A moderator has muted you.")
    end = formats.date_format(timezone.localtime(mute.ends_at, user.zone), "DATETIME_FORMAT")
    return _("A moderator has muted you until %(date)s.") % {"date": end}
