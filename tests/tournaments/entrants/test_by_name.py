"""Entries that the organiser adds by name."""

from datetime import timedelta

import pytest
from django.test import Client

from mindsoccer import tasks as site_tasks
from mindsoccer.errors import Forbidden, NotFound, Refused
from mindsoccer.teams.models import Team
from tests.support import browser_of, make_user
from tests.tournaments import support as s
from tests.tournaments.entrants import support as e
from tournaments.entrants import by_name
from tournaments.formats import FORMATS
from tournaments.lifecycle import organising
from tournaments.lifecycle.bracket_state import standings_of
from tournaments.scoring import results


def named_cup(organiser, names=("Awa", "Bio"), **terms):
    tournament = s.make_tournament(organiser, 8, **{"game_type": "other", "game_name": "Chess", **e.FREE, **terms})
    return tournament, by_name.add(tournament, organiser, names)


@pytest.mark.parametrize(
    ("pasted", "names"),
    [
        ("Awa\r\n\r\n  Bio  \r\n\u200b\r\n", ["Awa", "Bio"]),
        ("1. Awa\n2) Bio\n- Cica\n•\tDine", ["Awa", "Bio", "Cica", "Dine"]),
        ("1. FC Köln\nDiop, Awa", ["1. FC Köln", "Diop, Awa"]),
        ("Awa\t\nBio\t", ["Awa", "Bio"]),
    ],
)
def test_a_list_is_read_as_people_paste_it(pasted, names):
    assert by_name.read_names(pasted) == names


@pytest.mark.parametrize(
    ("pasted", "cause"),
    [
        ("Cica\nDine\t6e B", "Line 2 has several columns"),
        ("Cica\ncica", "is in the list twice"),
        ("Cica\nAWA", "is already in this tournament"),
        ("Cica\n" + "x" * 41, "is too long"),
        ("\n".join("CDEFGHI"), "Names in this list: 7. Places left: 6"),
        (" \n", "Give a name"),
    ],
)
def test_a_bad_list_adds_nobody_and_comes_back(organiser, pasted, cause):
    tournament, _ = named_cup(organiser)
    page = (
        browser_of(organiser).post(f"/admin/tournaments/tournament/{tournament.pk}/entrants/", {"names": pasted}).text
    )
    assert (cause in page, pasted in page, e.entered(tournament)) == (True, True, ["Awa", "Bio"])


def test_only_its_organiser_adds_names_and_only_where_no_money_is_at_stake(organiser):
    for terms in ({}, {"entry_fee": 0}):
        with pytest.raises(Refused, match="register themselves"):
            by_name.add(s.make_tournament(organiser, **terms), organiser, ["Awa"])
    with pytest.raises(Forbidden):
        by_name.add(named_cup(organiser)[0], s.make_organiser(), ["Cica"])


def test_a_link_is_claimed_once_by_an_account_that_is_not_already_in(organiser):
    tournament, (first, second) = named_cup(organiser, visibility="private")
    owner, link = s.make_player("Awa Diop"), f"/claim/{first.claim_key}"
    assert link in browser_of(organiser).get(f"/admin/tournaments/tournament/{tournament.pk}/entrants/").text
    for client in (Client(), browser_of(make_user(is_guest=True))):
        assert f"/signup?next={link}" in client.post(link).text
    assert "You are registered" in browser_of(owner).post(link, follow=True).text
    assert browser_of(s.make_player()).post(link).status_code == 404
    assert "already in this tournament" in browser_of(owner).post(f"/claim/{second.claim_key}").text
    assert e.entered(tournament) == ["Awa Diop", "Bio"]


@pytest.mark.parametrize("format_", FORMATS)
def test_claims_in_mid_tournament_keep_every_result(organiser, format_):
    tournament, added = named_cup(organiser, list("ABCDE"), format=format_)
    tournament = organising.start(tournament, organiser)
    while match := tournament.matches.to_play().first():
        results.enter_score(match, organiser, 2, 1)
        if added:
            entry = added.pop()
            before = [(str(row.entry), row.line.place, row.line.points) for row in standings_of(tournament)]
            by_name.claim(entry.claim_key, s.make_player(str(entry)))
            assert [(str(row.entry), row.line.place, row.line.points) for row in standings_of(tournament)] == before
    assert (s.status_of(tournament), tournament.matches.filter(status="cancelled").count()) == ("completed", 0)


def test_a_captain_claims_with_a_team_of_their_own_or_a_new_one(organiser):
    tournament, (first, second) = named_cup(organiser, ["Lycée A", "Lycée B"], team_size=2)
    s.begin(tournament, [first.user, second.user])
    (own, people), teacher = e.squad("Lions"), s.make_player()
    with pytest.raises(Forbidden):
        by_name.claim(first.claim_key, people[1], team_id=own.pk)
    browser_of(people[0]).post(f"/claim/{first.claim_key}", {"team_id": own.pk})
    browser_of(teacher).post(f"/claim/{second.claim_key}", {"team_id": 0})
    match = tournament.matches.get()
    assert (str(match), match.team2.captain, match.team2.player_ids()) == ("Lions – Lycée B", teacher, [])
    assert (e.roster(tournament, own), Team.objects.active().count()) == (people, 2)


def test_the_referee_of_its_match_cannot_claim_an_entry(organiser):
    tournament, (first, second) = named_cup(organiser)
    s.begin(tournament, [first.user, second.user]).matches.update(referee=(referee := s.make_player("Ref")))
    with pytest.raises(Refused, match="Ref referees Awa – Bio"):
        by_name.claim(first.claim_key, referee)


def test_an_entry_is_replaced_until_it_has_played(organiser):
    tournament, added = named_cup(organiser, list("ABC"), format="round_robin")
    (player,) = s.enter(tournament, s.make_player("D"))
    tournament = s.begin(tournament, [*(entry.user for entry in added), player])
    desk, url = browser_of(organiser), f"/admin/tournaments/tournament/{tournament.pk}/replace/?entrant="
    desk.post(f"{url}{added[0].user_id}", {"name": "Y"})
    desk.post(f"{url}{player.pk}", {"name": "Z"})
    assert "Choose the entry" in desk.post(f"{url}{player.pk}", {"name": "Stale"}, follow=True).text
    assert (e.entered(tournament), s.told(player)[-1]) == (list("YBCZ"), "You are no longer in this tournament.")
    with pytest.raises(NotFound):
        by_name.claim(added[0].claim_key, s.make_player())
    match = results.enter_score(tournament.matches.to_play().first(), organiser, 1, 0)
    assert "has already played" in desk.post(f"{url}{match.player1_id}", {"name": "Late"}).text


def test_removing_a_name_frees_its_place_but_spares_one_that_was_just_claimed(organiser):
    tournament, (first, second) = named_cup(organiser)
    by_name.claim(second.claim_key, s.make_player("Owner"))
    by_name.remove(first, organiser)
    with pytest.raises(Refused, match="claimed"):
        by_name.remove(second, organiser)
    assert e.entered(tournament) == ["Owner"]


@pytest.mark.parametrize("team_size", [1, 2])
def test_an_unclaimed_name_outlives_the_clearing_of_old_guests(organiser, time_machine, team_size):
    tournament, added = named_cup(organiser, team_size=team_size)
    s.play_out(s.begin(tournament, [entry.user for entry in added]))
    time_machine.shift(timedelta(days=400))
    s.run_jobs()
    site_tasks.clear_old_guests()
    assert (s.status_of(tournament), str(tournament.matches.get())) == ("payouts_completed", "Awa – Bio")
