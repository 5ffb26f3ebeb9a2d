"""Randonnée Lexicale and Échappée."""

from string import ascii_uppercase

from tests.games.harness import Play, round_of_a_match


class TestRandonneeLexicale:
    def test_from_a_to_z_is_360(self):
        play = Play("randonnee_lexicale").right(26)
        assert "".join(shown["question"]["letter"] for shown in play.payloads("QUESTION_DISPLAY")) == ascii_uppercase
        assert (play.ending["reason"], play.scores[0]) == ("played", 360)

    def test_the_right_initial_is_not_enough_and_a_miss_keeps_the_points(self):
        play = Play("randonnee_lexicale").right(2).move("ANSWER_SUBMIT", answer="Cotonou")
        assert (play.ending["reason"], play.scores[0]) == ("played", 20)

    def test_a_timeout_on_z_earns_no_bonus(self):
        assert Play("randonnee_lexicale").right(25).silence().scores[0] == 250

    def test_in_a_match_each_team_walks_in_turn(self):
        assert round_of_a_match("randonnee_lexicale").right().wrong().right(3).scores == (11, 30)


class TestEchappee:
    def test_the_first_home_gets_fifty_and_the_other_twenty_after_equal_turns(self):
        play = round_of_a_match("echappee")
        assert play.card["theme"] == "geographie"
        assert play.right(2).right().wrong().right().side == "B"
        assert (play.silence().ending["winner"], play.scores) == ("A", (51, 20))

    def test_arriving_together_the_lower_total_time_is_first(self):
        assert round_of_a_match("echappee").right(after=1001).right(after=1000).right(4).skip_pauses().scores == (
            21,
            50,
        )

    def test_after_five_turns_whoever_is_further_gets_twenty(self):
        play = round_of_a_match("echappee").wrong().right().silence(8)
        assert (play.ending["winner"], play.scores) == ("B", (1, 20))

    def test_level_and_not_home_nobody_scores(self):
        assert Play("echappee").right(2).play_out().scores == (0, 0)

    def test_the_speed_bonus_is_an_option(self):
        assert sum(Play("echappee").right().scores) == 0
        assert sum(Play("echappee", speed_bonus=True).right(after=8000).scores) == 2
