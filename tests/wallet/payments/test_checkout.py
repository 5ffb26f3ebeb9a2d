"""Top-ups through the provider."""

import logging
import socket
import zipfile
from datetime import timedelta

import httpx
import pytest
from django.core.management import call_command
from django.db import connection

from chaos import stand_in
from chaos.stand_in import cutting, refusing
from mindsoccer import clock
from mindsoccer.accounts.models import User
from mindsoccer.accounts.privacy import personal_data
from mindsoccer.errors import Refused
from tests.support import api_of, browser_of, cards_of, race
from tests.wallet.provider import PHONE, approved_withdrawal, becomes, paid_top_up, post_webhook, top_up, webhook
from tests.wallet.support import told
from wallet import ledger
from wallet.books import audit
from wallet.models import Funding, Instructions, Transfer
from wallet.payments import following, funding
from wallet.payments.providers import fedapay as client

pytestmark = pytest.mark.usefixtures("fedapay")


def available(user):
    return ledger.balances(user).available


def test_a_top_up_credits_itself_once(fedapay, awa):
    reply = api_of(awa).post("/api/wallet/checkout", {"amount": "12.50"})
    assert (reply.status_code, reply.json()["data"]["url"]) == (201, f"{fedapay.url}/pay/101")
    asked, request = fedapay.transactions[101], Funding.objects.get()
    assert (asked["amount"], asked["customer"]["email"]) == (1250, awa.email)
    assert asked["callback_url"] == f"http://testserver/wallet/requests/{request.pk}"
    # The webhook says "approved", and the provider does not.
    assert (webhook(101).status_code, available(awa)) == (200, 0)
    becomes(fedapay, request, "approved")
    for name in ("transaction.approved", "transaction.approved", "transaction.declined", "transaction.created"):
        assert webhook(101, name).status_code == 200
    becomes(fedapay, request, "transferred")
    following.follow_due()
    assert (available(awa), told(awa)) == (1250, ["Your top-up of 12.50 MLM (1,250 F CFA) is in your wallet."])
    assert Transfer.objects.get().entries.get(account=ledger.clearing("fedapay")).amount == -1250
    assert (Transfer.objects.get().key, list(audit.faults())) == ("fedapay:top_up:101", [])


def test_the_page_leads_to_the_provider_and_back(fedapay, awa):
    page = browser_of(awa)
    assert 'value="7.50"' in page.get("/wallet/top-up?amount=7.5").text
    leaving = page.post("/wallet/top-up", {"amount": "5"}, follow=True)
    assert leaving["Refresh"] == f"0; url={fedapay.url}/pay/101"
    request = Funding.objects.get()
    becomes(fedapay, request, "approved")
    back = page.get(f"{request.get_absolute_url()}?id=101&status=approved", follow=True)
    assert ("The money is in your wallet" in back.text, available(awa)) == (True, 500)
    assert "Refresh" not in page.get(f"{request.get_absolute_url()}?pay")


def test_a_waiting_page_believes_no_address_and_does_not_flood_the_provider(fedapay, awa):
    page, request = browser_of(awa), top_up(awa)
    assert "not received your payment" in page.get(f"{request.get_absolute_url()}?id=101&status=approved").text

    def poll():
        return page.get(f"{request.get_absolute_url()}?shown=unpaid", headers={"HX-Request": "true"}).get("HX-Redirect")

    assert (poll(), poll(), fedapay.steps.count("read"), available(awa)) == (None, None, 1, 0)
    becomes(fedapay, request, "approved")
    webhook(101)
    assert poll() == request.get_absolute_url()


def test_paying_by_hand_is_offered_where_there_are_instructions(awa, boss):
    page = browser_of(awa)
    assert "Pay another way" not in page.get("/wallet/top-up").text
    Instructions.objects.create(direction="top_up", language="en", text="At the club")
    assert "Pay another way" in page.get("/wallet/top-up").text
    page.post("/wallet/top-up?by=hand", {"amount": "3", "reference": "cash"})
    funding.settle(Funding.objects.get(), boss, approve=True)
    assert available(awa) == 300


def test_bad_webhooks_are_answered_and_read_nothing(fedapay, awa, time):
    becomes(fedapay, top_up(awa), "approved")
    body, now = stand_in.event("transaction.approved", {"id": 101}), clock.now().timestamp()
    sign = stand_in.signature
    for sent, signature, cause in [
        (body, "", "signature"),
        (body, "t=,s=", "signature"),
        (body, "t=1e999,s=é", "signature"),
        (body, sign(body, secret="guessed"), "signature"),
        (body + b" ", sign(body), "signature"),
        (body, sign(body, at=now - 301), "5 minutes"),
        (body, sign(body, at=now + 301), "5 minutes"),
        *((odd, sign(odd), "JSON") for odd in (b"\xff", b"[]", b'{"entity": 3}', b"[" * 100_000)),
    ]:
        reply = post_webhook(sent, signature)
        assert (reply.status_code, cause in reply.json()["message"]) == (400, True), signature
    assert post_webhook(b"--a--", sign(b"--a--"), "multipart/form-data; boundary=a").status_code == 400
    assert webhook(777).json() == {"success": True, "data": {"known": False}}
    assert (fedapay.steps, available(awa)) == (["create", "token"], 0)
    several = sign(body, at=now - 299).replace(",", ",s=00,")
    assert (post_webhook(body, several).status_code, available(awa)) == (200, 500)


def test_no_webhook_is_taken_without_a_secret(awa, settings):
    settings.FEDAPAY_WEBHOOK_SECRET = ""
    assert webhook(top_up(awa).remote_id, secret="").status_code == 400


def test_a_site_with_no_provider_says_so(awa, settings):
    settings.FEDAPAY_SECRET_KEY = ""
    reply = api_of(awa).post("/api/wallet/checkout", {"amount": 5})
    assert (reply.status_code, "no payment online" in reply.json()["message"]) == (409, True)
    assert webhook(101).status_code == 404


def test_an_amount_must_be_whole_in_the_currency(fedapay, awa, settings):
    settings.MLM_VALUE = (settings.MLM_VALUE[0] / 4, "XOF")
    reply = api_of(awa).post("/api/wallet/checkout", {"amount": "1.01"})
    assert reply.status_code == 422
    assert "such as 1.04 MLM (26 F CFA)" in reply.json()["errors"]["amount"][0].replace("\u00a0", " ")
    assert (fedapay.steps, Funding.objects.count()) == ([], 0)


@pytest.mark.parametrize("step", ["create", "token"])
@pytest.mark.parametrize(
    ("fault", "status"),
    [
        (refusing(500), 503),
        (refusing(422), 409),
        (refusing(200, "<html>"), 503),
        (refusing(200, {"url": "javascript:alert(1)"}), 503),
        (cutting(after_work=True), 503),
    ],
)
def test_a_provider_that_fails_gets_a_clear_answer(fedapay, awa, step, fault, status):
    fedapay.faults[step].append(fault)
    reply = api_of(awa).post("/api/wallet/checkout", {"amount": 5})
    assert (reply.status_code, "nothing was taken" in reply.json()["message"]) == (status, True)
    assert not Funding.objects.exists()


def test_a_provider_that_hangs_or_is_gone_keeps_what_was_typed(fedapay, awa, settings, monkeypatch):
    monkeypatch.setattr(client, "TIMEOUT", httpx.Timeout(0.1))
    fedapay.faults["create"].append(fedapay.hanging(after_work=False))
    pages = [browser_of(awa).post("/wallet/top-up", {"amount": "5"}).text]
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        settings.FEDAPAY_API_URL = f"http://127.0.0.1:{held.getsockname()[1]}"
        pages.append(browser_of(awa).post("/wallet/top-up", {"amount": "5"}).text)
    assert all("is not answering" in page and 'value="5"' in page for page in pages)


def test_the_job_makes_up_for_a_lost_webhook_and_backs_off(fedapay, awa, time):
    request = top_up(awa)

    def readings(minutes, *, after):
        time.move_to(request.created_at + after, tick=False)
        before = fedapay.steps.count("read")
        for _ in range(minutes):
            following.follow_due()
            time.shift(60)
        return fedapay.steps.count("read") - before

    assert [readings(20, after=timedelta(hours=hours)) for hours in (0, 2, 30)] == [20, 2, 1]
    assert Funding.objects.get().status == "failed"
    becomes(fedapay, request, "approved")
    assert (readings(1, after=timedelta(days=3)), available(awa)) == (1, 500)
    assert [readings(2, after=timedelta(days=days)) for days in (31, 60)] == [1, 0]


def test_a_payment_that_was_declined_and_tried_again_is_credited(fedapay, awa, time):
    becomes(fedapay, request := top_up(awa), "declined")
    assert "cancelled or refused" in browser_of(awa).get(request.get_absolute_url()).text
    becomes(fedapay, request, "approved")
    fedapay.faults["read"].append(refusing(502))
    assert (webhook(101).status_code, available(awa)) == (503, 0)
    following.follow_due()
    assert available(awa) == 500


def test_a_slow_reading_does_not_undo_a_later_one(fedapay, awa, time, monkeypatch):
    becomes(fedapay, request := top_up(awa), "declined")
    read = client.FedaPay.read

    def overtaken(self, asked):
        report = read(self, asked)
        monkeypatch.setattr(client.FedaPay, "read", read)
        time.shift(1)
        becomes(fedapay, request, "approved")
        webhook(101)
        return report

    monkeypatch.setattr(client.FedaPay, "read", overtaken)
    following.follow_due()
    assert Funding.objects.values_list("status", "problem", "remote_status").get() == ("approved", "", "approved")


@pytest.mark.parametrize(
    ("status", "changes", "problem"),
    [
        ("approved", {"amount": 400}, "amount"),
        ("approved", {"currency": {"iso": "GNF"}}, "amount"),
        ("refunded", {}, "refunded"),
        ("approved_partially_refunded", {}, "partly_refunded"),
        ("transferred_partially_refunded", {}, "partly_refunded"),
    ],
)
def test_what_differs_is_not_credited_and_is_shown_to_administrators(fedapay, awa, boss, status, changes, problem):
    becomes(fedapay, request := top_up(awa), status, **changes)
    webhook(101), webhook(101)
    assert (available(awa), Funding.objects.to_check().get().problem) == (0, problem)
    assert told(boss) == [f"{request} needs your attention."]
    assert "An administrator is checking" in browser_of(awa).get(request.get_absolute_url()).text
    desk, url = browser_of(boss), cards_of(boss)[0].url
    assert "1 payment has a problem" in desk.get("/admin/").text
    assert "Nothing was credited" in desk.get(url).text
    assert "Give an amount" in desk.post(url, {"sense": "credit", "note": "Received"}).text
    for _ in range(2):
        desk.post(url, {"sense": "credit", "amount": "4", "note": "Received"})
    webhook(101)
    assert (available(awa), told(boss)) == (400, [])


def test_a_refund_holds_withdrawals_until_an_administrator_has_seen_to_it(fedapay, awa, boss, time):
    request = paid_top_up(fedapay, awa)
    following.follow_due()
    withdrawal = funding.ask(awa, "withdrawal", 500, PHONE)
    becomes(fedapay, request, "refunded")
    time.shift(timedelta(hours=7))
    following.follow_due()
    with pytest.raises(Refused, match="not theirs"):
        funding.settle(withdrawal, boss, approve=True)
    funding.settle(withdrawal, boss, approve=False, reply="Refunded")
    desk = browser_of(boss)
    assert "1 movement differs" in desk.get("/admin/wallet/funding/reconciliation/").text
    desk.post(f"/admin/wallet/funding/{request.pk}/change/", {"sense": "debit", "amount": "5", "note": "Refunded"})
    assert (available(awa), desk.get("/admin/wallet/funding/reconciliation/").context["differences"]) == (0, 0)


def test_a_payment_that_outlives_its_account_goes_to_administrators(fedapay, awa, boss, time):
    request = top_up(awa)
    assert "less than an hour ago" in personal_data.vetoes(awa)[0]
    time.shift(timedelta(hours=2))
    assert personal_data.vetoes(awa) == []
    User.objects.filter(pk=awa.pk).update(deleted_at=clock.now())
    becomes(fedapay, request, "approved")
    assert (webhook(101).status_code, Funding.objects.to_check().get().problem, available(awa)) == (200, "no_wallet", 0)


def test_the_reconciliation_finds_what_the_site_never_asked_for(fedapay, awa, boss, monkeypatch):
    monkeypatch.setattr(stand_in, "PAGE_SIZE", 2)
    for cents in (500, 700, 100):
        paid_top_up(fedapay, awa, cents)
    top_up(awa)
    approved_withdrawal(awa, boss)
    following.follow_due()
    desk, url = browser_of(boss), "/admin/wallet/funding/reconciliation/"
    agreed = desk.get(url + "?live=1")
    assert "Every movement agrees" in agreed.text
    assert [(total.provider, total.ledger) for total in agreed.context["totals"]] == [(1300, 1300), (-400, -400)]
    fedapay.payouts[900] = fedapay.payouts[101] | {"id": 900, "amount": 9000}
    del fedapay.transactions[101]
    page = desk.get(url + "?live=1")
    assert sorted(row.gap for row in page.context["page"][:2]) == [-9000, -500]
    assert "Unknown to the site" in page.text
    fedapay.faults["search"].append(refusing(500))
    assert "could not be read" in desk.get(url + "?live=1").text
    assert "No money moved" in desk.get(url + "?month=2020-01&live=1").text
    assert desk.get(url + "?month=0001-01").status_code == 200


@pytest.mark.django_db(transaction=True)
def test_readings_that_race_credit_once_and_no_call_is_in_a_transaction(fedapay, awa, boss, monkeypatch):
    request, inside = httpx.request, []
    monkeypatch.setattr(httpx, "request", lambda *a, **k: inside.append(connection.in_atomic_block) or request(*a, **k))
    browser_of(awa).post("/wallet/top-up", {"amount": "5"})
    becomes(fedapay, Funding.objects.get(), "approved")
    race(*[lambda: webhook(101), following.follow_due] * 3)
    assert available(awa) == 500
    withdrawal = approved_withdrawal(awa, boss)
    assert race(*[following.follow_due] * 5) == [None] * 5
    browser_of(boss).post(f"/admin/wallet/funding/{withdrawal.pk}/change/", {"read": "1"})
    assert (len(fedapay.sent), ledger.balances(awa), set(inside)) == (1, ledger.Balances(available=1100), {False})


@pytest.mark.django_db(transaction=True)
def test_the_keys_are_in_no_log_page_error_report_or_backup(
    fedapay, awa, boss, caplog, settings, tmp_path, monkeypatch
):
    caplog.set_level(logging.DEBUG)
    echo = {"message": f"{stand_in.KEY} {stand_in.SECRET}"}
    fedapay.faults["create"].append(refusing(400, echo))
    fedapay.faults["prepare"].append(refusing(400, echo))
    page = browser_of(awa)
    seen = [page.post("/wallet/top-up", {"amount": "5"}).text]
    withdrawal = approved_withdrawal(awa, boss)
    following.follow_due()
    seen.append(browser_of(boss).get(f"/admin/wallet/funding/{withdrawal.pk}/change/").text)
    assert "HTTP 400" in seen[-1]
    call_command("backup", str(tmp_path / "backup.zip"))
    with zipfile.ZipFile(tmp_path / "backup.zip") as backup:
        seen += [backup.read(name).decode(errors="replace") for name in backup.namelist()]
    # With debug on, Django's report shows the settings and each frame's variables.
    settings.DEBUG, page.raise_request_exception = True, False
    monkeypatch.setattr(httpx.HTTPTransport, "handle_request", lambda *_: 1 / 0)
    seen.append(page.post("/wallet/top-up", {"amount": "5"}, headers={"Accept": "text/html"}).text)
    monkeypatch.setattr(client.hmac, "compare_digest", lambda *_: 1 / 0)
    report = page.post("/webhooks/fedapay", "{}", "application/json", headers={"X-FEDAPAY-SIGNATURE": "t=1,s=0"})
    assert "ZeroDivisionError" in report.text
    for text in [*seen, report.text, caplog.text]:
        assert stand_in.KEY not in text
        assert stand_in.SECRET not in text
