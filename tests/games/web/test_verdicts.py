import pytest

from games.engine.views import game_view
from games.web import verdicts
from tests.games.harness import A1, REFEREE, Play


def shouted(play):
    verdict, _ = verdicts.split_feed(game_view(play.state, None))
    return verdict and (verdict["call"], verdict["points"], verdict["run"])


def test_a_verdict_has_all_the_points_of_its_answer_and_leaves_the_feed():
    play = Play("duel").buzz(A1).right()
    assert shouted(play) == ("right", 13, 0)
    assert [event["type"] for event in verdicts.split_feed(game_view(play.state, None))[1]] == [
        "BUZZ_CONFIRMED",
        "SCORE_UPDATE",
        "SCORE_UPDATE",
    ]


def test_the_latest_verdict_is_shouted_and_the_next_question_has_none():
    play = Play("duel").buzz(A1).wrong()
    assert shouted(play) == ("wrong", -5, 0)
    assert shouted(play.silence()) == ("late", 0, 0)
    assert shouted(play.skip_pauses()) is None
    assert shouted(play.silence()) == ("none", 0, 0)


def test_a_run_starts_at_two_and_ends_at_a_miss():
    play = Play("marathon")
    runs = [shouted(step())[2] for step in (play.right, play.right, play.right, play.wrong, play.right, play.right)]
    assert runs == [0, 2, 3, 0, 0, 2]


def test_a_rival_does_not_break_a_run():
    assert shouted(Play("sprint_final").right().wrong().right()) == ("right", 2, 2)


@pytest.mark.parametrize(("misses", "expected"), [(0, ("goal", 40, 0)), (3, ("save", 0, 0))])
def test_a_penalty_is_a_goal_or_a_save(misses, expected):
    play = Play("tirs_au_but")
    for _ in range(misses):
        play.write("zzz").wrong()
    assert shouted(play if misses else play.write("zzz").right()) == expected


def test_an_answer_that_the_attackers_grant_turns_right():
    play = Play("smash_a").choose("write").write("Capitale du Mali ?", answer="Bamako")
    play.choose("top").choose(0).choose("accept").wrong()
    assert shouted(play) == ("wrong", 0, 0)
    assert shouted(play.choose("grant")) == ("granted", 10, 0)


def test_a_voided_question_takes_its_verdict_and_its_run_with_it():
    play = Play("marathon", setup={"referee": REFEREE}).referee("pace", holdsVerdicts=False).right(2)
    assert shouted(play)[2] == 2
    assert shouted(play.referee("void")) is None
    assert verdicts.run_of(play.state["board"], "A") == 0
