import json
import os
import stat
import subprocess
import sys
from zipfile import ZipFile

import pytest
from django.contrib.sessions.models import Session
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.management import CommandError, call_command
from django.db import IntegrityError, connection

from games.questions.media import files
from games.questions.models import Upload
from games.tribune.rooms.opening import open_tribune
from mindsoccer import clock
from mindsoccer.accounts.models import User
from mindsoccer.hosting.backups import tables
from mindsoccer.live.models import Room
from mindsoccer.live.rooms import lobby, moves
from mindsoccer.live.rooms.events import events_of
from tests.games import support
from tests.games.packs.support import make_pack
from tests.games.questions.media import samples
from tests.mindsoccer.submissions.support import form_on
from tests.support import browser_of, make_admin, make_user, race
from tests.tournaments import support as cups
from tests.wallet.support import fund
from wallet import ledger
from wallet.books import audit
from wordgame.rooms import games

pytestmark = pytest.mark.django_db(transaction=True)

ELSEWHERE = """
import sys, django
django.setup()
from django.conf import settings
from django.core.management import call_command
call_command("restore", sys.argv[1])
# As the next process would read it.
settings.SECRET_KEY = (settings.DATA_DIR / "secret-key").read_text()
call_command("backup", sys.argv[2])
"""


@pytest.fixture(autouse=True)
def _own_folder(settings, tmp_path):
    """With a storage that has no paths, like a bucket."""
    settings.DATA_DIR = tmp_path
    settings.STORAGES = {**settings.STORAGES, "default": {"BACKEND": "django.core.files.storage.InMemoryStorage"}}


def rows_in(path):
    with ZipFile(path) as archive:
        members = [name for name in archive.namelist() if name.startswith("tables/")]
        return {name: [json.loads(line) for line in archive.read(name).splitlines()] for name in members}


def test_a_site_is_restored_row_for_row(settings, tmp_path):
    """On PostgreSQL it goes by way of a new SQLite folder, so the way back is the move from SQLite."""
    admin = make_admin("Éloïse 🎯")
    cups.started(cups.make_organiser(), 2)
    code = games.invite_by_link(admin).code
    lobby.join(code, make_user())
    lobby.start(code, admin)
    state = Room.objects.get(code=code).state
    support.started("marathon", admin, pack=make_pack(admin, 10).pk)
    moves.resign(ended := support.started("marathon", admin, pack=make_pack(admin, 10).pk), admin)
    archived = events_of(room_id := Room.objects.get(code=ended).pk)
    Upload.objects.create(content=b"\0\xff", size=2, author=admin, created_at=clock.now())
    default_storage.save("photos/old/one.jpg", ContentFile(b"picture"))
    pack = make_pack(admin, 1)
    heard = files.attach(pack.questions[0], samples.upload(samples.sound()), sender=admin, owner=admin)
    tribune = open_tribune(admin, {"pack": pack.pk}).code
    lobby.join(tribune, make_user())
    lobby.start(tribune, admin)
    browser = browser_of(admin)
    assert form_on(browser, "/words/tournaments/new").send(browser).status_code == 302
    first, second, folder = tmp_path / "first.zip", tmp_path / "second.zip", tmp_path / "elsewhere"
    call_command("backup", first)
    assert stat.S_IMODE(first.stat().st_mode) == 0o600

    if connection.vendor == "postgresql":
        sqlite = {
            "MINDSOCCER_DATA_DIR": str(folder),
            "DATABASE_URL": "",
            "DJANGO_SETTINGS_MODULE": "mindsoccer.settings",
        }
        subprocess.run([sys.executable, "-c", ELSEWHERE, first, second], env=os.environ | sqlite, check=True)
    else:
        second = first

    with pytest.raises(CommandError, match="already has accounts"):
        call_command("restore", second)
    call_command("flush", interactive=False)
    default_storage.delete("photos/old/one.jpg")
    default_storage.delete(heard.path)
    assert not Session.objects.exists()
    call_command("restore", second)

    assert (tmp_path / "secret-key").read_text() == settings.SECRET_KEY
    assert browser.get(Room.objects.get(code=tribune).state["media"]["url"]).content == samples.sound()
    assert "Question 1" in browser.get(pack.get_absolute_url()).text
    call_command("backup", tmp_path / "third.zip")
    assert rows_in(tmp_path / "third.zip") == rows_in(first)
    assert (Room.objects.get(code=code).state, bytes(Upload.objects.get().content)) == (state, b"\0\xff")
    assert (events_of(room_id), archived[-1].type) == (archived, "GAME_END")
    assert User.objects.get(pk=admin.pk).date_joined == admin.date_joined
    assert default_storage.open("photos/old/one.jpg").read() == b"picture"
    assert browser.get("/admin/").status_code == 200
    fund(make_user(), 100)
    assert not list(audit.faults())
    with pytest.raises(IntegrityError, match="append-only"), connection.cursor() as cursor:
        cursor.execute("DELETE FROM wallet_entry")


def test_a_backup_shows_one_instant_and_keeps_no_writer_waiting(monkeypatch, tmp_path):
    player, dump = make_user(), tables.dump
    fund(player, 100)

    def dump_after_a_payment(table):
        if table._meta.db_table in ("wallet_entry", "wallet_account"):
            assert race(lambda: fund(player, 1)) == [None]
        return dump(table)

    monkeypatch.setattr(tables, "dump", dump_after_a_payment)
    call_command("backup", tmp_path / "site.zip")
    names, *entries = rows_in(tmp_path / "site.zip")["tables/wallet_entry.jsonl"]
    amounts = {entry[names.index("amount")] for entry in entries}
    assert (100 in amounts, 1 in amounts, ledger.balances(player).available) == (True, False, 102)


def test_what_cannot_be_written_or_restored_is_named(tmp_path):
    path = tmp_path / "site.zip"
    with ZipFile(path, "w") as archive:
        archive.writestr("secret-key", "key")
        archive.writestr("manifest.json", json.dumps({"format": 1, "migrations": [["wallet", "9999_future"]]}))
    (tmp_path / "cut.zip").write_bytes(path.read_bytes()[:-30])
    for command, name, cause in [
        ("backup", "site.zip", "already exists"),
        ("backup", "nowhere/site.zip", "Cannot write"),
        ("restore", "site.zip", "later release"),
        ("restore", "cut.zip", "damaged"),
        ("restore", "missing.zip", "No such file"),
    ]:
        with pytest.raises(CommandError, match=cause):
            call_command(command, tmp_path / name)
