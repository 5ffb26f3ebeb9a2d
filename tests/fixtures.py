"""Fixtures for tests that use Django in the test process."""

import uuid
from datetime import UTC, datetime

import pytest
from django.db import connection
from django.dispatch import receiver
from django.test.signals import setting_changed
from django.utils.translation import trans_real

from mindsoccer.live.runtime import heartbeat
from mindsoccer.realtime import backlog
from mindsoccer.sharing import previews
from mindsoccer.templatetags import sharing
from tests.push_service import PushService
from tests.settings import CACHE_SPACE
from tests.support import give_factor, make_admin, make_user

# Django makes a new `Local` whenever a test changes CACHES or the language. Each leaves a context variable behind for
# good, and asgiref copies them all at every step between sync and async code, so each test would slow the next ones.
_active_language = trans_real._active


@receiver(setting_changed)
def _reuse_the_active_language(setting, **kwargs):
    if trans_real._active is not _active_language:
        trans_real._active = _active_language
        trans_real.deactivate()


@receiver(setting_changed)
def _forget_signatures(setting, **kwargs):
    if setting == "SECRET_KEY":
        previews.token_of.cache_clear()
        sharing._tags.cache_clear()


@pytest.fixture(autouse=True)
def _empty_cache():
    """New keys rather than `clear()`, which would empty a Redis that other tests are using."""
    CACHE_SPACE["name"] = uuid.uuid4().hex


@pytest.fixture(autouse=True)
def _process_not_full(monkeypatch):
    """Or one test's stream of moves could have the next one's room refused."""
    monkeypatch.setattr(backlog, "of_process", backlog.Backlog())


@pytest.fixture
def postgresql():
    if connection.vendor != "postgresql":
        pytest.skip("needs DATABASE_URL to name a PostgreSQL server")


@pytest.fixture
def time(time_machine):
    """The clock stands still until a test shifts it."""
    time_machine.move_to(datetime(2027, 2, 10, 12, tzinfo=UTC), tick=False)
    return time_machine


@pytest.fixture
def no_outage(monkeypatch):
    """A jump of the clock must not pass for an outage."""
    monkeypatch.setattr(heartbeat, "OUTAGE_AFTER_MS", float("inf"))


@pytest.fixture
def awa(db):
    return make_user("Awa", language="en")


@pytest.fixture
def ben(db):
    return make_user("Ben", language="en")


@pytest.fixture
def boss(db, request):
    admin = make_admin(language="en")
    return give_factor(admin) if "fedapay" in request.fixturenames else admin


@pytest.fixture
def push_service(settings, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with PushService() as service:
        settings.PUSH_SERVICES = [service.url]
        yield service
