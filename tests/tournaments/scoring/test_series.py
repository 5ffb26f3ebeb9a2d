"""Best-of-3 and best-of-5, and shoot-outs, by every way in which a score comes in."""

import pytest

from mindsoccer.errors import Invalid
from tests.support import api_of, browser_of
from tests.tournaments import support as s
from tournaments import wording
from tournaments.formats.series import GameScore as Game
from tournaments.scoring import disputes, player_reports, results

WON, LOST, DRAWN = Game(2, 0), Game(0, 1), Game(1, 1)


def first_match(organiser, **terms):
    tournament, _ = s.started(organiser, **terms)
    return tournament.matches.first()


def stored(match):
    match.refresh_from_db()
    return wording.outcome_words(match), match.winner_id and match.players.index(match.winner_id)


@pytest.mark.parametrize(
    ("terms", "games", "words", "winner"),
    [
        ({"best_of": 3}, [WON, WON], "2–0 (2–0 / 2–0)", 0),
        ({"best_of": 3}, [WON, LOST, Game(1, 1, 3, 4)], "1–2 (2–0 / 0–1 / 1–1, shoot-out 3–4)", 1),
        ({"best_of": 5}, [LOST, WON, LOST, LOST], "1–3 (0–1 / 2–0 / 0–1 / 0–1)", 1),
        ({"best_of": 3, "format": "round_robin"}, [WON, DRAWN, LOST], "1–1 (2–0 / 1–1 / 0–1)", None),
        ({}, [Game(2, 2, 4, 5)], "2–2, shoot-out 4–5", 1),
        ({}, [WON], "2–0", 0),
    ],
)
def test_the_score_is_games_won(organiser, terms, games, words, winner):
    match = first_match(organiser, **terms)
    results.enter_score(match, organiser, games=games)
    assert stored(match) == (words, winner)
    assert not match.is_open


@pytest.mark.parametrize(
    ("terms", "scores", "games", "cause"),
    [
        ({"best_of": 3}, (3, 0), [], "3–0 cannot end a best of 3"),
        ({"best_of": 3}, (2, 2), [], "2–2 cannot end"),
        ({"best_of": 3}, (1, 0), [], "the winner stops at 2"),
        ({"best_of": 5, "format": "swiss"}, (2, 2), [], "give the score of each game"),
        ({"best_of": 3}, (), [WON, WON, LOST], "over after game 2"),
        ({"best_of": 5}, (), [WON, WON, LOST], "At 2–1, a best of 5 is not over"),
        ({"best_of": 3}, (), [WON, DRAWN, WON], "Game 2: A level knock-out game needs"),
        ({"best_of": 3}, (2, 1), [WON, WON], "make the score 2–0"),
        ({}, (), [WON, WON], "single game"),
        ({}, (), [Game(1, 1, 4, 4)], "cannot end level"),
        ({}, (), [Game(1, 1, 4)], "both scores of the shoot-out"),
        ({}, (), [Game(2, 1, 4, 5)], "Only a level game"),
        ({"format": "groups_then_knock_out"}, (), [Game(1, 1, 4, 5)], "A draw stands"),
    ],
)
def test_an_impossible_score_is_refused_with_its_cause(organiser, terms, scores, games, cause):
    match = first_match(organiser, **terms)
    with pytest.raises(Invalid, match=cause):
        results.enter_score(match, organiser, *scores, games=games)
    with pytest.raises(Invalid, match=cause):
        player_reports.report_score(match, match.player1, *scores, games=games)
    assert stored(match) == ("To play", None)


def test_a_game_can_be_corrected_after_the_next_match_and_the_log_shows_both(organiser):
    match = first_match(organiser, best_of=3)
    results.enter_score(match, organiser, games=[WON, WON])
    s.play_out(match.tournament, score=(2, 0))
    results.enter_score(match, organiser, 2, 0)
    assert stored(match)[0] == "2–0 (2–0 / 2–0)"
    results.enter_score(match, organiser, games=[WON, Game(3, 0)])
    assert wording.deed_words(match.deeds.first()).endswith("2–0 (2–0 / 2–0) → 2–0 (2–0 / 3–0)")


def test_reports_settle_a_series_if_they_agree_and_open_a_dispute_if_not(organiser, time_machine):
    tournament, _ = s.started(organiser, 8, best_of=3, player_reports=True)
    agreed, differing, lone, _ = tournament.matches.all()
    player_reports.report_score(agreed, agreed.player1, games=[WON, WON])
    player_reports.report_score(agreed, agreed.player2, 2, 0)
    assert stored(agreed) == ("2–0 (2–0 / 2–0)", 0)

    player_reports.report_score(differing, differing.player1, games=[WON, WON])
    player_reports.report_score(differing, differing.player2, games=[WON, Game(1, 0)])
    with pytest.raises(Invalid, match="cannot end"):
        disputes.settle(differing.disputes.get(), organiser, "Seen", player1_score=5, player2_score=0)
    disputes.settle(differing.disputes.get(), organiser, "Seen", games=[LOST, LOST])
    assert stored(differing) == ("0–2 (0–1 / 0–1)", 1)

    player_reports.report_score(lone, lone.player1, games=[WON, Game(0, 0, 5, 4)])
    s.wait(time_machine, s.HOUR * 25)
    assert stored(lone) == ("2–0 (2–0 / 0–0, shoot-out 5–4)", 0)


def test_reports_that_differ_only_on_the_shoot_out_do_not_agree(organiser):
    match = first_match(organiser, player_reports=True)
    player_reports.report_score(match, match.player1, games=[Game(1, 1, 5, 4)])
    player_reports.report_score(match, match.player2, games=[Game(1, 1, 4, 5)])
    assert (stored(match)[1], match.disputes.count()) == (None, 1)


def test_the_api_takes_games_or_the_plain_score(organiser):
    tournament, _ = s.started(organiser, best_of=3)
    first, second = (f"/api/matches/{match.pk}/enter-score" for match in tournament.matches.all())
    api = api_of(organiser)
    level = {"player1_score": 0, "player2_score": 0, "player1_shoot_out": 4, "player2_shoot_out": 2}
    data = api.post(first, {"games": [{"player1_score": 3, "player2_score": 1}, level]}, format="json").json()["data"]
    assert (data["player1_score"], data["player2_score"], data["games"][1]) == (2, 0, level)
    assert set(api.post(second, {}, format="json").json()["errors"]) == {"player1_score", "player2_score"}
    assert api.post(second, {"player1_score": 3, "player2_score": 1}, format="json").status_code == 422
    assert api.post(second, {"player1_score": 1, "player2_score": 2}).json()["data"]["games"] == []


def test_the_match_page_takes_each_game_and_keeps_what_was_typed(organiser):
    match, desk = first_match(organiser, best_of=3), browser_of(organiser)

    def send(**games):
        fields = {
            f"score-{game}_{part}": n
            for game, each in games.items()
            for part, n in zip(Game._fields, each, strict=False)
        }
        return desk.post(match.get_absolute_url(), {"do": "score", **fields}, follow=True).text

    refused = send(game1=(7, 0), game2=(0, 1))
    assert "At 1–1, a best of 3 is not over" in refused
    assert 'value="7"' in refused
    assert "Give both scores." in send(game1=(7, 0), game2=(0, 1), game3=(1,))
    assert "1–1, shoot-out 5–3" in send(game1=(7, 0), game2=(0, 1), game3=(1, 1, 5, 3))
    assert stored(match)[1] == 0


def test_the_bracket_shows_a_shoot_out_entered_on_the_desk(organiser):
    match, desk = first_match(organiser), browser_of(organiser)
    typed = {f"score-{part}": n for part, n in Game(1, 1, 3, 4)._asdict().items()}
    desk.post(f"/admin/tournaments/match/{match.pk}/change/", {"do": "score", **typed})
    assert "<b>1 (4)</b>" in desk.get(f"{match.tournament.get_absolute_url()}/bracket").text
    assert stored(match)[1] == 1
