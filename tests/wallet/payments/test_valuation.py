"""What an MLM is worth, and a site with no money."""

from decimal import Decimal

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command
from django.utils import translation

from mindsoccer.errors import Refused
from mindsoccer.hosting import money_settings
from mindsoccer.signals import preparing
from tests.support import api_of
from tests.wallet.provider import top_up
from tests.wallet.support import fund
from wallet.amounts import format_amount
from wallet.payments import adjustments, funding, providers, valuation


def start(settings, value):
    settings.MLM_VALUE = money_settings.parse_value(value)
    valuation.check_settings(print)


@pytest.mark.parametrize(
    ("value", "cents", "language", "shown"),
    [
        ("", 500, "fr", "5,00 MLM"),
        ("100 XOF", 500, "fr", "5 MLM (500 F CFA)"),
        ("100xof", 125_050, "fr", "1 250,50 MLM (125 050 F CFA)"),
        ("100 XOF", -1500, "en", "−15 MLM (−1,500 F CFA)"),
        ("25 XOF", 101, "fr", "1,01 MLM (≈ 25 F CFA)"),
        ("0,15 EUR", 500, "fr", "5 MLM (0,75 €)"),
    ],
)
def test_a_price_shows_its_value(settings, value, cents, language, shown):
    settings.MLM_VALUE = money_settings.parse_value(value)
    with translation.override(language):
        assert " ".join(format_amount(cents).split()) == shown


@pytest.mark.parametrize(
    "wrong",
    [
        *({"MINDSOCCER_MLM_VALUE": value} for value in ("100", "0 XOF", "-1 XOF", "100 CFA", "1,000 XOF")),
        {"FEDAPAY_SECRET_KEY": "hunter2"},
        {"FEDAPAY_SECRET_KEY": "sk hunter2", "MINDSOCCER_MLM_VALUE": "100 XOF"},
        {"FEDAPAY_WEBHOOK_SECRET": "hunter2"},
        {"FEDAPAY_API_URL": "http://127.0.0.1/v1/"},
    ],
)
def test_a_wrong_variable_is_named(monkeypatch, wrong):
    for name, value in wrong.items():
        monkeypatch.setenv(name, value)
    with pytest.raises(ImproperlyConfigured, match=next(iter(wrong))) as refusal:
        money_settings.mlm_value(), money_settings.fedapay_url()
    assert "hunter2" not in str(refusal.value)


def test_the_value_changes_freely_until_someone_holds_mlm_and_then_by_a_command(awa, boss, settings, capsys):
    start(settings, "50 XOF")
    start(settings, "100 XOF")
    fund(awa, 1000)
    start(settings, "100.00 XOF")
    start(settings, "")
    with pytest.raises(CommandError, match=r'players hold 10.00 MLM.*change_mlm_value "200 XOF"'):
        start(settings, "200 XOF")
    with pytest.raises(CommandError, match="Add --yes"):
        call_command("change_mlm_value", "200 XOF")
    assert "worth 1,000 F CFA. At 200 XOF, that is 2,000 F CFA" in capsys.readouterr().out.replace("\u00a0", " ")
    waiting = funding.ask(awa, "withdrawal", 100, "cash")
    with pytest.raises(CommandError, match="Settle them first"):
        call_command("change_mlm_value", "200 XOF", "--yes")
    funding.settle(waiting, boss, approve=True)
    call_command("change_mlm_value", "200 XOF", "--yes")
    start(settings, "200 XOF")


def test_a_first_value_may_be_given_to_what_players_already_hold(awa, settings):
    fund(awa, 1000)
    start(settings, "100 XOF")
    assert valuation.recorded().amount == 100


def test_a_process_that_still_has_the_old_value_takes_no_payment(fedapay, awa, settings):
    call_command("change_mlm_value", "200 XOF", "--yes")
    with pytest.raises(Refused, match="being changed"):
        top_up(awa)
    settings.MLM_VALUE = (Decimal(200), "XOF")
    assert top_up(awa).price == 1000


@pytest.mark.parametrize(
    "stake", [lambda user: fund(user, 1), top_up, lambda user: funding.ask(user, "top_up", 100, "cash")]
)
def test_money_cannot_be_switched_off_while_any_is_at_stake(fedapay, awa, settings, stake):
    stake(awa)
    settings.MONEY = False
    with pytest.raises(CommandError, match="MINDSOCCER_MONEY=off is refused"):
        preparing.send(None, report=print)


def test_no_mlm_moves_once_money_is_off(fedapay, awa, settings):
    settings.MONEY = False
    valuation.check_settings(print)
    fund(awa, coins=50)
    api = api_of(awa)
    assert api.post("/api/wallet/checkout", {"amount": 5}).status_code == 404
    assert api.post("/api/wallet/funding", {"direction": "top_up", "amount": 5, "reference": "a"}).status_code == 404
    with pytest.raises(Refused, match="does not use money"):
        adjustments.adjust([awa], 100, "Gift", token="once")
    assert (api.post("/api/wallet/stars", {"stars": 1}).status_code, providers.is_set()) == (200, False)
