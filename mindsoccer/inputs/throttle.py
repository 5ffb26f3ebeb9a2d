"""Rate limits, counted in the cache so that processes share them when Redis is set."""

import contextlib
import hashlib
from dataclasses import dataclass

from django.core.cache import cache
from django.http import HttpRequest
from django.utils.translation import gettext as _

from mindsoccer.errors import Throttled


@dataclass(frozen=True)
class Limit:
    """At most `count` uses for one key in a window of `seconds`, which opens at the first use."""

    name: str
    count: int
    seconds: int

    def spend(self, key: object) -> None:
        slot = self._slot(key)
        cache.add(slot, 0, self.seconds)
        try:
            used = cache.incr(slot)
        except ValueError:  # The window closed between the two calls.
            return
        if used > self.count:
            minutes = -(-self.seconds // 60)
            raise Throttled(_("Too many attempts. Try again within %(minutes)d min.") % {"minutes": minutes})

    def refund(self, key: object) -> None:
        """Takes one use back, so that only failures count."""
        with contextlib.suppress(ValueError):
            cache.decr(self._slot(key))

    def reset(self, key: object) -> None:
        cache.delete(self._slot(key))

    def _slot(self, key: object) -> str:
        return f"limit:{self.name}:{hashlib.sha256(str(key).encode()).hexdigest()[:32]}"


def client_address(request: HttpRequest) -> str:
    return str(request.META.get("REMOTE_ADDR", ""))
