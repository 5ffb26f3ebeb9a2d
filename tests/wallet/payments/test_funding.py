import pytest
from django.contrib.auth.models import Permission
from django.core.management import CommandError, call_command

from mindsoccer.accounts.guarding import addresses
from mindsoccer.errors import Forbidden
from tests.support import api_of, browser_of, make_user
from tests.wallet.support import fund, told
from wallet import ledger
from wallet.books import statement
from wallet.ledger import Balances
from wallet.models import Direction, Funding, Instructions, Transfer
from wallet.payments import funding


def decide(admin, decision, reply=""):
    url = f"/admin/wallet/funding/{Funding.objects.latest('pk').pk}/change/"
    return browser_of(admin).post(url, {"decision": decision, "reply": reply, "vouch": "on"})


def words(user):
    return [line.description for line in statement.lines(statement.entries_of(user))]


def test_a_top_up_is_credited_once_an_admin_approves_it(boss):
    awa = make_user("Awa")
    Instructions.objects.create(direction=Direction.TOP_UP, language="en", text="Pay <b>Kofi</b>")
    page = browser_of(awa)
    assert "Pay &lt;b&gt;Kofi" in page.get("/wallet/top-up").text
    assert "En attente" in page.post("/wallet/top-up", {"amount": "12,50", "reference": "TX 1"}, follow=True).text
    assert (ledger.balances(awa), told(boss)) == (Balances(), ["Awa asks for a top-up of 12.50 MLM."])
    assert decide(boss, "approve").status_code == 302
    assert "already been settled" in decide(boss, "approve").text
    assert ledger.balances(awa) == Balances(available=1250)
    assert (told(awa), told(boss)) == (["Votre recharge de 12,50 MLM est arrivée dans votre portefeuille."], [])


@pytest.mark.parametrize(("decision", "left"), [("approve", 600), ("decline", 1000)])
def test_a_withdrawal_is_blocked_until_it_is_settled(awa, boss, decision, left):
    fund(awa, 1000)
    asked = funding.ask(awa, Direction.WITHDRAWAL, 400, "97 00 00 00")
    assert browser_of(awa).post(asked.get_absolute_url()).status_code == 409
    assert "Tell the player why" in decide(boss, "decline").text
    assert ledger.balances(awa) == Balances(available=600, blocked=400)
    decide(boss, decision, "Seen")
    assert ledger.balances(awa) == Balances(available=left)
    assert statement.lines(statement.entries_of(awa))[0].link == asked.get_absolute_url()


def test_a_bad_request_changes_nothing_and_keeps_what_was_typed(awa):
    fund(awa, 1000)
    page = browser_of(awa)
    for amount, cause in {"-1": "negative", "dix": "in figures", "1,005": "two decimals", "10,01": "0.01"}.items():
        text = page.post("/wallet/withdraw", {"amount": amount, "reference": "my phone"}).text
        assert cause in text
        assert f'value="{amount}"' in text
    refusal = api_of(awa).post("/api/wallet/funding", {"direction": "top_up", "amount": 1e9, "reference": "x" * 201})
    assert (refusal.status_code, set(refusal.json()["errors"])) == (422, {"amount", "reference"})
    assert (Funding.objects.count(), ledger.balances(awa)) == (0, Balances(available=1000))


def test_repeats_and_floods_of_requests_are_refused_until_one_is_cancelled(awa, ben):
    api = api_of(awa)

    def ask(amount):
        return api.post("/api/wallet/funding", {"direction": "top_up", "amount": amount, "reference": "cash"})

    assert [ask(amount).status_code for amount in (1, 1, 2, 3, 4, 5, 6)] == [201, 409, 201, 201, 201, 201, 409]
    url = Funding.objects.earliest("pk").get_absolute_url()
    assert browser_of(ben).post(url).status_code == 404
    # By a redirection, or reloading the page would cancel again and be refused.
    cancelled = browser_of(awa).post(url, follow=True)
    assert (cancelled.redirect_chain, "Cancelled" in cancelled.text) == ([(url, 302)], True)
    assert ask(6).status_code == 201
    assert api.get("/api/wallet/funding").json()["data"][0]["amount"] == "6.00"


def test_the_queue_puts_the_longest_wait_first_and_warns_of_a_reused_reference(awa, ben, boss):
    done = funding.ask(awa, Direction.TOP_UP, 100, "TX-9")
    funding.settle(done, boss, approve=True)
    waiting = [funding.ask(ben, Direction.TOP_UP, 100, reference) for reference in ("tx-9", "TX-10")]
    page = browser_of(boss)
    assert list(page.get("/admin/wallet/funding/").context["cl"].result_list) == [*waiting, done]
    warned = ["same reference" in page.get(f"/admin/wallet/funding/{one.pk}/change/").text for one in waiting]
    assert warned == [True, False]


def test_an_admin_credits_debits_and_reverses(awa, boss):
    page, form = browser_of(boss), {"email": awa.email.upper(), "sense": "credit", "amount": "20", "reason": "Prize"}
    for _ in range(2):
        page.post("/admin/wallet/transfer/add/", {**form, "token": "one"})
    assert (
        "Missing: 5.00"
        in page.post("/admin/wallet/transfer/add/", {**form, "token": "two", "sense": "debit", "amount": "25"}).text
    )
    assert (ledger.balances(awa).available, told(awa)) == (2000, ["Credit from the site: Prize"])
    url = f"/admin/wallet/transfer/{Transfer.objects.get().pk}/change/"
    assert page.post(url, {"reason": "Wrong player"}).status_code == 302
    assert "already been reversed" in page.post(url, {"reason": "Again"}).text
    assert ledger.balances(awa).available == 0
    assert words(awa) == ["Operation reversed: Wrong player", "Credit from the site: Prize"]
    assert "Wrong player" in page.get("/admin/wallet/transfer/", {"q": awa.email}).text
    assert awa.email in page.get("/admin/wallet/account/").text
    assert page.post(url.replace("change", "delete"), {"post": "yes"}).status_code == 403


def test_blocked_money_cannot_be_reversed_from_under_its_owner(awa, boss):
    fund(awa, 500)
    funding.ask(awa, Direction.WITHDRAWAL, 500, "cash")
    url = f"/admin/wallet/transfer/{Transfer.objects.latest('pk').pk}/change/"
    assert "Blocked money" in browser_of(boss).post(url, {"reason": "Oops"}).text
    assert ledger.balances(awa) == Balances(blocked=500)


def test_other_staff_cannot_touch_money(awa, ben):
    fund(awa, 500)
    asked = funding.ask(ben, Direction.TOP_UP, 100, "cash")
    ben.user_permissions.set(Permission.objects.filter(codename__regex="_(funding|transfer|account)$"))
    page, transfer = browser_of(ben), Transfer.objects.get()
    for path in ["funding", f"funding/{asked.pk}/change", "account", "transfer/add", f"transfer/{transfer.pk}/change"]:
        assert page.post(f"/admin/wallet/{path}/").status_code == 403
    with pytest.raises(Forbidden):
        funding.settle(asked, ben, approve=True)


def test_credit_wallet_pays_everyone_or_no_one(awa, ben):
    for _ in range(2):
        call_command("credit_wallet", "12,50", awa.email, ben.email, awa.email.upper(), reason="Dues", key="may")
    fund(awa, 100)
    for arguments, cause in [
        (["5", awa.email, "nobody@example.org"], "nobody@example.org"),
        (["-5", awa.email], "negative"),
        (["5", awa.email, "--reason", " "], "reason"),
        (["13", awa.email, ben.email, "--debit"], f"{ben.email}: .*Missing: 0.50"),
    ]:
        with pytest.raises(CommandError, match=cause):
            call_command("credit_wallet", "--reason", "Dues", *arguments)
    assert [ledger.balances(user).available for user in (awa, ben)] == [1350, 1250]


def test_several_requests_are_approved_at_once_except_a_reused_reference(awa, ben, boss):
    addresses.verify(awa)
    fund(awa, 500)
    asked = [funding.ask(ben, Direction.TOP_UP, 100 + n, reference) for n, reference in enumerate("ABCcD")]
    asked.append(funding.ask(awa, Direction.WITHDRAWAL, 500, "cash"))
    page, ticked = browser_of(boss), [one.pk for one in asked if one.reference != "D"]
    url = page.post("/admin/wallet/funding/", {"action": "approve_selected", "_selected_action": ticked}).url
    shown = page.get(url).text.replace("\u00a0", " ")
    assert ("Top-ups: 2.01 MLM. Withdrawals: 5.00 MLM." in shown, shown.count("is left out")) == (True, 2)
    funding.cancel(ben, asked[1].pk)
    assert "2 requests approved" in page.post(url, follow=True).text
    page.post(url)
    assert (ledger.balances(ben), ledger.balances(awa)) == (Balances(available=100), Balances())
    assert browser_of(ben).post(url).url.startswith("/admin/login")
