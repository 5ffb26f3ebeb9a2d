from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.db import OperationalError
from django_celery_beat.models import PeriodicTask
from knox.models import AuthToken

from mindsoccer import clock, tasks
from mindsoccer.accounts.models import User
from mindsoccer.accounts.signing_in.services import issue_token
from mindsoccer.celery import app
from mindsoccer.hosting.internals.scheduler import Scheduler
from mindsoccer.live.models import Room
from mindsoccer.live.rooms import opening, presence
from tests.support import browser_of, make_user
from wordgame.rooms import games

pytestmark = pytest.mark.django_db


@pytest.fixture
def time_machine(time_machine):
    time_machine.move_to(clock.now())
    return time_machine


def test_old_guests_go_or_are_blanked_if_a_room_knows_them(time_machine):
    idle, seated, by_token = (make_user(name, is_guest=True) for name in ("Idle", "Seated", "Token"))
    member = make_user("Member")
    games.invite_by_link(seated)
    browser_of(idle)
    issue_token(idle)
    time_machine.shift(timedelta(days=89))
    tasks.clear_old_guests()
    assert not User.objects.exclude(deleted_at=None).exists()
    issue_token(by_token)
    browser_of(member)

    time_machine.shift(timedelta(days=2))
    tasks.clear_expired()
    assert (AuthToken.objects.get().user, Session.objects.count()) == (by_token, 1)
    tasks.clear_old_guests()
    names = {seated.pk: "Ancien joueur", by_token.pk: "Token", member.pk: "Member"}
    assert dict(User.objects.values_list("pk", "name")) == names


def test_a_lobby_closes_after_a_week_unless_someone_is_there_or_its_seats_are_reserved(time_machine):
    host = make_user()
    dead, watched = games.invite_by_link(host), opening.create_room(host, "wordgame", "classic", {})
    opening.open_room("key", "wordgame", "classic", {}, {"A": [host], "B": [make_user()]})
    presence.arrive(watched.code, host.pk, "here:1")
    for days, closed in [(6, []), (2, [dead])]:
        time_machine.shift(timedelta(days=days))
        tasks.close_dead_lobbies()
        assert list(Room.objects.filter(status=Room.Status.CLOSED)) == closed


@pytest.fixture
def start_beat(monkeypatch):
    """Starts beat anew, lets it send what is due, and says whether that included a daily job."""
    monkeypatch.setattr("django_celery_beat.schedulers.close_old_connections", lambda: None)
    monkeypatch.setattr("django_celery_beat.schedulers.transaction.commit", lambda: None)
    monkeypatch.setitem(app.conf, "beat_schedule", {"daily": {"task": "daily", "schedule": timedelta(days=1)}})
    monkeypatch.setattr(Scheduler, "producer", None)

    def start():
        sent = []
        monkeypatch.setattr(app, "send_task", lambda name, *args, **kwargs: sent.append(name))
        beat = Scheduler(app)
        beat._finalize.cancel()  # It will be killed, not stopped.
        beat.tick()
        return sent == ["daily"]

    return start


def test_a_daily_job_runs_on_a_machine_that_is_never_up_for_a_day(start_beat, time_machine):
    ran = []
    for _evening in range(5):
        ran.append(start_beat())
        time_machine.shift(timedelta(hours=13))
    assert ran == [True, False, True, False, True]
    assert PeriodicTask.objects.get(name="daily").total_run_count == 3


def test_beat_outlives_a_database_error(start_beat, monkeypatch):
    def fail(*args, **kwargs):
        raise OperationalError

    monkeypatch.setattr("mindsoccer.hosting.internals.scheduler.connection", type("Kept", (), {"close": lambda: None}))
    monkeypatch.setattr(Scheduler, "populate_heap", fail)
    assert not start_beat()


@pytest.mark.parametrize("restarted", [False, True])
def test_jobs_go_on_when_the_clock_is_set_back(start_beat, time_machine, monkeypatch, restarted):
    assert start_beat()
    sent, running = [], Scheduler(app)
    running._finalize.cancel()
    monkeypatch.setattr(app, "send_task", lambda name, *args, **kwargs: sent.append(name))
    running.tick()
    time_machine.shift(timedelta(days=-30))
    if restarted:
        running = Scheduler(app)
        running._finalize.cancel()
    for _ in range(4):
        running.tick()
    assert sent.count("daily") == 1
