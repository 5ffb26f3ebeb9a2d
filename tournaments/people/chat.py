"""The chat of a match: its two players write, and its organiser and the admins read."""

from collections.abc import Collection
from datetime import timedelta
from typing import Any

from django.utils.translation import gettext as _

from mindsoccer.accounts.models import User
from mindsoccer.social.conversations import chat
from mindsoccer.social.models import Message
from tournaments import notices
from tournaments.models import Match
from tournaments.people import access

# A message that follows its author's last by less than this belongs to the same burst.
BURST_GAP = timedelta(minutes=10)


class MatchChat(chat.Policy):
    slug = "match"
    max_length = 1000
    shows_read_marks = True

    def access(self, subject: str, user: User) -> chat.Access | None:
        match = _match(subject)
        if match is None or not access.is_insider(match, user):
            return None
        if user.pk not in match.people:
            return chat.Access(closed=_("Only the two players write here."), oversees=True)
        return chat.Access(closed=_("This match was cancelled.") if match.status == Match.Status.CANCELLED else "")

    def members(self, subject: str, circle: str) -> Collection[int]:
        match = _match(subject)
        return match.people if match else ()


MATCH_CHAT = MatchChat()


def tell_opponent(message: Message, recipients: Collection[int], **_: Any) -> None:
    policy, subject = chat.policy_of(message.conversation)
    if policy is not MATCH_CHAT or not (match := _match(subject)):
        return
    said = Message.objects.filter(conversation=message.conversation, author=message.author_id)
    if not said.filter(pk__lt=message.pk, created_at__gt=message.created_at - BURST_GAP).exists():
        # Two first messages sent at once cannot see each other, but they share this key.
        minute = int(message.created_at.timestamp()) // 60
        about = {"message": message.pk, "player": message.author_id}
        # Team-mates who talk to each other are not announced as opponents.
        for recipient in (each for each in recipients if match.side_of(each) != match.side_of(message.author_id)):
            notices.MESSAGE.send(recipient, match.tournament, match, key=minute, **about)


def _match(subject: str) -> Match | None:
    # "007" would be a second conversation for match 7.
    is_id = subject.isdigit() and subject == str(int(subject))
    return Match.objects.select_related("tournament").filter(pk=subject).first() if is_id else None
