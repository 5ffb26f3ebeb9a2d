"""Starting with fewer entries than the calendar was laid out for."""

import pytest

from mindsoccer.social.notifications import inbox
from tests.support import browser_of
from tests.tournaments import support as s
from tests.tournaments.season.support import DUEL, FREE, SATURDAY, WEEK, patch_round, secret_pack
from tournaments.lifecycle import entries, organising
from tournaments.lifecycle.locking import changing
from tournaments.scoring import results
from tournaments.season import arranging, layout, notices, sealing
from tournaments.season.fixtures import all_in, rounds_of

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


def put_on_paper(cup, organiser):
    for round_ in rounds_of(cup):
        chosen = {fixture.position: {"on_paper": True, "venue": "Hall"} for fixture in round_.fixtures}
        arranging.arrange_round(cup, organiser, round_.number, chosen)


@pytest.mark.parametrize(
    ("places", "entered", "terms"),
    [(8, 4, {"format": "double_elimination"}), (12, 5, {"format": "groups_then_knock_out", "groups": 3})],
)
def test_a_match_that_the_calendar_did_not_have_is_named_and_stays_on_paper(organiser, places, entered, terms):
    cup = half_empty(organiser, places, entered, **terms)
    put_on_paper(cup, organiser)
    assert "no venue or referee yet" in browser_of(organiser).get(start_page(cup)).text
    cup = organising.start(cup, organiser, by_stage=True)
    assert {fixture.arrangement.on_paper for fixture in all_in(rounds_of(cup))} == {True}


def test_a_replayed_final_is_played_where_and_how_the_final_was(organiser):
    cup = half_empty(organiser, 2, 2, format="double_elimination")
    put_on_paper(cup, organiser)
    organising.start(cup, organiser)
    for score in ((1, 0), (0, 1)):
        results.enter_score(cup.matches.to_play().get(), organiser, *score)
    replay = cup.matches.to_play().get()
    assert (replay.stage, replay.venue, replay.on_paper, replay.room) == (2, "Hall", True, None)


def test_a_start_page_that_has_gone_stale_comes_back_with_the_choice(organiser):
    cup, desk = half_empty(organiser, 8, 5, format="single_elimination"), browser_of(organiser)
    assert "laid out for a full house" not in desk.get(start_page(cup)).text
    entries.withdraw(cup, cup.registrations.first().user)
    page = desk.post(start_page(cup), {"seen_entries": 5}).text
    assert ("The entries have changed" in page, "Keep the final" in page, s.status_of(cup)) == (True, True, "open")


def test_a_choice_of_dates_is_not_dropped_in_silence_once_entries_fill_the_calendar(organiser):
    cup = half_empty(organiser, 8, 6, format="single_elimination")
    page = browser_of(organiser).post(start_page(cup), {"seen_entries": 4, "by_stage": "on"}).text
    assert ("The entries have changed" in page, s.status_of(cup)) == (True, "open")


def test_the_organiser_hears_of_an_automatic_refit_and_a_referee_of_a_cancellation(organiser):
    referee = s.make_player("Rita")
    cup = half_empty(organiser, 8, 4, [referee], format="single_elimination")
    with changing(cup.pk) as locked:
        organising.kick_off(locked, None)
    assert any("fewer entries than planned" in text for text in s.told(organiser))
    organising.cancel(cup, organiser)
    assert "The tournament was cancelled." in s.told(referee)
