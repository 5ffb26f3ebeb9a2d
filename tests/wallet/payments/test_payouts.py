"""Withdrawals through the provider."""

from datetime import timedelta

import httpx
import pytest

from chaos.stand_in import cutting, refusing
from mindsoccer import celery, clock
from mindsoccer.accounts.guarding import audit
from mindsoccer.accounts.models import Action
from mindsoccer.accounts.privacy import personal_data
from mindsoccer.errors import Forbidden, Invalid, Refused
from mindsoccer.realtime import turns
from tests.support import api_of, browser_of
from tests.wallet.provider import PHONE, approved_withdrawal, becomes, paid_top_up, webhook
from tests.wallet.support import fund, told
from wallet import ledger
from wallet.ledger import Balances
from wallet.models import Funding, Instructions, PayoutPhone
from wallet.payments import following, funding, payouts, phones, problems
from wallet.payments.providers.fedapay import FedaPay
from wallet.personal_data import erase

pytestmark = pytest.mark.usefixtures("fedapay", "time")
PAID, BLOCKED, RETURNED = Balances(available=600), Balances(available=600, blocked=400), Balances(available=1000)


class Killed(BaseException):
    pass


def run_jobs(time, count=3):
    for _ in range(count):
        following.follow_due()
        time.shift(timedelta(minutes=6))


def decide(admin, request, outcome):
    url = f"/admin/wallet/funding/{request.pk}/change/"
    return browser_of(admin).post(url, {"outcome": outcome, "note": "Dashboard"}, follow=True).text


def test_an_approved_withdrawal_goes_to_the_players_phone(fedapay, awa, boss, time):
    fund(awa, 1000)
    browser_of(awa).post("/wallet/withdraw", {"amount": "4", "reference": "01 97 00 00 00"})
    time.shift(timedelta(days=1))
    run_jobs(time)
    assert (fedapay.steps, ledger.balances(awa)) == ([], BLOCKED)
    request = Funding.objects.get()
    url = f"/admin/wallet/funding/{request.pk}/change/"
    assert "Do not send it yourself" in browser_of(boss).get(url).text
    browser_of(boss).post(url, {"decision": "approve", "vouch": "on"})
    fedapay.payouts_become = "started"
    following.follow_due()
    assert "on its way" in browser_of(awa).get(request.get_absolute_url()).text
    assert (ledger.balances(awa), browser_of(awa).post(request.get_absolute_url()).status_code) == (BLOCKED, 409)
    becomes(fedapay, request, "sent")
    webhook(101, "payout.sent")
    run_jobs(time)
    assert (fedapay.sent, ledger.balances(awa)) == ([(f"MindSoccer #{request.pk}", 400, PHONE)], PAID)
    assert told(awa) == ["Your withdrawal of 4 MLM (400 F CFA) has been paid."]


@pytest.mark.parametrize(
    ("typed", "country", "number"),
    [
        ("+229 01 97 00 00 00", "", PHONE),
        ("00229 01.97.00.00.00", "FR", PHONE),
        ("\u202a(+229)\u00a001-97-00-00-00\u202c", "", PHONE),
        ("2290197000000", "", PHONE),
        ("64 00 00 01", "", "+22964000001"),
        ("90 11 22 33", "TG", "+22890112233"),
        ("+225 07 01 02 03 04", "BJ", "+2250701020304"),
    ],
)
def test_a_number_is_read_as_people_write_it(awa, typed, country, number):
    awa.country = country
    assert phones.read_number(awa, typed) == number


@pytest.mark.parametrize(
    "typed", ["cash", "97 00", "970000000", "+999 97000000", "MoMo 97000000", "97000000 x2", "9" * 30]
)
def test_a_malformed_number_blocks_nothing(awa, typed):
    fund(awa, 1000)
    reply = api_of(awa).post("/api/wallet/funding", {"direction": "withdrawal", "amount": 4, "reference": typed})
    assert (reply.status_code, list(reply.json()["errors"]), ledger.balances(awa)) == (422, ["reference"], RETURNED)


def test_the_number_is_kept_with_the_time_of_its_last_change(awa, time):
    fund(awa, 1000)
    first = clock.now()
    for cents, number, is_new in [(100, PHONE, False), (200, "0197000000", False), (300, "0196000000", True)]:
        funding.ask(awa, "withdrawal", cents, number)
        assert (PayoutPhone.objects.get().changed_at > first) == is_new
        time.shift(60)
    with pytest.raises(Invalid, match="Not enough"):
        funding.ask(awa, "withdrawal", 900, "0195000000")
    assert 'value="+2290196000000"' in browser_of(awa).get("/wallet/withdraw").text
    assert Funding.objects.earliest("pk").reference == PHONE
    assert personal_data.export(awa)["wallet"]["payout_phone"] == "+2290196000000"
    erase(awa)
    assert not PayoutPhone.objects.exists()


def test_a_player_can_cancel_until_it_is_approved(awa):
    fund(awa, 1000)
    funding.cancel(awa, funding.ask(awa, "withdrawal", 400, PHONE).pk)
    assert ledger.balances(awa) == RETURNED


def test_a_player_is_paid_by_hand_only_where_the_instructions_say_how(fedapay, awa, boss, time):
    fund(awa, 1000)
    page, asked = browser_of(awa), {"amount": "4", "reference": "Cash, at the club"}
    assert "Give a whole mobile money number" in page.post("/wallet/withdraw?by=hand", asked).text
    Instructions.objects.create(direction="withdrawal", text="Cash is paid on Saturdays.")
    assert "Be paid another way" in page.get("/wallet/withdraw").text
    page.post("/wallet/withdraw?by=hand", asked)
    url = f"/admin/wallet/funding/{Funding.objects.get().pk}/change/"
    assert "asks to be paid by hand" in browser_of(boss).get(url).text
    browser_of(boss).post(url, {"decision": "approve", "vouch": "on"})
    run_jobs(time)
    assert (fedapay.steps, ledger.balances(awa)) == ([], PAID)


@pytest.mark.parametrize("news", ["refund", Action.PASSWORD, Action.ACTIVE])
def test_an_unsent_payout_goes_back_to_the_queue_when_its_approval_lapses(fedapay, awa, boss, time, news):
    payment = paid_top_up(fedapay, awa)
    request = approved_withdrawal(awa, boss)
    time.shift(1)
    if news == "refund":
        becomes(fedapay, payment, "refunded")
        webhook(payment.remote_id)
    else:
        audit.record(news, awa, boss)
    run_jobs(time)
    assert (fedapay.sent, ledger.balances(awa).blocked, funding.pending().get()) == ([], 400, request)
    assert "Awa asks to withdraw 4 MLM (400 F CFA)." in told(boss)

    if news == "refund":
        problems.resolve(Funding.objects.get(pk=payment.pk), boss, correction=-500, note="Refunded")
    funding.settle(request, boss, approve=True)
    run_jobs(time)
    assert (len(fedapay.sent), len(fedapay.payouts), ledger.balances(awa).blocked) == (1, 1, 0)


@pytest.fixture
def held_back(fedapay, awa, boss, time):
    request = approved_withdrawal(awa, boss)
    time.shift(1)
    audit.record(Action.PASSWORD, awa, boss)
    run_jobs(time)
    assert len(fedapay.payouts) == 1
    return request


@pytest.mark.parametrize("by", ["administrator", "player"])
def test_a_payout_that_was_held_back_is_deleted_at_the_provider_with_its_request(
    fedapay, awa, boss, time, held_back, by
):
    if by == "player":
        funding.cancel(awa, held_back.pk)
    else:
        funding.settle(held_back, boss, approve=False, reply="Not theirs")
    run_jobs(time, 1)
    assert (fedapay.payouts, fedapay.sent, ledger.balances(awa)) == ({}, [], RETURNED)


def test_a_deletion_that_the_provider_missed_is_tried_again(fedapay, awa, time, held_back):
    funding.cancel(awa, held_back.pk)
    fedapay.faults["drop"] = [refusing(500)]
    run_jobs(time, 1)
    assert len(fedapay.payouts) == 1
    time.shift(timedelta(hours=6))
    run_jobs(time, 1)
    assert fedapay.payouts == {}


def test_a_request_stays_with_the_provider_of_its_day(fedapay, awa, boss, settings, time):
    fund(awa, 1000)
    automatic = funding.ask(awa, "withdrawal", 100, PHONE)
    key, settings.FEDAPAY_SECRET_KEY = settings.FEDAPAY_SECRET_KEY, ""
    by_hand = funding.ask(awa, "withdrawal", 100, "cash")
    with pytest.raises(Refused, match="no longer set"):
        funding.settle(automatic, boss, approve=True)
    settings.FEDAPAY_SECRET_KEY = key
    funding.settle(by_hand, boss, approve=True)
    run_jobs(time)
    assert (fedapay.steps, ledger.balances(awa)) == ([], Balances(available=800, blocked=100))


@pytest.mark.parametrize("how", ["prepare", "start", "failed"])
def test_a_payout_that_fails_returns_to_the_wallet(fedapay, awa, boss, time, how):
    fedapay.faults[how].append(refusing())
    fedapay.payouts_become = "failed"
    approved_withdrawal(awa, boss)
    run_jobs(time)
    assert (ledger.balances(awa), fedapay.sent) == (RETURNED, [])
    assert "back in your wallet" in told(awa)[0]
    assert [payout["status"] for payout in fedapay.payouts.values()] == ["failed"] * (how == "failed")
    assert len(told(boss)) == (how != "failed")


@pytest.mark.parametrize(
    ("step", "fault", "outcome"),
    [
        ("prepare", refusing(500), PAID),
        ("prepare", cutting(after_work=True), PAID),
        ("read_payout", refusing(503), PAID),
        ("start", refusing(429), PAID),
        ("start", cutting(after_work=True), PAID),
        ("start", lambda work: work() and (500, "Oops"), PAID),
        ("start", lambda work: work() and (422, "Oops"), PAID),
        ("start", cutting(after_work=False), BLOCKED),
        ("start", refusing(500), BLOCKED),
    ],
)
def test_no_fault_sends_twice(fedapay, awa, boss, time, step, fault, outcome):
    fedapay.faults[step].append(fault)
    approved_withdrawal(awa, boss)
    run_jobs(time)
    assert (ledger.balances(awa), len(fedapay.sent)) == (outcome, outcome == PAID)
    assert [each.problem for each in Funding.objects.to_check()] == ["unknown"] * (outcome == BLOCKED)


@pytest.mark.parametrize("after_work", [False, True])
@pytest.mark.parametrize("call", ["prepare_payout", "read", "send_payout"])
def test_no_crash_sends_twice(fedapay, awa, boss, time, monkeypatch, call, after_work):
    work = getattr(FedaPay, call)

    def die(*arguments):
        monkeypatch.setattr(FedaPay, call, work)
        if after_work:
            work(*arguments)
        raise Killed

    monkeypatch.setattr(FedaPay, call, die)
    approved_withdrawal(awa, boss)
    with pytest.raises(Killed):
        following.follow_due()
    run_jobs(time)
    never_left = (call, after_work) == ("send_payout", False)
    assert (ledger.balances(awa), len(fedapay.sent)) == ((BLOCKED, 0) if never_left else (PAID, 1))


def test_a_payout_that_is_refused_and_then_started_is_not_returned(fedapay, awa, boss):
    request = approved_withdrawal(awa, boss)
    fedapay.faults["start"].append(refusing())
    fedapay.faults["drop"].append(lambda work: fedapay.payouts[101].update(status="started") or work())
    following.follow_due()
    assert (ledger.balances(awa), Funding.objects.get(pk=request.pk).status) == (BLOCKED, "sending")


def test_a_payout_that_was_sent_before_a_restored_backup_is_not_sent_again(fedapay, awa, boss, time):
    fedapay.faults["read_payout"].append(refusing(500))
    request = approved_withdrawal(awa, boss)
    following.follow_due()
    becomes(fedapay, request, "sent")
    run_jobs(time)
    assert ("start" in fedapay.steps, ledger.balances(awa)) == (False, PAID)


@pytest.fixture
def unknown(fedapay, awa, boss, time):
    fedapay.faults["start"].append(cutting(after_work=False))
    request = approved_withdrawal(awa, boss)
    following.follow_due()
    assert "only just been sent" in decide(boss, request, "failed")
    assert ledger.balances(awa) == BLOCKED
    run_jobs(time)
    return request


@pytest.mark.parametrize(("outcome", "balances"), [("failed", RETURNED), ("paid", PAID)])
def test_an_administrator_settles_an_unknown_payout_once_it_can_no_longer_leave(
    fedapay, awa, boss, unknown, outcome, balances
):
    with pytest.raises(Forbidden):
        payouts.settle_by_hand(unknown, awa, paid=False, note="Mine")
    for step in ("read_payout", "drop"):
        fedapay.faults[step].append(refusing(500))
        assert "The money stays blocked: try later" in decide(boss, unknown, outcome)
        assert ledger.balances(awa) == BLOCKED
    decide(boss, unknown, outcome), decide(boss, unknown, outcome)
    assert (ledger.balances(awa), fedapay.payouts, told(boss)) == (balances, {}, [])


@pytest.mark.parametrize(
    ("status", "balances", "said"), [("sent", PAID, "not needed"), ("processing", BLOCKED, "still")]
)
def test_the_providers_word_outranks_the_administrators(fedapay, awa, boss, unknown, status, balances, said):
    becomes(fedapay, unknown, status)
    assert said in decide(boss, unknown, "failed")
    assert ledger.balances(awa) == balances


def test_a_payout_that_never_reached_the_provider_can_be_returned(fedapay, awa, boss, time):
    fedapay.faults["prepare"] += [refusing(401)] * 3
    request = approved_withdrawal(awa, boss)
    run_jobs(time)
    assert Funding.objects.to_check().get().problem == "unsent"
    assert "never reached" in decide(boss, request, "paid")
    decide(boss, request, "failed")
    run_jobs(time)
    assert (ledger.balances(awa), fedapay.payouts) == (RETURNED, {})


@pytest.mark.parametrize(
    ("first", "then", "problem"), [("failed", "sent", "sent_anyway"), ("sent", "failed", "undone")]
)
def test_a_provider_that_changes_its_word_moves_nothing(fedapay, awa, boss, first, then, problem):
    fedapay.payouts_become = first
    request = approved_withdrawal(awa, boss)
    following.follow_due()
    before = ledger.balances(awa)
    becomes(fedapay, request, then)
    webhook(101, f"payout.{then}")
    assert (ledger.balances(awa), Funding.objects.to_check().get().problem) == (before, problem)


def test_a_request_waits_for_neither_redis_nor_the_provider_in_its_turn(
    awa, boss, monkeypatch, django_capture_on_commit_callbacks
):
    call, queued, running = httpx.request, [], []
    monkeypatch.setattr(celery._publishing, "add", lambda publish, task: queued.append(task))
    with django_capture_on_commit_callbacks(execute=True):
        request = approved_withdrawal(awa, boss)
    assert "wallet.tasks.follow_payments" in queued
    monkeypatch.setattr(httpx, "request", lambda *a, **k: running.append(len(turns.requests.running)) or call(*a, **k))
    with turns.serving("/wallet"):
        following.follow(request)
    assert set(running) == {0}
