"""A large round opens its rooms, and tells its players, in small transactions."""

from datetime import timedelta

import pytest
from django.db import transaction

from mindsoccer import clock
from mindsoccer.live.models import Room
from mindsoccer.live.rooms import moves
from tests.support import browser_of
from tests.tournaments import support as s
from tournaments import tasks
from tournaments.lifecycle import errands, organising, rooms
from tournaments.models import Tournament

pytestmark = pytest.mark.django_db
STARTED = "Your tournament has started."


def cup(size=20, **terms):
    tournament = s.make_tournament(s.make_organiser(), size, game_type="wordgame", entry_fee=0, prize_pool=0, **terms)
    players = [s.make_user(f"P{number}", language="en") for number in range(size)]
    for player in players:
        tournament.registrations.create(user=player, fee=0)
    return tournament, players


@pytest.fixture
def interrupted(monkeypatch):
    """Its process died just after the start's own transaction."""
    tournament, players = cup(16)
    with monkeypatch.context() as dying:
        dying.setattr(errands, "run", lambda pk: None)
        s.begin(tournament, players)
    assert (tournament.matches.count(), Room.objects.count(), s.told(players[0])) == (8, 0, [])
    return tournament, players


def test_no_transaction_opens_more_than_a_few_rooms(transactional_db, monkeypatch):
    tournament, players = cup(26)
    open_for, pending, committed = rooms.open_for, [], []

    def commit():
        committed.append(len(pending))
        pending.clear()

    def spy(match):
        pending.append(match)
        transaction.on_commit(commit)
        return open_for(match)

    monkeypatch.setattr(rooms, "open_for", spy)
    s.begin(tournament, players)
    assert (sum(committed), max(committed)) == (10, errands.AT_ONCE)
    assert not tournament.matches.filter(room=None).exists()
    assert [s.told(player) for player in players] == [[STARTED]] * 26


def test_a_job_finishes_what_a_dead_process_left_and_nobody_loses_time(interrupted, time_machine):
    tournament, players = interrupted
    time_machine.move_to(clock.now() + timedelta(minutes=3), tick=False)
    for _ in range(2):
        tasks.finish_errands()
    waits = {room.arrive_by - clock.now() for room in Room.objects.all()}
    assert (Room.objects.count(), waits) == (8, {timedelta(minutes=tournament.no_show_minutes)})
    assert [s.told(player) for player in players] == [[STARTED]] * 16
    assert Tournament.objects.get().errands == []


def test_a_player_who_comes_early_gets_their_room_at_once(interrupted):
    tournament, players = interrupted
    page = browser_of(players[5]).get(tournament.get_absolute_url())
    assert Room.objects.get().get_absolute_url() in page.text
    tasks.finish_errands()
    assert Room.objects.count() == 8


def test_a_cup_cancelled_meanwhile_opens_nothing(interrupted):
    tournament, players = interrupted
    organising.cancel(tournament, tournament.organizer)
    tasks.finish_errands()
    assert not Room.objects.exists()
    assert STARTED not in s.told(players[0])


def test_one_room_that_fails_keeps_no_other_shut(interrupted, monkeypatch, caplog):
    tournament, _players = interrupted
    open_for, cursed = rooms.open_for, tournament.matches.first()
    monkeypatch.setattr(rooms, "open_for", lambda match: 1 / 0 if match == cursed else open_for(match))
    tasks.finish_errands()
    assert list(tournament.matches.filter(room=None)) == [cursed]
    assert "ZeroDivisionError" in caplog.text


def test_a_round_that_a_games_end_begins_is_left_to_a_job(monkeypatch):
    tournament, players = cup(12, format="swiss")
    s.begin(tournament, players)
    monkeypatch.setattr(errands.turns.this_thread, "serves_sockets", True)
    for match in tournament.matches.all():
        s.results.enter_score(match, tournament.organizer, 1, 0)
    assert tournament.matches.filter(room=None).count() == 6
    tasks.finish_errands()
    assert not tournament.matches.filter(room=None).exists()
    assert all("Your next match" in s.told(player)[-1] for player in players)


def test_a_request_opens_the_rooms_and_leaves_the_notices_to_a_job():
    tournament, players = cup(16)
    with errands.turns.serving("/"):
        s.begin(tournament, players)
    assert (Room.objects.count(), s.told(players[0])) == (8, [])
    tasks.finish_errands()
    assert [s.told(player) for player in players] == [[STARTED]] * 16


@pytest.mark.parametrize(("largest", "left_to_the_job"), [(4, 0), (3, 1)])
def test_a_large_tournaments_games_have_their_results_entered_by_a_job(monkeypatch, largest, left_to_the_job):
    tournament, players = cup(4)
    s.begin(tournament, players)
    match = tournament.matches.first()
    s.come(match, match.player1, match.player2)
    monkeypatch.setattr(s.results, "LARGE_FIELD", largest)
    monkeypatch.setattr(errands.turns.this_thread, "serves_sockets", True)
    with s.committing():
        moves.resign(match.room.code, match.player2)
    assert s.results.played_but_not_entered().count() == left_to_the_job
    for _ in range(2):
        tasks.enter_room_results()
    assert [each.winner for each in tournament.matches.filter(status="completed")] == [match.player1]
