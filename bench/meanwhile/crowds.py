"""People who come over a short spell, each with a browser of their own."""

import asyncio
import time
from collections.abc import Awaitable, Callable

import httpx

from bench.live.site import Site

SPELL_SECONDS = 20


def browser(site: Site, **cookies: str) -> httpx.AsyncClient:
    # Without `verify=False`, each would load the system's certificates, for plain HTTP.
    return httpx.AsyncClient(
        base_url=site.server.url, cookies=cookies, follow_redirects=True, trust_env=False, verify=False, timeout=120
    )


async def waits_of(count: int, visit: Callable[[int], Awaitable[None]]) -> list[float]:
    """In seconds. Each wait runs from the moment at which its visit was due, whatever became of the others."""

    async def timed(number: int) -> float:
        due_at = began_at + number * SPELL_SECONDS / count
        await asyncio.sleep(due_at - time.perf_counter())
        await visit(number)
        return time.perf_counter() - due_at

    began_at = time.perf_counter()
    return await asyncio.gather(*map(timed, range(count)))
