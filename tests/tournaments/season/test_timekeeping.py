"""What happens as a match's date comes, and when the server misses it."""

import pytest

from mindsoccer import clock
from mindsoccer.errors import Forbidden, Refused
from mindsoccer.live.models import Room
from mindsoccer.social.models import Push
from tests.mindsoccer.social.support import phone_of, pushed_to
from tests.support import browser_of, race
from tests.tournaments import support as s
from tests.tournaments.season import support as season
from tests.tournaments.season.support import DAY, MINUTE, SATURDAY, WEEK, league, matches_of, patch_match, until
from tournaments import notices, tasks
from tournaments.scoring import results

pytestmark = pytest.mark.usefixtures("bank")


def outcomes(tournament, number=1):
    return [match.outcome for match in matches_of(tournament, number)]


def test_rooms_open_15_minutes_before_and_nobody_forfeits_until_10_after(organiser, time_machine):
    tournament, players = league(organiser)
    until(time_machine, SATURDAY - 16 * MINUTE)
    assert not Room.objects.exists()
    assert browser_of(players[0]).get("/").text.count("My next match") == 1
    until(time_machine, SATURDAY - 15 * MINUTE)
    assert Room.objects.count() == 2
    s.come(matches_of(tournament, 1)[0], players[0])
    until(time_machine, SATURDAY + 9 * MINUTE)
    assert outcomes(tournament) == ["", ""]
    until(time_machine, SATURDAY + 11 * MINUTE)
    assert [(each.outcome, each.winner) for each in matches_of(tournament, 1)] == [
        ("forfeit", players[0]),
        ("forfeit", None),
    ]
    assert (outcomes(tournament, 2), Room.objects.count()) == (["", ""], 2)


def test_each_side_and_the_referee_is_reminded_once_a_day_before_and_once_15_minutes_before(organiser, time_machine):
    referee = s.make_player("Rita")
    tournament, players = league(organiser, 2, pattern={"referees": [referee], "venues": ["Hall"]})

    def reminders(user):
        return [each.subject for each in s.letters(user) if each.subject.startswith(("Reminder", "About"))]

    both = ["Reminder: P1 – P2", "About to start: P1 – P2"]
    for before, count in [(DAY + MINUTE, 0), (DAY, 1), (16 * MINUTE, 1), (15 * MINUTE, 2), (MINUTE, 2)]:
        until(time_machine, SATURDAY - before)
        assert [reminders(user) for user in (*players, referee)] == [both[:count]] * 3
    assert "8 March 2031, 10:00 (UTC) · Hall" in s.letters(referee)[-1].body
    patch_match(organiser, tournament.matches.get(), scheduled_at=SATURDAY + WEEK)
    until(time_machine, SATURDAY + WEEK - DAY)
    assert reminders(players[0]) == [*both, both[0]]


def test_an_early_game_waits_for_its_referee_but_not_past_its_time(organiser, time_machine):
    referees = [s.make_player("Rita"), s.make_player("Remi")]
    tournament, _ = league(organiser, pattern={"referees": referees})
    until(time_machine, SATURDAY - 10 * MINUTE)
    for match in matches_of(tournament, 1):
        s.come(match, match.player1, match.player2)

    def statuses():
        return [match.room.status for match in matches_of(tournament, 1)]

    assert statuses() == ["lobby", "lobby"]
    s.come(matches_of(tournament, 1)[0], referees[0])
    assert statuses() == ["playing", "lobby"]
    assert 'id="referee"' in browser_of(referees[0]).get(matches_of(tournament, 1)[0].room.get_absolute_url()).text
    time_machine.move_to(SATURDAY)
    tasks.keep_calendars()
    assert statuses()[1] == "playing"


@pytest.mark.parametrize("stops", [-s.HOUR, -10 * MINUTE, 5 * MINUTE], ids=["unopened", "opened", "running"])
@pytest.mark.parametrize("lasts", [2 * s.HOUR, DAY, 3 * DAY])
def test_after_an_outage_over_its_date_a_match_gets_a_whole_day(organiser, time_machine, stops, lasts):
    tournament, players = league(organiser, 2, round_hours=1)
    until(time_machine, min(SATURDAY - 15 * MINUTE, SATURDAY + stops))
    until(time_machine, SATURDAY + stops)
    season.switch_off(time_machine, lasts)
    with pytest.raises(Refused, match="get more time"):
        results.declare_forfeit(tournament.matches.get(), organiser, [players[0].pk])
    s.wait(time_machine, MINUTE)
    s.come(tournament.matches.get(), players[1])
    s.wait(time_machine, DAY - 2 * MINUTE)
    assert outcomes(tournament) == [""]
    assert [each.subject for each in s.letters(players[0])].count("More time to play: P1 – P2") == 1
    s.wait(time_machine, 5 * MINUTE)
    assert tournament.matches.get().winner == players[1]


def test_an_outage_on_another_day_changes_no_deadline(organiser, time_machine):
    tournament, _ = league(organiser, 2)
    until(time_machine, SATURDAY - DAY)
    season.switch_off(time_machine, DAY - s.HOUR)
    for moment in (-15, 1, 11):
        until(time_machine, SATURDAY + moment * MINUTE)
    assert outcomes(tournament) == ["forfeit"]


def test_a_match_played_elsewhere_is_due_a_day_after_its_date_or_after_an_outage(organiser, time_machine):
    tournament, players = league(organiser, 2, game_type="fc_mobile")
    match = tournament.matches.get()
    assert match.due_at == SATURDAY + DAY
    until(time_machine, SATURDAY + s.HOUR)
    season.switch_off(time_machine, DAY)
    for pause in (MINUTE, DAY - MINUTE):
        with pytest.raises(Refused):
            results.declare_forfeit(match, organiser, [players[0].pk])
        s.wait(time_machine, pause)
    s.wait(time_machine, 2 * MINUTE)
    assert results.declare_forfeit(match, organiser, [players[0].pk]).winner == players[1]


def test_a_final_that_is_drawn_after_its_date_gets_a_day(organiser, time_machine):
    tournament, _ = league(organiser, format="single_elimination")
    for match in matches_of(tournament, 1):
        patch_match(organiser, match, on_paper=True)
    until(time_machine, SATURDAY + WEEK + s.HOUR)
    for match in matches_of(tournament, 1):
        results.enter_score(match, organiser, 30, 10)
    s.wait(time_machine, 23 * s.HOUR)
    assert matches_of(tournament, 2)[0].room.status == "lobby"


def test_a_paid_match_on_paper_is_scored_by_its_referee_on_the_day_and_can_be_disputed(organiser, time_machine):
    referee = s.make_player("Rita")
    tournament, players = league(organiser, 2, entry_fee=s.FEE, prize_pool=2 * s.FEE, pattern={"referees": [referee]})
    match = tournament.matches.get()
    with pytest.raises(Forbidden, match="room enters its result"):
        results.enter_score(match, referee, 30, 10)
    patch_match(organiser, match, on_paper=True)
    with pytest.raises(Forbidden, match="date has not come"):
        results.enter_score(match, referee, 30, 10)
    until(time_machine, SATURDAY + s.HOUR)
    assert "Enter the result" in browser_of(referee).get("/matches/mine").text
    form = {"do": "score", "score-player1_score": 30, "score-player2_score": 10}
    with s.committing():
        browser_of(referee).post(match.get_absolute_url(), form)
    assert (s.status_of(tournament), Room.objects.count(), s.wallets(*players)) == ("completed", 0, [0, 0])
    s.wait(time_machine, DAY + MINUTE)
    s.assert_settled(tournament)


def test_a_match_taken_off_paper_at_the_last_moment_gets_a_day(organiser, time_machine):
    tournament, _ = league(organiser, 2)
    match = tournament.matches.get()
    patch_match(organiser, match, on_paper=True)
    until(time_machine, SATURDAY - s.HOUR)
    patch_match(organiser, match, on_paper=False)
    until(time_machine, SATURDAY - 15 * MINUTE)
    assert tournament.matches.get().room.arrive_by == SATURDAY + DAY


def test_the_7_day_alert_counts_from_the_last_date_that_has_passed(organiser, boss, time_machine):
    league(organiser, game_type="fc_mobile", pattern={"every_days": 28})
    for moment, alerts in [(SATURDAY + 6 * DAY, 0), (SATURDAY + 8 * DAY, 1)]:
        time_machine.move_to(moment)
        tasks.report_stalled_tournaments()
        assert len(s.told(boss)) == alerts


@pytest.mark.parametrize(("days", "alerts"), [(90, 0), (3650, 1)])
def test_a_break_between_two_rounds_is_a_stall_only_if_it_outlasts_a_summer(
    organiser, boss, time_machine, days, alerts
):
    tournament, _ = league(organiser, game_type="fc_mobile", pattern={"every_days": days})
    for match in matches_of(tournament, 1):
        results.enter_score(match, organiser, 1, 0)
    time_machine.move_to(SATURDAY + 3 * WEEK)
    tasks.report_stalled_tournaments()
    assert len(s.told(boss)) == alerts


@pytest.mark.django_db(transaction=True)
def test_two_runs_at_once_open_each_room_once(postgresql, organiser, time_machine):
    tournament, players = league(organiser)
    time_machine.move_to(SATURDAY - 15 * MINUTE + clock.MILLISECOND)
    assert race(tasks.keep_calendars, tasks.keep_calendars) == [None, None]
    assert sorted(Room.objects.values_list("pk", flat=True)) == sorted(m.room_id for m in matches_of(tournament, 1))
    assert sum(text.startswith("About to start") for text in s.told(players[0])) == 1


def test_a_match_about_to_start_is_pushed_unless_it_is_over_by_then(organiser, time_machine, push_service):
    tournament, players = league(organiser, 2)
    until(time_machine, SATURDAY - DAY)
    phone = phone_of(players[0], push_service)
    until(time_machine, SATURDAY - 15 * MINUTE)
    assert [text.split(",")[0] for text in pushed_to(phone)] == ["About to start: P1 – P2"]
    notices.tell_players(notices.NEXT_MATCH, tournament.matches.get(), key="again")
    assert Push.objects.filter(status="waiting").count() == 1
    s.play_out(tournament)
    assert len(pushed_to(phone)) == 1
