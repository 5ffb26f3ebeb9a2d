"""Fees that the organiser collects."""

import pytest
from django.core.management import CommandError

from mindsoccer.errors import Forbidden, Invalid, Refused
from tests.support import browser_of, cards_of
from tests.tournaments import support as cups
from tournaments import tasks
from tournaments.lifecycle import entries, organising
from tournaments.models import Status
from tournaments.money import outside
from wallet.models import Transfer

pytestmark = pytest.mark.usefixtures("db", "time")


@pytest.fixture
def cup():
    return cups.make_tournament(cups.make_organiser(cents=0), fees_outside=True, prize_pool=9000)


def test_no_mlm_moves_from_the_first_entry_to_the_prizes(cup, time):
    players = cups.enter(cup, *(cups.make_player(cents=0) for _ in range(3)))
    entries.withdraw(cup, players[2])
    cups.play_out(organising.start(cup, cup.organizer))
    time.shift(25 * cups.HOUR)
    tasks.settle_tournaments()
    cup.refresh_from_db()
    assert (cup.status, Transfer.objects.count()) == (Status.PAYOUTS_COMPLETED, 0)
    assert sum(entry.prize for entry in cup.registrations.all()) == 9000
    assert "The organiser pays it" in cards_of(players[0])[0].text
    assert "You won" not in browser_of(players[0]).get(cup.get_absolute_url()).text


def test_only_verified_and_partner_organisers_may(cup):
    assert cups.make_tournament(cups.make_organiser("partner"), fees_outside=True).fees_outside
    with pytest.raises(Invalid, match="verified or partner"):
        cups.make_tournament(cups.make_organiser("certified"), fees_outside=True)
    draft = cups.make_tournament(cup.organizer, fees_outside=True, draft=True)
    cups.enter(cup, cups.make_player())
    cup.organizer.badges.update(kind="certified")
    with pytest.raises(Invalid, match="verified or partner"):
        organising.publish(draft, cup.organizer)
    assert organising.edit(cup, cup.organizer, name="Renamed").name == "Renamed"


def test_the_choice_freezes_and_never_charges_a_wallet_by_surprise(cup):
    player, organiser = cups.make_player(), cup.organizer
    organising.edit(cup, organiser, fees_outside=False, prize_pool=2000)
    sent = {"entry_fee": 0, "game_username": "awa"}
    assert "just changed" in browser_of(player).post(f"/tournaments/{cup.pk}/register", sent).text
    cups.enter(cup, player)
    with pytest.raises(Refused, match="can no longer change"):
        organising.edit(cup, organiser, fees_outside=True)


def test_the_organiser_ticks_who_has_paid(cup):
    awa, ben = cups.enter(cup, cups.make_player("Awa", 0), cups.make_player("Ben", 0))
    desk, url = browser_of(cup.organizer), f"/admin/tournaments/tournament/{cup.pk}/fees/"
    assert url in desk.get(url.replace("fees", "change")).text
    assert "has not ticked" in browser_of(awa).get(cup.get_absolute_url()).text
    entry = cup.registrations.get(user=awa)
    for _ in range(2):
        desk.post(url, {"entry": entry.pk, "paid": "on"})
    assert "Paid: 1 of 2, which makes 5.00" in desk.get(url).text
    assert "has received your fee" in browser_of(awa).get(cup.get_absolute_url()).text
    with pytest.raises(Forbidden):
        outside.tick(cup, ben, cup.registrations.get(user=ben).pk, paid=True)
    entries.withdraw(cup, awa)
    assert all(words in desk.get(url).text for words in ("To be refunded", "Paid: 0 of 1"))
    desk.post(url, {"entry": entry.pk})
    assert [deed.verb for deed in cup.deeds.filter(verb__endswith="ticked").order_by("pk")] == ["ticked", "unticked"]


def test_a_cancellation_promises_no_refund(cup):
    (awa,) = cups.enter(cup, cups.make_player(cents=0))
    organising.cancel(cup, cup.organizer)
    assert "was refunded" not in browser_of(awa).get(cup.get_absolute_url()).text


def test_a_site_with_no_money_has_no_paid_tournament(cup, settings):
    settings.MONEY = False
    with pytest.raises(CommandError, match=f"tournament {cup.pk} "):
        outside.check_settings()
    certified = cups.make_organiser("certified", cents=0)
    for paid in ({"prize_pool": 0}, {"entry_fee": 0}):
        with pytest.raises(Invalid, match="does not use money"):
            cups.make_tournament(certified, **paid)
    form = {"name": "Cup", "game_type": "wordgame", "format": "swiss", "max_participants": 4, "visibility": "public"}
    form |= {"start_date": "2027-03-01T10:00", "round_hours": 24, "no_show_minutes": 10, "quiz_language": "fr"}
    desk = browser_of(certified)
    assert (
        "Registration is open" in desk.post(desk.post("/admin/tournaments/tournament/add/", form).url, follow=True).text
    )
