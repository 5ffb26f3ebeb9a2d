"""Reporting a score on a match's page."""

import pytest

from tests.support import browser_of
from tests.tournaments import support as s


def report(match, player, **scores):
    form = {"do": "report"} | {f"report-{name}": score for name, score in scores.items()}
    return browser_of(player).post(f"/matches/{match.pk}", form, follow=True).text


@pytest.mark.parametrize(("format_", "is_asked"), [("single_elimination", True), ("round_robin", False)])
def test_a_level_knock_out_report_is_asked_for_its_shoot_out(organiser, format_, is_asked):
    match = s.started(organiser, 2, format=format_)[0].matches.get()
    page = report(match, match.player1, player1_score=2, player2_score=2)
    assert ("needs the score of its shoot-out" in page, match.reports.exists()) == (is_asked, not is_asked)


def test_an_organisers_opponent_is_not_told_that_she_will_enter_the_result(organiser):
    tournament = s.make_tournament(organiser, 2, entry_fee=0, prize_pool=0)
    players = s.enter(tournament, organiser, s.make_player("Ben"))
    match = s.begin(tournament, players).matches.get()
    page = report(match, players[1], player1_score=2, player2_score=2, player1_shoot_out=3, player2_shoot_out=4)
    assert ("otherwise an administrator decides" in page, "The organiser will enter" in page) == (True, False)
