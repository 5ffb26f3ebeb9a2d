"""Points Django at a site that a release stored, once today's migrations have run on it."""

import json
import lzma
import os
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from zipfile import ZipFile

import pytest
from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command
from django.db import connection
from django.test import override_settings

FORMAT_1 = Path(__file__).parent / "format-1"
FACTS = json.loads(lzma.decompress((FORMAT_1 / "facts.json.xz").read_bytes()))


def _use(name):
    connection.close()
    if connection.vendor == "postgresql":
        connection.close_pool()
    connection.settings_dict["NAME"] = name
    ContentType.objects.clear_cache()


@contextmanager
def _using(name):
    usual = connection.settings_dict["NAME"]
    _use(name)
    try:
        yield
    finally:
        _use(usual)


def _create_database(folder):
    if connection.vendor == "sqlite":
        return str(folder / "mindsoccer.sqlite3")
    name = f"test_upgrade_{os.getpid()}_{folder.name}"
    connection.cursor().execute(f"CREATE DATABASE {name}")
    return name


def _drop_database(name):
    if connection.vendor == "postgresql":
        connection.cursor().execute(f"DROP DATABASE {name} WITH (FORCE)")


@contextmanager
def new_database(folder):
    name = _create_database(folder)
    try:
        with _using(name):
            yield
    finally:
        _drop_database(name)


def _own_folder(folder):
    with ZipFile(FORMAT_1 / "backup.zip") as backup:
        key = backup.read("secret-key").decode()
    return override_settings(DATA_DIR=folder, MEDIA_ROOT=folder / "uploads", SECRET_KEY=key)


@pytest.fixture(scope="session")
def _restored(django_db_setup, django_db_blocker, tmp_path_factory):
    """A restore loads the rows into the release's own tables, then migrates: on PostgreSQL, that is the upgrade.

    It is slow, and each test's changes are rolled back, so the modules share one.
    """
    folder = tmp_path_factory.mktemp("restored")
    with django_db_blocker.unblock():
        name = _create_database(folder)
        with _own_folder(folder), _using(name):
            call_command("restore", FORMAT_1 / "backup.zip")
    yield folder, name
    with django_db_blocker.unblock():
        _drop_database(name)


@contextmanager
def restored(request):
    folder, name = request.getfixturevalue("_restored")
    with request.getfixturevalue("django_db_blocker").unblock(), _own_folder(folder), _using(name):
        yield


@contextmanager
def migrated_in_place(folder, blocker):
    with ZipFile(FORMAT_1 / "backup.zip") as backup:
        backup.extractall(folder, [name for name in backup.namelist() if name.startswith("uploads/")])
    (folder / "mindsoccer.sqlite3").write_bytes(lzma.decompress((FORMAT_1 / "mindsoccer.sqlite3.xz").read_bytes()))
    with blocker.unblock(), _own_folder(folder), new_database(folder):
        call_command("migrate", verbosity=0)
        (saved,) = (folder / "backups").iterdir()
        assert _migrations_in(saved) == _migrations_in(FORMAT_1 / "backup.zip")
        yield


def _migrations_in(path):
    with ZipFile(path) as backup:
        return json.loads(backup.read("manifest.json"))["migrations"]


@pytest.fixture(scope="module")
def restored_site(request):
    with restored(request):
        yield


@pytest.fixture
def stored_moment(time_machine, no_outage):
    time_machine.move_to(datetime.fromisoformat(FACTS["at"]), tick=False)
    return time_machine
