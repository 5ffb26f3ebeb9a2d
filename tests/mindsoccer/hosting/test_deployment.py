import json
import logging
import runpy
import sys

import pytest
from asgiref.sync import async_to_sync
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import OperationalError, connection

from mindsoccer import clock
from mindsoccer.errors import Throttled
from mindsoccer.hosting import connections
from mindsoccer.hosting.internals.redis_layer import RedisLayer
from mindsoccer.hosting.logs import JSONFormatter
from mindsoccer.hosting.proxies import TrustedProxies
from mindsoccer.inputs.throttle import Limit
from mindsoccer.live.models import Pulse
from mindsoccer.live.rooms import presence
from mindsoccer.live.runtime import heartbeat, sweeper
from tests.support import make_user, race
from wordgame.rooms import games


def fail(*args, **kwargs):
    raise OperationalError


@pytest.mark.parametrize(
    ("proxies", "peer", "claimed", "believed"),
    [
        ([], "10.0.0.2", "203.0.113.7", ("10.0.0.2", "http")),
        (["10.0.0.0/24"], "198.51.100.1", "203.0.113.7", ("198.51.100.1", "http")),
        (["10.0.0.0/24"], "10.0.0.2", "203.0.113.7", ("203.0.113.7", "https")),
        (["10.0.0.0/24"], "10.0.0.2", "192.0.2.1, 203.0.113.7, 10.0.0.3", ("203.0.113.7", "https")),
        (["10.0.0.0/24"], "10.0.0.2", "192.0.2.1, nonsense", ("10.0.0.2", "https")),
        (["::1"], "::1", "2001:db8::1", ("2001:db8::1", "https")),
    ],
)
def test_only_a_listed_proxy_is_believed(proxies, peer, claimed, believed):
    headers = [(b"x-forwarded-for", claimed.encode()), (b"x-forwarded-proto", b"https")]
    scope = {"type": "http", "scheme": "http", "client": (peer, 1), "headers": headers}
    seen = TrustedProxies(None, proxies).forwarded(scope)
    assert (seen["client"][0], seen["scheme"]) == believed


def test_a_proxy_named_by_its_host_name_is_refused():
    with pytest.raises(ImproperlyConfigured, match=r"MINDSOCCER_TRUSTED_PROXIES.*nginx"):
        TrustedProxies(None, ["nginx"])


@pytest.mark.parametrize("https", [True, False])
def test_an_https_site_passes_the_deployment_check_and_a_club_night_stays_on_http(https, settings, client, monkeypatch):
    monkeypatch.setenv("MINDSOCCER_SITE_URL", "https://quiz.example.org" if https else "http://192.168.1.20:8000")
    monkeypatch.setenv("MINDSOCCER_TRUSTED_PROXIES", "127.0.0.1")
    for name, value in runpy.run_path(settings.PACKAGE_DIR / "settings.py").items():
        if name.startswith("SECURE_") or name.endswith("_SECURE"):
            setattr(settings, name, value)
    assert client.get("/api/docs").status_code == (301 if https else 200)
    assert settings.SESSION_COOKIE_SECURE is https
    if https:
        call_command("check", deploy=True, fail_level="WARNING")


def test_a_log_record_is_one_line_of_json():
    try:
        fail()
    except OperationalError:
        record = logging.LogRecord("rooms", logging.ERROR, "", 0, "Room %s", ('a\n"b',), sys.exc_info())
    (line,) = map(json.loads, JSONFormatter().format(record).splitlines())
    assert (line["level"], line["message"], "OperationalError" in line["exception"]) == ("ERROR", 'Room a\n"b', True)


@pytest.mark.parametrize(("extra", "added"), [({}, {}), ({"status_code": 500, "request": "hunter2"}, {"status": 500})])
def test_a_log_line_has_the_documented_keys_and_no_other(extra, added):
    usual = {"name": "rooms", "levelname": "ERROR", "msg": {"room": "é"}, "created": 1.5, "process": 7}
    assert json.loads(JSONFormatter().format(logging.makeLogRecord(usual | extra))) == {
        "time": "1970-01-01T00:00:01.500+00:00",
        "level": "ERROR",
        "logger": "rooms",
        "process": 7,
        "message": "{'room': 'é'}",
        **added,
    }


@pytest.mark.parametrize("broken", [None, "database", "channel_layer", "sweeper"])
def test_healthz_names_what_keeps_it_from_hosting_games(broken, client, monkeypatch, dead_redis, time):
    monkeypatch.setattr(heartbeat.known, "beat_at", clock.now_ms() - (6000 if broken == "sweeper" else 0))
    monkeypatch.setattr(Pulse.objects, "exists", fail if broken == "database" else bool)
    if broken == "channel_layer":
        monkeypatch.setattr("mindsoccer.live.runtime.health.get_channel_layer", lambda: RedisLayer([dead_redis]))
    response = client.get("/healthz")
    failing = {name for name, word in response.json().items() if word != "ok"}
    assert (response.status_code, failing) == ((503, {"status", broken}) if broken else (200, set()))


def test_without_redis_a_limit_still_holds(settings, dead_redis):
    settings.CACHES = {"default": {"BACKEND": "mindsoccer.hosting.internals.cache.SharedCache", "LOCATION": dead_redis}}
    limit = Limit("test", 1, 60)
    limit.spend("key")
    with pytest.raises(Throttled):
        limit.spend("key")


@async_to_sync
async def push_through(layer):
    channel = await layer.new_channel()
    await layer.group_add("room", channel)
    await layer.group_send("room", {"type": "hello"})
    heard = await layer.receive(channel)
    await layer.group_discard("room", channel)
    await layer.flush()
    return heard


def test_without_redis_sockets_open_hear_their_own_process_and_close(dead_redis):
    assert push_through(RedisLayer([dead_redis])) == {"type": "hello"}


@pytest.mark.django_db(transaction=True)
def test_a_kept_connection_is_replaced_once_postgresql_has_ended_it(postgresql):
    connection.ensure_connection()
    backend = connection.connection.info.backend_pid
    connections.drop_if_severed()
    assert connection.connection.info.backend_pid == backend
    race(lambda: connection.cursor().execute("SELECT pg_terminate_backend(%s, 10000)", [backend]))
    connections.drop_if_severed()
    assert not Pulse.objects.exists()


@pytest.mark.django_db
def test_while_the_database_is_away_no_room_is_postponed_and_no_departure_is_forgotten(monkeypatch):
    host = make_user()
    room = games.invite_by_link(host)
    presence.arrive(room.code, host.pk, "here:1")
    with monkeypatch.context() as outage:
        outage.setattr("mindsoccer.hosting.prepared.reads._fetch", fail)
        presence.depart_surely(room.code, "here:1")
        presence.finish_departures()
        with pytest.raises(OperationalError):
            sweeper.wake(room.code)
    presence.finish_departures()
    room.refresh_from_db()
    assert (room.seats.get().connection, room.wake_at) == ("", None)
