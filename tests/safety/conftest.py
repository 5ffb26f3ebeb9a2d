from concurrent.futures import ThreadPoolExecutor

import pytest
import time_machine
from django.db import connections
from django.test import override_settings

from mindsoccer import clock
from mindsoccer.realtime import loop
from tests.safety.world import World, undone
from wordgame.lexicon import words


@pytest.fixture
def short_lexicon(db, monkeypatch):
    """The real one is slow to index. A new revision keeps this one from being remembered in its place."""
    monkeypatch.setattr(words, "built_in", lambda: ["JASPENT", "ET", "LE", "LA", "UN", "ON", "SI", "AN", "OU"])
    words.revise()


@pytest.fixture(scope="module")
def _world(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), undone(), time_machine.travel(clock.now(), tick=False) as traveller:
        # The ids come round again in each module, and the rate limits would remember them.
        with override_settings(CACHES={"default": {"BACKEND": "django.core.cache.backends.dummy.DummyCache"}}):
            world = World(traveller)
        yield world


@pytest.fixture
def world(_world, short_lexicon, no_outage):
    """Built once for a module. Each test's changes are rolled back, and the clock stands still."""
    return _world


@pytest.fixture
def sockets(db, settings, monkeypatch):
    """Lends the test's connection to the sockets' database thread, so that they see what is not committed."""
    settings.CHANNEL_LAYERS = {"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}}
    shared = connections["default"]
    shared.inc_thread_sharing()
    with ThreadPoolExecutor(1, initializer=connections.__setitem__, initargs=("default", shared)) as executor:
        monkeypatch.setattr(loop, "_executor", executor)
        yield
    shared.dec_thread_sharing()
