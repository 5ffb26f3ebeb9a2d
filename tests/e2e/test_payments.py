import pytest
from playwright.sync_api import expect

from chaos import stand_in
from tests.e2e.pages import assert_usable, screenshot

SETTINGS = "from django.conf import settings; import os; from decimal import Decimal\n"


@pytest.fixture
def provider(server):
    provider = stand_in.StandIn()
    server.run(
        SETTINGS
        + f"""os.environ["no_proxy"] = "127.0.0.1"
settings.FEDAPAY_API_URL, settings.MLM_VALUE = {provider.url!r}, (Decimal(100), "XOF")
settings.FEDAPAY_SECRET_KEY = {stand_in.KEY!r}"""
    )
    yield provider
    server.run(SETTINGS + 'settings.FEDAPAY_SECRET_KEY, settings.MLM_VALUE = "", None')
    provider.close()


def test_an_empty_wallet_holds_a_place_pays_and_is_registered(server, open_page, provider):
    cup = server.run("""
        from tests.tournaments import support as cups
        terms = {"name": "Coupe de Parakou", "game_type": "wordgame", "prize_distribution": {"1": 70, "2": 30}}
        cup = cups.make_tournament(cups.make_organiser(), 2, **terms)
        cups.entries.register(cup, cups.make_player("Bio"))
        result = cup.get_absolute_url()
    """)
    page, rival = open_page(server.register("Awa")), open_page(server.register("Ben"), desktop=True)
    page.goto(cup)
    assert_usable(page, "pay-tournament")
    page.get_by_label("18 ans").check()
    page.get_by_role("button", name="Payer 5 MLM (500 F CFA) et m").click()
    expect(page.get_by_role("button", name="Payer 500 XOF")).to_be_visible()

    rival.goto(cup)
    expect(rival.get_by_text("Ce tournoi est complet")).to_be_visible()
    screenshot(rival, "pay-full")
    page.goto(cup)
    expect(page.get_by_role("link", name="déjà payé")).to_be_visible()
    assert_usable(page, "pay-held")

    page.get_by_role("button", name="Payer 5 MLM").click()
    page.get_by_role("button", name="Payer 500 XOF").click()
    expect(page.locator("#taken")).to_have_text("2/2")
    expect(page.get_by_role("button", name="récupérer 5 MLM (500 F CFA)")).to_be_visible()
    assert_usable(page, "pay-registered")
    assert (page.url, provider.total(), len(provider.transactions)) == (server.url + cup, 500, 1)
