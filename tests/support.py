"""Helpers for tests that use Django in the test process."""

import itertools
import re
import threading
from concurrent.futures import ThreadPoolExecutor

from django.db import connection
from django.test import Client
from django.utils import translation
from django_otp.oath import totp
from django_otp.plugins.otp_totp.models import TOTPDevice
from rest_framework.test import APIClient

from mindsoccer.accounts.guarding import factors
from mindsoccer.accounts.models import User
from mindsoccer.accounts.signing_in.services import issue_token
from mindsoccer.social.notifications import inbox

PASSWORD = "trois petits chats"
_numbers = itertools.count(1)


def make_user(name="Awa", **fields):
    email = None if fields.get("is_guest") else fields.pop("email", f"player{next(_numbers)}@example.org")
    return User.objects.create_user(email, PASSWORD, name=name, **fields)


def make_admin(name="Admin", **fields):
    user = make_user(name, **fields)
    user.make_admin()
    return user


def browser_of(user):
    client = Client()
    client.force_login(user)
    return client


def api_of(user):
    return APIClient(headers={"Authorization": f"Bearer {issue_token(user)}"})


def cards_of(user):
    """The player's inbox as they would read it, newest first."""
    with translation.override(user.language):
        return [card for entry in inbox.entries_of(user) if (card := inbox.card_of(user, entry))]


def race(*calls):
    """Runs the calls at once, each on its own connection. Returns what each returned or raised."""
    line = threading.Barrier(len(calls))

    def run(call):
        line.wait()
        try:
            return call()
        except Exception as error:
            return error
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))


def give_factor(user):
    """Without the 24 hours that follow a real change. Call it before `browser_of`."""
    factors.draft(user).save()
    return user


def code_of(user, steps_ahead=0):
    """What their app shows."""
    return f"{totp(TOTPDevice.objects.get(user=user).bin_key, drift=steps_ahead):06d}"


def mentions(page, text):
    """Outside the page's random tokens and signatures, in which a short name can turn up by chance."""
    return text in re.sub(r"[\w-]{40,}", "", page)
