"""Where the calendar meets teams, their people and their money."""

import io

import pytest
from openpyxl import load_workbook

from mindsoccer.accounts.models import User
from mindsoccer.accounts.privacy import leaving
from mindsoccer.errors import Refused
from mindsoccer.teams.people import pupils, roles, roster
from tests.support import browser_of
from tests.tournaments import support as s
from tests.tournaments.entrants import support as e
from tests.tournaments.pages.test_groups_and_paper import DESK, as_shown
from tests.tournaments.season import support as season
from tests.tournaments.season.support import DAY, MINUTE, SATURDAY, WEEK, matches_of, play, until
from tournaments import tasks
from tournaments.entrants import by_name, rosters
from tournaments.lifecycle import entries, organising
from tournaments.models import Official, Tournament
from tournaments.people import officials
from tournaments.season import dismissing, layout

pytestmark = pytest.mark.usefixtures("bank")


def schools(organiser, count=2, **terms):
    """Not started. Each team has a captain who plays, a pupil and a coach, and round 1 is sealed."""
    cup = s.make_tournament(organiser, count, **season.DUEL | {"team_size": 2} | terms)
    teams = [e.squad(f"School {number}", 1)[0] for number in range(count)]
    for team in teams:
        pupils.add_pupils(team.pk, team.captain, [f"Pupil of {team}"])
        roster.join_team(coach := s.make_player("Coach", 0), team.invite)
        roles.name_coach(team.pk, team.captain, coach.pk)
        roster.set_plays(team.pk, coach, False)
        team.refresh_from_db()
        entries.register(cup, team.captain, team_id=team.pk)
    referees = [s.make_player("Rita", 0) for _ in range(count // 2)]
    layout.lay_out(cup, organiser, layout.Pattern(SATURDAY, referees=referees))
    season.patch_round(organiser, cup, 1, pack=season.secret_pack(organiser).pk)
    return cup, teams


def test_every_captain_hands_over_in_an_open_room_and_the_season_pays_their_heirs(organiser, time_machine):
    cup, teams = schools(organiser, 4, format="groups_then_knock_out")
    organising.start(cup, organiser)
    until(time_machine, SATURDAY - 10 * MINUTE)
    payers = [team.captain for team in teams]
    for team, payer in zip(teams, payers, strict=True):
        with pytest.raises(Refused, match="Hand"):
            leaving.delete_account(payer)
        with s.committing():
            e.hand_over(team, team.coach)
            e.leave(team, payer)
            rosters.consent(cup.registrations.get(team=team), organiser)
        with pytest.raises(Refused, match="a refund would come to you"):
            leaving.delete_account(payer)
    room = matches_of(cup, 1)[0].room
    assert {browser_of(payer).get(room.get_absolute_url()).status_code for payer in payers} == {403}
    for week in range(4):
        until(time_machine, SATURDAY + week * WEEK + MINUTE)
        for match in matches_of(cup, week + 1):
            play(match)
    s.wait(time_machine, 2 * DAY)
    assert (s.status_of(cup), set(cup.matches.values_list("outcome", flat=True))) == ("payouts_completed", {"played"})
    assert (sum(s.wallets(*payers)), sum(s.wallets(*(team.captain for team in teams)))) == (0, 4 * s.FEE)
    s.assert_settled(cup)


def test_a_sealed_room_calls_its_players_and_its_referee_and_not_the_coach(organiser, time_machine):
    cup, (team, _) = schools(organiser)
    organising.start(cup, organiser)
    until(time_machine, SATURDAY - 10 * MINUTE)
    match, pupil = cup.matches.get(), team.members.exclude(code=None).get().user
    door = match.room.get_absolute_url()
    for person, is_called in ((team.captain, True), (pupil, True), (match.referee, True), (team.coach, False)):
        browser = browser_of(person)
        assert (browser.get(door).status_code == 200) == is_called
        for page in ("/tournaments/" + cup.ref, "/matches/mine", match.get_absolute_url()):
            assert (door in browser.get(page).text) == is_called, (person, page)
    assert "To referee" in browser_of(match.referee).get("/").text


def test_the_score_sheet_lists_players_and_the_workbook_everyone(organiser, client):
    cup, (team, _) = schools(organiser, waiting_list=True, fees_outside=True)
    late, _ = e.squad("Latecomers")
    entries.join_waiting_list(cup, late.captain, team_id=late.pk)
    book = load_workbook(io.BytesIO(browser_of(organiser).get(f"{DESK}/{cup.pk}/export/?format=xlsx").content))
    sheets = {sheet.title: list(sheet.values) for sheet in book}
    assert [row[1:] for row in sheets["Rosters"] if row[0] == team.name] == [
        ("School 0 1", "Captain, Player"),
        ("Pupil of School 0", "Player"),
        ("Coach", "Coach"),
    ]
    assert [row[-2:] for row in sheets["Entries"][:2]] == [("Captain", "Fee received"), ("School 0 1", None)]
    assert (sheets["Waiting list"][1][:2], sheets["Officials"][1]) == ((1, "Latecomers"), ("Rita", "Referee"))
    organising.start(cup, organiser)
    sheet = client.get(f"/tournaments/{cup.pk}/print?sheet=score_sheet&round=1").text
    assert ("Pupil of School 0" in sheet, ">Coach<" in sheet) == (True, False)


def test_the_start_page_says_what_would_be_forfeited(organiser):
    terms = season.FREE | season.DUEL | {"format": "groups_then_knock_out", "team_size": 2}
    cup = s.make_tournament(organiser, 8, **terms)
    claimed, *_ = by_name.add(cup, organiser, list("ABCDE"))
    by_name.claim(claimed.claim_key, s.make_player())
    desk, url = browser_of(organiser), f"{DESK}/{cup.pk}/start/"
    page = desk.get(url).text
    assert all(words in page for words in ("first rooms open at once", "claimed: B, C, D, E.", "consent: A."))
    # A full house needs five dates. Five entries make one group, and need six.
    layout.lay_out(cup, organiser, layout.Pattern(SATURDAY))
    page = desk.get(url).text
    assert ("first rooms open at once" in page, "A match with no date opens as soon" in page) == (False, True)


@pytest.mark.parametrize("start_date", [SATURDAY, SATURDAY - 4 * DAY])
def test_an_organiser_who_has_not_started_is_told_a_day_before_it_matters(organiser, time_machine, start_date):
    season.league(organiser, start=False, start_date=start_date)
    matters_at, urged = min(SATURDAY, start_date + 2 * DAY), []
    for hours in (25, 23, 22):
        time_machine.move_to(matters_at - hours * s.HOUR)
        tasks.urge_seasons_to_start()
        urged.append(sum("Start your tournament" in text for text in s.told(organiser)))
    assert urged == [0, 1, 1]


def test_a_pack_that_an_entrant_played_last_week_is_flagged(organiser, time_machine):
    first, (team, _) = schools(organiser, **season.FREE)
    pack = first.matchdays.get().pack
    second = s.make_tournament(organiser, 2, **season.FREE | season.DUEL, start_date=SATURDAY + WEEK)
    entries.register(second, team.captain)
    assert season.patch_round(organiser, second, 1, pack=pack.pk).json()["data"]["warnings"] == []
    organising.start(first, organiser)
    until(time_machine, SATURDAY)
    play(first.matches.get())
    warnings = season.patch_round(organiser, second, 1, pack=pack.pk).json()["data"]["warnings"]
    assert warnings == ["School 0 1 has already played this quiz elsewhere. Choose another."]


def test_a_duplicate_keeps_the_officials_who_are_still_there(organiser):
    source = s.make_tournament(organiser)
    helper, referee, gone = (s.make_player(name) for name in ("Coco", "Rita", "Gone"))
    for person, role in ((helper, "co_organiser"), (referee, "referee"), (gone, "referee")):
        officials.appoint(source, organiser, person, Official.Role(role))
    dismissing.dismiss(source, gone, gone, Official.Role.REFEREE)
    desk, url = browser_of(organiser), f"{DESK}/add/?copy={source.pk}"
    desk.post(url, as_shown(desk.get(url)))
    copied = Tournament.objects.latest("pk").officials.exclude(tournament=source)
    assert list(copied.values_list("user", "role")) == [(helper.pk, "co_organiser"), (referee.pk, "referee")]


def test_a_pupil_reads_dates_in_their_coachs_time_zone():
    team, (captain,) = e.squad("Lions", 1)
    User.objects.filter(pk=captain.pk).update(time_zone="Africa/Porto-Novo")
    captain.refresh_from_db()
    assert pupils.add_pupils(team.pk, captain, ["Inès"])[0].user.zone.key == "Africa/Porto-Novo"
