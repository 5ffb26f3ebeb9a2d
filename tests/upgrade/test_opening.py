"""What format 1 stored opens whole. `store_site.py` made the files."""

import pytest
from django.core.management import call_command
from django.db import connection
from django.test import Client

from games.questions.bundle import load_bundle, read_bundle
from games.questions.content import store
from games.questions.models import Question
from mindsoccer import settings as real_settings
from mindsoccer.accounts.models import User
from mindsoccer.social.notifications import inbox
from tests.support import browser_of
from tests.upgrade.conftest import FACTS, FORMAT_1, migrated_in_place, restored
from wallet.books import audit

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("site", "stored_moment")]


@pytest.fixture(scope="module", params=["backup", "SQLite file"])
def site(request, django_db_setup, django_db_blocker, tmp_path_factory):
    in_place = request.param == "SQLite file"
    if in_place and connection.vendor != "sqlite":
        pytest.skip("needs SQLite")
    with migrated_in_place(tmp_path_factory.mktemp("site"), django_db_blocker) if in_place else restored(request):
        yield


def as_then(now, then):
    """Today's answer without the keys that later releases added."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: as_then(value, then[key]) for key, value in now.items() if key in then}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(as_then, now, then))
    return now


def test_the_api_gives_the_same_games_tables_and_wallet_to_the_same_token():
    api = Client(headers={"Authorization": f"Bearer {FACTS['player']['token']}"})
    for path, then in FACTS["answers"].items():
        assert (path, as_then(api.get(path).json(), then)) == (path, then)
    assert list(audit.faults()) == []


def test_the_same_cookie_opens_every_page_and_file(client):
    client.cookies["sessionid"] = FACTS["session"]
    pages = ["/", "/account", "/wallet", "/words", f"/words/tournaments/{FACTS['five_days']}"]
    pages += [f"/r/{code}" for code in FACTS["rooms"].values()]
    pages += [f"/r/{FACTS['rooms']['finished']}/{page}" for page in ("summary", "replay")]
    pages += [
        f"/tournaments/{pk}{tab}" for pk in FACTS["tournaments"].values() for tab in ("", "/bracket", "/standings")
    ]
    assert {path: client.get(path).status_code for path in pages} == dict.fromkeys(pages, 200)
    organiser = browser_of(User.objects.get(name="Olga"))
    assert [organiser.get(path).getvalue()[:4] for path in FACTS["files"]] == [b"\xff\xd8\xff\xe0", b"\x89PNG"]


def test_the_password_still_signs_in(client, settings):
    settings.PASSWORD_HASHERS = real_settings.PASSWORD_HASHERS
    assert client.post("/api/auth/login", FACTS["player"], "application/json").status_code == 200


def test_every_inbox_entry_can_be_read():
    cards = [inbox.card_of(user, entry) for user in User.objects.all() for entry in inbox.entries_of(user)]
    assert sum(bool(card and card.text) for card in cards) > 100


def test_the_stored_bank_becomes_todays():
    load_bundle()
    published = store.read(Question.objects.filter(status="published")).values()
    assert {record.key: record.answer for record in published} == {
        record.key: record.answer for record in read_bundle()
    }


@pytest.mark.parametrize("extension", ["json", "csv", "xlsx"])
def test_an_export_brings_its_questions_back(extension):
    def every():
        return {record.key: record for record in store.read(Question.objects.filter(key__regex="0[12]$")).values()}

    before = every()
    Question.objects.filter(key__in=before).delete()
    call_command("import_questions", FORMAT_1 / f"questions.{extension}")
    after = every()
    assert len(after) > 20
    assert after == {key: before[key] for key in after}
