import asyncio

from channels.layers import get_channel_layer
from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from redis import RedisError

from mindsoccer.live.models import Pulse
from mindsoccer.live.runtime import heartbeat
from mindsoccer.realtime import loop
from mindsoccer.realtime.loop import in_database

PATIENCE_SECONDS = 3


@never_cache
async def healthz(request: HttpRequest) -> JsonResponse:
    # A request has a loop of its own, and the connections that matter are those of the server's.
    server_loop = loop.server_loop or asyncio.get_running_loop()
    database, layer = await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(_ask_both(), server_loop))
    # A recent beat proves both that the sweeper runs and that the database takes writes.
    checks = {"database": database, "channel_layer": layer, "sweeper": heartbeat.is_beating()}
    ready = all(checks.values())
    words = {name: "ok" if passed else "unavailable" for name, passed in {"status": ready, **checks}.items()}
    return JsonResponse(words, status=200 if ready else 503)


async def _ask_both() -> tuple[bool, bool]:
    return await asyncio.gather(_database_answers(), _layer_answers())


async def _database_answers() -> bool:
    """Asked through the threads that moves go through."""
    try:
        await asyncio.wait_for(in_database(Pulse.objects.exists), PATIENCE_SECONDS)
    except (Error, TimeoutError):
        return False
    return True


async def _layer_answers() -> bool:
    layer = get_channel_layer()
    try:
        return not hasattr(layer, "answers") or await asyncio.wait_for(layer.answers(), PATIENCE_SECONDS)
    except (RedisError, TimeoutError):
        return False
