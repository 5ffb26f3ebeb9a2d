"""A real Redis that restarts, hangs, is shared by two sites, or shows a certificate that nobody vouches for."""

import asyncio
import contextlib
import runpy
import shutil
import signal
import socket
import subprocess
import threading

import pytest
import trustme
from asgiref.sync import async_to_sync
from celery import Celery
from django.conf import settings
from kombu.exceptions import OperationalError
from redis import RedisError

from chaos.cluster import free_port, wait_for
from mindsoccer import celery
from mindsoccer.hosting import services
from mindsoccer.hosting.internals.cache import SharedCache
from mindsoccer.hosting.internals.redis_layer import Link, RedisLayer
from mindsoccer.social.notifications import outbox

pytestmark = pytest.mark.skipif(not shutil.which("redis-server"), reason="needs redis-server")


@contextlib.contextmanager
def running_redis(port, folder, *options):
    def listens():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    command = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", "", *options]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as process:
        try:
            wait_for(listens, "Redis", 30)
            yield process
        finally:
            process.kill()


@pytest.fixture
def redis(tmp_path):
    with running_redis(port := free_port(), tmp_path) as process:
        process.url = f"redis://127.0.0.1:{port}"
        yield process


class Process:
    """What the settings give one process of a site."""

    def __init__(self, redis_url, database="site"):
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("REDIS_URL", redis_url)
            patch.setenv("DATABASE_URL", f"postgres://127.0.0.1/{database}")
            read = runpy.run_path(settings.PACKAGE_DIR / "settings.py")
        self.layer = RedisLayer(**read["CHANNEL_LAYERS"]["default"]["CONFIG"])
        self.cache = SharedCache(redis_url, read["CACHES"]["default"])
        self.jobs = Celery(set_as_current=False, fixups=[])
        self.jobs.config_from_object(read, namespace="CELERY")

    def jobs_waiting(self):
        with self.jobs.connection_for_read() as queue:
            queue.ensure_connection(max_retries=0)
            return queue.default_channel.queue_declare("celery").message_count


async def listen(layer, group):
    channel = await layer.new_channel()
    await layer.group_add(group, channel)
    return asyncio.ensure_future(layer.receive(channel))


async def send_until_heard(layer, group, hearing):
    async with asyncio.timeout(60):
        while not hearing.done():
            await layer.group_send(group, {"type": group})
            await asyncio.wait([hearing], timeout=0.05)
    return hearing.result()["type"]


def test_sockets_opened_before_and_during_a_restart_hear_another_process_after_it(tmp_path):
    port = free_port()
    here, there = (RedisLayer([f"redis://127.0.0.1:{port}/0"]) for _ in range(2))

    @async_to_sync
    async def restart():
        with running_redis(port, tmp_path):
            before = await listen(here, "before")
            await send_until_heard(there, "first", await listen(here, "first"))
        during = await listen(here, "during")
        with running_redis(port, tmp_path):
            heard = [await send_until_heard(there, "before", before), await send_until_heard(there, "during", during)]
            assert await here.answers()
            await asyncio.gather(here.flush(), there.flush())
        return heard

    assert restart() == ["before", "during"]


def test_while_redis_hangs_sockets_open_and_hear_their_own_process_once_without_waiting(redis, monkeypatch):
    monkeypatch.setattr(services, "LAYER_SECONDS", 600)
    here, there = Process(redis.url).layer, Process(redis.url).layer

    @async_to_sync
    async def hang():
        await send_until_heard(there, "first", await listen(here, "first"))
        redis.send_signal(signal.SIGSTOP)
        async with asyncio.timeout(30):
            stuck = asyncio.ensure_future(here.group_send("elsewhere", {"type": "stuck"}))
            await asyncio.sleep(0)
            channel = await here.new_channel()
            await here.group_add("room", channel)
            sending = asyncio.ensure_future(here.group_send("room", {"type": "verdict"}))
            assert (await here.receive(channel), stuck.done()) == ({"type": "verdict"}, False)
            redis.send_signal(signal.SIGCONT)
            await sending
            await there.group_send("room", {"type": "next"})
            assert await here.receive(channel) == {"type": "next"}
        await asyncio.gather(here.flush(), there.flush())

    hang()


def test_a_job_waits_for_a_hung_redis_once_and_not_for_each_push(redis, monkeypatch):
    monkeypatch.setattr(services, "LAYER_SECONDS", 0.05)
    layer, waits = Process(redis.url).layer, []
    monkeypatch.setattr(Link, "_break", lambda link, error: waits.append(error))
    redis.send_signal(signal.SIGSTOP)
    for _ in range(5):
        async_to_sync(layer.group_send)("room", {"type": "hello"})
    assert len(waits) == 1


def test_only_one_request_waits_for_a_hung_cache_which_is_shared_again_afterwards(redis, monkeypatch, caplog):
    monkeypatch.setattr("mindsoccer.hosting.internals.cache.RETRY_AFTER_SECONDS", 0)
    cache = Process(redis.url).cache
    cache.set("where", "in Redis")
    redis.send_signal(signal.SIGSTOP)
    assert [cache.get("where") for _ in range(5)] == [None] * 5
    assert caplog.text.count("counts alone") == 1
    redis.send_signal(signal.SIGCONT)
    wait_for(lambda: cache.get("where") == "in Redis", "the cache to be shared again", 30)


@pytest.mark.parametrize(("number", "database"), [(1, "site"), (0, "other")])
def test_two_sites_on_one_redis_share_no_push_no_limit_and_no_job(redis, number, database):
    ours, twin, theirs = Process(f"{redis.url}/0"), Process(redis.url), Process(f"{redis.url}/{number}", database)

    @async_to_sync
    async def hear():
        hearing = await listen(ours.layer, "room")
        await send_until_heard(twin.layer, "subscribed", await listen(ours.layer, "subscribed"))
        await theirs.layer.group_send("room", {"type": "theirs"})
        heard = await send_until_heard(twin.layer, "room", hearing)
        await asyncio.gather(*(process.layer.flush() for process in (ours, twin, theirs)))
        return heard

    assert hear() == "room"
    ours.cache.set("count", 1)
    assert (twin.cache.get("count"), theirs.cache.get("count")) == (1, None)
    ours.jobs.send_task("job")
    assert (twin.jobs_waiting(), theirs.jobs_waiting()) == (1, 0)


@pytest.mark.parametrize(
    ("name", "trusted", "accepted"), [("127.0.0.1", True, True), ("127.0.0.1", False, False), ("a.test", True, False)]
)
def test_every_client_checks_the_certificate_of_redis(tmp_path, monkeypatch, name, trusted, accepted):
    monkeypatch.setattr(services, "CACHE_SECONDS", 30)
    monkeypatch.setattr(services, "LAYER_SECONDS", 30)
    authority, port = trustme.CA(), free_port()
    authority.issue_cert(name).private_key_and_cert_chain_pem.write_to_path(tmp_path / "redis.pem")
    (authority if trusted else trustme.CA()).cert_pem.write_to_path(tmp_path / "trusted.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "trusted.pem"))
    tls = f"--port 0 --tls-port {port} --tls-cert-file redis.pem --tls-key-file redis.pem --tls-auth-clients no"

    def connects(attempt):
        try:
            attempt()
        except (RedisError, OperationalError) as error:
            if "certificate" not in str(error).lower():
                raise
            return False
        return True

    with running_redis(port, tmp_path, *tls.split()):
        site = Process(f"rediss://127.0.0.1:{port}/0")
        attempts = [site.cache.server.client.get_client().ping, async_to_sync(site.layer.answers), site.jobs_waiting]
        assert [connects(attempt) for attempt in attempts] == [accepted] * 3


def test_the_job_queue_is_counted_unless_redis_hangs_or_is_down(redis, monkeypatch):
    monkeypatch.setattr(celery, "app", Process(redis.url).jobs)
    monkeypatch.setattr(services, "CACHE_SECONDS", 30)
    assert celery.queue_length() == 0
    for _ in range(3):
        celery.app.send_task("job")
    assert celery.queue_length() == 3
    monkeypatch.setattr(services, "CACHE_SECONDS", 0.05)
    redis.send_signal(signal.SIGSTOP)
    assert celery.queue_length() is None
    redis.kill()
    assert celery.queue_length() is None


def test_queueing_mail_does_not_wait_for_redis(db, monkeypatch, django_capture_on_commit_callbacks):
    is_back, sent = threading.Event(), []
    assert celery._publishing.wait(60)
    monkeypatch.setattr(celery.app, "send_task", lambda name, *args, **kwargs: is_back.wait(30) and sent.append(name))
    with django_capture_on_commit_callbacks(execute=True):
        for _ in range(50):
            outbox.wake("deliver_mail")
    assert not sent
    is_back.set()
    assert celery._publishing.wait(60)
    assert sent in (["mindsoccer.social.tasks.deliver_mail"] * count for count in (1, 2))
