"""Corrections, administrators' rulings, who is told of them, and the rules that a tournament keeps."""

import re
from importlib import import_module

import pytest
from django.apps import apps
from django.test import Client

from mindsoccer.errors import Forbidden, Invalid, Refused
from mindsoccer.social.notifications import inbox
from tests.support import api_of, browser_of, make_user
from tests.tournaments import support as s
from tests.tournaments.support import HOUR
from tournaments import tasks
from tournaments.lifecycle import entries, organising
from tournaments.lifecycle.bracket_state import podium_of, standings_of
from tournaments.models import Match, Tournament
from tournaments.people import badges
from tournaments.scoring import disputes, results
from tournaments.scoring.player_reports import report_score


@pytest.mark.parametrize("scores", [{}, {"player1_score": 0, "player2_score": 2}])
def test_only_an_administrator_changes_what_an_administrator_entered_or_upheld(organiser, boss, scores):
    tournament, (one, two) = s.started(organiser, 2)
    s.play_out(tournament)
    final = tournament.matches.get()
    disputes.settle(disputes.open_dispute(final, two, "I won"), boss, "See the picture", **scores)
    assert "The dispute over P1 – P2 is settled. Reason: See the picture" in s.told(organiser)[-1]
    for attempt in (
        lambda: results.enter_score(final, organiser, 5, 0),
        lambda: results.declare_forfeit(final, organiser, [two.pk]),
        lambda: disputes.settle(disputes.open_dispute(final, one, "No"), organiser, "Yes"),
    ):
        with pytest.raises(Forbidden):
            attempt()
    assert results.enter_score(final, boss, 4, 0).winner == one
    assert s.told(organiser)[-1] == "An administrator entered the result of P1 – P2."


def test_an_administrator_upholds_a_score_by_entering_it_again(organiser, boss):
    tournament, (one, _) = s.started(organiser, 2)
    for scorer, score in ((organiser, 1), (organiser, 2), (boss, 2)):
        results.enter_score(tournament.matches.get(), scorer, score, 0)
    assert s.told(one)[-2:] == [f"The result of your match against P2 {end}." for end in ("is in", "was corrected")]
    with pytest.raises(Forbidden):
        results.enter_score(tournament.matches.get(), organiser, 0, 1)


def test_an_administrator_who_is_entered_cannot_undo_a_neutral_ruling(organiser, boss):
    tournament, players = s.started(organiser)
    players[0].make_admin()
    other = tournament.matches.last()
    for score in (1, 2):
        results.enter_score(other, players[0], score, 0)
    results.enter_score(other, boss, 0, 1)
    with pytest.raises(Forbidden):
        results.enter_score(other, players[0], 1, 0)


def test_a_disagreement_is_not_settled_without_scores(organiser):
    tournament, (one, two) = s.started(organiser, 2, player_reports=True)
    report_score(match := tournament.matches.get(), one, 2, 1)
    report_score(match, two, 1, 2)
    dispute = tournament.disputes.get()
    with pytest.raises(Invalid, match="give the one that counts"):
        disputes.settle(dispute, organiser, "Done")
    page = browser_of(organiser).post(f"/admin/tournaments/dispute/{dispute.pk}/change/", {"decision": "Typed"}).text
    assert ("is required" in page, "Typed" in page, tournament.disputes.open().count()) == (True, True, 1)


@pytest.mark.parametrize("format_", ["single_elimination", "double_elimination"])
def test_a_score_that_keeps_its_winner_can_be_corrected_until_the_prizes_are_paid(organiser, time_machine, format_):
    tournament, _ = s.started(organiser, format=format_)
    s.play_out(tournament)
    first, client = tournament.matches.first(), browser_of(organiser)
    time_machine.shift(HOUR * 23)
    assert "Correct the result" in client.get(first.get_absolute_url()).text
    assert results.enter_score(first, organiser, 3, 2).result.scores == (3, 2)
    for scores in [(2, 3), (2, 2)]:
        with pytest.raises(Refused, match="winner is final"):
            results.enter_score(first, organiser, *scores)
    s.wait(time_machine, HOUR * 23)
    assert (s.status_of(tournament), tournament.matches.filter(status="cancelled").count()) == ("completed", 0)
    s.wait(time_machine, HOUR * 2)
    with pytest.raises(Refused):
        results.enter_score(first, organiser, 4, 2)


@pytest.mark.parametrize(("version", "places"), [(None, [1, 1, 1, 4]), (1, [1, 2, 2, 4])])
def test_goals_against_a_leaver_count_only_in_a_round_robin_started_under_the_first_rules(organiser, version, places):
    tournament, (a, b, c, d) = s.started(organiser, format="round_robin")
    if version:
        Tournament.objects.update(rules_version=version)
    results.enter_score(tournament.matches.get(player1=a, player2=d), organiser, 1, 0)
    entries.withdraw(tournament, d)
    while match := tournament.matches.to_play().first():
        first_wins = (match.player1, match.player2) in [(a, b), (b, c), (c, a)]
        results.enter_score(match, organiser, int(first_wins), int(not first_wins))
    tournament.refresh_from_db()
    assert [row.line.place for row in standings_of(tournament)] == places


def test_the_podium_has_no_disqualified_player_and_no_no_show(organiser, boss, time_machine):
    tournament, (one, two, three, four) = s.started(organiser, third_place_match=False)
    time_machine.shift(HOUR * 24)
    results.declare_forfeit(tournament.matches.first(), organiser, [four.pk])
    s.play_out(tournament)
    assert [row.entry.user for row in podium_of(tournament)] == [one, two, three]
    small, (one, two) = s.started(organiser, 2)
    s.play_out(small)
    disputes.disqualify(small, boss, one.pk, "Two accounts")
    podium = Client().get(small.get_absolute_url()).text.partition("<h2>Podium</h2>")[2].partition("</ol>")[0]
    assert re.findall(r">(P\d)</", podium)[-1:] == ["P2"]
    assert "P1<" not in podium
    assert s.told(one)[-1] == "You have been disqualified. Reason: Two accounts"
    assert "P1 is disqualified. Reason: Two accounts" in s.told(organiser)[-1]


def test_cards_show_the_pool_that_will_be_paid(organiser):
    tournament = s.make_tournament(organiser, prizes_scale=True)
    players = s.fill(tournament, 2)

    def card():
        return re.search(r'<dt>([^<]*)</dt><dd class="prize">([0-9.]+)', Client().get("/tournaments").text).groups()

    assert card() == ("Prizes, up to", "20.00")
    s.begin(tournament, players)
    assert card() == ("Prizes", "10.00")


def test_a_cancelled_draft_stays_hidden(organiser):
    draft = organising.cancel(s.make_tournament(organiser, draft=True), organiser)
    opened = organising.cancel(s.make_tournament(organiser), organiser)
    api = api_of(make_user())
    assert [row["id"] for row in api.get("/api/tournaments").json()["tournaments"]] == [opened.pk]
    assert {api.get(f"/api/tournaments/{ref}").status_code for ref in (draft.pk, draft.secret)} == {404}
    assert browser_of(organiser).get(draft.get_absolute_url()).status_code == 200


def test_a_walkover_and_an_administrators_cancellation_are_told(organiser, boss):
    tournament, players = s.started(organiser)
    entries.withdraw(tournament, players[0])
    assert s.told(players[3])[-1] == "P1 forfeits: you win the match."
    organising.cancel(tournament, boss)
    assert s.told(organiser) == ["The tournament was cancelled."]


@pytest.mark.parametrize(
    ("terms", "is_out"),
    [
        ({"third_place_match": False}, True),
        ({}, False),
        ({"format": "double_elimination"}, False),
        ({"format": "swiss"}, False),
    ],
)
def test_an_elimination_is_told_and_a_correction_takes_it_back(organiser, terms, is_out):
    tournament, (one, _, _, four) = s.started(organiser, **terms)

    def out():
        return [player for player in (one, four) if any("tournament ends" in text for text in s.told(player))]

    results.enter_score(tournament.matches.first(), organiser, 1, 0)
    assert out() == [four] * is_out
    results.enter_score(tournament.matches.first(), organiser, 0, 1)
    assert out() == [one] * is_out


@pytest.mark.parametrize("is_reported", [True, False])
def test_administrators_hear_of_an_organisers_own_match_that_needs_them(organiser, boss, time_machine, is_reported):
    tournament = s.make_tournament(organiser, 2)
    match = s.begin(tournament, s.enter(tournament, organiser, s.make_player("Ben"))).matches.get()
    tasks.report_stalled_tournaments()
    assert s.told(boss) == []
    if is_reported:
        report_score(match, organiser, 1, 0)
    else:
        time_machine.shift(HOUR * 24)
        tasks.report_stalled_tournaments()
    assert s.told(boss) == ["The organiser plays in Olga – Ben, so its result needs an administrator."]
    results.enter_score(match, boss, 1, 0)
    assert s.told(boss) == []


def test_an_organiser_hears_that_an_administrator_kept_a_player_in(organiser, boss):
    tournament, (one, _) = s.started(organiser, 2)
    asked = disputes.disqualify(tournament, organiser, one.pk, "Rude")
    assert s.told(boss) == ["A dispute is waiting for your decision."]
    disputes.settle(asked, boss, "No proof")
    assert s.told(boss) == []
    assert s.told(organiser)[-1].endswith("P1 stays in. Reason: No proof")


def test_a_level_knock_out_is_not_told_as_a_result_and_requests_go_once_it_is_scored(organiser):
    tournament, (one, _) = s.started(organiser, 2)
    report_score(match := tournament.matches.get(), one, 1, 1)
    results.enter_score(match, organiser, 1, 1)
    assert s.told(one)[-1] == "Your match against P2 is level, and needs a decisive score."
    assert len(s.told(organiser)) == 1
    results.enter_score(match, organiser, 2, 1)
    assert (s.told(organiser), [text for text in s.told(one) if "level" in text]) == ([], [])


def test_an_organiser_who_had_entered_hears_once_that_their_tournament_lapsed(organiser, time_machine):
    s.enter(s.make_tournament(organiser), organiser)
    s.wait(time_machine, HOUR * 49)
    assert s.told(organiser)[1:] == ["The tournament is off, and fees are refunded."]


def test_the_word_sent_with_a_badge_reaches_the_player(boss):
    player = make_user(language="en")
    badges.answer(badges.apply(player, "Our club"), boss, "verified", "Welcome aboard")
    assert inbox.card_of(player, inbox.entries_of(player).first()).detail == "Welcome aboard"
    assert "Welcome aboard" in browser_of(player).get("/tournaments/organise").text


def test_the_count_of_scores_to_enter_leads_to_those_matches_level_ones_included(organiser):
    tournament, _ = s.started(organiser)
    level, other = tournament.matches.all()
    results.enter_score(level, organiser, 1, 1)
    client = browser_of(organiser)

    def link():
        return re.search(r'href="([^"]*/match/[^"]*)">\s*<svg', client.get("/admin/").text)[1]

    assert all(str(match) in client.get(link()).text for match in (level, other))
    results.enter_score(other, organiser, 1, 0)
    assert link() == f"/admin/tournaments/match/{level.pk}/change/"


def test_the_upgrade_works_out_rules_hidden_drafts_and_rulings_from_what_was_stored(organiser, boss):
    running, players = s.started(organiser, 6)
    entered, upheld = running.matches.all()
    results.enter_score(entered, boss, 1, 0)
    results.enter_score(upheld, organiser, 1, 0)
    disputes.settle(disputes.open_dispute(upheld, players[5], "No"), boss, "It stands")
    results.enter_score(running.matches.to_play().first(), organiser, 1, 0)
    for draft in (True, False):
        organising.cancel(s.make_tournament(organiser, draft=draft), organiser)
    Tournament.objects.update(rules_version=0, cancelled_as_draft=False)
    Match.objects.update(ruled_by=None)

    import_module("tournaments.migrations.0003_describe_the_past").describe_the_past(apps, None)
    stored = Tournament.objects.order_by("pk").values_list("rules_version", "cancelled_as_draft")
    assert list(stored) == [(1, False), (0, True), (0, False)]
    assert list(Match.objects.filter(ruled_by=boss)) == [entered, upheld]
