"""« My matches », and the feeds that calendar apps read."""

import re

import pytest
from django.test import Client
from icalendar import Calendar

from tests.mindsoccer.teams.support import make_team
from tests.support import browser_of
from tests.tournaments import support as s
from tests.tournaments.season import support as season
from tests.tournaments.season.support import SATURDAY, WEEK, league, matches_of, patch_match
from tournaments.lifecycle import entries, organising
from tournaments.season import layout

pytestmark = pytest.mark.usefixtures("bank")


def address(user, page="/matches/mine"):
    return re.search(r"/calendars/\w+\.ics", browser_of(user).get(page).text)[0]


def events(path):
    response = Client().get(path)
    assert response["Content-Type"] == "text/calendar; charset=utf-8"
    return {str(event["uid"]): event for event in Calendar.from_ical(response.content).events}


def test_a_players_feed_follows_a_move_under_the_same_id_and_keeps_text_as_text(organiser):
    tournament, players = league(organiser, visibility="private", pattern={"match_minutes": 45})
    path = address(players[0])
    before = events(path)
    assert [event.start for event in before.values()] == [SATURDAY + WEEK * number for number in range(3)]
    venue = "Lycée Béhanzin, salle 2; BEGIN:VEVENT"
    patch_match(organiser, matches_of(tournament, 1)[0], scheduled_at=SATURDAY + s.HOUR, venue=venue)
    after, uid = events(path), next(iter(before))
    assert after.keys() == before.keys()
    assert (after[uid].start, after[uid].end) == (SATURDAY + s.HOUR, SATURDAY + 105 * season.MINUTE)
    assert (after[uid]["location"], after[uid]["summary"]) == (venue, "P1 – P4 (Cup)")
    assert after[uid]["sequence"] > before[uid]["sequence"]
    organising.cancel(tournament, organiser)
    assert events(path) == {}


def test_a_referee_sees_matches_that_are_not_drawn_yet_and_can_change_the_address(organiser):
    referee = s.make_player("Rita")
    league(organiser, format="single_elimination", pattern={"referees": [referee], "venues": ["Hall"]})
    path = address(referee)
    titles = [str(event["summary"]) for event in events(path).values()]
    assert titles == [f"Referee: {name} (Cup)" for name in ("P1 – P4", "P2 – P3", "Final", "Third-place match")]
    assert browser_of(referee).get("/matches/mine").text.count("You referee") == 4
    browser_of(referee).post("/matches/mine")
    assert (Client().get(path).status_code, len(events(address(referee)))) == (404, 4)


def test_a_teams_address_is_shown_to_its_members_and_changed_by_its_captain(organiser):
    tournament = s.make_tournament(organiser, 2, team_size=2, **season.FREE | season.DUEL)
    captain, mate, rival = (s.make_player(name) for name in ("Awa", "Ben", "Koffi"))
    team = make_team(captain, [mate], "Lions")
    for each in (team, make_team(rival, [s.make_player()], "Eagles")):
        entries.register(tournament, each.captain, team_id=each.pk)
    layout.lay_out(tournament, organiser, layout.Pattern(SATURDAY))
    s.begin(tournament, [captain, rival])
    page = f"/teams/{team.pk}/calendar"
    assert [page in browser_of(user).get(team.get_absolute_url()).text for user in (mate, rival)] == [True, False]
    path = address(mate, page)
    for feed in (path, address(mate)):
        assert [str(event["summary"]) for event in events(feed).values()] == ["Lions – Eagles (Cup)"]
    assert (browser_of(rival).get(page).status_code, browser_of(mate).post(page).status_code) == (403, 403)
    browser_of(captain).post(page)
    assert Client().get(path).status_code == 404
