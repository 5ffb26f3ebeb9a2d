import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.test import Client

from mindsoccer import settings as real
from mindsoccer.accounts.models import User
from mindsoccer.accounts.signing_in import hashers, services
from mindsoccer.realtime.logins import SIGNED_OUT, Login, ended_among
from tests.support import browser_of, make_user

PASSWORD = "trois petits chats"
pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def real_hashers(settings):
    settings.PASSWORD_HASHERS = real.PASSWORD_HASHERS


@pytest.fixture
def awa():
    """From before Argon2."""
    user = make_user("Awa", language="en")
    user.password = PBKDF2PasswordHasher().encode(PASSWORD, "salt" * 6, iterations=10)
    user.save()
    return user


def log_in(user, password=PASSWORD):
    return Client().post("/api/auth/login", {"email": user.email, "password": password}, "application/json")


def stored(user):
    return User.objects.get(pk=user.pk).password


def test_a_new_password_gets_owasps_settings():
    user = User.objects.create_user("awa@example.org", PASSWORD, name="Awa")
    assert user.password.startswith("argon2$argon2id$v=19$m=19456,t=2,p=1$")
    assert [log_in(user, each).status_code for each in ("autre chose", PASSWORD)] == [401, 200]
    assert stored(user) == user.password


def test_an_old_hash_is_upgraded_once_by_the_right_password(awa):
    assert (log_in(awa, "autre chose").status_code, stored(awa)) == (401, awa.password)
    assert log_in(awa).status_code == 200
    assert (upgraded := stored(awa)).startswith("argon2$")
    assert (log_in(awa).status_code, stored(awa)) == (200, upgraded)


def test_the_upgrade_logs_no_other_device_out_and_a_new_password_does(awa):
    phone = browser_of(awa)
    socket = Login(awa.pk, phone.session.session_key, awa.password)
    log_in(awa)
    assert (phone.get("/account").status_code, ended_among([socket])) == (200, {})
    services.change_password(User.objects.get(pk=awa.pk), PASSWORD)
    assert ended_among([socket]) == {socket: SIGNED_OUT}
    assert phone.get("/account").status_code == 302


def test_the_upgrade_does_not_undo_a_change_made_meanwhile(awa):
    services.change_password(User.objects.get(pk=awa.pk), "quatre grands chiens")
    assert awa.check_password(PASSWORD)
    assert [log_in(awa, each).status_code for each in (PASSWORD, "quatre grands chiens")] == [401, 200]


def test_whoever_has_queued_too_long_is_asked_to_come_back_and_old_hashes_hold_up_no_others(awa, monkeypatch):
    koffi, gate = User.objects.create_user("koffi@example.org", PASSWORD, name="Koffi"), threading.Event()
    with ThreadPoolExecutor(1) as threads:
        monkeypatch.setattr(hashers.FormerPBKDF2.queue, "threads", threads)
        threads.submit(gate.wait, 60)
        assert log_in(koffi).status_code == 200
        with monkeypatch.context() as hurried:
            hurried.setattr(hashers, "LONGEST_WAIT_SECONDS", 0)
            api, page = log_in(awa), Client().post("/login", {"email": awa.email, "password": PASSWORD})
        gate.set()
        assert (api.status_code, page.status_code) == (429, 429)
        assert "Réessayez dans une minute" in page.text
        assert awa.email in page.text
        assert log_in(awa).status_code == 200
