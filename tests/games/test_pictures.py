import pytest

from games.templatetags.pictures import picture

ONE_RIGHT = {"side": "A", "marks": {"A": ["right"]}, "kicks": [True], "shots": [True], "finders": ["A"]}


@pytest.mark.parametrize(
    "mode", "capoeira duel marathon panier randonnee_lexicale relais sprint_final tirs_au_but".split()
)
def test_the_next_step_is_ringed_only_once_the_reveal_is_over(mode):
    rings = [picture(mode, ONE_RIGHT, revealed=revealed).count("mark current") for revealed in (True, False)]
    assert rings == [0, 1]


def test_a_duel_shows_its_own_length_before_the_first_question():
    assert [picture("duel", rounds=rounds).count('class="mark') for rounds in ("", 3, 10)] == [5, 3, 10]
