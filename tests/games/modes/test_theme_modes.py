"""Panier, Relais, Saut Patriotique, Capoeira and CIME."""

from itertools import pairwise

import pytest

from games.engine.errors import Illegal
from tests.games.harness import A1, A2, A3, B1, B2, Play, round_of_a_match


class TestPanier:
    def test_four_out_of_four_is_fifty(self):
        play = round_of_a_match("panier", lead="B").choose("cinema")
        assert (play.side, play.seconds, play.card["theme"]) == ("B", 15, "cinema")
        assert play.right(4).scores == (0, 51)

    def test_a_timeout_is_a_miss_and_loses_the_bonus(self):
        assert round_of_a_match("panier").choose(0).silence().right(3).scores == (31, 0)

    def test_the_second_team_picks_a_different_theme(self):
        play = round_of_a_match("panier").choose("cinema").wrong(4)
        assert (play.side, play.request["options"]) == ("B", ({"theme": "sport"}, {"theme": "histoire"}))

    def test_only_the_named_shooter_answers(self):
        play = round_of_a_match("panier", a=(A1, A2)).choose(1).choose(0)
        assert play.prompt["players"] == [A2]

    def test_choices_that_time_out_are_drawn_by_lot(self):
        shooters = {round_of_a_match("panier", a=(A1, A2), seed=seed).silence(2).player for seed in range(12)}
        assert shooters == {A1, A2}


class TestRelais:
    def relay(self, **options):
        return round_of_a_match("relais", **{"a": (A1, A2), "b": (B1, B2), **options}).choose(0)

    def test_the_trailing_team_picks_the_theme(self):
        assert round_of_a_match("relais", lead="A").side == "B"

    def test_the_order_is_random_and_never_has_two_team_mates_in_a_row(self):
        orders = {tuple(leg["id"] for leg in self.relay(seed=s).last("RELAY_ORDER")["playerOrder"]) for s in range(60)}
        assert len(orders) == 8
        assert all(abs(first - second) > 5 for order in orders for first, second in pairwise(order))

    def test_four_right_in_forty_seconds_gives_the_faster_team_twenty(self):
        play = self.relay()
        assert play.seconds == 15
        for _ in range(4):
            play.right(after=11_000 if play.side == "A" else 9000)
        assert play.scores == (21, 40)
        assert play.last("RELAY_BONUS") == {"team": "B", "bonusPoints": 20, "totalTime": 40_000}
        assert {verdict["timeMs"] for verdict in play.payloads("ANSWER_RESULT")} == {None}

    def test_a_millisecond_more_gives_no_bonus(self):
        assert self.relay().right(3, after=10_000).right(after=10_001).scores == (21, 20)

    def test_a_timeout_breaks_the_chain_but_the_other_legs_are_run(self):
        play = self.relay()
        runner = play.player
        assert sum(play.silence().right(3).scores) == 31
        assert play.last("RELAY_CHAIN_BROKEN")["atPlayer"] == runner

    def test_a_large_team_names_two_runners_and_a_lone_player_runs_twice(self):
        play = round_of_a_match("relais", a=(A1, A2, A3)).choose(1, 2).choose(0).right(4)
        assert sorted(turn["playerId"] for turn in play.payloads("RELAY_TURN")) == [A2, A3, B1, B1]


class TestSautPatriotique:
    def country(self, **options):
        return round_of_a_match("saut_patriotique", **options).skip_pauses().state["board"]["country"]

    def test_the_worked_example(self):
        play, totals = round_of_a_match("saut_patriotique").choose("yes"), []
        for move in (play.right, play.right, play.wrong, play.right, play.right):
            totals.append(move().score("B"))
        assert totals == [10, 20, 10, 20, 30]
        assert play.ending["winner"] == "B"

    def test_the_rivals_are_asked_and_a_no_leaves_the_questions_to_the_leaders(self):
        play = round_of_a_match("saut_patriotique")
        assert play.side == "B"
        assert play.choose("no").right(5).scores == (51, 0)

    def test_passing_and_silence_cost_nothing_and_the_round_never_goes_below_zero(self):
        play = round_of_a_match("saut_patriotique").choose("no").wrong().right().act("pass")
        assert play.seconds == 30
        assert play.silence().scores == (11, 0)

    def test_the_country_is_the_commonest_and_the_captain_breaks_a_tie(self):
        assert self.country(a=(A1, A2, A3), countries={A1: "SEN", A2: "BEN", A3: "BEN"}) == "BEN"
        assert self.country(a=(A1, A2), countries={A1: "SEN", A2: "BEN"}) == "SEN"

    def test_players_with_none_take_the_rooms_else_the_languages(self):
        assert self.country(a=(A1, A2, A3), countries={A1: "SEN"}, country="BEN") == "BEN"
        assert self.country() == "FRA"

    def test_a_country_with_too_few_questions_falls_back_and_says_so(self):
        play = round_of_a_match("saut_patriotique", countries={A1: "ISL"}).skip_pauses()
        assert play.payloads("NOTE")[0].items() >= {"country": "ISL", "fallback": "FRA"}.items()

    def test_alone_it_has_a_leg_on_each_country(self):
        play = Play("saut_patriotique", countries={A1: "SEN", B1: "BEN"}).play_out()
        assert sorted(note["country"] for note in play.payloads("NOTE")) == ["BEN", "SEN"]
        assert len(play.payloads("QUESTION_DISPLAY")) == 10


class TestCapoeira:
    def test_the_leaders_see_eight_music_questions_with_answers_and_pick_four(self):
        play = round_of_a_match("capoeira").skip_pauses()
        options = play.last("PROMPT", A1)["options"]
        assert [option["theme"] for option in options] == ["musique"] * 8
        with pytest.raises(Illegal, match="bad_choice"):
            play.choose(0, 1, 2)
        assert play.choose(7, 1, 2, 3).card["answer"] == options[7]["answer"]
        assert (play.side, play.seconds) == ("B", 15)

    def test_a_miss_or_a_timeout_scores_for_those_who_set_it(self):
        assert round_of_a_match("capoeira").silence().right().wrong().silence().right().scores == (21, 20)

    def test_the_most_is_eighty(self):
        play = round_of_a_match("capoeira").choose(0, 1, 2, 3).wrong(4).choose(0, 1, 2, 3).right(4)
        assert (play.ending["winner"], play.scores) == ("A", (81, 0))


class TestCime:
    def test_the_summit_is_worth_310(self):
        play = Play("cime").right(10)
        levels = [(level["points"], level["question"]["difficulty"]) for level in play.payloads("CIME_LEVEL")]
        assert levels == [(10, "EASY")] * 3 + [(20, "MEDIUM")] * 3 + [(40, "HARD")] * 3 + [(100, "HARD")]
        assert (play.scores[0], play.last("CIME_SUMMIT")) == (310, {"finalScore": 310, "bonus": 100})

    def test_a_miss_loses_everything_of_this_round_only(self):
        assert round_of_a_match("cime").right(9).wrong().scores == (1, 0)

    def test_quitting_or_a_timeout_keeps_the_points(self):
        assert Play("cime").right(4).skip_pauses().send(A1, "CIME_QUIT").last("CIME_QUIT") == {"finalScore": 50}
        play = Play("cime").right(4).silence()
        assert (play.ending["reason"], play.scores[0]) == ("played", 50)

    def test_three_jokers_one_a_question(self):
        play = Play("cime")
        for _ in range(3):
            assert play.act("joker").request["actions"] == ("quit",)
            play.right()
        assert (play.request["actions"], play.last("CIME_LEVEL")["jokersLeft"]) == (("quit",), 0)

    def test_the_climber_names_a_helper_and_need_not_follow_them(self):
        play = Play("cime", a=(A1, A2, A3)).choose(0).skip_pauses().send(A1, "CIME_JOKER_REQUEST", helperId=A3)
        assert play.last("CIME_JOKER_REQUEST") == {"climberId": A1, "helperId": A3}
        play.send(A3, "CIME_JOKER_RESPONSE", suggestion="Parakou")
        assert play.last("PROMPT", A1)["suggestion"] == "Parakou"
        assert play.right().scores[0] == 10

    def test_a_silent_helper_still_costs_the_joker(self):
        play = Play("cime", a=(A1, A2)).choose(0).act("joker").silence().right().skip_pauses()
        assert play.last("CIME_LEVEL")["jokersLeft"] == 2

    def test_a_lone_climbers_joker_is_a_bot_who_can_be_wrong(self):
        plays = [Play("cime", seed=seed).right(6).act("joker") for seed in range(12)]
        assert {play.request["suggestion"] == play.card["answer"] for play in plays} == {True, False}
