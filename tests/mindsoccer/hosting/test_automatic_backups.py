import io
import json
import os
import shutil
from datetime import UTC, datetime, timedelta
from zipfile import ZipFile

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from mindsoccer import tasks
from mindsoccer.errors import Refused
from mindsoccer.hosting.backups import archive, automatic, tables
from tests.support import make_user

LAST_STEP = ("sessions", "0001_initial")


@pytest.fixture(autouse=True)
def folder(settings, tmp_path):
    settings.DATA_DIR, settings.BACKUPS = tmp_path, True
    (tmp_path / "backups").mkdir()
    return tmp_path / "backups"


@pytest.fixture
def quick(db, monkeypatch):
    """For the tests of when backups come and go, which need not dump a hundred tables each time."""
    monkeypatch.setattr(archive, "back_up", lambda path: path.write_bytes(b"site"))


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def test_migrate_saves_the_site_as_it_was_and_stops_if_it_cannot(transactional_db, folder, settings):
    player, said = make_user(), io.StringIO()
    call_command("migrate", "sessions", "zero", "--no-backup", verbosity=0)
    try:
        call_command("migrate", "--plan", stdout=io.StringIO())
        assert names(folder) == []
        folder.rmdir()
        folder.touch()
        with pytest.raises(CommandError, match=r"Cannot write .* was not updated"):
            call_command("migrate", verbosity=0)
        assert LAST_STEP not in tables.applied_migrations()
        folder.unlink()
        call_command("migrate", verbosity=0, stdout=said)
        assert LAST_STEP in tables.applied_migrations()
    finally:
        call_command("migrate", verbosity=0)
    (path,) = folder.iterdir()
    assert str(path) in said.getvalue()
    with ZipFile(path) as saved:
        assert list(LAST_STEP) not in json.loads(saved.read("manifest.json"))["migrations"]
        assert player.email in saved.read("tables/accounts_user.jsonl").decode()


def test_the_last_seven_are_kept_and_so_is_all_that_a_person_put_there(quick, folder, time):
    own = ["auto-mine.zip", "mindsoccer-20200101-000000.zip", "notes.txt"]
    for name in own:
        (folder / name).touch()
    (folder / ".backup-cut").mkdir()
    os.utime(folder / ".backup-cut", (0, 0))
    made = []
    for _ in range(9):
        made.append(automatic.nightly().name)
        time.shift(timedelta(days=1))
    assert names(folder) == sorted(own + made[2:])


def test_an_update_that_fails_at_every_restart_pushes_no_other_backup_out(quick, folder, time):
    night = automatic.nightly()
    for _ in range(9):
        time.shift(5)
        last = automatic.before_update()
    assert names(folder) == [night.name, last.name]


def test_a_nearly_full_disk_gets_no_backup_and_loses_none(quick, folder, time, monkeypatch):
    first = automatic.nightly()
    time.shift(timedelta(days=1))
    usage = shutil.disk_usage(folder)._replace(free=7)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: usage)
    with pytest.raises(Refused, match="too full"):
        automatic.nightly()
    assert names(folder) == [first.name]


def test_one_is_due_each_night_by_the_sites_clock_and_after_a_night_off(quick, time, settings):
    settings.TIME_ZONE = "Africa/Porto-Novo"
    make_user()
    assert not automatic.is_due()
    time.move_to(datetime(2027, 2, 11, 1, 59, tzinfo=UTC), tick=False)
    assert not automatic.is_due()
    time.shift(60)
    assert automatic.is_due()
    automatic.nightly()
    time.shift(timedelta(hours=23))
    assert not automatic.is_due()
    time.shift(timedelta(hours=17))
    assert automatic.is_due()
    settings.BACKUPS = False
    assert (automatic.is_due(), automatic.before_update()) == (False, None)


def test_the_job_makes_it_once_in_a_process_of_its_own(transactional_db, folder, monkeypatch, tmp_path):
    player = make_user(date_joined=datetime(2020, 1, 1, tzinfo=UTC))
    name = connection.settings_dict["NAME"]
    on_server = connection.vendor == "postgresql"
    url = f"{os.environ['DATABASE_URL'].rpartition('/')[0]}/{name}" if on_server else f"sqlite:///{name}"
    monkeypatch.setenv("DATABASE_URL", url)
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "mindsoccer.settings")
    monkeypatch.setenv("MINDSOCCER_DATA_DIR", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    started, start = [], automatic.start_if_due
    monkeypatch.setattr(automatic, "start_if_due", lambda: started.append(start()))
    tasks.back_up_nightly()
    tasks.back_up_nightly()
    assert (started[0].wait(), started[1]) == (0, None)
    (path,) = folder.iterdir()
    with ZipFile(path) as saved:
        assert player.email in saved.read("tables/accounts_user.jsonl").decode()
    assert not automatic.is_due()
