"""Real threads on real connections. They prove most on PostgreSQL, where writers do run side by side."""

from functools import partial

import pytest

from mindsoccer.errors import Refused
from tests.support import race
from tests.tournaments import support as s
from tournaments import tasks
from tournaments.lifecycle import entries, organising
from tournaments.scoring import results

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def _no_worker(monkeypatch):
    monkeypatch.setattr("mindsoccer.social.notifications.outbox.wake", lambda task: None)


def failures(outcomes):
    errors = [outcome for outcome in outcomes if isinstance(outcome, Exception)]
    assert all(isinstance(error, Refused) for error in errors), errors
    return len(errors)


def test_twenty_players_race_for_the_last_place():
    tournament = s.make_tournament(s.make_organiser(), 2)
    s.fill(tournament, 1)
    players = [s.make_player() for _ in range(20)]
    assert failures(race(*(partial(entries.register, tournament, each, s.account_of(each)) for each in players))) == 19
    assert (tournament.registrations.count(), sum(s.wallets(*players))) == (2, 19 * s.FEE)

    winner = tournament.registrations.last().user
    assert failures(race(*[partial(entries.withdraw, tournament, winner)] * 3)) == 2
    assert sum(s.wallets(*players)) == 20 * s.FEE


def test_a_start_races_a_refund(time_machine, caplog):
    organiser = s.make_organiser()
    for _ in range(3):
        tournament = s.make_tournament(organiser, 2)
        players = s.fill(tournament)
        time_machine.shift(s.HOUR * 49)
        failures(race(partial(organising.start, tournament, organiser), *[tasks.check_full_tournaments] * 2))
        outcome = (s.status_of(tournament), tournament.matches.count(), s.wallets(*players))
        assert outcome in [("in_progress", 1, [0, 0]), ("cancelled", 0, [500, 500])]
    assert not caplog.records


def test_jobs_and_score_entries_run_twice_at_once_settle_once(time_machine, caplog):
    organiser = s.make_organiser()
    tournament, lapsing = s.make_tournament(organiser, auto_managed=True), s.make_tournament(organiser)
    players, refunded = s.fill(tournament), s.fill(lapsing, 2)
    assert failures(race(*[tasks.auto_start_tournaments] * 2)) == 0
    assert tournament.matches.count() == 2

    for _ in range(2):
        twice = [*tournament.matches.to_play()] * 2
        assert failures(race(*(partial(results.enter_score, match, organiser, 1, 0) for match in twice))) == 0
    assert [match.revision for match in tournament.matches.all()] == [1] * 4

    time_machine.shift(s.HOUR * 49)
    assert failures(race(*[tasks.settle_tournaments, tasks.check_full_tournaments] * 2)) == 0
    assert (sorted(s.wallets(*players)), s.wallets(*refunded)) == ([0, 400, 600, 1000], [500, 500])
    assert sum("prize" in letter.subject for letter in s.letters()) == 3
    s.assert_settled(tournament)
    s.assert_settled(lapsing)
    assert not caplog.records
