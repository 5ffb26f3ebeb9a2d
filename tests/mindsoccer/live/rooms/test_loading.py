"""One statement locks a room and reads its seats. In an idle lobby, it stores the next version too."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from mindsoccer.errors import Refused
from mindsoccer.live.models import Room
from mindsoccer.live.rooms import loading, lobby, opening, presence, snapshots
from mindsoccer.live.rooms.changes import changing
from tests.e2e.server import wait_for
from tests.games.support import add_questions
from tests.support import make_user

pytestmark = pytest.mark.django_db


@pytest.fixture
def code(awa):
    return opening.create_room(awa, "quiz", "duel", {"theme": "all"}).code


@pytest.mark.parametrize("can_return", [True, False])
def test_a_lobby_gains_one_version_for_each_change_and_none_otherwise(code, awa, koffi, can_return, monkeypatch):
    if not can_return:
        monkeypatch.setattr(loading, "lock_and_count", lambda code, now: None)
    lobby.join(code.lower(), koffi)
    lobby.join(code, koffi)
    with pytest.raises(Refused, match="complète"):
        lobby.join(code, make_user())
    assert presence.arrive(code, make_user().pk, "here:1").version == snapshots.snapshot(code).version == 1
    told = presence.arrive(code, awa.pk, "here:2")
    assert (told, told.version, told.seat(awa.pk).connection) == (snapshots.snapshot(code), 2, "here:2")


def test_a_referees_arrival_in_a_lobby_is_stored(code, awa):
    lobby.name_referee(code, awa, awa.pk)
    told = presence.arrive(code, awa.pk, "here:1")
    assert (told, told.version, told.referee_place.present) == (snapshots.snapshot(code), 2, True)


def test_a_start_shows_every_seat_as_ready(code, awa, koffi):
    add_questions()
    lobby.join(code, koffi)
    assert [seat.ready for seat in snapshots.snapshot(code).seats] == [False, False]
    lobby.start(code, awa)
    assert [seat.ready for seat in snapshots.snapshot(code).seats] == [True, True]


def test_a_code_that_is_taken_is_drawn_again(code, awa, monkeypatch):
    codes = iter([code, "ABCDEF"])
    monkeypatch.setattr("mindsoccer.live.models.rooms.get_random_string", lambda *arguments: next(codes))
    assert opening.create_room(awa, "quiz", "duel", {}).code == "ABCDEF"
    assert [room.seats.count() for room in Room.objects.all()] == [1, 1]


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("for_seats", [True, False])
def test_a_change_that_waited_for_the_lock_sees_the_seat_taken_meanwhile(postgresql, code, awa, koffi, for_seats):
    def seated():
        try:
            with changing(code, for_seats=for_seats) as change:
                return [seat.user for seat in change.seats]
        finally:
            connection.close()

    def is_awaited():
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY(pg_blocking_pids(pid))")
            return cursor.fetchone()

    with ThreadPoolExecutor(1) as pool:
        with changing(code) as change:
            lobby.add_seat(change, koffi, "B")
            later = pool.submit(seated)
            wait_for(is_awaited, "the other change to wait")
        assert later.result() == [awa, koffi]
