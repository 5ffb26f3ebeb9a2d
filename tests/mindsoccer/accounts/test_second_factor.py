import re
from base64 import b32decode
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.test import Client
from django_otp.oath import totp
from django_otp.plugins.otp_totp.models import TOTPDevice
from rest_framework.test import APIClient

from mindsoccer.accounts.guarding import factors
from mindsoccer.accounts.models import AuditEntry, RecoveryCode
from mindsoccer.accounts.privacy import leaving
from mindsoccer.errors import Invalid
from mindsoccer.social.notifications import mail
from tests.support import PASSWORD, api_of, browser_of, code_of, give_factor, make_admin, race
from tests.tournaments import support as cups

pytestmark = pytest.mark.usefixtures("time")
PAGE = "/account/second-factor"


@pytest.fixture(autouse=True)
def _english(settings):
    settings.LANGUAGE_CODE = "en"


def begin(page):
    shown = page.post(PAGE, {"do": "setup", "current_password": PASSWORD}, follow=True)
    return b32decode(shown.context["key"].replace(" ", ""))


def enrol(page):
    """Returns the recovery codes."""
    return page.post(f"{PAGE}/setup", {"otp": f"{totp(begin(page)):06d}"}, follow=True).context["new_codes"]


def is_in(page):
    return page.get("/api/auth/me").status_code == 200


def api_login(user, **more):
    return APIClient().post("/api/auth/login", {"email": user.email, "password": PASSWORD, **more})


def test_setting_it_up_takes_the_password_and_a_first_code(awa):
    page = browser_of(awa)
    assert page.get(f"{PAGE}/setup").url == PAGE
    assert "not your current password" in page.post(PAGE, {"do": "setup", "current_password": "guess"}).text
    key = begin(page)
    assert "This code is wrong" in page.post(f"{PAGE}/setup", {"otp": f"{totp(key, drift=5):06d}"}).text
    assert not factors.has_one(awa)
    code = f"{totp(key):06d}"
    codes = page.post(f"{PAGE}/setup", {"otp": f" {code[:3]} {code[3:]}"}, follow=True).context["new_codes"]
    assert (factors.has_one(awa), len(set(codes))) == (True, 10)
    # A page that never arrived loses nothing.
    assert codes[0] in page.get(PAGE).text
    assert codes[0] not in page.post(PAGE, {"do": "saved"}, follow=True).text


def test_a_wrong_first_code_leaves_the_former_phone_working(awa):
    page = browser_of(give_factor(awa))
    former, key = code_of(awa), begin(page)
    page.post(f"{PAGE}/setup", {"otp": "abc"})
    assert code_of(awa) == former
    page.post(f"{PAGE}/setup", {"otp": f"{totp(key):06d}"})
    assert TOTPDevice.objects.get().bin_key == key


@pytest.mark.parametrize("door", ["/login", "/admin/login/"])
def test_the_password_alone_opens_no_door(boss, door):
    page, credentials = Client(), {"email": give_factor(boss).email, "password": PASSWORD, "next": "/admin/"}
    second_step = page.post(door, credentials).url
    assert "This code is wrong" in page.post(second_step, {"otp": code_of(boss, 9)}).text
    assert not is_in(page)
    assert page.post(second_step, {"otp": code_of(boss)}).url == "/admin/"
    assert page.get("/admin/accounts/user/").status_code == 200
    other = Client()
    assert "already been used" in other.post(other.post(door, credentials).url, {"otp": code_of(boss)}).text


@pytest.mark.parametrize("meanwhile", ["waits", "new password", "suspended", "no first step"])
def test_the_second_step_needs_a_first_that_still_holds(awa, time, meanwhile):
    page = Client()
    give_factor(awa)
    if meanwhile != "no first step":
        page.post("/login", {"email": awa.email, "password": PASSWORD})
    time.shift(timedelta(minutes=16 if meanwhile == "waits" else 1))
    if meanwhile == "new password":
        awa.set_password("quatre gros chiens")
    awa.is_active = meanwhile != "suspended"
    awa.save()
    assert page.post("/login/code", {"otp": code_of(awa)}).url.startswith("/login?")


def test_the_api_takes_otp_from_such_accounts_alone(awa, ben):
    codes = enrol(browser_of(awa))
    assert (api_login(ben).status_code, api_login(ben, otp="").status_code) == (200, 200)
    missing = api_login(awa)
    assert (missing.status_code, list(missing.json()["errors"])) == (401, ["otp"])
    assert api_login(awa, password="wrong", otp=code_of(awa, 1)).json()["errors"] == {}
    for code in (code_of(awa, 1), codes[0].upper().replace("-", " ")):
        assert api_login(awa, otp=code).status_code == 200
        assert "already been used" in api_login(awa, otp=code).json()["message"]
    assert awa.recovery_codes.count() == 9


def test_guessing_is_stopped_and_a_recovery_code_still_lets_the_owner_in(awa):
    codes = enrol(browser_of(awa))
    assert [api_login(awa, otp=code_of(awa, 9)).status_code for _ in range(11)] == [401] * 10 + [429]
    assert (api_login(awa, otp=code_of(awa, 1)).status_code, api_login(awa, otp=codes[0]).status_code) == (429, 200)


@pytest.mark.django_db(transaction=True)
def test_a_code_sent_twice_at_once_counts_once(awa):
    codes = enrol(browser_of(awa))
    for code in (code_of(awa, 1), codes[0]):
        outcomes = race(*[lambda code=code: factors.check(awa, code)] * 3)
        assert sorted(isinstance(outcome, Invalid) for outcome in outcomes) == [False, True, True]


def test_a_mailbox_alone_resets_no_password(awa, mailoutbox):
    Client().post("/password-reset", {"email": give_factor(awa).email})
    mail.deliver_due()
    path, uid, token = re.search(r"(/password-reset/(\S+)/(\S+))", mailoutbox[0].body).groups()
    new, page = {"uid": uid, "token": token, "password": "quatre gros chiens"}, Client()
    refusal = APIClient().post("/api/auth/password-reset/confirm", new)
    assert (refusal.status_code, list(refusal.json()["errors"])) == (422, ["otp"])
    assert (page.post(path, new).status_code, is_in(page)) == (200, False)
    assert "too short" in page.post(path, {"password": "x", "otp": code_of(awa)}).text
    assert (page.post(path, {**new, "otp": code_of(awa)}).status_code, is_in(page)) == (302, True)


def test_removing_it_or_replacing_its_codes_takes_the_code_and_the_password(awa, time):
    page = browser_of(awa)
    former = enrol(page)
    time.shift(timedelta(minutes=15))
    assert page.post(PAGE, {"do": "remove", "current_password": PASSWORD}).url.startswith("/account/confirm")
    page.post("/account/confirm", {"otp": code_of(awa)})
    page.post(PAGE, {"do": "remove", "current_password": "guess"})
    page.post(PAGE, {"do": "codes", "current_password": PASSWORD})
    assert api_login(awa, otp=former[0]).status_code == 401
    page.post(PAGE, {"do": "remove", "current_password": PASSWORD})
    assert (api_login(awa).status_code, RecoveryCode.objects.count()) == (200, 0)


def test_administrators_must_have_one_once_a_provider_is_set(db, fedapay):
    page = browser_of(make_admin(language="en"))
    assert {page.get(path).url for path in ("/admin/", "/admin/tournaments/tournament/")} == {PAGE}
    assert page.post("/admin/wallet/transfer/add/").url == PAGE
    enrol(page)
    page.post(PAGE, {"do": "saved"})
    assert "must have a second factor" in page.post(PAGE, {"do": "remove", "current_password": PASSWORD}).text
    assert page.get("/admin/wallet/funding/").status_code == 200


def test_an_administrator_who_lacks_one_runs_nobody_elses_tournament_through_the_api(db, fedapay):
    admin = make_admin(language="en")
    cup, own = cups.started(cups.make_organiser())[0], cups.make_tournament(admin)
    score, api = f"/api/matches/{cup.matches.earliest('pk').pk}/enter-score", api_of(admin)
    for path in (score, f"/api/tournaments/{cup.pk}/cancel"):
        refusal = api.post(path, {"player1_score": 1, "player2_score": 0})
        assert (refusal.status_code, "second factor" in refusal.json()["message"]) == (403, True)
    assert api.post(f"/api/tournaments/{own.pk}/cancel").status_code == 200
    give_factor(admin)
    assert api.post(score, {"player1_score": 1, "player2_score": 0}).status_code == 200


def test_a_command_resets_a_lost_one_and_logs_the_lost_phone_out(awa, mailoutbox):
    phone, api = browser_of(give_factor(awa)), api_of(awa)
    call_command("reset_second_factor", awa.email.upper())
    mail.deliver_due()
    assert (is_in(phone), is_in(api), api_login(awa).status_code) == (False, False, 200)
    assert "It is now off.\nThe site's operator did this." in mailoutbox[0].body


def test_its_secrets_are_in_no_download_log_mail_or_admin_page(awa, boss, mailoutbox, caplog):
    caplog.set_level("DEBUG")
    page = browser_of(awa)
    codes, key = enrol(page), TOTPDevice.objects.get().key
    api_login(awa, otp=codes[0])
    mail.deliver_due()
    desk = browser_of(boss)
    texts = [page.get("/account/data").text, caplog.text, desk.get(f"/admin/accounts/user/{awa.pk}/change/").text]
    texts += [str(list(AuditEntry.objects.values())), *(letter.body for letter in mailoutbox)]
    secrets = [key, *codes, *RecoveryCode.objects.values_list("digest", flat=True)]
    assert [secret for secret in secrets if secret in " ".join(texts)] == []
    assert (len(mailoutbox), desk.get("/admin/otp_totp/totpdevice/").status_code) == (2, 404)
    leaving.delete_account(awa)
    assert (TOTPDevice.objects.count(), RecoveryCode.objects.count()) == (0, 0)
