"""What `mindsoccer.hosting.internals` takes for granted in each library. A failure here follows an upgrade."""

import asyncio
import inspect
import io
import socket
import time
from datetime import timedelta
from unittest.mock import Mock
from xml.etree.ElementTree import canonicalize

import openpyxl
import pytest
from asgiref.sync import async_to_sync
from autobahn.twisted.websocket import WebSocketAdapterProtocol
from autobahn.websocket.protocol import WebSocketProtocol
from channels.layers import InMemoryChannelLayer
from channels_redis.pubsub import RedisPubSubChannelLayer, RedisSingleShardConnection
from daphne.http_protocol import WebRequest
from daphne.ws_protocol import WebSocketProtocol as DaphneSocket
from django.apps import apps
from django.core.handlers.asgi import ASGIHandler
from django.db.models import Count, IntegerField, Model, signals
from django_celery_beat.schedulers import DatabaseScheduler
from lucide.templatetags.lucide import lucide
from rest_framework.request import Request
from twisted.internet import tcp
from twisted.internet.error import ConnectionLost

from mindsoccer.celery import app
from mindsoccer.hosting.internals.api_requests import django_request
from mindsoccer.hosting.internals.cache import SharedCache
from mindsoccer.hosting.internals.icons import svg_of
from mindsoccer.hosting.internals.memory_layer import InProcessLayer
from mindsoccer.hosting.internals.page_handler import PageHandler
from mindsoccer.hosting.internals.querysets import loaded, selection_of, sql_of
from mindsoccer.hosting.internals.redis_layer import Link, RedisLayer
from mindsoccer.hosting.internals.scheduler import Scheduler
from mindsoccer.hosting.internals.socket_server import PromptSocket, write_now
from mindsoccer.hosting.internals.web_server import BoundedRequest
from mindsoccer.hosting.internals.workbooks import xml_of
from mindsoccer.live.models import Seat
from tests.games.questions.support import workbook


@pytest.mark.parametrize(
    ("ours", "stock", "name"),
    [
        (InProcessLayer, InMemoryChannelLayer, "_clean_expired"),
        (BoundedRequest, WebRequest, "gotLength"),
        (BoundedRequest, WebRequest, "handleContentChunk"),
        (BoundedRequest, WebRequest, "requestReceived"),
        (PromptSocket, DaphneSocket, "handle_reply"),
        (PageHandler, ASGIHandler, "__call__"),
        (RedisLayer, RedisPubSubChannelLayer, "_get_layer"),
        (Link, RedisSingleShardConnection, "publish"),
        (Link, RedisSingleShardConnection, "subscribe"),
        (Link, RedisSingleShardConnection, "unsubscribe"),
        (Link, RedisSingleShardConnection, "_do_receiving"),
        (Link, RedisSingleShardConnection, "_receive_message"),
    ],
)
def test_an_override_still_replaces_a_method_of_its_shape(ours, stock, name):
    def shape(method):
        return list(inspect.signature(method).parameters), inspect.iscoroutinefunction(method)

    assert shape(vars(ours)[name]) == shape(getattr(stock, name))


def test_channels_reads_what_the_memory_layer_queues_and_cleans_only_when_it_says():
    @async_to_sync
    async def play():
        layer = InProcessLayer(expiry=-1)
        for channel in ("reader", "sleeper"):
            await layer.group_add("room", channel)
        await layer.group_send("room", {"type": "hello"})
        assert await asyncio.wait_for(layer.receive("reader"), 5) == {"type": "hello"}
        assert set(layer.groups["room"]) == {"reader", "sleeper"}
        layer._next_clean = time.monotonic()
        await layer.group_send("elsewhere", {"type": "hello"})
        assert set(layer.groups["room"]) == {"reader"}

    play()


def test_channels_redis_subscribes_and_listens_through_our_link(dead_redis, monkeypatch):
    @async_to_sync
    async def play():
        listening = asyncio.Event()

        async def listen(link):
            listening.set()

        monkeypatch.setattr(Link, "_do_receiving", listen)
        layer = RedisLayer([dead_redis])
        channel = await layer.new_channel()
        (link,) = layer._get_layer()._shards
        await asyncio.wait_for(listening.wait(), 5)
        assert (type(link), link.broken, link._subscribed_to) == (Link, True, {channel})
        await layer.send(channel, {"type": "hello"})
        assert await asyncio.wait_for(layer.receive(channel), 5) == {"type": "hello"}
        await layer.flush()
        assert (link._subscribed_to, link._redis, link._pubsub) == (set(), None, None)

    play()


def test_django_sends_every_caches_commands_through_the_one_client(dead_redis, monkeypatch):
    first, second = SharedCache(dead_redis, {}), SharedCache(dead_redis, {})
    first.server.is_away = False
    monkeypatch.setattr(first.server.client, "get", lambda key, default: f"asked for {key}")
    assert second.get("key") == "asked for :1:key"
    pools = {cache.server.client.get_client(write=True).connection_pool for cache in (first, second)}
    assert len(pools) == 1


@pytest.fixture
def beat(db, monkeypatch):
    monkeypatch.setattr("django_celery_beat.schedulers.close_old_connections", lambda: None)
    monkeypatch.setattr("django_celery_beat.schedulers.transaction.commit", lambda: None)
    monkeypatch.setitem(app.conf, "beat_schedule", {"daily": {"task": "daily", "schedule": timedelta(days=1)}})
    monkeypatch.setattr(app, "send_task", lambda *args, **kwargs: None)
    monkeypatch.setattr(Scheduler, "producer", None)
    scheduler = Scheduler(app)
    scheduler._finalize.cancel()
    return scheduler


def test_beat_marks_a_run_as_unsaved_until_it_syncs(beat):
    assert not beat.should_sync()
    beat.reserve(beat.schedule["daily"])
    assert beat.should_sync()
    beat.sync()
    assert not beat.should_sync()


def test_beat_builds_its_heap_again_once_it_is_dropped(beat, monkeypatch):
    beat.tick()
    rebuilt, populate = [], DatabaseScheduler.populate_heap
    monkeypatch.setattr(Scheduler, "schedules_equal", lambda *schedules: True)
    monkeypatch.setattr(Scheduler, "populate_heap", lambda self: rebuilt.append(populate(self)))
    beat.tick()
    assert len(rebuilt) == 0
    beat._heap = None
    beat.tick()
    assert len(rebuilt) == 1


def test_a_queryset_tells_what_it_selects():
    seats = Seat.objects.select_related("user", "room__host").defer("user__photo", "ready").annotate(n=Count("pk"))
    related, deferred, annotations = selection_of(seats)
    assert (related, deferred) == ({"user", "room", "room__host"}, {"user__photo", "ready"})
    assert {name: type(field) for name, field in annotations.items()} == {"n": IntegerField}
    assert selection_of(Seat.objects.all()) == (set(), set(), {})


def test_a_queryset_gives_its_sql_apart_from_its_values():
    sql, params = sql_of(Seat.objects.filter(side="A").values_list("pk"))
    assert (sql.startswith("SELECT"), sql.count("%s"), list(params)) == (True, 1, ["A"])


def test_a_loaded_object_is_what_django_would_have_made():
    values = {"id": 1, "room_id": 2, "side": "A"}
    ours, stock = loaded(Seat, dict(values)), Seat.from_db("default", list(values), values.values())
    assert vars(ours) | {"_state": None} == vars(stock) | {"_state": None}
    assert vars(ours._state) == vars(stock._state) | {"fields_cache": stock._state.fields_cache}


def test_no_model_counts_on_the_steps_that_loading_skips():
    for model in apps.get_models():
        if not model.__module__.startswith("django"):
            assert model.__init__ is Model.__init__
            assert (model.from_db.__func__ is not Model.from_db.__func__) == hasattr(model, "after_loading")
            assert not any(signal.has_listeners(model) for signal in (signals.pre_init, signals.post_init))


@pytest.fixture
def line():
    """A Twisted connection whose event loop never runs, and its other end."""
    ours, theirs = socket.socketpair()
    with ours, theirs:
        connection = tcp.Connection(ours, Mock(), reactor=Mock())
        connection.connected = True
        yield connection, theirs


def test_a_push_is_written_without_the_event_loop(line):
    connection, theirs = line
    write_now(connection, b"bonjour")
    assert theirs.recv(100) == b"bonjour"
    assert not connection.reactor.addWriter.called


def test_pushes_keep_their_order_on_a_line_that_takes_only_part_of_them(line):
    (connection, theirs), pushes, received = line, [bytes([number]) * 300_000 for number in range(5)], b""
    for push in pushes:
        write_now(connection, push)
        received += theirs.recv(2**20)
        connection.doWrite()
    while len(received) < len(b"".join(pushes)):
        received += theirs.recv(2**20)
        connection.doWrite()
    assert received == b"".join(pushes)


def test_twisted_is_left_to_notice_a_broken_line(line):
    connection, theirs = line
    theirs.close()
    write_now(connection, b"bonjour")
    assert isinstance(connection.doWrite(), ConnectionLost)


def test_rest_framework_keeps_the_request_that_it_wraps(rf):
    request = rf.get("/")
    assert django_request(Request(request)) is request


def test_openpyxl_keeps_the_source_of_a_sheet_that_it_streams():
    sheet = openpyxl.load_workbook(io.BytesIO(workbook([1789])), read_only=True).active
    assert b"<v>1789</v>" in xml_of(sheet)


def test_autobahn_colours_a_debug_line_at_each_frame():
    assert "=hltype(" in (source := inspect.getsource(WebSocketAdapterProtocol.dataReceived))
    assert "=hlval(" in source


def test_autobahn_pretty_prints_at_each_connection():
    assert "=pformat(" in inspect.getsource(WebSocketProtocol._connectionMade)


@pytest.mark.parametrize("name", ["play", "trophy", "qr-code"])
def test_an_icon_is_what_lucides_own_tag_gives(name):
    assert canonicalize(svg_of(name)) == canonicalize(lucide(name), strip_text=True)
