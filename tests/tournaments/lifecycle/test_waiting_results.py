"""Between the end of a large tournament's room and the job that enters its result, nobody can change what happened."""

from datetime import timedelta

import pytest

from mindsoccer import clock
from mindsoccer.errors import Forbidden, Refused
from mindsoccer.live.rooms import moves
from mindsoccer.realtime import turns
from tests.support import make_admin
from tests.tournaments import support as s
from tournaments import tasks
from tournaments.lifecycle import entries
from tournaments.models import Match
from tournaments.scoring import disputes

pytestmark = pytest.mark.django_db


@pytest.fixture
def won(monkeypatch):
    """Gives a paid cup's first match, which its first player has just won in its room."""
    monkeypatch.setattr(s.results, "LARGE_FIELD", 1)
    monkeypatch.setattr(turns.this_thread, "serves_sockets", True)

    def play(size):
        shares = {"1": 100}
        tournament, _players = s.started(s.make_organiser(), size, game_type="wordgame", prize_distribution=shares)
        match = tournament.matches.first()
        s.come(match, match.player1, match.player2)
        with s.committing():
            moves.resign(match.room.code, match.player2)
        return s.results.played_but_not_entered().get()

    return play


def assert_stands(match):
    tasks.enter_room_results()
    match.refresh_from_db()
    assert (match.outcome, match.winner, match.entered_by) == (Match.Outcome.PLAYED, match.player1, None)


def test_the_organiser_cannot_take_a_game_that_ran_past_its_deadline_for_an_abandoned_one(won):
    match = won(4)
    Match.objects.update(due_at=clock.now())
    with pytest.raises(Forbidden):
        s.results.enter_score(match, match.tournament.organizer, 0, 1)
    with pytest.raises(Forbidden):
        s.results.declare_forfeit(match, match.tournament.organizer, [match.player1_id])
    assert_stands(match)


@pytest.mark.parametrize("leaver", ["player1", "player2"])
def test_leaving_makes_no_walkover_of_it(won, leaver):
    match = won(4)
    entries.withdraw(match.tournament, getattr(match, leaver))
    assert_stands(match)


def test_nor_does_a_disqualification(won):
    match = won(4)
    disputes.disqualify(match.tournament, make_admin(), match.player2_id, "Insults")
    assert_stands(match)


def test_the_winner_of_the_final_cannot_give_it_away_by_leaving(won):
    match = won(2)
    with pytest.raises(Refused):
        entries.withdraw(match.tournament, match.player1)
    assert_stands(match)


@pytest.mark.parametrize(("minutes", "gives_a_day"), [(1, False), (6, True)])
def test_the_next_match_waits_a_day_if_the_job_came_late(won, time_machine, minutes, gives_a_day):
    match = won(3)
    time_machine.move_to(clock.now() + timedelta(minutes=minutes))
    assert_stands(match)
    final = match.tournament.matches.to_play().get()
    assert (final.room.arrive_by > clock.now() + timedelta(hours=23)) == gives_a_day
