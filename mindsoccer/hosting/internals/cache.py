"""The cache that processes share. Nothing in it is worth failing a request for."""

import logging
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

from mindsoccer.hosting.lanes import Lane

logger = logging.getLogger(__name__)

RETRY_AFTER_SECONDS = 1
# Django asks, then adds: a key that expired in between would come back with no expiry, and throttle for ever.
ADD_IF_PRESENT = "if redis.call('exists', KEYS[1]) == 1 then return redis.call('incrby', KEYS[1], ARGV[1]) end"


class Server:
    """Django makes a cache for each request, so what must outlive one is here."""

    def __init__(self, client: Any) -> None:
        self.client = client
        self.is_away = False
        self.retry_at = 0.0
        self.probes = Lane("redis")

    def answers(self) -> bool:
        """Once Redis has failed, no request waits to learn whether it is back."""
        if self.is_away and time.monotonic() >= self.retry_at:
            self.retry_at = time.monotonic() + RETRY_AFTER_SECONDS
            self.probes.add(self._probe)
        return not self.is_away

    def _probe(self) -> None:
        with suppress(RedisError):
            self.client.get_client(write=True).ping()
            self.is_away = False


_servers: dict[str, Server] = {}


def _or_locally(method: Callable[..., Any]) -> Any:
    def call(self: "SharedCache", *args: Any, **kwargs: Any) -> Any:
        if self.server.answers():
            try:
                return method(self, *args, **kwargs)
            except RedisError as error:
                logger.warning("Redis does not answer, so this process counts alone: %s", error)
                self.server.is_away = True
        return getattr(self.local, method.__name__)(*args, **kwargs)

    return call


class SharedCache(RedisCache):
    """Redis; and while it is away, this process's memory, so that limits still hold for each process."""

    def __init__(self, server: str, params: dict[str, Any]) -> None:
        super().__init__(server, params)
        if server not in _servers:
            _servers[server] = Server(self._cache)
        self.server = _servers[server]
        self._cache = self.server.client
        self.local = LocMemCache(server, {**params, "OPTIONS": {"MAX_ENTRIES": 100_000}})

    add = _or_locally(RedisCache.add)
    get = _or_locally(RedisCache.get)
    get_many = _or_locally(RedisCache.get_many)
    set = _or_locally(RedisCache.set)
    delete = _or_locally(RedisCache.delete)

    @_or_locally
    def incr(self, key: str, delta: int = 1, version: int | None = None) -> int:
        client = self.server.client.get_client(write=True)
        total = client.eval(ADD_IF_PRESENT, 1, self.make_and_validate_key(key, version), delta)
        if total is None:
            raise ValueError(f"Key '{key}' not found.")
        return int(total)
