import re

import pytest
from django.test import Client
from rest_framework.test import APIClient

from mindsoccer.accounts.models import User
from mindsoccer.accounts.signing_in.first_admin import setup_path
from mindsoccer.accounts.signing_in.services import GUESTS, SIGN_UPS
from mindsoccer.social.notifications import mail
from tests.support import PASSWORD, api_of, browser_of, make_user

pytestmark = pytest.mark.django_db
AWA = {"name": "Awa", "email": "Awa@Example.org", "password": PASSWORD}


def post(path, body, token=None, **extra):
    return APIClient(headers={"Authorization": f"Bearer {token}"} if token else {}).post(path, body, **extra)


def test_register_log_in_and_log_out_whatever_the_case():
    registered = post("/api/auth/register", AWA | {"country": "BJ"})
    assert (registered.status_code, registered.json()["data"]["user"]["country"]) == (201, "BJ")
    assert list(post("/api/auth/register", AWA | {"email": "AWA@example.ORG"}).json()["errors"]) == ["email"]
    assert post("/api/auth/login", AWA | {"password": "wrong"}).status_code == 401
    token = post("/api/auth/login", AWA | {"email": "awa@EXAMPLE.org"}).json()["data"]["token"]
    assert [post("/api/auth/logout", {}, token).status_code for _ in range(2)] == [200, 401]


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("name", "\u202e "),
        ("name", "n" * 41),
        ("name", "a\x00"),
        ("email", "awa"),
        ("password", "short"),
        ("password", "password"),
    ],
)
def test_a_bad_field_is_named(field, value):
    response = post("/api/auth/register", AWA | {field: value})
    assert (response.status_code, list(response.json()["errors"])) == (422, [field])


def test_a_guest_keeps_their_id_on_signing_up(client):
    guest = post("/api/auth/guest", {"name": "Awa"}).json()["data"]
    user = post("/api/auth/register", AWA, guest["token"]).json()["data"]["user"]
    assert (user["id"], user["is_guest"]) == (guest["user"]["id"], False)

    client.post("/guest", {"name": "Koffi"})
    client.post("/signup", {"name": "Koffi", "email": "koffi@example.org", "password": PASSWORD})
    assert client.get("/account").context["user"] == User.objects.get(name="Koffi", is_guest=False)


def test_a_refused_sign_up_keeps_what_was_typed(client):
    make_user(email="awa@example.org")
    page = client.post("/signup", AWA).text
    assert ("Un compte utilise déjà" in page, 'value="Awa@Example.org"' in page) == (True, True)


def test_login_never_sends_anyone_to_another_site(client):
    make_user(email="awa@example.org")
    targets = ["/rules", "//evil.example", "https://evil.example", "/\\evil.example"]
    assert [client.post("/login", AWA | {"next": target}).url for target in targets] == ["/rules", "/", "/", "/"]


@pytest.mark.parametrize("by_api", [False, True])
def test_a_reset_link_works_once_and_ends_old_tokens(client, mailoutbox, by_api):
    old_token = api_of(make_user(email="awa@example.org"))
    for email in ("AWA@example.org", "nobody@example.org"):
        asked = (
            post("/api/auth/password-reset", {"email": email})
            if by_api
            else client.post("/password-reset", {"email": email})
        )
        assert asked.status_code == 200
    mail.deliver_due()
    [letter] = mailoutbox
    link, uid, token = re.search(r"(/password-reset/([\w-]+)/([\w-]+))", letter.body).groups()
    new = {"uid": uid, "token": token, "password": "un nouveau secret"}
    attempts = [post("/api/auth/password-reset/confirm", new) if by_api else Client().post(link, new) for _ in range(2)]
    assert [attempt.status_code for attempt in attempts] == [200 if by_api else 302, 422]
    assert old_token.get("/api/auth/me").status_code == 401
    assert post("/api/auth/login", AWA | new).status_code == 200


def test_a_class_behind_one_address_gets_in_but_a_flood_does_not():
    for limit in [SIGN_UPS] * (SIGN_UPS.count - 2) + [GUESTS] * (GUESTS.count - 2):
        limit.spend("127.0.0.1")
    sign_ups = [post("/api/auth/register", AWA | {"email": f"{n}@example.org"}).status_code for n in range(3)]
    assert sign_ups == [201, 201, 429]
    assert [Client().post("/guest", {"name": "Awa"}).status_code for _ in range(3)] == [302, 302, 429]


@pytest.mark.parametrize("path", ["/login", "/admin/login/", "/api/auth/login"])
def test_guessing_a_password_is_throttled_without_locking_its_owner_out(client, path):
    make_user(email="awa@example.org")
    guesses = [client.post(path, AWA | {"password": "guess"}, REMOTE_ADDR="192.0.2.1").status_code for _ in range(11)]
    assert guesses.index(429) == 10
    assert post("/api/auth/login", AWA).status_code == 200


def test_the_first_admins_link_works_once(client):
    path = setup_path()
    assert path == setup_path()
    assert client.post("/setup/wrong", AWA).status_code == 404
    assert client.post(path, AWA).status_code == 302
    assert client.get("/admin/").status_code == 200
    assert (setup_path(), Client().get(path).status_code) == (None, 404)


def test_a_player_cannot_enter_the_admin():
    assert browser_of(make_user()).get("/admin/").status_code == 302


def test_french_is_the_default_and_english_a_choice(client):
    assert "Jouer maintenant" in client.get("/", headers={"Accept-Language": "en"}).text
    assert "Play now" in client.post("/language", {"language": "en", "next": "/"}, follow=True).text
    assert "Play now" in browser_of(make_user(language="en")).get("/").text


@pytest.mark.parametrize("https", [True, False])
def test_the_language_cookie_is_secure_on_an_https_site(client, settings, https):
    settings.LANGUAGE_COOKIE_SECURE = https
    cookie = client.post("/language", {"language": "en"}).cookies[settings.LANGUAGE_COOKIE_NAME]
    assert bool(cookie["secure"]) is https


def test_an_invisible_character_leaves_no_double_space_in_a_name(client):
    client.post("/guest", {"name": "Awa \u200b Diop\tJr"})
    assert User.objects.get().name == "Awa Diop Jr"
