"""What an administrator's page refuses: their own money, an unverified address, an account that has just changed."""

from datetime import timedelta

import pytest
from django.core.management import call_command

from mindsoccer.accounts import roles
from mindsoccer.accounts.guarding import addresses, factors
from mindsoccer.accounts.models import AuditEntry, User
from mindsoccer.accounts.privacy import leaving
from mindsoccer.accounts.profile import editing
from mindsoccer.accounts.signing_in import services
from mindsoccer.social.notifications import mail
from tests.support import PASSWORD, api_of, browser_of, code_of, give_factor, make_admin
from tests.wallet.provider import PHONE, becomes, paid_top_up, webhook
from tests.wallet.support import fund
from wallet import ledger
from wallet.models import Funding, Transfer
from wallet.payments import adjustments, funding

pytestmark = pytest.mark.usefixtures("time")
WITHDRAWAL = {"direction": "withdrawal", "amount": "2", "reference": "cash"}


def decide(admin, asked, **form):
    return browser_of(admin).post(f"/admin/wallet/funding/{asked.pk}/change/", {"decision": "approve", **form})


def withdrawal(user, reference="cash"):
    fund(user, 500)
    return funding.ask(user, "withdrawal", 500, reference)


def status(asked):
    return Funding.objects.get(pk=asked.pk).status


def own_top_up(admin):
    return f"/admin/wallet/funding/{funding.ask(admin, 'top_up', 500, 'x').pk}/change/", {"decision": "approve"}


def own_withdrawal(admin):
    return f"/admin/wallet/funding/{withdrawal(admin).pk}/change/", {"decision": "approve", "vouch": "on"}


def own_withdrawal_declined(admin):
    return own_withdrawal(admin)[0], {"decision": "decline", "reply": "Never paid"}


def own_credit(admin):
    return "/admin/wallet/transfer/add/", {"email": admin.email.upper(), "sense": "credit", "amount": 5, "reason": "x"}


def own_debit_reversed(admin):
    fund(admin, 500)
    adjustments.adjust([admin], -500, "Dues", token="dues")
    return f"/admin/wallet/transfer/{Transfer.objects.latest('pk').pk}/change/", {"reason": "x"}


OWN = [own_top_up, own_withdrawal, own_withdrawal_declined, own_credit, own_debit_reversed]


@pytest.mark.parametrize("prepare", OWN)
def test_nobody_decides_about_their_own_money(boss, prepare):
    kofi, (path, form) = make_admin("Kofi"), prepare(boss)
    before = ledger.balances(boss)
    assert "Ask another administrator" in browser_of(boss).post(path, {**form, "current_password": PASSWORD}).text
    assert ledger.balances(boss) == before
    browser_of(kofi).post(path, form)
    assert ledger.balances(boss) != before


@pytest.mark.parametrize("prepare", OWN)
@pytest.mark.parametrize("has_factor", [False, True])
def test_a_sole_administrator_gives_proof_each_time_and_the_log_marks_it(boss, prepare, has_factor):
    path, form = prepare(boss)
    before, page = ledger.balances(boss), browser_of(give_factor(boss) if has_factor else boss)
    for wrong in ({}, {"current_password": PASSWORD if has_factor else "guess", "otp": "abcdef"}):
        assert "This is your own money" in page.post(path, {**form, **wrong}).text
    assert ledger.balances(boss) == before
    page.post(path, {**form, **({"otp": code_of(boss)} if has_factor else {"current_password": PASSWORD})})
    assert (ledger.balances(boss) != before, AuditEntry.objects.latest("pk").is_own_approval) == (True, True)
    assert "⚠ Approved for oneself" in page.get("/admin/accounts/auditentry/?done_by=self").text


@pytest.mark.parametrize(
    "remove",
    [
        lambda kofi, by: roles.set_role(kofi, "Administrators", held=False, by=by),
        lambda kofi, by: roles.set_active(kofi, active=False, by=by),
        lambda kofi, by: leaving.delete_account(kofi),
    ],
)
def test_removing_the_others_frees_nobody_for_seven_days(boss, time, remove):
    remove(make_admin("Kofi"), boss)
    asked = funding.ask(boss, "top_up", 500, "x")
    time.shift(timedelta(days=7, seconds=-1))
    assert "Another administrator was removed" in decide(boss, asked, current_password=PASSWORD).text
    time.shift(timedelta(seconds=1))
    decide(boss, asked, current_password=PASSWORD)
    assert status(asked) == "approved"


def test_a_second_administrator_made_for_the_purpose_waits_a_day(awa, ben, boss, time):
    roles.set_role(ben, "Administrators", held=True, by=boss)
    own, awas = funding.ask(boss, "top_up", 500, "x"), funding.ask(awa, "top_up", 500, "y")
    assert "You are a new administrator" in decide(ben, own).text
    browser_of(ben).post(f"/admin/wallet/funding/approve/?id={own.pk}&id={awas.pk}")
    assert (status(own), status(awas)) == ("pending", "approved")
    time.shift(timedelta(days=1))
    decide(ben, own)
    assert status(own) == "approved"


def test_an_administrator_corrects_no_payment_of_their_own(boss, fedapay):
    make_admin("Kofi")
    paid = paid_top_up(fedapay, boss)
    becomes(fedapay, paid, "refunded")
    webhook(paid.remote_id)
    assert "Ask another administrator" in decide(boss, paid, sense="none", note="Fine").text
    assert Funding.objects.get().needs_checking


def test_commands_are_exempt(boss):
    make_admin("Kofi")
    call_command("credit_wallet", "5", boss.email, reason="Prize")
    assert ledger.balances(boss).available == 500


def test_a_withdrawal_needs_a_verified_address_or_an_administrators_word(awa, ben, boss):
    awas, bens = withdrawal(awa), withdrawal(ben)
    assert "once your e-mail address is verified" in browser_of(awa).get(awas.get_absolute_url()).text
    assert ("Wait until it is, or vouch" in decide(boss, awas).text, status(awas)) == (True, "pending")
    addresses.verify(awa)
    decide(boss, awas)
    decide(boss, bens, vouch="on")
    assert (status(awas), status(bens)) == ("approved", "approved")
    assert [user.name for user in User.objects.exclude(vouched_at=None)] == ["Ben"]
    assert "earlier withdrawals went elsewhere" in decide(boss, withdrawal(ben, "97 00"), decision="").text


@pytest.mark.parametrize(
    "change",
    [
        lambda user: editing.change_email(user, email="new@example.org", current_password=PASSWORD),
        lambda user: services.change_password(user, "quatre gros chiens"),
        lambda user: call_command("grant_role", user.email, "editors"),
        lambda user: factors.turn_off(give_factor(user), by=user),
    ],
)
def test_a_withdrawal_waits_24_hours_after_a_change_even_a_later_one(awa, boss, time, change):
    asked = withdrawal(awa)
    change(awa)
    time.shift(timedelta(hours=24, seconds=-1))
    assert "cannot be paid before 11 February 2027, 12:00" in decide(boss, asked, vouch="on").text
    assert "no withdrawal is paid before" in browser_of(awa).get(asked.get_absolute_url()).text
    time.shift(timedelta(seconds=1))
    decide(boss, asked, vouch="on")
    assert status(asked) == "approved"


def test_a_new_number_is_told_and_waits_and_a_known_one_does_not(awa, boss, time, fedapay, mailoutbox):
    addresses.verify(awa)
    first = withdrawal(awa, PHONE)
    mail.deliver_due()
    assert [letter.subject for letter in mailoutbox] == [
        "MindSoccer · Mobile money number changed",
        "MindSoccer · Withdrawal asked for",
    ]
    assert "less than 24 hours" in decide(boss, first).text
    time.shift(timedelta(days=1))
    decide(boss, first)
    decide(boss, second := withdrawal(awa, "01 97 00 00 00"))
    decide(boss, third := withdrawal(awa, "+229 01 96 11 11 11"))
    assert [status(asked) for asked in (first, second, third)] == ["sending", "sending", "pending"]


def test_approving_several_at_once_goes_round_nothing(awa, ben, boss):
    addresses.verify(ben)
    services.change_password(ben, "quatre gros chiens")
    asked = [withdrawal(awa), withdrawal(ben), funding.ask(boss, "top_up", 9, "x"), funding.ask(awa, "top_up", 9, "y")]
    page, path = browser_of(boss), "/admin/wallet/funding/approve/?" + "&".join(f"id={one.pk}" for one in asked)
    assert page.get(path).text.count("needs a check") == 3
    page.post(path, {"vouch": "on", "current_password": PASSWORD})
    assert [status(one) for one in asked] == ["pending", "pending", "pending", "approved"]


def test_the_api_withdraws_with_otp_and_a_cookie_is_no_way_round_the_page(awa, ben, time):
    for user in (awa, ben):
        fund(user, 500)
    api, cookie = api_of(give_factor(awa)), browser_of(ben)
    assert list(api.post("/api/wallet/funding", WITHDRAWAL).json()["errors"]) == ["otp"]
    assert api.post("/api/wallet/funding", {**WITHDRAWAL, "direction": "top_up"}).status_code == 201
    made = api.post("/api/wallet/funding", {**WITHDRAWAL, "otp": code_of(awa)})
    assert (made.status_code, "otp" in made.json()["data"]) == (201, False)
    assert api.post("/api/wallet/funding", {**WITHDRAWAL, "amount": 1, "otp": code_of(awa)}).status_code == 422
    time.shift(timedelta(minutes=15))
    assert cookie.post("/api/wallet/funding", WITHDRAWAL).status_code == 403
    assert api_of(ben).post("/api/wallet/funding", WITHDRAWAL).status_code == 201
    assert [ledger.balances(user).blocked for user in (awa, ben)] == [200, 200]


def test_a_request_made_before_the_owner_took_the_account_back_is_not_paid_unread(awa, boss, time):
    addresses.verify(awa)
    asked = withdrawal(awa)
    time.shift(timedelta(hours=1))
    services.change_password(awa, "quatre gros chiens")
    time.shift(timedelta(days=2))
    browser_of(boss).post(f"/admin/wallet/funding/approve/?id={asked.pk}")
    assert ("changed after this request" in decide(boss, asked, decision="").text, status(asked)) == (True, "pending")
