"""One run: tables play, faults strike in a seeded order, the games are finished, and the books are checked."""

import logging
import random
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor

from django.db import connection
from django_celery_beat.models import IntervalSchedule, PeriodicTask, PeriodicTasks

from chaos import tables, verdict
from chaos.cluster import WEBS, Cluster, wait_for
from chaos.payments import Payments
from chaos.players import Player, Site
from chaos.stand_in import StandIn
from mindsoccer.celery import app
from mindsoccer.hosting import connections
from mindsoccer.live.models import Room
from mindsoccer.live.rooms.events import events_of
from mindsoccer.social.models import Mail
from tournaments.models import Status, Tournament
from wordgame.lexicon import words

FAULTS = [("web1",), ("web2",), WEBS, ("worker",), ("redis",), ("postgres",)]
# What /healthz must say while each is away.
REPORTED_AS = {"redis": "channel_layer", "postgres": "database"}
SECONDS_TO_FINISH = 300


def run(cluster: Cluster, provider: StandIn, seed: int, rounds: int) -> Iterator[str]:
    for noisy in ("psycopg.pool", "django.db.backends.base", "mindsoccer.hosting.internals.redis_layer"):
        logging.getLogger(noisy).setLevel(logging.CRITICAL)  # This process loses its connections too.
    rng, stop = random.Random(seed), threading.Event()
    site = Site([cluster.ports[name] for name in WEBS], {"".join(sorted(word)): word for word in words.built_in()})
    seated = {game: tables.seat(site, rng, count) for game, count in tables.TABLES.items()}
    players = [player for table in seated.values() for player in table]
    payments = Payments(cluster, provider, site, rng)
    _hurry_jobs()

    def keep_playing(game: Callable[[list[Player]], None]) -> None:
        while not stop.is_set():
            game(seated[game])

    with ThreadPoolExecutor(len(seated) + 1) as pool:
        playing = {game.__name__: pool.submit(keep_playing, game) for game in seated}
        try:
            wait_for(lambda: Tournament.objects.filter(status=Status.IN_PROGRESS).exists(), "a tournament to start", 60)
            payments.kill_at_each_step()
            playing["payments"] = pool.submit(payments.keep_paying, stop)
            for _ in range(rounds):
                for names in rng.sample(FAULTS, len(FAULTS)):
                    time.sleep(rng.uniform(1, 4))
                    yield from _strike(cluster, names, rng.uniform(0.5, 7))
                yield from _hang_redis(cluster, rng.uniform(4, 8))
            yield from filter(None, [cluster.manage("backup", str(cluster.folder / "backup.zip"))])
            site.give_up_at = time.monotonic() + SECONDS_TO_FINISH
        except BaseException:
            site.give_up_at = 0
            raise
        finally:
            stop.set()
        print("Finishing the games…", flush=True)
    yield from (
        f"At the table of {name}: {table.exception()!r}" for name, table in playing.items() if table.exception()
    )
    connections.drop()
    yield from payments.judge()
    yield from _judge(cluster, players)
    _summarise(players)


def _hurry_jobs() -> None:
    """Every 5 s instead of every minute, as an administrator could set them."""
    app.loader.import_default_modules()
    jobs = PeriodicTask.objects.filter(name__in=app.conf.beat_schedule)
    wait_for(lambda: jobs.exclude(last_run_at=None).count() == len(app.conf.beat_schedule), "beat's first round")
    often = IntervalSchedule.objects.create(every=5, period=IntervalSchedule.SECONDS)
    jobs.filter(interval__every=60).update(interval=often)
    PeriodicTasks.update_changed()
    connection.close()


def _strike(cluster: Cluster, names: tuple[str, ...], seconds: float) -> Iterator[str]:
    print(f"Killing {' and '.join(names)} for {seconds:.1f} s", end="", flush=True)
    cluster.kill(*names)
    back_at = time.monotonic() + seconds
    if part := REPORTED_AS.get(names[0]):
        for status, report in cluster.health():
            if status != 503 or report[part] == "ok":
                yield f"Without {names[0]}, /healthz answered {status}: {report}"
    time.sleep(max(back_at - time.monotonic(), 0))
    started = time.monotonic()
    cluster.start(*names)
    cluster.wait_until_healthy()
    print(f": healthy {time.monotonic() - started:.1f} s after the restart", flush=True)


def _hang_redis(cluster: Cluster, seconds: float) -> Iterator[str]:
    print(f"Freezing Redis for {seconds:.1f} s", flush=True)
    cluster.freeze("redis", frozen=True)
    back_at = time.monotonic() + seconds
    for status, report in cluster.health():
        if status != 503 or report["channel_layer"] == "ok":
            yield f"With Redis frozen, /healthz answered {status}: {report}"
    time.sleep(max(back_at - time.monotonic(), 0))
    cluster.freeze("redis", frozen=False)
    cluster.wait_until_healthy()


def _judge(cluster: Cluster, players: list[Player]) -> Iterator[str]:
    runs = PeriodicTask.objects.filter(name__endswith="settle_tournaments").values_list("total_run_count", flat=True)
    before = runs.get()
    try:
        wait_for(lambda: runs.get() > before, "beat to go on", 60)
        wait_for(lambda: not any(verdict.unsettled()), "the rooms to settle", 60)
    except TimeoutError as error:
        yield from (str(error), *verdict.unsettled())
    yield from verdict.of_rooms(players)
    yield from verdict.of_money(players)
    if not Mail.objects.exclude(attempts=0).exists():
        yield "No mail was tried, so the silent mail server proved nothing"
    yield from filter(None, [cluster.manage("check_ledger")])
    # The backup was made while games ran.
    copy = {"MINDSOCCER_DATA_DIR": str(cluster.folder / "copy"), "DATABASE_URL": ""}
    restoring = cluster.manage("restore", str(cluster.folder / "backup.zip"), **copy)
    yield from filter(None, [restoring or cluster.manage("check_ledger", **copy)])
    yield from verdict.of_logs(cluster.folder)
    yield from (f"{name} stopped unasked" for name in cluster.dead())


def _summarise(players: list[Player]) -> None:
    finished = Room.objects.filter(status=Room.Status.FINISHED)
    counts = {
        "quiz games": finished.filter(kind="quiz").count(),
        "word games": finished.exclude(kind="quiz").count(),
        "paid tournaments": Tournament.objects.filter(status=Status.PAYOUTS_COMPLETED).count(),
        "moves": sum(1 for player in players for made in player.moves.values() for move in made.values() if move),
        "deadlines": sum(event.type == "TIMER_END" for room in finished for event in events_of(room.pk)),
        "attempts to reconnect": sum(player.reconnections for player in players),
    }
    print(", ".join(f"{count} {what}" for what, count in counts.items()))
