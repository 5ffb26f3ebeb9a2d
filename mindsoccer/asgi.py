import asyncio
import gc
import os
import sys

import django
from channels.routing import ProtocolTypeRouter, URLRouter
from daphne.server import twisted_loop
from django.conf import settings
from django.db.backends.signals import connection_created
from django.urls import re_path
from django.utils.module_loading import import_string

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "mindsoccer.settings")
django.setup(set_prefix=False)

from mindsoccer.hosting.internals import socket_server, web_server  # noqa: E402
from mindsoccer.hosting.internals.page_handler import PageHandler  # noqa: E402
from mindsoccer.hosting.proxies import TrustedProxies  # noqa: E402
from mindsoccer.live import urls as live  # noqa: E402
from mindsoccer.live.runtime import sweeper  # noqa: E402
from mindsoccer.live.sockets import audience  # noqa: E402
from mindsoccer.realtime import loop, priority, socket  # noqa: E402
from mindsoccer.social import urls as social  # noqa: E402
from mindsoccer.web import error_pages  # noqa: E402

pages = PageHandler()
sockets = [
    *live.sockets,
    *social.sockets,
    *import_string("tournaments.urls.sockets"),
    re_path("", socket.NoSuchSocket.as_asgi()),
]
application = TrustedProxies(
    ProtocolTypeRouter({"http": pages, "websocket": URLRouter(sockets)}), settings.TRUSTED_PROXIES
)
web_server.install(error_pages.too_large)
socket_server.install()

# Or the first answer after each start would hold up every room for a second, while the judge reads its word lists.
import_string("games.questions.judge.warm_up")()
# What is loaded by now stays for good. Left in the collector's sight, it would make each full collection a long pause.
gc.collect()
gc.freeze()
# One room's state is more than the usual 700 objects, so each move would set off a collection and age what it holds.
# A pause lasts as long as there are young objects to go over: 10,000 would mean 80 ms with 200 games. For that
# reason too, the middle generation is collected every other time.
gc.set_threshold(2500, 1, 400)
sys.setswitchinterval(priority.SWITCH_SECONDS)
connection_created.connect(priority.give_way_at_each_statement)


async def start() -> None:
    loop.adopt_running_loop()
    await asyncio.gather(sweeper.run(), audience.resynchronise(), socket.watch_logins())


# Daphne has no lifespan event. This runs as soon as its loop does.
background = asyncio.run_coroutine_threadsafe(start(), twisted_loop)
