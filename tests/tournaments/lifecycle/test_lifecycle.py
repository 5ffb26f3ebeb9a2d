from contextlib import suppress
from datetime import UTC, datetime, timedelta
from random import Random

import pytest
from django.core.management import call_command

from mindsoccer import clock
from mindsoccer.accounts.privacy import leaving
from mindsoccer.errors import Forbidden, Refused
from mindsoccer.social.models import Notification
from tests.tournaments import support as s
from tests.tournaments.support import HOUR
from tournaments import notices, tasks
from tournaments.formats import FORMATS
from tournaments.lifecycle import entries, organising
from tournaments.lifecycle.bracket_state import standings_of
from tournaments.money import escrow
from tournaments.scoring import disputes, results
from wallet import ledger

# As many as the database can play quickly. The formats' own tests share prizes among up to 33.
LARGEST = {
    "single_elimination": 17,
    "double_elimination": 10,
    "round_robin": 6,
    "swiss": 10,
    "groups_then_knock_out": 9,
}


def test_the_organiser_covers_empty_places_unless_prizes_scale(db):
    organiser = s.make_organiser(cents=999)
    guaranteed, scaled = s.make_tournament(organiser), s.make_tournament(organiser, prizes_scale=True)
    players = s.fill(guaranteed, 2)
    with pytest.raises(ledger.InsufficientFunds):
        organising.start(guaranteed, organiser)
    assert (s.status_of(guaranteed), guaranteed.matches.count()) == ("open", 0)
    s.fund(organiser, 1)
    assert s.begin(guaranteed, players).wallet_lock.locked_amount == 2000
    scaled = s.begin(scaled, s.fill(scaled, 2))
    s.play_out(scaled)
    assert [row.prize for row in standings_of(scaled)] == [625, 375]
    assert s.wallets(organiser) == [0]


def test_prizes_wait_for_the_window_which_a_correction_restarts(organiser, time_machine):
    tournament, players = s.started(organiser, third_place_match=False, prize_pool=8000)
    s.play_out(tournament)
    final = tournament.matches.last()
    time_machine.shift(HOUR * 23)
    s.run_jobs()
    results.enter_score(final, organiser, 0, 2)
    time_machine.shift(HOUR * 23)
    s.run_jobs()
    assert (s.status_of(tournament), s.wallets(*players)) == ("completed", [0] * 4)
    time_machine.shift(HOUR)
    s.run_jobs()
    assert (s.status_of(tournament), s.wallets(*players)) == ("payouts_completed", [2400, 4000, 800, 800])
    assert "40.00" in s.letters(players[1])[-1].body
    with pytest.raises(Refused):
        results.enter_score(final, organiser, 5, 0)
    s.assert_settled(tournament)


@pytest.mark.parametrize("format_", ["single_elimination", "double_elimination", "swiss"])
def test_the_draw_follows_a_correction_until_the_next_match_is_played(organiser, format_):
    tournament, (one, two, three, four) = s.started(organiser, format=format_)
    first, second = tournament.matches.all()
    for match in (first, second):
        results.enter_score(match, organiser, 1, 0)
    before = list(tournament.matches.to_play())
    results.enter_score(first, organiser, 2, 0)
    assert list(tournament.matches.to_play()) == before
    results.enter_score(first, organiser, 0, 1)
    pairs = {frozenset(match.players) for match in tournament.matches.to_play()}
    assert pairs == {frozenset([two.pk, four.pk]), frozenset([one.pk, three.pk])}
    with pytest.raises(Refused, match="cancelled"):
        results.enter_score(before[0], organiser, 1, 0)
    results.enter_score(tournament.matches.to_play().first(), organiser, 1, 0)
    with pytest.raises(Refused, match="final"):
        results.enter_score(first, organiser, 1, 0)
    assert tournament.deeds.filter(verb="corrected", actor=organiser).count() == 2


def test_after_the_start_leaving_is_a_forfeit_and_only_an_admin_cancels(organiser, boss):
    tournament, players = s.started(organiser, prize_pool=3000)
    with pytest.raises(Refused, match="no refund"):
        entries.withdraw(tournament, players[0], only_if_refunded=True)
    entries.withdraw(tournament, players[0])
    assert (tournament.matches.first().winner, s.wallets(players[0])) == (players[3], [0])
    with pytest.raises(Forbidden):
        organising.cancel(tournament, organiser)
    organising.cancel(tournament, boss)
    assert s.wallets(*players, organiser) == [500] * 4 + [10_000]
    assert all("cancelled" in s.letters(player)[-1].subject for player in players)
    s.assert_settled(tournament)


def test_no_deadline_runs_before_the_start_date_and_if_nobody_plays_all_are_refunded(organiser, time_machine):
    tournament, players = s.started(organiser, 2, start_date=clock.now() + HOUR * 10)
    absent = [player.pk for player in players]
    time_machine.shift(HOUR * 33)
    with pytest.raises(Refused, match="until"):
        results.declare_forfeit(tournament.matches.get(), organiser, absent)
    time_machine.shift(HOUR)
    results.declare_forfeit(tournament.matches.get(), organiser, absent)
    time_machine.shift(HOUR * 24)
    s.run_jobs()
    assert (s.status_of(tournament), s.wallets(*players)) == ("cancelled", [500, 500])
    s.assert_settled(tournament)


def test_players_hear_of_a_new_start_date_and_those_who_paid_get_a_day_of_notice(organiser):
    now = clock.now()
    tournament = s.make_tournament(organiser, start_date=now + HOUR * 100)
    (player,) = s.fill(tournament, 1)
    with pytest.raises(Refused, match="24 hours"):
        organising.edit(tournament, organiser, start_date=now + HOUR * 23)
    organising.edit(tournament, organiser, start_date=now + HOUR * 25)
    organising.edit(tournament, organiser, name="Cup II")
    (letter,) = s.letters(player)[1:]
    assert (letter.subject, f"3 March 2031, {now + HOUR * 25:%H:%M}" in letter.body) == ("New start date: Cup II", True)
    unsold = s.make_tournament(organiser, start_date=now + HOUR * 100)
    assert organising.edit(unsold, organiser, start_date=now).start_date == now


def test_auto_start_needs_a_full_house_and_its_date_and_comes_before_the_refund(organiser, time_machine):
    full, short, manual, late = (
        s.make_tournament(organiser, 2, auto_managed=auto, start_date=clock.now() + HOUR * hours)
        for auto, hours in [(True, 1), (True, 1), (False, 1), (True, 2)]
    )
    for tournament, count in [(full, 2), (short, 1), (manual, 2), (late, 2)]:
        s.fill(tournament, count)
    s.run_jobs()
    assert s.status_of(full) == "open"
    time_machine.shift(HOUR)
    s.run_jobs()
    assert [s.status_of(each) for each in (full, short, manual, late)] == ["in_progress", "open", "open", "open"]
    time_machine.shift(HOUR * 72)
    tasks.check_full_tournaments()
    assert [s.status_of(each) for each in (short, manual, late)] == ["cancelled", "cancelled", "in_progress"]


def test_the_48_hours_count_from_the_later_of_filling_up_and_the_start_date(organiser, time_machine):
    early, late = (s.make_tournament(organiser, 2, start_date=clock.now() + HOUR * 100) for _ in range(2))
    players = s.fill(early)
    time_machine.shift(HOUR * 147)
    s.fill(late)
    s.run_jobs()
    assert s.status_of(early) == "open"
    time_machine.shift(HOUR)
    s.run_jobs()
    s.run_jobs()
    assert (s.status_of(early), s.status_of(late), s.wallets(*players)) == ("cancelled", "open", [500, 500])
    assert [letter.subject for letter in s.letters(players[0])][1:] == ["Cancelled and refunded: Cup"]
    time_machine.shift(HOUR * 47)
    s.run_jobs()
    assert s.status_of(late) == "cancelled"


def test_admins_hear_once_of_a_week_without_a_result(organiser, boss, time_machine):
    s.started(organiser, 2)
    disputed, (player, _) = s.started(organiser, 2)
    disputes.open_dispute(disputed.matches.get(), player, "Rude")
    s.play_out(disputed)
    for days, told in [(6, 0), (1, 2), (1, 2)]:
        time_machine.shift(timedelta(days=days))
        tasks.report_stalled_tournaments()
        assert Notification.objects.filter(user=boss, kind=notices.STALLED.kind.slug).count() == told


def test_a_crash_in_mid_payout_is_finished_by_the_next_run(organiser, time_machine, monkeypatch):
    tournament, players = s.started(organiser)
    s.play_out(tournament)
    time_machine.shift(HOUR * 24)

    def die_after_the_second_transfer(user_id, *args):
        if user_id == players[1].pk:
            raise SystemExit

    with monkeypatch.context() as patch:
        patch.setattr(notices.PRIZE, "send", die_after_the_second_transfer)
        with pytest.raises(SystemExit):
            tasks.settle_tournaments()
    assert (s.status_of(tournament), s.wallets(*players)) == ("payout_pending", [1000, 0, 0, 0])
    assert (tournament.wallet_lock.status, tournament.wallet_lock.paid_out) == ("processing_payouts", 1000)
    s.run_jobs()
    s.run_jobs()
    assert (s.status_of(tournament), s.wallets(*players)) == ("payouts_completed", [1000, 600, 0, 400])
    s.assert_settled(tournament)


def test_mail_is_in_the_language_and_time_zone_of_its_reader(organiser):
    tournament = s.make_tournament(organiser, 3, name="A & B", start_date=datetime(2099, 6, 1, 14, tzinfo=UTC))
    bye, awa = s.make_player("Ben"), s.make_player("Awa", language="fr", time_zone="Africa/Porto-Novo")
    s.begin(tournament, s.enter(tournament, bye, awa, s.make_player("N'Golo")))
    confirmation, kick_off = s.letters(awa)
    assert confirmation.subject == "Inscription confirmée : A & B"
    assert "1er juin 2099 15:00 (WAT)" in confirmation.body
    assert "N'Golo (FC Mobile · gamer" in kick_off.body
    assert "no match to play yet" in s.letters(bye)[-1].body
    results.enter_score(tournament.matches.get(), organiser, 1, 0)
    assert "Final\nYour opponent: Awa" in s.letters(bye)[-1].body


def test_an_account_cannot_be_deleted_while_money_may_come_to_it(organiser):
    tournament = s.make_tournament(organiser)
    (player,) = s.fill(tournament, 1)
    with pytest.raises(Refused, match="entered in"):
        leaving.delete_account(player)
    assert any("You organise" in reason for reason in leaving.obstacles(organiser))
    assert str(leaving.export_data(player)["tournaments"]["registrations"][0]["fee"]) == "5.00"
    organising.cancel(tournament, organiser)
    assert not any("entered in" in reason for reason in leaving.obstacles(player))


@pytest.mark.parametrize("format_", FORMATS)
def test_whatever_happens_the_escrow_ends_empty_and_no_cent_is_lost(boss, time_machine, format_):
    organiser = s.make_organiser(cents=100_000)
    people = [s.make_player(cents=cents) for cents in (300, *[10_000] * LARGEST[format_])]
    total = sum(s.wallets(organiser, *people))
    endings = set()
    for seed in range(3):
        lots = Random(f"{format_} {seed}")
        money = {"entry_fee": lots.choice([0, 333, 500]), "prize_pool": lots.randrange(5000)}
        size = LARGEST[format_] if seed == 2 else lots.randint(FORMATS[format_].least_players, 6)
        tournament = s.make_tournament(organiser, size, format=format_, prizes_scale=seed % 2, **money)
        if seed == 2:
            s.enter(tournament, *people[1:])
        for _ in range(10):
            with suppress(Refused):
                person = lots.choice(people[:7])
                entries.withdraw(tournament, person) if lots.random() < 0.25 else s.enter(tournament, person)
        with suppress(Refused):
            s.begin(tournament, [entry.user for entry in tournament.registrations.entered()])
        while s.status_of(tournament) == "in_progress":
            with suppress(Refused):
                mishap(tournament, boss, lots, people, may_cancel=seed == 0)
            time_machine.shift(HOUR * 12)
        time_machine.shift(HOUR * 48)
        s.run_jobs()
        endings.add(s.status_of(tournament))
        assert escrow.held(tournament) == 0
        assert sum(s.wallets(organiser, *people)) == total
        if tournament.status == "payouts_completed":
            assert tournament.wallet_lock.paid_out == tournament.pool_for(len(standings_of(tournament)))
    assert "payouts_completed" in endings <= {"payouts_completed", "cancelled"}
    call_command("check_ledger")


def mishap(tournament, boss, lots, people, may_cancel):
    match, roll = lots.choice(list(tournament.matches.to_play())), lots.random()
    if may_cancel and roll < 0.3:
        organising.cancel(tournament, boss)
    elif roll < 0.06:
        entries.withdraw(tournament, lots.choice(people))
    elif roll < 0.12:
        disputes.disqualify(tournament, boss, lots.choice(people).pk, "Cheating")
    elif roll < 0.24:
        results.declare_forfeit(match, boss, lots.sample(match.players, lots.randint(1, 2)))
    else:
        target = lots.choice(list(tournament.matches.all())) if roll < 0.45 else match
        results.enter_score(target, boss, *lots.choices(range(4), k=2))
