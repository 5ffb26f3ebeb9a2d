"""Each page of a captain's or an organiser's job leads to the next."""

from datetime import timedelta

from django.test import Client

from mindsoccer import clock
from mindsoccer.teams.people import roster
from tests.support import browser_of
from tests.tournaments import support as s
from tournaments.models import BadgeApplication
from tournaments.scoring import disputes, player_reports, results


def desk_of(cup):
    return f"/admin/tournaments/tournament/{cup.pk}/change/"


def test_a_visitor_reads_how_organising_works_but_cannot_apply(db):
    page = Client().get("/tournaments/organise").text
    assert "How it works" in page
    assert "/signup?next=/tournaments/organise" in page
    assert Client().post("/tournaments/organise", {"motivation": "A club"}).url.startswith("/login")
    assert not BadgeApplication.objects.exists()


def test_a_visitor_opens_a_public_match_and_sees_nothing_of_its_file(db):
    match = s.started(olga := s.make_organiser())[0].matches.first()
    player_reports.report_score(match, match.player1, 41, 40)
    page = Client().get(match.get_absolute_url()).text
    assert match.player1.name in page
    assert [word for word in ("41–40", "gamer", "Match chat", "Report the score") if word in page] == []
    private = s.started(olga, visibility="private")[0].matches.first()
    assert Client().get(private.get_absolute_url()).url.startswith("/guest")


def test_a_captain_who_leaves_to_make_a_team_is_led_back_to_the_tournament(db):
    cup, awa = s.make_tournament(s.make_organiser(), team_size=2), s.make_player("Awa")
    page, register = browser_of(awa), f"{cup.get_absolute_url()}/register"
    assert "Create a team" in page.get(register).text
    manage = page.post("/teams/new", {"name": "Lions", "plays": "on"}).url
    assert "The roster is 1 player short." in page.get(manage).text
    assert manage in page.get(register).text

    roster.join_team(s.make_player("Ben"), awa.captained_teams.get().invite)
    assert register in page.get(manage).text
    s.entries.register(cup, awa, s.account_of(awa), team_id=awa.captained_teams.get().pk)
    assert register not in page.get(manage).text
    assert f'href="{cup.get_absolute_url()}"' in page.get(manage).text
    assert "My next tournament" in page.get("/").text


def test_home_tells_an_organiser_what_waits_for_them(db, time_machine):
    olga = s.make_organiser()
    cup = s.make_tournament(olga, entry_fee=0, prize_pool=0, start_date=clock.now() + s.HOUR)
    players, home = s.fill(cup), browser_of(olga)
    assert desk_of(cup) not in home.get("/").text
    time_machine.move_to(clock.now() + s.HOUR)
    assert "Its date has come: start it, or put it off." in home.get("/").text

    match = s.begin(cup, players).matches.first()
    assert desk_of(cup) not in home.get("/").text
    player_reports.report_score(match, match.player1, 2, 0)
    assert "The organiser will enter the result." in browser_of(match.player1).get(match.get_absolute_url()).text
    assert "Change my report" not in browser_of(match.player2).get(match.get_absolute_url()).text
    assert "A match waits for its result." in home.get("/").text
    results.enter_score(match, olga, 2, 0)
    disputes.open_dispute(match, match.player2, "Wrong score")
    assert "A dispute waits for your decision." in home.get("/").text


def test_the_desk_says_what_was_left_for_the_organiser(db, time_machine):
    olga = s.make_organiser()
    cup, _players = s.started(olga, prize_pool=1600)
    s.play_out(cup)
    s.wait(time_machine, timedelta(hours=25))
    assert "The rest, 4.00\u00a0MLM, is in your wallet." in browser_of(olga).get(desk_of(cup)).text
    matches = f"/admin/tournaments/match/?tournament__id__exact={cup.pk}"
    assert desk_of(cup) in browser_of(olga).get(matches).text
    assert desk_of(cup) not in browser_of(s.make_organiser(name="Other")).get(matches).text
