"""A stretch of a conversation as one reader sees it. Pages and the socket both show this."""

from dataclasses import dataclass
from functools import cached_property

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from mindsoccer.accounts.models import User
from mindsoccer.hosting.prepared import PreparedIds
from mindsoccer.social.conversations import chat
from mindsoccer.social.models import Message
from mindsoccer.social.people import blocks

PAGE_SIZE = 40

# Every room's page has chats, and most stay empty.
_any_message = PreparedIds(lambda key: Message.objects.filter(conversation=key).values("pk")[:1])


@dataclass(frozen=True)
class Transcript:
    key: str
    reader: User
    access: chat.Access
    messages: list[Message]
    has_older: bool

    @classmethod
    def of(cls, key: str, reader: User, *, before: int | None = None) -> "Transcript":
        access = chat.access_to(key, reader)
        if not _any_message(key):
            return cls(key, reader, access, [], has_older=False)
        history = chat.history(key, reader, access)
        latest = list((history.filter(pk__lt=before) if before else history).reverse()[: PAGE_SIZE + 1])
        return cls(key, reader, access, latest[:PAGE_SIZE][::-1], len(latest) > PAGE_SIZE)

    def is_marked_read(self, message: Message) -> bool:
        shown = chat.policy_of(self.key)[0].shows_read_marks
        return shown and message.read_at is not None and (self.access.oversees or message.author == self.reader)

    def render(self, message: Message) -> SafeString:
        context = {
            "message": message,
            "key": self.key,
            "is_mine": message.author == self.reader,
            "is_read": self.is_marked_read(message),
            "words": chat.words_of(message, self._names) if message.line else "",
        }
        return mark_safe("".join(map(str.strip, render_to_string("social/message.html", context).split("\n"))))

    @property
    def html(self) -> SafeString:
        return mark_safe("".join(map(self.render, self.messages)))

    @cached_property
    def _names(self) -> dict[int, str]:
        players = {message.data["player"] for message in self.messages if "player" in message.data}
        with blocks.names_hidden_from(self.reader.pk):
            return {player.pk: player.name for player in User.objects.filter(pk__in=players).only("name")}
