"""Held places, the waiting list and check-in."""

from datetime import timedelta

import pytest

from mindsoccer import clock
from mindsoccer.accounts.privacy import leaving
from mindsoccer.errors import Forbidden, Refused
from tests.support import api_of, browser_of
from tests.tournaments import support as s
from tests.tournaments.entrants import support as e
from tournaments import tasks
from tournaments.entrants import check_in
from tournaments.lifecycle import entries, organising

MINUTE = timedelta(minutes=1)
OFFER = "A place is free, and it is held for you."


def full_cup(organiser, size=2, **terms):
    terms = {"waiting_list": True, "start_date": clock.now() + 10 * s.HOUR, "prize_distribution": {"1": 100}, **terms}
    tournament = s.make_tournament(organiser, size, **terms)
    return tournament, s.fill(tournament)


def holders(tournament):
    return [each.user for each in tournament.reservations.holding()]


class TestHolds:
    def test_it_counts_as_a_place_until_its_time(self, organiser, time_machine):
        tournament, (first, second, third) = s.make_tournament(organiser, 2), [s.make_player() for _ in range(3)]
        for player in (first, second):
            entries.hold(tournament, player, clock.now() + 15 * MINUTE)
        with pytest.raises(Refused, match="full"):
            s.enter(tournament, third)
        s.enter(tournament, first)
        time_machine.shift(16 * MINUTE)
        s.enter(tournament, third)
        assert (s.wallets(first, second, third), tournament.reservations.count()) == ([0, 500, 0], 0)

    def test_releasing_it_serves_the_waiting_list(self, organiser):
        tournament, payer = s.make_tournament(organiser, 2, waiting_list=True), s.make_player()
        s.fill(tournament, 1)
        entries.hold(tournament, payer, clock.now() + s.HOUR)
        (waiting,) = e.wait_in_line(tournament, s.make_player())
        entries.release(tournament, payer)
        assert holders(tournament) == [waiting]


class TestWaitingList:
    def test_through_the_api_it_takes_no_fee_until_the_place_is_taken(self, organiser):
        (tournament, (leaver, _)), waiting = full_cup(organiser), s.make_player("W")
        url, client = f"/api/tournaments/{tournament.pk}", api_of(waiting)
        body = {"game_account_id": s.account_of(waiting)}
        for _ in range(2):
            answer = client.post(f"{url}/register", body)
            assert (answer.status_code, answer.data["data"]["status"], answer.data["data"]["position"]) == (
                202,
                "waiting",
                1,
            )
        entries.withdraw(tournament, leaver)
        assert [each["status"] for each in client.get(f"{url}/waiting-list").data["data"]] == ["offered"]
        assert (s.wallets(waiting), OFFER in s.letters(waiting)[-1].body) == ([500], True)
        assert api_of(leaver).post(f"{url}/register", {"game_account_id": s.account_of(leaver)}).status_code == 202
        assert (client.post(f"{url}/register", body).status_code, s.wallets(waiting)) == (201, [0])

    def test_without_one_a_full_tournament_refuses_as_before(self, organiser):
        (tournament, _), late = full_cup(organiser, waiting_list=False), s.make_player()
        answer = api_of(late).post(
            f"/api/tournaments/{tournament.pk}/register", {"game_account_id": s.account_of(late)}
        )
        assert (answer.status_code, answer.data["message"]) == (409, "This tournament is full.")

    def test_an_offer_lasts_two_hours_even_past_the_end_of_registration(self, organiser, time_machine):
        tournament, (leaver, _) = full_cup(organiser, registration_end=clock.now() + s.HOUR)
        first, second = e.wait_in_line(tournament, s.make_player(), s.make_player("Second"))
        entries.withdraw(tournament, leaver)
        for span, holder in [(119 * MINUTE, first), (2 * MINUTE, second)]:
            time_machine.shift(span)
            tasks.tend_entries()
            assert holders(tournament) == [holder]
        assert s.told(first) == [
            f"{OFFER} This offer is over.",
            "You did not take your place in time, and have left the waiting list.",
        ]
        s.enter(tournament, second)
        assert e.entered(tournament) == ["P2", "Second"]

    def test_a_newcomer_cannot_slip_in_between_an_offers_end_and_the_job(self, organiser, time_machine):
        tournament, (leaver, _) = full_cup(organiser)
        e.wait_in_line(tournament, s.make_player(), s.make_player())
        entries.withdraw(tournament, leaver)
        time_machine.shift(3 * s.HOUR)
        with pytest.raises(Refused, match="full"):
            s.enter(tournament, s.make_player())

    def test_someone_who_cannot_pay_is_skipped_and_told_and_keeps_their_turn(self, organiser):
        tournament, players = full_cup(organiser)
        poor, second, _ = e.wait_in_line(tournament, s.make_player(cents=100), s.make_player(), s.make_player())
        assert "would be skipped" in browser_of(poor).get(tournament.get_absolute_url()).text
        entries.withdraw(tournament, players[0])
        assert (holders(tournament), "skipped" in s.letters(poor)[-1].subject) == ([second], True)
        s.fund(poor, 400)
        entries.withdraw(tournament, players[1])
        assert holders(tournament) == [poor, second]

    @pytest.mark.parametrize("how", ["declines", "deletes"])
    def test_an_offer_that_is_given_up_passes_on(self, organiser, how):
        tournament, (leaver, _) = full_cup(organiser, **e.FREE)
        first, second = e.wait_in_line(tournament, s.make_player(cents=0), s.make_player())
        entries.withdraw(tournament, leaver)
        entries.withdraw(tournament, first) if how == "declines" else leaving.delete_account(first)
        tasks.tend_entries()
        assert holders(tournament) == [second]

    @pytest.mark.parametrize("end", ["start", "cancel", "drop"])
    def test_those_left_on_it_are_told(self, organiser, end):
        tournament, _ = full_cup(organiser)
        (waiting,) = e.wait_in_line(tournament, s.make_player())
        if end == "drop":
            organising.edit(tournament, organiser, waiting_list=False)
        else:
            getattr(organising, end)(tournament, organiser)
        assert (tournament.reservations.count(), "You paid nothing" in s.told(waiting)[-1]) == (0, True)

    def test_a_team_waits_and_its_turn_follows_its_captaincy(self, organiser):
        tournament = s.make_tournament(organiser, 2, team_size=2, waiting_list=True)
        (first, _), (second, _), (team, (captain, mate)) = map(e.squad, ["A", "B", "C"])
        e.enter_team(tournament, first), e.enter_team(tournament, second)
        entries.join_waiting_list(tournament, captain, s.account_of(captain), team_id=team.pk)
        e.hand_over(team, mate)
        entries.withdraw(tournament, first.captain)
        entries.register(tournament, mate, s.account_of(mate))
        assert (e.entered(tournament), s.wallets(captain, mate)) == (["B", "C"], [500, 0])

    def test_the_waiting_button_never_charges_even_if_a_place_has_just_come_free(self, organiser):
        (tournament, (leaver, _)), late = full_cup(organiser), s.make_player()
        client, url = browser_of(late), tournament.get_absolute_url()
        assert "Join the waiting list" in client.get(url).text
        entries.withdraw(tournament, leaver)
        page = client.post(f"{url}/register", {"entry_fee": s.FEE, "game_username": "Me", "wait": 1}, follow=True)
        assert ("Take my place" in page.text, s.wallets(late)) == (True, [500])


class TestCheckIn:
    def test_it_opens_at_its_time_and_is_announced_once(self, organiser, time_machine):
        tournament, (one, two) = full_cup(organiser, check_in_minutes=30)
        url = f"/api/tournaments/{tournament.pk}/check-in"
        tasks.tend_entries()
        assert "Check-in opens on" in api_of(one).post(url).data["message"]
        time_machine.move_to(tournament.check_in_opens)
        assert [api_of(each).post(url).status_code for each in (one, one, s.make_player())] == [200, 200, 409]
        tasks.tend_entries(), tasks.tend_entries()
        assert [sum("Check in now" in mail.subject for mail in s.letters(each)) for each in (one, two)] == [0, 1]

    def test_no_start_comes_early_unless_all_have_checked_in(self, organiser, time_machine):
        tournament, (one, two) = full_cup(organiser, check_in_minutes=30)
        time_machine.move_to(tournament.check_in_opens)
        check_in.check_in(tournament, one)
        with pytest.raises(Refused, match="Still expected: P2"):
            organising.start(tournament, organiser)
        browser_of(two).post(f"{tournament.get_absolute_url()}/check-in")
        assert organising.start(tournament, organiser).status == "in_progress"

    @pytest.mark.parametrize("auto", [True, False])
    def test_the_absent_are_refunded_and_give_way_to_those_who_wait_and_can_pay(self, organiser, time_machine, auto):
        tournament, (one, absent, three) = full_cup(organiser, 3, check_in_minutes=30, auto_managed=auto)
        line = [s.make_player("Away"), s.make_player("Poor", 0), s.make_player("Lucky"), s.make_player("Last")]
        e.wait_in_line(tournament, *line)
        time_machine.move_to(tournament.start_date)
        for player in (one, three, *line[1:]):
            check_in.check_in(tournament, player)
        page = browser_of(organiser).get(f"/admin/tournaments/tournament/{tournament.pk}/start/").text
        assert ("get any fee back: P2." in page, "waiting list: Lucky." in page) == (True, True)
        s.run_jobs() if auto else organising.start(tournament, organiser, agreed_cover=0)
        assert (s.status_of(tournament), e.entered(tournament)) == ("in_progress", ["P1", "P3", "Lucky"])
        assert s.wallets(absent, *line) == [500, 500, 0, 0, 500]
        assert "back in your wallet" in s.letters(absent)[-1].body
        assert any("skipped" in text for text in s.told(line[1]))
        s.play_out(tournament)
        time_machine.shift(25 * s.HOUR)
        s.run_jobs()
        s.assert_settled(tournament)

    def test_staying_away_cannot_make_the_organiser_pay_unasked(self, organiser, time_machine, caplog):
        tournament, players = full_cup(organiser, 4, check_in_minutes=30, auto_managed=True)
        time_machine.move_to(tournament.start_date)
        for player in players[:2]:
            check_in.check_in(tournament, player)
        s.run_jobs(), s.run_jobs()
        assert (s.status_of(tournament), s.wallets(organiser), len(s.told(organiser))) == ("open", [10_000], 1)
        with pytest.raises(Refused, match="costs more"):
            organising.start(tournament, organiser, agreed_cover=0)
        assert len(e.entered(tournament)) == 4
        time_machine.shift(49 * s.HOUR)
        s.run_jobs()
        assert (s.status_of(tournament), s.wallets(*players), caplog.records) == ("cancelled", [500] * 4, [])

    def test_whoever_comes_during_it_has_checked_in_and_takes_a_freed_place_at_once(self, organiser):
        tournament, (leaver, _) = full_cup(organiser, check_in_minutes=30, start_date=clock.now() + MINUTE)
        (waiting,) = e.wait_in_line(tournament, s.make_player("W"))
        entries.withdraw(tournament, leaver)
        assert (e.entered(tournament), s.wallets(waiting)) == (["P2", "W"], [0])
        assert organising.start(tournament, organiser).status == "in_progress"

    def test_someone_who_was_skipped_can_take_a_place_that_is_still_free(self, organiser):
        tournament, (leaver, _) = full_cup(organiser, check_in_minutes=30, start_date=clock.now() + MINUTE)
        (poor,) = e.wait_in_line(tournament, s.make_player("W", 0))
        entries.withdraw(tournament, leaver)
        s.fund(poor, s.FEE)
        s.enter(tournament, poor)
        assert (e.entered(tournament), s.wallets(poor)) == (["P2", "W"], [0])

    @pytest.mark.parametrize(("delay", "kept"), [(2 * s.HOUR, True), (7 * 24 * s.HOUR, False)])
    def test_it_survives_a_delay_but_not_a_new_day(self, organiser, delay, kept):
        tournament, _ = full_cup(organiser, check_in_minutes=30, start_date=clock.now() + MINUTE)
        tournament = organising.edit(tournament, organiser, start_date=tournament.start_date + delay)
        assert [entry.has_checked_in for entry in tournament.registrations.all()] == [kept, kept]

    def test_the_organiser_marks_people_present_only_where_there_is_no_fee(self, organiser, time_machine):
        (paid, _), (free, _) = (full_cup(organiser, check_in_minutes=30, **terms) for terms in ({}, e.FREE))
        time_machine.move_to(free.check_in_opens)
        with pytest.raises(Forbidden, match="check in themselves"):
            check_in.mark_present(paid.registrations.first(), organiser)
        check_in.mark_present(free.registrations.first(), organiser)
        assert [entry.has_checked_in for entry in free.registrations.all()] == [True, False]

    @pytest.mark.parametrize(("before", "after"), [(0, 30), (30, 5)])
    def test_it_cannot_be_sprung_on_those_who_paid(self, organiser, before, after):
        tournament, _ = full_cup(organiser, check_in_minutes=before)
        with pytest.raises(Refused, match="only be made longer"):
            organising.edit(tournament, organiser, check_in_minutes=after)

    def test_a_team_checks_in_by_its_captain_or_coach(self, organiser, time_machine):
        tournament = s.make_tournament(organiser, team_size=2, check_in_minutes=5, start_date=clock.now() + s.HOUR)
        team, (_, mate) = e.squad("Lions")
        team.coach = s.make_player()
        team.save()
        e.enter_team(tournament, team)
        time_machine.move_to(tournament.start_date)
        with pytest.raises(Forbidden):
            check_in.check_in(tournament, mate)
        check_in.check_in(tournament, team.coach)
        assert tournament.registrations.get().has_checked_in
