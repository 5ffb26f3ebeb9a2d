"""Every form that a page or the admin shows, sent twice, and refused."""

import html
import json
import re
from contextlib import contextmanager
from dataclasses import replace

import pytest
from django.db import connection

from mindsoccer.errors import Refused
from tests.mindsoccer.submissions.support import forms_in
from tests.safety.world import routes, undone
from tests.support import PASSWORD
from tests.tournaments import support as cups
from tests.wallet.support import fund

TYPED = "Zinsou"
NO = "Computer says no"
# What follows a session is no form's doing.
UPKEEP = 'submissions_|django_session|accounts_browser|accounts_user" SET "last_|social_pushsubscription" SET "session'
WRITE = re.compile(f'(?:INSERT INTO|UPDATE|DELETE FROM) "(?!{UPKEEP})')
BY_TYPE = {"email": "zinsou@example.org", "password": PASSWORD, "number": "2", "text": TYPED, "textarea": TYPED}
BY_NAME = {"amount": "1", "sure": "on"}


def every_page(world):
    for route, view in dict(reversed(list(routes()))).items():
        if not hasattr(view, "cls") and route != "healthz":
            roles = ["insider"] if route.startswith("admin/") else ["insider", "stranger", "visitor"]
            yield from ((role, world.path(route)) for role in roles)
    desk, draft = "/admin/tournaments/tournament", cups.make_tournament(world.people["organiser"], draft=True)
    cups.fill(world.open_cup, 2)
    yield "organiser", f"{desk}/{draft.pk}/publish/"
    yield "organiser", f"{desk}/{world.cup.pk}/disqualify/"
    yield from (("organiser", f"{desk}/{world.open_cup.pk}/{step}/") for step in ("seed", "start", "cancel"))


def every_form(world):
    """Each button of each form once, with the first person to whom it is shown."""
    seen = set()
    for role, path in every_page(world):
        with undone():
            page = world.client(role).get(path)
        if page.status_code != 200 or not page["Content-Type"].startswith("text/html"):
            continue
        for form in forms_in(page.text, path):
            for button in form.buttons:
                action, name = button.get("formaction", form.action), button.get("name")
                if (mark := (action, name, *form.values)) not in seen:
                    seen.add(mark)
                    values = form.values | ({name: button.get("value", "")} if name else {})
                    yield role, replace(form, action=action, values=values)


def filled(form):
    """Something plausible in each empty control."""
    typed = {}
    for control in form.controls:
        name, kind = control["name"], control["type"]
        if form.values.get(name) or name in typed or kind == "hidden":
            continue
        if kind == "file":
            typed[name] = cups.picture()
        elif kind == "select" and (options := list(filter(None, control.get("options", [])))):
            typed[name] = options[0]
        elif kind == "radio" or name == "_selected_action":
            typed[name] = control["value"]
        elif value := BY_NAME.get(name) or BY_TYPE.get(kind):
            typed[name] = value
    return typed


@contextmanager
def writes(*, refused=False):
    made, savepoints = [], {}

    def watch(execute, sql, *arguments):
        # A write that raised here never began, so it must not spoil the transaction that the test runs in.
        connection.needs_rollback = False
        if sql.startswith("SAVEPOINT"):
            savepoints[sql.split()[-1]] = len(made)
        elif sql.startswith("ROLLBACK") and not refused:
            del made[savepoints[sql.split()[-1]] :]
        elif WRITE.match(sql):
            made.append(sql[:60])
            if refused:
                raise Refused(NO)
        return execute(sql, *arguments)

    with connection.execute_wrapper(watch):
        yield made


def faults_when_sent_twice(client, form):
    with writes() as made:
        first = form.send(client, **filled(form))
    with writes() as made_again:
        second = form.send(client, **filled(form))
    if first.status_code == 200:
        # A form that comes back with errors keeps its picture, once, so that it need not be sent again.
        made = [sql for sql in made if '"questions_mediafile"' not in sql]
        made_again = [sql for sql in made_again if not sql.startswith('UPDATE "questions_mediafile" SET "sent_at"')]
    if made_again:
        yield f"its repeat wrote {made_again}"
    if (second.status_code, second.get("Location")) != (first.status_code, first.get("Location")):
        yield f"its repeat got {second} after {first}"
    if made and first.status_code != 302:
        yield f"it wrote {made}, and did not redirect"


def faults_when_refused(client, form, typed, message):
    with writes(refused=bool(message)) as made:
        reply = form.send(client, **typed)
    if reply.status_code == 302 and (made or not message):
        reply = client.get(reply.url, follow=True)
    if reply.status_code >= 400:
        yield f"a dead end, {reply.status_code}"
    elif made and message:
        page = html.unescape(reply.text)
        if message not in page:
            yield "its message is not shown"
        if TYPED in json.dumps(typed, default=str) and TYPED not in page:
            yield "what was typed is lost"


@pytest.mark.timeout(600)
@pytest.mark.usefixtures("sockets")
def test_every_form_acts_once_and_comes_back_when_it_is_refused(world):
    fund(world.insider, coins=500)
    faults, actions = [], set()
    for role, form in every_form(world):
        blank = {control["name"]: " " for control in form.controls if control["type"] in BY_TYPE}
        checks = [
            (faults_when_sent_twice, ()),
            (faults_when_refused, (filled(form), NO)),
            (faults_when_refused, (blank, "")),
        ]
        for check, arguments in checks:
            with undone():
                faults += [f"{form.action} as {role}: {fault}" for fault in check(world.client(role), form, *arguments)]
        actions.add(form.action)
    assert not faults, "\n".join(faults)
    assert {"/play", "/wallet/stars", "/admin/questions/question/add/", "/admin/tournaments/tournament/add/"} < actions
