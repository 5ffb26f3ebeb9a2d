"""Starting with fewer entries than the calendar was laid out for."""

import pytest

from mindsoccer.social.notifications import inbox
from tests.support import browser_of
from tests.tournaments import support as s
from tests.tournaments.season.support import DUEL, FREE, SATURDAY, WEEK, patch_round, secret_pack
from tournaments.lifecycle import entries, organising
from tournaments.season import layout, notices, sealing
from tournaments.season.fixtures import rounds_of

pytestmark = pytest.mark.usefixtures("bank")


def half_empty(organiser, places, entered, referees=(), **terms):
    cup = s.make_tournament(organiser, places, **FREE | DUEL | terms)
    for number in range(entered):
        player = s.make_player(f"P{number}")
        entries.register(cup, player, s.account_of(player))
    layout.lay_out(cup, organiser, layout.Pattern(SATURDAY, referees=referees))
    return cup


def start_page(cup):
    return f"/admin/tournaments/tournament/{cup.pk}/start/"


def weeks(cup):
    cup.refresh_from_db()
    return [round_.starts_at and (round_.starts_at - SATURDAY) // WEEK for round_ in rounds_of(cup)]


@pytest.mark.parametrize(("by_stage", "expected", "freed"), [("on", [1, 2], 0), ("", [0, 1], 2)])
def test_the_organiser_chooses_whether_the_final_keeps_its_date_and_quiz(organiser, by_stage, expected, freed):
    referee, desk = s.make_player("Rita"), browser_of(organiser)
    cup = half_empty(organiser, 8, 4, [referee], format="single_elimination")
    packs = [secret_pack(organiser, name) for name in ("Quarts", "Demies", "Finale")]
    for number, pack in enumerate(packs, 1):
        assert patch_round(organiser, cup, number, pack=pack.pk).status_code == 200
    inbox.entries_of(referee).delete()
    assert "Keep the final where it is" in desk.get(start_page(cup)).text
    with s.committing():
        desk.post(start_page(cup), {"by_stage": by_stage})

    assert weeks(cup) == expected
    assert [round_.pack for round_ in rounds_of(cup)] == [packs[week] for week in expected]
    assert {(match.starts_at, match.pack) for match in cup.matches.current()} == {
        (SATURDAY + expected[0] * WEEK, packs[expected[0]])
    }
    assert [pack for pack in packs if not sealing.waiting_for(pack)] == [packs[freed]]
    assert inbox.entries_of(referee).filter(kind=notices.PLANNED.kind.slug).exists()


@pytest.mark.parametrize(
    ("places", "entered", "groups", "expected"),
    [(10, 8, 2, [0, 1, 2, 5, 6]), (8, 5, 4, [0, 1, None, 2, 3])],
    ids=["fewer matchdays", "more matchdays"],
)
def test_groups_keep_their_first_dates_and_the_knock_out_its_last(organiser, places, entered, groups, expected):
    cup = half_empty(organiser, places, entered, format="groups_then_knock_out", groups=groups, qualifiers=2)
    organising.start(cup, organiser, by_stage=True)
    assert weeks(cup) == expected


def test_a_league_has_nothing_to_choose_and_frees_the_quiz_of_a_round_that_it_lost(organiser):
    cup, pack = half_empty(organiser, 6, 4, format="round_robin"), secret_pack(organiser)
    patch_round(organiser, cup, 5, pack=pack.pk)
    assert "Keep the final" not in browser_of(organiser).get(start_page(cup)).text
    organising.start(cup, organiser, by_stage=True)
    assert (weeks(cup), sealing.waiting_for(pack)) == ([0, 1, 2], [])
