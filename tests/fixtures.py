"""Fixtures for tests that use Django in the test process."""

import uuid
from datetime import UTC, datetime

import pytest
from django.db import connection

from mindsoccer.live.runtime import heartbeat
from tests.push_service import PushService
from tests.support import give_factor, make_admin, make_user


@pytest.fixture(autouse=True)
def _empty_cache(settings):
    """A new prefix rather than `clear()`, which would empty a Redis that other tests are using."""
    settings.CACHES = {name: {**each, "KEY_PREFIX": uuid.uuid4().hex} for name, each in settings.CACHES.items()}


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
