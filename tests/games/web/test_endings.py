import re

import pytest

from mindsoccer.live.rooms import snapshots
from tests.games.support import add_questions, answer, next_prompt, started, wait_for_wake
from tests.support import browser_of, make_user

# Coins are paid once the end is committed.
pytestmark = pytest.mark.django_db(transaction=True)


def played(time_machine, host, *others, winner=None):
    """A Final Sprint in which only `winner` answers, once."""
    code = started("sprint_final", host, *others)
    while winner and winner.pk not in next_prompt(code, time_machine)["players"]:
        wait_for_wake(code, time_machine)
    if winner:
        answer(code, winner, time_machine)
    while not snapshots.snapshot(code).is_over:
        wait_for_wake(code, time_machine)
    return code


def ending(code, user):
    """What it says, what moved, and whether it is celebrated."""
    page = browser_of(user).get(f"/r/{code}").text
    found = [
        re.search(pattern, page, re.S)[0]
        for pattern in ('<section id="result".*?</section>', '<div class="gains".*?</div>')
    ]
    return *(" ".join(re.sub("<[^>]*>", " ", html).split()) for html in found), "data-celebrated" in found[0]


def test_each_reader_gets_their_own_ending_and_what_it_moved(time_machine):
    add_questions(20, type="ECLAIR")
    awa, koffi, sena = map(make_user, ("Awa", "Koffi", "Sena"))
    first, second = (played(time_machine, awa, koffi, winner=awa) for _ in range(2))
    drawn = played(time_machine, awa, koffi)
    in_a_team = played(time_machine, awa, koffi, sena, winner=awa)

    assert ending(first, awa) == ("Bravo, Awa Victoire ! contre Koffi", "+20 Pièces", True)
    assert ending(first, koffi) == ("Ce sera pour la prochaine, Koffi Vainqueur : Awa", "+10 Pièces", False)
    assert ending(first, sena) == ("Coup de sifflet final Vainqueur : Awa contre Koffi", "", True)
    assert ending(second, awa)[1] == "2 Victoires d’affilée +20 Pièces"
    assert ending(drawn, awa) == ("Coup de sifflet final Match nul Awa contre Koffi", "+10 Pièces", False)
    assert ending(in_a_team, awa) == ("Bravo, Awa Victoire ! contre Koffi Awa Sena", "+20 Pièces", True)
