"""The button that pays what is missing and registers."""

from datetime import timedelta
from decimal import Decimal

import pytest

from chaos.stand_in import refusing
from mindsoccer.errors import Refused
from tests.mindsoccer.submissions.support import forms_in
from tests.mindsoccer.teams.support import make_team
from tests.support import browser_of, cards_of
from tests.tournaments.support import FEE, enter, make_organiser, make_player, make_tournament
from tests.wallet.provider import becomes, webhook
from tests.wallet.support import fund
from tournaments import tasks
from tournaments.entrants import places
from tournaments.lifecycle import entries, organising
from tournaments.money import paying
from wallet import ledger
from wallet.models import Funding

pytestmark = pytest.mark.usefixtures("db", "time", "fedapay")
MINUTE = timedelta(minutes=1)


@pytest.fixture
def awa():
    """She has confirmed her age."""
    return make_player("Awa", 0)


@pytest.fixture
def cup():
    return make_tournament(make_organiser(), 2, game_type="wordgame", prize_distribution={"1": 100})


@pytest.fixture
def pay(fedapay, django_capture_on_commit_callbacks):
    def pay(top_up):
        becomes(fedapay, top_up, "approved")
        with django_capture_on_commit_callbacks(execute=True):
            webhook(top_up.remote_id)

    return pay


def press(cup, user):
    return paying.start(cup, user, "http://testserver", account_id=None, team_id=None, agreed_fee=FEE)


def entered(cup):
    return [entry.user for entry in cup.registrations.entered()]


def test_one_button_pays_what_is_missing_holds_the_place_and_registers(cup, awa, fedapay, pay):
    fund(awa, 200)
    page = browser_of(awa)
    shown = page.get(cup.get_absolute_url()).text
    assert "Pay 3 MLM (300 F CFA) and register" in shown.replace("\u00a0", " ")
    form = next(form for form in forms_in(shown, cup.get_absolute_url()) if form.action.endswith("/pay"))
    top_up = Funding.objects.get(pk=form.send(page).url.split("/")[-1].removesuffix("?pay"))
    assert (fedapay.transactions[101]["amount"], places.taken(cup), entered(cup)) == (300, 1, [])
    entries.register(cup, rival := make_player())
    with pytest.raises(Refused, match="full"):
        entries.register(cup, make_player())
    pay(top_up), pay(top_up)
    assert (entered(cup), ledger.balances(awa).available) == ([rival, awa], 0)
    assert page.get(f"{top_up.get_absolute_url()}?id=101").url == cup.get_absolute_url()


def test_pressing_again_neither_pays_twice_nor_lengthens_the_hold(cup, awa, time):
    first = press(cup, awa)
    time.shift(14 * MINUTE)
    assert press(cup, awa) == first
    time.shift(MINUTE)
    assert "No place can be held" in browser_of(awa).get(cup.get_absolute_url()).text
    assert (press(cup, awa) != first, places.taken(cup)) == (True, 0)


def test_after_a_declined_payment_the_same_hold_serves_another(cup, awa, fedapay, pay):
    becomes(fedapay, first := press(cup, awa), "declined")
    webhook(first.remote_id)
    second = press(cup, awa)
    assert (second != first, places.taken(cup)) == (True, 1)
    pay(second), pay(first)
    assert (entered(cup), ledger.balances(awa).available) == ([awa], FEE)


def test_a_late_payment_stays_in_the_wallet(cup, awa, time, pay):
    top_up = press(cup, awa)
    time.shift(16 * MINUTE)
    pay(top_up)
    assert (entered(cup), places.taken(cup), ledger.balances(awa).available) == ([], 0, FEE)
    assert any("after the 15 minutes" in card.text for card in cards_of(awa))


@pytest.mark.parametrize(
    "change", [organising.cancel, lambda cup, organiser: organising.edit(cup, organiser, entry_fee=400)]
)
def test_a_payment_for_terms_that_are_gone_stays_in_the_wallet(cup, awa, pay, change):
    top_up = press(cup, awa)
    change(cup, cup.organizer)
    pay(top_up)
    assert (entered(cup), ledger.balances(awa).available) == ([], FEE)
    assert any("could not be registered" in card.text for card in cards_of(awa))


def test_the_job_registers_a_payer_whose_process_died(cup, awa, fedapay, time):
    becomes(fedapay, top_up := press(cup, awa), "approved")
    webhook(top_up.remote_id)  # Nothing runs after its commit.
    assert entered(cup) == []
    time.shift(20 * MINUTE)
    tasks.register_payers(), tasks.register_payers()
    assert (entered(cup), ledger.balances(awa).available) == ([awa], 0)


def test_many_accounts_cannot_keep_a_tournament_full(cup, awa, time, pay):
    held = []
    for _ in range(4):
        press(cup, make_player(cents=0)), press(cup, make_player(cents=0))
        held.append(places.taken(cup))
        time.shift(15 * MINUTE)
    assert held == [2, 2, 0, 0]
    pay(press(cup, awa))
    assert entered(cup) == [awa]


def test_nobody_pays_for_a_place_that_they_could_not_take(cup, awa, fedapay):
    with pytest.raises(Refused, match="just changed"):
        paying.start(cup, awa, "http://testserver", account_id=None, team_id=None, agreed_fee=1)
    for _ in range(2):
        entries.register(cup, make_player())
    assert "is full" in browser_of(awa).post(f"/tournaments/{cup.pk}/pay", {"entry_fee": FEE}).text
    assert (fedapay.steps, cup.reservations.count()) == ([], 0)


def test_a_provider_that_is_down_holds_no_place_and_costs_no_turn(cup, awa, fedapay):
    fedapay.faults["create"].append(refusing(503))
    assert "is not answering" in browser_of(awa).post(f"/tournaments/{cup.pk}/pay", {"entry_fee": FEE}).text
    assert (places.taken(cup), paying.may_hold(cup, awa)) == (0, True)


def test_what_is_missing_is_raised_to_a_whole_amount(cup, awa, settings, pay):
    settings.MLM_VALUE = (Decimal(10), "XOF")
    fund(awa, 3)
    pay(top_up := press(cup, awa))
    assert (top_up.price, entered(cup), ledger.balances(awa).available) == (50, [awa], 3)


def test_a_game_account_and_a_team_are_kept_for_the_registration(awa, ben, pay):
    football = make_tournament(make_organiser())
    enter(football, make_player())
    page = browser_of(awa)
    assert f'href="/tournaments/{football.pk}/pay"' in page.get(football.get_absolute_url()).text
    page.post(f"/tournaments/{football.pk}/pay", {"entry_fee": FEE, "game_username": "awa229"})
    pay(Funding.objects.get())
    assert str(football.registrations.get(user=awa).game_account) == "awa229"
    league, team = make_tournament(make_organiser(), team_size=2), make_team(awa, [ben])
    chosen = {"entry_fee": FEE, "team_id": team.pk, "account": football.registrations.get(user=awa).game_account_id}
    page.post(f"/tournaments/{league.pk}/pay", chosen)
    pay(Funding.objects.latest("pk"))
    assert league.registrations.get().team == team


def test_with_the_manual_queue_the_amount_is_filled_in(cup, awa, settings):
    settings.FEDAPAY_SECRET_KEY = ""
    fund(awa, 150)
    page = browser_of(awa)
    assert 'href="/wallet/top-up?amount=3.50"' in page.get(cup.get_absolute_url()).text
    assert 'value="3.50"' in page.get("/wallet/top-up?amount=3.50").text


def test_the_waiting_list_and_the_organisers_pages_fill_the_amount_in_too(awa, settings):
    settings.MLM_VALUE = (Decimal(10), "XOF")
    olga, terms = make_organiser(cents=1), {"game_type": "wordgame", "prize_distribution": {"1": 100}}
    full = make_tournament(olga, 2, waiting_list=True, **terms)
    for _ in range(2):
        entries.register(full, make_player())
    fund(awa, 155)
    link = 'href="/wallet/top-up?amount=3.50"'
    assert link in browser_of(awa).get(f"/tournaments/{full.pk}/register").text
    entries.join_waiting_list(full, awa)
    assert link in browser_of(awa).get(full.get_absolute_url()).text

    draft = make_tournament(olga, 2, draft=True, prize_pool=2 * FEE + 351, **terms)
    half_empty = make_tournament(olga, 4, prize_pool=2 * FEE + 351, **terms)
    for _ in range(2):
        entries.register(half_empty, make_player())
    for cup, step in [(draft, "publish"), (half_empty, "start")]:
        assert link in browser_of(olga).get(f"/admin/tournaments/tournament/{cup.pk}/{step}/").text
