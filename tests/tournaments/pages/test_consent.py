from datetime import timedelta

from mindsoccer.accounts.models import SitePage
from tests.support import api_of, browser_of
from tests.tournaments import support as cups
from tests.wallet.support import fund


def enter(page, cup, **boxes):
    page.post(f"/tournaments/{cup.ref}/register", {"entry_fee": cup.entry_fee, **boxes})
    return cup.registrations.exists()


def test_a_first_paid_entry_asks_for_age_and_terms_and_never_for_the_password(awa, ben, time):
    organiser, page = cups.make_organiser(), browser_of(awa)
    first, second, third = (cups.make_tournament(organiser, game_type="wordgame") for _ in range(3))
    free = cups.make_tournament(organiser, game_type="wordgame", entry_fee=0, prize_pool=0)
    fund(awa, 3 * cups.FEE)
    time.shift(timedelta(minutes=20))
    assert (enter(page, free), enter(page, first), enter(page, first, is_adult="on")) == (True, False, True)
    SitePage.objects.create(kind="terms", text="Be fair.")
    assert (enter(page, second), enter(page, second, accepts_terms="on"), enter(page, third)) == (False, True, True)
    fund(ben, cups.FEE)
    assert api_of(ben).post(f"/api/tournaments/{first.pk}/register").status_code == 201


def test_paying_what_is_missing_asks_too(awa, fedapay):
    cup, page = cups.make_tournament(cups.make_organiser(), game_type="wordgame"), browser_of(awa)
    path = f"/tournaments/{cup.ref}/pay"
    assert "Only adults" in page.post(path, {"entry_fee": cup.entry_fee}).text
    assert not fedapay.transactions
    page.post(path, {"entry_fee": cup.entry_fee, "is_adult": "on"})
    assert len(fedapay.transactions) == 1
