"""The one socket that every page opens: the inbox's badge, the page's chats, and being online."""

import asyncio
import itertools
import json
import logging
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from mindsoccer import clock
from mindsoccer.accounts.models import User
from mindsoccer.errors import Invalid, NotFound, Refused, Unauthenticated
from mindsoccer.realtime.socket import Socket
from mindsoccer.social.conversations import chat
from mindsoccer.social.conversations.transcripts import Transcript
from mindsoccer.social.notifications import inbox, pushes
from mindsoccer.social.people import directory

logger = logging.getLogger(__name__)

Frame = dict[str, Any]
BEAT_EVERY_SECONDS = 25
# Reading a chat again costs several queries on the threads that rooms use, and the next push catches up anyway.
BEATS_BETWEEN_RESYNCS = 4
MOST_CHATS = 4


class ChatFollower:
    """Remembers what one page has of one conversation, so as to send only the difference."""

    def __init__(self, key: str) -> None:
        self.key = key
        self.circle: str | None = None
        self.marks: dict[int, bool] = {}
        self.summary: Frame | None = None

    def catch_up(self, reader: User) -> Frame | None:
        summary, details = self._read(reader)
        if summary == self.summary and not details.get("html"):
            return None
        self.summary = summary
        return {"type": "CHAT", "key": self.key, **summary, **details}

    def _read(self, reader: User) -> tuple[Frame, Frame]:
        try:
            seen = Transcript.of(self.key, reader)
        except NotFound:
            self.circle, self.marks = None, {}
            return {"shown": False, "ids": [], "unread": 0}, {"html": {}, "reset": True}
        marks = {message.pk: seen.is_marked_read(message) for message in seen.messages}
        changed = [message for message in seen.messages if self.marks.get(message.pk) != marks[message.pk]]
        # With nothing in common, what the page holds is from another circle, or is cut off by a gap.
        reset = seen.access.circle != self.circle or not marks.keys() & self.marks.keys()
        self.circle, self.marks = seen.access.circle, marks
        unread = chat.unread(self.key, reader).filter(circle=self.circle).count()
        summary = {"shown": True, "ids": list(marks), "unread": unread, "closed": str(seen.access.closed)}
        html = {message.pk: seen.render(message) for message in changed}
        return summary, {"html": html, "reset": reset, "older": seen.has_older}


class PersonalSocket(Socket):
    reader: User
    heartbeat: asyncio.Task[None] | None = None
    count: int | None = None
    # The date and id of the latest entry that the page knows of.
    known = (clock.EPOCH, 0)

    async def opened(self) -> None:
        if self.user is None:
            raise Unauthenticated(_("Log in first."))
        self.reader = self.user
        self.followers: dict[str, ChatFollower] = {}
        self.sending = asyncio.Lock()
        await self.join_group(pushes.pages_of(self.reader.pk))
        await self.run(lambda: directory.note_online(self.reader.pk))
        await self.inbox_changed({})
        self.heartbeat = asyncio.create_task(self.beat())

    async def disconnect(self, code: int) -> None:
        if self.heartbeat:
            self.heartbeat.cancel()

    async def frame_received(self, frame: Frame, arrived_at: int) -> None:
        type_, key, up_to = frame.get("type"), frame.get("key"), frame.get("upTo")
        if type_ == "FOLLOW" and isinstance(key, str):
            await self.follow(key)
        elif type_ == "READ" and isinstance(key, str) and key in self.followers and type(up_to) is int:
            await self.run(lambda: chat.mark_read(key, self.reader, up_to=up_to))
        else:
            raise Invalid(_("Send FOLLOW with a `key`, then READ with that `key` and `upTo`."), code="malformed")

    async def follow(self, key: str) -> None:
        """Anyone may ask, since a room's chats come and go with its seats. Access is checked at each sending."""
        if key not in self.followers:
            if len(self.followers) >= MOST_CHATS:
                raise Invalid(_("A page may follow %(limit)d conversations at most.") % {"limit": MOST_CHATS})
            await self.run(lambda: chat.policy_of(key))
            await self.join_group(pushes.chat_group(key))
        self.followers[key] = ChatFollower(key)
        await self.chat_changed({"conversation": key})

    async def chat_changed(self, message: Frame) -> None:
        async with self.sending:
            follower = self.followers[message["conversation"]]
            await self.send_frame(await self.run(lambda: follower.catch_up(self.reader)))

    async def rights_changed(self, message: Frame) -> None:
        for key in list(self.followers):
            await self.chat_changed({"conversation": key})

    async def inbox_changed(self, message: Frame) -> None:
        async with self.sending:
            await self.send_frame(await self.run(self.inbox_frame))

    def inbox_frame(self) -> Frame | None:
        unread = inbox.entries_of(self.reader).filter(read=False)
        count = unread.count()
        latest, card = unread.first() if count else None, None
        if latest and (latest.created_at, latest.pk) > self.known:
            self.known = (latest.created_at, latest.pk)
            # What was already there when the page opened is no news.
            with timezone.override(self.reader.zone):
                card = None if self.count is None else inbox.card_of(self.reader, latest)
        if count == self.count and card is None:
            return None
        self.count = count
        return {"type": "INBOX", "count": count, "news": {"text": str(card.text), "url": card.url} if card else None}

    async def beat(self) -> None:
        """Pushes can be lost."""
        for beat in itertools.count(1):
            await asyncio.sleep(BEAT_EVERY_SECONDS)
            try:
                await self.run(lambda: directory.note_online(self.reader.pk))
                await self.inbox_changed({})
                if beat % BEATS_BETWEEN_RESYNCS == 0:
                    await self.rights_changed({})
                await self.send_frame({"type": "PING"})
            except Exception:
                logger.exception("The socket of user %s missed a heartbeat", self.reader.pk)

    async def refuse(self, refusal: Refused, message: str) -> None:
        await self.send(json.dumps({"type": "ERROR", "code": refusal.code, "message": message}))

    async def send_frame(self, frame: Frame | None) -> None:
        if frame and not self.closing:
            await self.send(json.dumps(frame, ensure_ascii=False))
