"""Asking again, verified addresses, notices, sessions, the log and the operator's pages."""

import re
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.test import Client

from mindsoccer.accounts.guarding import addresses
from mindsoccer.accounts.models import AuditEntry, Browser, SitePage, User
from mindsoccer.accounts.privacy import leaving
from mindsoccer.social.notifications import mail
from tests.support import PASSWORD, api_of, browser_of, cards_of, code_of, give_factor, make_admin, make_user

pytestmark = pytest.mark.usefixtures("time")
ASKS = "/account/confirm?"


@pytest.fixture(autouse=True)
def _english(settings):
    settings.LANGUAGE_CODE = "en"


@pytest.fixture
def letters(mailoutbox):
    def since_last_time():
        mailoutbox.clear()
        mail.deliver_due()
        return {letter.to[0]: letter.body for letter in mailoutbox}

    return since_last_time


def edit(page, user, **changes):
    form = {"name": user.name, "email": user.email, "language": "en", "is_active": "on", **changes}
    return page.post(f"/admin/accounts/user/{user.pk}/change/", form)


def copy_of(page):
    other = Client()
    other.cookies["sessionid"] = page.cookies["sessionid"].value
    return other


def is_in(page):
    return page.get("/api/auth/me").status_code == 200


def test_sensitive_pages_ask_again_after_15_minutes_and_others_never(awa, boss, time):
    page = browser_of(boss)
    sensitive = ["/wallet/withdraw", f"/admin/accounts/user/{awa.pk}/change/", "/admin/accounts/badge/add/"]
    sensitive += [f"/admin/wallet/{end}/" for end in ("funding", "funding/approve", "transfer/add", "instructions/add")]
    time.shift(timedelta(minutes=14, seconds=59))
    assert {page.get(path).status_code for path in sensitive} == {200}
    time.shift(timedelta(seconds=1))
    sensitive += [f"/admin/tournaments/{model}/1/change/" for model in ("dispute", "badgeapplication")]
    assert all(ask(path).url.startswith(ASKS) for path in sensitive for ask in (page.get, page.post))
    assert {page.get(path).status_code for path in ("/admin/", "/wallet", "/wallet/top-up", "/account")} == {200}
    assert "not your current password" in page.post("/account/confirm", {"current_password": "guess"}).text
    assert page.post(page.get(sensitive[1]).url, {"current_password": PASSWORD}, follow=True).context["original"] == awa


def test_with_a_factor_the_password_proves_nothing(awa, time):
    page = browser_of(awa)
    give_factor(awa)
    page.post("/account/confirm", {"current_password": PASSWORD})
    for path in (
        "/wallet/withdraw",
        "/account/email",
        "/account/password",
        "/admin/password_change/",
        "/account/delete",
    ):
        assert page.post(path).url.startswith(ASKS)
    page.post("/account/confirm", {"otp": code_of(awa)})
    assert page.get("/wallet/withdraw").status_code == 200


@pytest.mark.parametrize("door", ["/account/confirm", "/login"])
def test_a_copy_of_the_cookie_dies_when_its_owner_gives_proof(awa, time, door):
    page = browser_of(awa)
    time.shift(timedelta(hours=1))
    copy = copy_of(page)
    assert is_in(copy)
    page.post(door, {"current_password": PASSWORD, "email": awa.email, "password": PASSWORD})
    assert (is_in(copy), page.get("/wallet/withdraw").status_code) == (False, 200)


def test_a_form_that_was_interrupted_comes_back_filled_and_can_be_sent_again(awa, boss, time):
    page, path = browser_of(boss), "/admin/wallet/transfer/add/"
    form = {"email": awa.email, "sense": "credit", "amount": "7", "reason": "Quiz night"}
    form["csrfmiddlewaretoken"] = str(page.get(path).context["csrf_token"])
    time.shift(timedelta(minutes=20))
    back = page.post(page.post(path, form).url, {"current_password": PASSWORD}, follow=True)
    assert ("Quiz night" in back.text, "Nothing has been done" in back.text) == (True, True)
    assert page.post(path, form).url == "/admin/wallet/transfer/"
    time.shift(timedelta(minutes=20))
    assert (page.post(path, form).url, AuditEntry.objects.count()) == ("/admin/wallet/transfer/", 1)


def test_a_link_verifies_the_address_it_was_sent_to_for_three_days(awa, time, letters):
    page = browser_of(awa)
    page.post("/account/verify")
    link = re.search(r"/verify/\S+", letters()[awa.email])[0]
    # As a mail server would.
    assert (Client().get(link).status_code, Client().get(link + "x").status_code) == (200, 422)
    assert not User.objects.get().email_verified_at
    assert "is verified" in page.get(link, follow=True).text
    page.post("/account/email", {"email": "new@example.org", "current_password": PASSWORD})
    assert (page.get(link).status_code, User.objects.get().email_verified_at) == (422, None)
    link = re.search(r"/verify/\S+", letters()["new@example.org"])[0]
    time.shift(timedelta(days=3, seconds=1))
    assert page.get(link).status_code == 422
    time.shift(timedelta(days=-1))
    Client().post(link)
    assert User.objects.get().email_verified_at


def test_an_address_that_an_administrator_replaces_is_told_for_a_week(awa, boss, time, letters):
    former = awa.email
    addresses.verify(awa)
    addresses.vouch(awa, by=boss)
    edit(browser_of(boss), awa, email="Other@example.org", vouched="on")
    awa.refresh_from_db()
    told = letters()
    assert "no longer uses this address" in told[former]
    assert f"{former} → other@example.org\nAn administrator did this." in told["other@example.org"]
    assert (awa.is_verified_or_vouched, cards_of(awa)[0].text) == (False, "E-mail address changed")
    browser_of(awa).post("/account/password", {"current_password": PASSWORD, "password": "quatre gros chiens"})
    told = letters()
    assert (set(told), "/verify/" in told[former]) == ({former, awa.email}, False)
    time.shift(timedelta(days=7))
    call_command("grant_role", awa.email, "editors")
    assert set(letters()) == {awa.email}


def test_the_admin_gives_no_way_into_an_administrators_or_a_guests_account(boss):
    page, others = browser_of(boss), [make_admin("Kofi"), boss, make_user(is_guest=True)]
    for user in others:
        roles = ["Administrators"] * user.is_admin
        assert edit(page, user, email="taken@example.org", roles=roles, vouched="on").status_code == 302
    assert not User.objects.filter(email="taken@example.org").exists()
    assert not User.objects.get(pk=boss.pk).vouched_at


def test_every_administrator_hears_of_a_new_one_and_cannot_stop_the_mail(awa, boss, letters):
    kofi, page = make_admin("Kofi", language="en"), browser_of(boss)
    edit(page, awa, roles=["Administrators"])
    assert "delete_selected" not in page.get("/admin/social/mail/").text
    told = letters()
    assert set(told) == {awa.email, boss.email, kofi.email}
    assert "Roles changed, by Admin.\nAwa · — → Administrator" in told[boss.email]
    assert cards_of(kofi)[0].text == "Roles changed, by Admin."


def test_the_log_has_old_and_new_values_and_cannot_be_emptied(awa, boss):
    page, former = browser_of(boss), awa.email
    edit(page, awa, name="Awa D.", email="new@example.org", roles=["Editors"], is_active="")
    page.post("/admin/accounts/badge/add/", {"user": awa.pk, "kind": "partner"})
    call_command("credit_wallet", "5", "new@example.org", reason="Prize")
    rows = AuditEntry.objects.filter(user=awa).order_by("pk").values_list("action", "by", "old", "new")
    assert list(rows) == [
        ("name", boss.pk, "Awa", "Awa D."),
        ("email", boss.pk, former, "new@example.org"),
        ("active", boss.pk, "yes", "no"),
        ("roles", boss.pk, "", "Editors"),
        ("badge", boss.pk, "", "partner"),
        ("adjustment", None, "0.00\xa0MLM", "5.00\xa0MLM"),
    ]
    log = "/admin/accounts/auditentry/"
    queries = (f"user={awa.pk}", "done_by=admin", "done_by=command", "done_by=self", f"q={former}")
    assert [page.get(f"{log}?{query}").context["cl"].result_count for query in queries] == [6, 5, 1, 0, 1]
    entry = AuditEntry.objects.first().pk
    assert {page.post(f"{log}{entry}/{verb}/", {"post": "yes"}).status_code for verb in ("change", "delete")} == {403}


def test_deleting_an_account_takes_its_addresses_out_of_the_log(awa, boss):
    edit(browser_of(boss), awa, name="Awa D.", email="new@example.org")
    leaving.delete_account(awa)
    assert not re.search("Awa|example", str(list(AuditEntry.objects.values())))


def test_a_player_sees_and_ends_their_own_sessions_and_tokens(awa, ben):
    page, bens, api, other_api, older = browser_of(awa), browser_of(ben), api_of(awa), api_of(awa), browser_of(awa)
    # As format 1 left it.
    Browser.objects.latest("pk").delete()
    phone = Client(headers={"User-Agent": "Mozilla/5.0 (Android 13; Mobile; rv:120.0) Gecko/120.0 Firefox/120.0"})
    phone.post("/login", {"email": awa.email, "password": PASSWORD})
    shown = page.get("/account/sessions")
    listed = {name: browser for browser, name, _ in shown.context["browsers"]}
    assert (len(shown.context["browsers"]), len(shown.context["tokens"])) == (3, 2)
    assert phone.cookies["sessionid"].value not in shown.text
    for end in ({"browser": listed["Firefox Mobile · Android"].pk}, {"token": awa.auth_token_set.first().digest}):
        before = sum(map(is_in, (phone, api, other_api)))
        bens.post("/account/sessions", end)
        assert sum(map(is_in, (phone, api, other_api))) == before
        page.post("/account/sessions", end)
        assert sum(map(is_in, (phone, api, other_api))) == before - 1
    page.post("/account/sessions", {"others": ""})
    assert [is_in(each) for each in (page, bens, older, api, other_api)] == [True, True, False, False, False]


@pytest.mark.django_db(transaction=True)
def test_the_operators_pages_are_linked_once_written_and_stay_text(boss, client):
    assert ('href="/terms"' in client.get("/login").text, "not written" in client.get("/terms").text) == (False, True)
    text = "# Rules\r\nBe <b>fair</b>.\r\n\r\nWrite to club@example.org"
    browser_of(boss).post("/admin/accounts/sitepage/add/", {"kind": "terms", "language": "fr", "text": text})
    shown = client.get("/terms").text
    for part in ('href="/terms"', ">Rules</h2>", "&lt;b&gt;fair", 'href="mailto:club@example.org"'):
        assert part in shown
    SitePage.objects.create(kind="terms", language="en", text="In English")
    assert ("In English" in client.get("/terms").text, AuditEntry.objects.get().new) == (True, text)


def test_a_session_that_was_ended_does_not_come_back_by_its_login_form(awa):
    page, other = browser_of(give_factor(awa)), Client()
    other.post("/login", {"email": awa.email, "password": PASSWORD})
    form = {"otp": code_of(awa), "csrfmiddlewaretoken": str(other.get("/login/code").context["csrf_token"])}
    before = copy_of(other)
    other.post("/login/code", form)
    assert is_in(other)
    page.post("/account/sessions", {"others": ""})
    before.post("/login/code", form)
    assert (is_in(other), is_in(before)) == (False, False)
