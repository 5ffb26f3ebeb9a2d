"""Channels' Redis pub/sub layer, made to outlive a Redis that restarts or hangs.

The stock one raises from a subscription while Redis is away, which refuses new sockets and keeps closing ones from
giving up their seats, and it is then wrong about what it listens to. It also sends a process's own sockets their
messages by way of Redis.
"""

import asyncio
import logging
import secrets
import time
from collections.abc import Awaitable, Callable
from typing import Any

from channels_redis.pubsub import RedisPubSubChannelLayer, RedisSingleShardConnection
from redis import RedisError
from redis import TimeoutError as RedisTimeoutError

logger = logging.getLogger(__name__)

RETRY_AFTER_SECONDS = 0.5
# After a message that got no reply. A job or a command would otherwise wait for each one that it sends.
QUIET_SECONDS = 10
MARK_BYTES = 8


class Link(RedisSingleShardConnection):
    """`_subscribed_to` is what sockets want. Redis is told now if it can be, else when it is back."""

    broken = False
    _pubsub: Any

    def __init__(self, host: dict[str, Any], channel_layer: Any) -> None:
        super().__init__(host, channel_layer)
        # It starts each message, so that a link knows its own when Redis sends them back.
        self.mark = secrets.token_bytes(MARK_BYTES)
        self.publishing = asyncio.Lock()
        # It outlives a link, which outside a server lasts for one message.
        self.shared: RedisLayer = channel_layer.channel_layer

    async def publish(self, channel: str, message: bytes) -> None:
        """If Redis does not take it, other processes catch up from the database."""
        super()._receive_message({"channel": channel, "data": message})
        async with self.publishing:
            try:
                if time.monotonic() >= self.shared.quiet_until:
                    self._ensure_redis()
                    await self._redis.publish(channel, self.mark + message)
            except RedisError as error:
                self._break(error)
                if isinstance(error, RedisTimeoutError):
                    self.shared.quiet_until = time.monotonic() + QUIET_SECONDS

    async def subscribe(self, channel: str) -> None:
        self._subscribed_to.add(channel)
        await self._tell(lambda: self._pubsub.subscribe(channel))

    async def unsubscribe(self, channel: str) -> None:
        self._subscribed_to.discard(channel)
        await self._tell(lambda: self._pubsub.unsubscribe(channel))

    async def answers(self) -> bool:
        self._ensure_redis()
        return bool(await self._redis.ping()) and not (self.broken and self._subscribed_to)

    async def _tell(self, command: Callable[[], Awaitable[None]]) -> None:
        self._ensure_redis()
        self._ensure_receiver()
        if self.broken:
            return
        async with self._lock:
            try:
                if not self.broken:
                    await command()
            except RedisError as error:
                self._break(error)

    def _receive_message(self, message: dict[str, Any] | None) -> None:
        if message and not message["data"].startswith(self.mark):
            super()._receive_message({**message, "data": message["data"][MARK_BYTES:]})

    async def _do_receiving(self) -> None:
        while True:
            try:
                if self.broken:
                    await self._mend()
                if self._pubsub.subscribed:
                    self._receive_message(await self._pubsub.get_message(ignore_subscribe_messages=True, timeout=0.1))
                else:
                    await asyncio.sleep(0.02)
            except Exception as error:
                self._break(error)
                await asyncio.sleep(RETRY_AFTER_SECONDS)

    async def _mend(self) -> None:
        # Outside the lock, for which new sockets wait.
        await self._redis.ping()
        async with self._lock:
            await self._pubsub.aclose()
            self._pubsub = self._redis.pubsub()
            self.broken, self.shared.quiet_until = False, 0
            try:
                if self._subscribed_to:
                    await self._pubsub.subscribe(*self._subscribed_to)
            except RedisError as error:
                self._break(error)

    def _break(self, error: Exception) -> None:
        if not self.broken:
            logger.warning("Redis does not answer, so pushes stay within this process: %s", error)
        self.broken = True


class RedisLayer(RedisPubSubChannelLayer):
    quiet_until = 0.0

    def _get_layer(self) -> Any:
        layer = super()._get_layer()
        if not isinstance(layer._shards[0], Link):
            layer._shards = [Link(shard.host, layer) for shard in layer._shards]
        return layer

    async def answers(self) -> bool:
        return all([await link.answers() for link in self._get_layer()._shards])
