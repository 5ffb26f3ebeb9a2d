"""Real threads on real connections. They prove most on PostgreSQL, where writers do run side by side."""

from functools import partial

import pytest

from mindsoccer import clock
from mindsoccer.errors import Refused
from mindsoccer.teams.people.roster import join_team
from tests.mindsoccer.teams.support import make_team
from tests.support import race
from tests.tournaments import support as s
from tests.tournaments.entrants import support as e
from tests.tournaments.lifecycle.test_races import _no_worker, failures  # noqa: F401
from tournaments import tasks
from tournaments.entrants import by_name
from tournaments.lifecycle import entries
from tournaments.money import escrow
from wallet.books import audit

pytestmark = pytest.mark.django_db(transaction=True)


def test_one_of_twelve_gets_the_last_place_and_the_others_wait():
    tournament = s.make_tournament(s.make_organiser(), 2, waiting_list=True)
    s.fill(tournament, 1)
    players = [s.make_player() for _ in range(12)]
    assert (
        failures(race(*(partial(entries.register_or_wait, tournament, each, s.account_of(each)) for each in players)))
        == 0
    )
    assert (tournament.registrations.count(), tournament.reservations.in_line().count()) == (2, 11)
    assert (sum(s.wallets(*players)), tournament.reservations.holding().count()) == (11 * s.FEE, 0)


def test_holds_and_registrations_share_one_last_place():
    tournament = s.make_tournament(s.make_organiser(), 2)
    s.fill(tournament, 1)
    holds = [partial(entries.hold, tournament, s.make_player(), clock.now() + s.HOUR) for _ in range(5)]
    players = [s.make_player() for _ in range(5)]
    assert (
        failures(race(*holds, *(partial(entries.register, tournament, each, s.account_of(each)) for each in players)))
        == 9
    )


def test_withdrawals_jobs_and_newcomers_leave_the_freed_places_to_the_first_in_line(caplog):
    tournament = s.make_tournament(s.make_organiser(), waiting_list=True)
    players = s.fill(tournament)
    line = e.wait_in_line(tournament, *(s.make_player() for _ in range(4)))
    newcomers = [s.make_player() for _ in range(3)]
    calls = [partial(entries.register, tournament, each, s.account_of(each)) for each in newcomers]
    calls += [partial(entries.withdraw, tournament, each) for each in players[:2]]
    assert failures(race(*calls, tasks.tend_entries, tasks.tend_entries)) == 3
    assert [each.user for each in tournament.reservations.holding()] == list(line[:2])
    assert failures(race(*[partial(entries.register, tournament, each, s.account_of(each)) for each in line] * 2)) == 6
    assert (s.wallets(*line), escrow.held(tournament), caplog.records) == ([0, 0, 500, 500], 4 * s.FEE, [])


def test_two_players_swap_tournaments_through_their_waiting_lists_without_a_deadlock():
    organiser = s.make_organiser()
    for _ in range(4):
        cups = [s.make_tournament(organiser, 2, waiting_list=True, check_in_minutes=30) for _ in range(2)]
        players = [s.make_player(cents=2 * s.FEE) for _ in range(2)]
        for cup, player, other in zip(cups, players, players[::-1], strict=True):
            s.enter(cup, player, s.make_player())
            e.wait_in_line(cup, other)
        assert failures(race(*(partial(entries.withdraw, *pair) for pair in zip(cups, players, strict=True)))) == 0
        assert [cup.registrations.entered().last().user for cup in cups] == players[::-1]
    assert list(audit.faults()) == []


def test_two_teams_that_share_a_player_cannot_both_enter():
    tournament, shared = s.make_tournament(s.make_organiser(), team_size=2), s.make_player()
    teams = [make_team(s.make_player(), [shared]) for _ in range(4)]
    assert failures(race(*(partial(e.enter_team, tournament, team) for team in teams))) == 3


def test_players_who_join_a_team_while_it_registers_are_on_its_roster():
    tournament, (team, _) = s.make_tournament(s.make_organiser(), team_size=2), e.squad("Lions")
    joins = [partial(join_team, s.make_player(), team.invite) for _ in range(5)]
    assert failures(race(partial(e.enter_team, tournament, team), *joins)) == 0
    assert len(e.roster(tournament, team)) == 7


def test_a_link_has_one_winner():
    organiser = s.make_organiser()
    tournament = s.make_tournament(organiser, game_type="wordgame", **e.FREE)
    (entry,) = by_name.add(tournament, organiser, ["Awa"])
    outcomes = race(*(partial(by_name.claim, entry.claim_key, s.make_player()) for _ in range(5)))
    (winner,) = [outcome for outcome in outcomes if not isinstance(outcome, Refused)]
    assert tournament.registrations.get().user == winner.user
