"""Laying out a calendar, and changing it."""

from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.test import Client

from mindsoccer import clock
from mindsoccer.accounts.privacy import leaving
from mindsoccer.live.models import Room
from tests.support import api_of, browser_of
from tests.tournaments import support as s
from tests.tournaments.season import support as season
from tests.tournaments.season.support import DAY, MINUTE, SATURDAY, WEEK, league, matches_of, patch_match, patch_round
from tests.wallet.support import fund
from tournaments.lifecycle import organising
from tournaments.scoring import disputes, player_reports, results
from tournaments.season import clashes
from tournaments.season.fixtures import all_in, rounds_of

pytestmark = pytest.mark.usefixtures("bank")
LAYOUT = {"first": "2031-03-22T10:00", "every_days": 7, "match_minutes": 45}


def desk(tournament, step):
    return f"/admin/tournaments/tournament/{tournament.pk}/{step}/"


def flags(tournament):
    return [fixture.flags for fixture in all_in(clashes.flag(tournament, rounds_of(tournament)))]


def test_one_form_lays_out_a_season_on_the_organisers_clock_across_a_clock_change(organiser, boss):
    organiser.time_zone = "Europe/Paris"
    organiser.save()
    tournament = s.make_tournament(organiser, 6, format="round_robin", **season.FREE | season.DUEL)
    referees = [s.make_player("Rita"), s.make_player("Remi")]
    typed = {"venues": "Hall A\r\nHall B", "days_off": "2031-04-05"}
    typed["referees"] = f"{referees[0].email.upper()}, http://testserver{referees[1].get_absolute_url()}"
    # The administrator's own zone is not the organiser's.
    assert browser_of(boss).post(desk(tournament, "calendar"), LAYOUT | typed).status_code == 302
    s.begin(tournament, s.fill(tournament))

    paris = [each.starts_at.astimezone(ZoneInfo("Europe/Paris")) for each in tournament.matchdays.all()]
    assert [(each.month, each.day, each.hour) for each in paris] == [
        (3, 22, 10), (3, 29, 10), (4, 12, 10), (4, 19, 10), (4, 26, 10)
    ]  # fmt: skip
    assert [each.astimezone(UTC).hour for each in paris] == [9, 9, 8, 8, 8]
    first = [(f"{each.scheduled_at:%H:%M}", each.venue, each.referee.name) for each in matches_of(tournament, 1)]
    assert first == [("09:00", "Hall A", "Rita"), ("09:00", "Hall B", "Remi"), ("09:45", "Hall A", "Rita")]
    assert (tournament.matches.count(), Room.objects.count(), any(flags(tournament))) == (15, 0, False)
    page = Client().get(f"/tournaments/{tournament.pk}/calendar").text
    assert (page.count("Hall A") + page.count("Hall B"), page.count("Referee: ")) == (15, 15)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"first": "2031-03-01T10:00"}, "This date is in the past"),
        ({"referees": "nobody@example.org"}, "No account matches “nobody@example.org”"),
        ({"days_off": "Easter"}, "“Easter” is not a date"),
    ],
)
def test_a_bad_layout_names_its_cause_and_keeps_what_was_typed(organiser, typed, message):
    tournament = s.make_tournament(organiser)
    page = browser_of(organiser).post(desk(tournament, "calendar"), LAYOUT | {"venues": "Hall A"} | typed).text
    assert (message in page, "Hall A" in page, tournament.has_calendar) == (True, True, False)


@pytest.mark.parametrize("format_", ["single_elimination", "double_elimination", "swiss", "groups_then_knock_out"])
def test_a_match_that_is_drawn_later_takes_what_was_booked_for_it(organiser, format_):
    pattern = {"venues": ["Hall"], "days_off": [date(2031, 3, 15)]}
    tournament, _ = league(organiser, 8, format=format_, game_type="fc_mobile", pattern=pattern)
    s.play_out(tournament)
    assert tournament.is_finished
    for number in tournament.rounds.values_list("round_number", flat=True):
        matches, day = matches_of(tournament, number), SATURDAY + WEEK * (number - (number == 1))
        assert sorted((each.starts_at, each.venue) for each in matches) == [
            (day + s.HOUR * index, "Hall") for index in range(len(matches))
        ]


def test_a_round_takes_a_date_before_the_start_and_its_matches_follow_when_it_moves(organiser):
    tournament = s.make_tournament(organiser, **season.FREE | season.DUEL)
    response = patch_round(organiser, tournament, 1, starts_at="2031-03-08T11:00:00+01:00")
    assert response.json()["data"]["starts_at"] == "2031-03-08T10:00:00.000000Z"
    assert patch_round(organiser, tournament, 9, starts_at=SATURDAY).status_code == 404
    players = s.fill(tournament)
    s.begin(tournament, players)
    first, second = matches_of(tournament, 1)
    patch_match(organiser, second, scheduled_at=SATURDAY + s.HOUR)
    patch_round(organiser, tournament, 1, starts_at=SATURDAY + DAY)

    (shown,) = api_of(players[0]).get(f"/api/tournaments/{tournament.pk}/rounds").json()["data"]
    assert (shown["status"], shown["start_date"][:16]) == ("pending", "2031-03-09T10:00")
    dates = [(each["scheduled_at"][:16], each["room_code"]) for each in shown["matches"]]
    assert dates == [("2031-03-09T10:00", None), ("2031-03-09T11:00", None)]
    assert s.letters(first.player2)[-1].subject == "New date or venue: P1 – P4"


def test_dating_a_match_closes_the_room_that_was_waiting_and_opens_another_in_time(organiser, time_machine):
    tournament, _ = s.started(organiser, 2, **season.FREE | season.DUEL)
    match = tournament.matches.get()
    old = match.room
    assert patch_match(organiser, match, scheduled_at=SATURDAY, venue=" Hall\n2 ").json()["data"]["venue"] == "Hall 2"
    old.refresh_from_db()
    assert (old.status, match.room) == ("closed", None)
    assert match.get_absolute_url() in browser_of(match.player1).get(old.get_absolute_url()).text
    season.until(time_machine, SATURDAY - 15 * MINUTE)
    season.play(match)
    assert (match.room != old, match.outcome) == (True, "played")


def test_bad_changes_name_their_cause_and_change_nothing(organiser):
    tournament, players = league(organiser)
    match, guest = matches_of(tournament, 1)[0], s.make_user("Guest", is_guest=True)
    attempts = [
        ({"scheduled_at": clock.now() - MINUTE}, 422, "in the past"),
        ({"scheduled_at": "9999-12-31T00:00:00Z"}, 422, "Check the year"),
        ({"referee_id": match.player2_id}, 422, "P4 plays in this match"),
        ({"referee_id": guest.pk}, 422, "needs to create an account"),
        ({"referee_id": 999_999}, 422, "does not exist"),
        ({"scheduled_at": clock.now() + s.HOUR}, 409, "without both captains' consent"),
    ]
    for body, status, words in attempts:
        code, message = season.refusal(patch_match(organiser, match, venue="Hall", **body))
        assert (code, words in message) == (status, True), message
    assert patch_round(organiser, tournament, 1, starts_at=clock.now() + s.HOUR).status_code == 409
    assert patch_round(organiser, tournament, 1, starts_at=None).status_code == 409
    assert patch_match(players[0], match, venue="Hall").status_code == 403
    assert (match.scheduled_at, match.venue, match.referee, tournament.officials.count()) == (SATURDAY, "", None, 0)
    results.enter_score(match, organiser, 1, 0)
    assert season.refusal(patch_match(organiser, match, venue="Hall")) == (409, "P1 – P4 already has its result.")


def test_a_match_is_brought_within_12_hours_only_once_both_captains_agree(organiser):
    tournament, players = league(organiser)
    match, soon = matches_of(tournament, 1)[0], datetime(2031, 3, 2, 6, tzinfo=UTC)
    url = f"/matches/{match.pk}/consent"

    def answer(user, agrees, shown=soon):
        response = api_of(user).post(f"/api{url}", {"agrees": agrees, "date": shown}, format="json")
        match.refresh_from_db()
        return response.status_code

    patch_match(organiser, match, scheduled_at=soon, ask_captains=True)
    assert [answer(match.player1, True), answer(match.player2, False), answer(match.player2, True)] == [200, 200, 409]
    assert (match.scheduled_at, "A captain declined" in s.told(organiser)[-1]) == (SATURDAY, True)

    page = f"{desk(tournament, 'round')}?match={match.pk}"
    browser_of(organiser).post(page, {"1-starts_at": "2031-03-02T06:00", "initial-1-starts_at": "2031-03-08 10:00"})
    assert "Do you agree to play P1 – P4 sooner?" in s.told(match.player2)[-1]
    assert [answer(players[1], True), answer(organiser, True), answer(match.player1, True, SATURDAY)] == [403, 403, 409]
    assert ([answer(match.player2, True), answer(match.player2, True)], match.scheduled_at) == ([200, 200], SATURDAY)
    browser_of(match.player1).post(url, {"agrees": "true", "date": soon.isoformat()})
    match.refresh_from_db()
    assert (match.scheduled_at, match.proposed_at) == (soon, None)
    assert all("has a new date or venue" in s.told(player)[-1] for player in (match.player1, match.player2))


def test_a_match_can_be_put_back_at_the_last_minute_and_its_room_waits(organiser, time_machine):
    tournament, _ = league(organiser)
    season.until(time_machine, SATURDAY - 2 * MINUTE)
    match = matches_of(tournament, 1)[0]
    room = match.room
    patch_match(organiser, match, scheduled_at=SATURDAY + 10 * MINUTE)
    assert (match.room, match.room.arrive_by) == (room, SATURDAY + 20 * MINUTE)
    s.come(match, match.player1, match.player2)
    assert season.refusal(patch_match(organiser, match, scheduled_at=SATURDAY + DAY)) == (409, "P1 – P4 has begun.")


def test_a_clash_of_entrant_venue_or_referee_is_flagged(organiser):
    tournament, _ = league(organiser)
    other, _ = league(organiser, 2)
    referee, (first, second) = s.make_player("Rita"), matches_of(tournament, 1)
    patch_match(organiser, first, venue="Hall", referee_id=referee.pk)
    warnings = patch_match(organiser, second, venue="hall", referee_id=referee.pk).json()["data"]["warnings"]
    assert warnings == [
        "Clash: Rita has another match at this time.",
        "Clash: another match is played at “hall” at this time.",
    ]
    assert patch_match(organiser, second, scheduled_at=SATURDAY + s.HOUR).json()["data"]["warnings"] == []
    assert patch_match(organiser, other.matches.get(), referee_id=referee.pk).json()["data"]["warnings"] == warnings[:1]
    patch_match(organiser, second, scheduled_at=SATURDAY + WEEK + 30 * MINUTE)
    assert "Clash: P2 has another match at this time." in browser_of(organiser).get(desk(tournament, "calendar")).text


def test_the_page_of_a_round_saves_only_what_was_edited_on_it(organiser):
    tournament, _ = league(organiser, pattern={"venues": ["Hall A", "Hall B"]})
    browser, url = browser_of(organiser), f"{desk(tournament, 'round')}?round=1"
    form = browser.get(url).context["form"]
    shown = {field.name: "" if field.initial in (None, False) else field.initial for field in form}
    shown |= {f"initial-{name}": value for name, value in shown.items()}
    first, second = matches_of(tournament, 1)
    patch_match(organiser, first, venue="Library")
    assert browser.post(url, shown | {"2-venue": "Gym", "2-on_paper": "on"}).status_code == 302
    assert [(each.venue, each.on_paper) for each in matches_of(tournament, 1)] == [("Library", False), ("Gym", True)]
    assert "will be played on paper" in " ".join(s.told(second.player1))


def test_a_referee_who_turns_out_to_play_is_taken_off_and_the_organiser_told(organiser):
    tournament, players = league(organiser, format="single_elimination", game_type="fc_mobile")
    url = f"{desk(tournament, 'round')}?round=2&position=1"
    patch_match(organiser, matches_of(tournament, 1)[1], referee_id=players[0].pk)
    browser_of(organiser).post(url, {"1-referee_id": players[0].pk})
    assert rounds_of(tournament)[1].fixtures[0].referee == players[0]
    for match in matches_of(tournament, 1):
        results.enter_score(match, organiser, 1, 0)
    assert matches_of(tournament, 2)[0].referee is None
    assert "The referee of P1 – P2 cannot take it. Name another." in s.told(organiser)


def test_entrants_who_paid_cannot_have_their_first_date_pulled_forward_before_the_start(organiser):
    tournament, _ = league(organiser, start=False, entry_fee=s.FEE)
    assert patch_round(organiser, tournament, 1, starts_at=clock.now() + timedelta(hours=11)).status_code == 409
    assert patch_round(organiser, tournament, 1, starts_at=clock.now() + timedelta(hours=13)).status_code == 200


def test_a_round_with_no_date_cannot_be_sprung_on_those_who_wait_for_the_one_before(organiser):
    tournament, _ = league(organiser, start=False)
    patch_round(organiser, tournament, 3, starts_at=None)
    organising.start(tournament, organiser)
    assert patch_round(organiser, tournament, 3, starts_at=clock.now() + MINUTE).status_code == 409
    assert not Room.objects.exists()
    assert patch_round(organiser, tournament, 3, starts_at=clock.now() + DAY).status_code == 200


def test_a_final_cannot_be_brought_forward_by_taking_its_date_away(organiser, time_machine):
    tournament, _ = league(organiser, format="single_elimination", prize_distribution={"1": 100})
    assert patch_round(organiser, tournament, 2, starts_at=None).status_code == 200
    assert patch_round(organiser, tournament, 2, starts_at=SATURDAY + WEEK).status_code == 200
    time_machine.move_to(SATURDAY - s.HOUR)
    assert patch_round(organiser, tournament, 2, starts_at=None).status_code == 409


def test_a_lone_report_waits_for_its_matchs_date_even_if_that_moves(organiser, time_machine):
    tournament, _ = league(organiser, 2, game_type="fc_mobile", player_reports=True)
    match = tournament.matches.get()
    assert player_reports.report_score(match, match.player1, 5, 0).stands_at == SATURDAY + DAY
    patch_match(organiser, match, scheduled_at=SATURDAY + WEEK)
    for moment, is_open in [(SATURDAY + WEEK, True), (SATURDAY + WEEK + DAY, False)]:
        season.until(time_machine, moment)
        assert tournament.matches.get().is_open == is_open


def test_an_organiser_does_not_judge_a_paid_match_that_they_refereed(organiser):
    tournament, (player, _) = league(organiser, 2, entry_fee=s.FEE, pattern={"referees": [organiser]})
    assert disputes.open_dispute(tournament.matches.get(), player, "Unfair rulings").needs_admin


def test_a_referee_who_deletes_their_account_leaves_the_season_and_its_open_room(organiser, time_machine):
    rita = s.make_player("Rita", 0)
    tournament, _ = league(organiser, pattern={"referees": [rita]})
    season.until(time_machine, SATURDAY - 10 * MINUTE)
    assert Room.objects.filter(referee=rita).exists()
    leaving.delete_account(rita)
    assert {fixture.referee for fixture in all_in(rounds_of(tournament))} == {None}
    assert set(Room.objects.values_list("status", "referee")) == {("lobby", None)}
    assert any("stepped down" in text for text in s.told(organiser))


def test_an_organiser_cannot_put_off_their_own_paid_match_once_it_is_due(organiser, boss, time_machine):
    tournament = s.make_tournament(organiser, 2, prize_distribution={"1": 100}, **season.DUEL)
    fund(organiser, s.FEE)
    match = s.begin(tournament, s.enter(tournament, s.make_player(), organiser)).matches.get()
    assert patch_match(organiser, match, scheduled_at=SATURDAY + DAY).status_code == 200
    season.until(time_machine, SATURDAY + DAY + MINUTE)
    status, message = season.refusal(patch_match(organiser, match, scheduled_at=SATURDAY + WEEK))
    assert (status, "administrator" in message, match.scheduled_at) == (409, True, SATURDAY + DAY)
    assert patch_match(boss, match, scheduled_at=SATURDAY + WEEK).status_code == 200
