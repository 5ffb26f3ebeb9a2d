"""What every socket of the site has: a known origin and user, and frames that are small, well formed and few."""

import asyncio
import contextlib
import logging
import time
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Any, TypeVar

from autobahn.exception import Disconnected
from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from mindsoccer.accounts.models import User
from mindsoccer.errors import Invalid, Refused, Throttled, TooLarge
from mindsoccer.inputs import intake
from mindsoccer.monitoring import instruments
from mindsoccer.realtime import arrivals, logins
from mindsoccer.realtime.handshake import BEARER, Handshake
from mindsoccer.realtime.loop import broadcast, in_database

T = TypeVar("T")
logger = logging.getLogger(__name__)

MAX_FRAME_BYTES = 4096
FRAMES_A_SECOND = 20
BURST = 60
DROPPED_BEFORE_CLOSING = 300
# The close code after a failure on our side.
TRY_AGAIN = 4500
GONE = 1006
# A key of `websocket.send` that lets Daphne write a push's frames at once, and together. Other servers ignore it.
MORE_FOLLOWS = "mindsoccer.more_follows"
CHECK_LOGINS_EVERY_SECONDS = 5
# Few enough that a move never waits long behind them.
LOGINS_CHECKED_AT_ONCE = 250

_logged_in: dict["Socket", logins.Login] = {}


def sockets_of(user_id: int) -> str:
    """The group of every socket, of any kind, that this user has open."""
    return f"user.{user_id}"


def close_sockets(user_id: int) -> None:
    broadcast(sockets_of(user_id), {"type": "account.closed"})


def close_ended_sockets(user_id: int, *, renewed: str | None = None) -> None:
    """Closes those of this user's sockets whose session or token has ended, and leaves the others alone.

    `renewed` is the key of a session whose browser is being given a new one for the same player.
    """
    broadcast(sockets_of(user_id), {"type": "login.ended", "renewed": renewed})


async def watch_logins() -> None:
    """For the ends that no push tells of: an expiry, a command in another process, a push that was lost."""
    while True:
        await asyncio.sleep(CHECK_LOGINS_EVERY_SECONDS)
        sockets = list(_logged_in.items())
        try:
            for start in range(0, len(sockets), LOGINS_CHECKED_AT_ONCE):
                batch = dict(sockets[start : start + LOGINS_CHECKED_AT_ONCE])
                ended = await in_database(partial(logins.ended_among, batch.values()))
                for socket, login in batch.items():
                    if login in ended and socket in _logged_in and not socket.closing:
                        await socket.end(ended[login])
        except Exception:
            logger.exception("The sockets' logins could not be checked")


class FrameBudget:
    """A token bucket."""

    def __init__(self, now: float) -> None:
        self.left: float = BURST
        self.counted_at = now
        self.dropped = 0

    def admits(self, now: float) -> bool:
        self.left = min(BURST, self.left + (now - self.counted_at) * FRAMES_A_SECOND)
        self.counted_at = now
        if self.left == BURST:
            self.dropped = 0
        if self.left < 1:
            self.dropped += 1
            return False
        self.left -= 1
        return True


class Socket(AsyncWebsocketConsumer):
    """Subclasses write `opened`, `frame_received` and `refuse`, and raise `Refused` freely in the first two."""

    user: User | None = None
    closing = False
    spoke_at = 0.0
    leaving: asyncio.Task[None] | None = None

    async def opened(self) -> None:
        raise NotImplementedError

    async def frame_received(self, frame: dict[str, Any], arrived_at: int) -> None:
        raise NotImplementedError

    async def refuse(self, refusal: Refused, message: str) -> None:
        """Tells the client; `message` is in its language."""
        raise NotImplementedError

    def room_played(self) -> str:
        """The code of the room whose deadlines must wait for this socket's frames, if any."""
        return ""

    async def run(self, work: Callable[[], T], *, urgent: bool = False) -> T:
        return await in_database(work, self.language, urgent=urgent)

    async def join_group(self, group: str) -> None:
        self.groups.append(group)
        await self.channel_layer.group_add(group, self.channel_name)

    async def __call__(self, scope: Any, receive: Callable[[], Awaitable[Any]], send: Any) -> None:
        messages: asyncio.Queue[dict[str, Any]] = asyncio.Queue()
        # The frames that are not dealt with yet, oldest first.
        self.arrivals: deque[arrivals.Arrival] = deque()
        # Frames and the groups' messages are dealt with one at a time.
        self.turn = asyncio.Lock()

        async def take_in() -> None:
            """Frames are dealt with one by one, but the time of each is that of its arrival."""
            while True:
                message = await receive()
                if message["type"] == "websocket.receive":
                    self.arrivals.append(arrivals.note(self.room_played()))
                messages.put_nowait(message)

        async def past_frames() -> dict[str, Any]:
            """Deals with them here, since Channels would make a task and a wait for each."""
            while (message := await messages.get())["type"] == "websocket.receive":
                await self.dispatch(message)
            return message

        taking_in = asyncio.create_task(take_in())
        try:
            with instruments.SOCKETS.labels(type(self).__name__).track_inprogress():
                await super().__call__(scope, past_frames, send)
        finally:
            taking_in.cancel()
            for arrival in self.arrivals:
                arrivals.forget(arrival)
            # Daphne cancels a consumer that is still busy 10 s after its client left, and tells it nothing else.
            self._leave(GONE)

    async def websocket_disconnect(self, message: dict[str, Any]) -> None:
        await asyncio.shield(self._leave(message["code"]))
        raise StopConsumer

    def _leave(self, code: int) -> asyncio.Task[None]:
        """Once, in a task that outlives the consumer."""

        async def leave() -> None:
            try:
                await self.disconnect(code)
            finally:
                for group in self.groups:
                    await self.channel_layer.group_discard(group, self.channel_name)

        _logged_in.pop(self, None)
        self.leaving = self.leaving or asyncio.create_task(leave())
        return self.leaving

    async def dispatch(self, message: dict[str, Any]) -> None:
        # The inherited one closes old database connections first, at 40% of the cost of a message.
        try:
            async with self.turn:
                await getattr(self, get_handler_name(message))(message)
        except StopConsumer:
            raise
        except Exception:
            if message["type"] == "websocket.disconnect":
                raise
            # Dying here would skip `disconnect`, and leave a seat held for good. The client reconnects.
            logger.exception("A socket failed, and is closed")
            await self.fail()

    async def fail(self) -> None:
        self.closing = True
        await self.close(TRY_AGAIN)

    async def send(self, text_data: str | None = None, bytes_data: bytes | None = None, close: bool = False) -> None:
        if text_data and not close:
            await self.send_all([text_data])
        else:
            with contextlib.suppress(Disconnected):
                await super().send(text_data, bytes_data, close)

    async def send_all(self, texts: Sequence[str]) -> None:
        # The client may have gone since the last message; `disconnect` is then on its way.
        with contextlib.suppress(Disconnected):
            for count, text in enumerate(texts, 1):
                self.spoke_at = time.monotonic()
                await self.base_send({"type": "websocket.send", "text": text, MORE_FOLLOWS: count < len(texts)})

    async def connect(self) -> None:
        self.handshake = Handshake.of(self.scope)
        if not self.handshake.is_allowed():
            await self.close()
            return
        # Before any wait for the database: Daphne drops a handshake after 5 s, as when a crowd reconnects.
        await self.accept(BEARER if BEARER in self.handshake.subprotocols else None)
        self.budget = FrameBudget(time.monotonic())
        self.user, login = await in_database(self.handshake.identify)
        self.language = self.handshake.language(self.user)
        if login:
            _logged_in[self] = login
            await self.join_group(sockets_of(login.user_id))
        try:
            intake.check_text(self.scope["path"])
            await self.opened()
        except Refused as refusal:
            await self.end(refusal)

    async def websocket_receive(self, message: dict[str, Any]) -> None:
        try:
            await super().websocket_receive(message)
        finally:
            arrivals.forget(self.arrivals.popleft())

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.closing:
            return
        if not self.budget.admits(time.monotonic()):
            flood = Throttled(_("Too many messages. Slow down."))
            if self.budget.dropped == 1:
                await self.tell(flood)
            elif self.budget.dropped >= DROPPED_BEFORE_CLOSING:
                await self.end(flood)
            return
        try:
            await self.frame_received(_parse(text_data), self.arrivals[0].at)
        except Refused as refusal:
            await self.tell(refusal)
        except StopConsumer:
            raise
        except Exception:
            logger.exception("A frame could not be handled")
            await self.tell(Refused(_("Something went wrong on our side. Try again in a moment."), code="failed"))

    async def account_closed(self, message: dict[str, Any]) -> None:
        await self.end(logins.ACCOUNT_CLOSED)

    async def login_ended(self, message: dict[str, Any]) -> None:
        login = _logged_in[self]
        reason = (await self.run(lambda: logins.ended_among([login]))).get(login)
        if reason and not self.closing:
            await self.end(logins.SESSION_CHANGED if login.session_key == message["renewed"] else reason)

    async def tell(self, refusal: Refused) -> None:
        with translation.override(self.language):
            message = str(refusal)
        await self.refuse(refusal, message)

    async def end(self, refusal: Refused) -> None:
        """Says why, then closes with 4000 plus the HTTP status that the refusal would have."""
        self.closing = True
        await self.tell(refusal)
        await self.close(4000 + refusal.status)


class NoSuchSocket(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        await self.close()


def _parse(text: str | None) -> dict[str, Any]:
    if text is not None and len(text.encode()) > MAX_FRAME_BYTES:
        raise TooLarge(_("A message may hold 4 KB at most."))
    try:
        frame = intake.read_json(text or "")
    except ValueError:
        frame = None
    if not isinstance(frame, dict):
        raise Invalid(_("A message must be a JSON object, sent as text."), code="malformed")
    return frame
