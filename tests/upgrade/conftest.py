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
def new_database(folder):
    usual, on_server = connection.settings_dict["NAME"], connection.vendor == "postgresql"
    name = f"test_upgrade_{os.getpid()}" if on_server else str(folder / "mindsoccer.sqlite3")
    if on_server:
        connection.cursor().execute(f"CREATE DATABASE {name}")
    _use(name)
    try:
        yield
    finally:
        _use(usual)
        if on_server:
            connection.cursor().execute(f"DROP DATABASE {name} WITH (FORCE)")


@contextmanager
def upgraded(folder, blocker, *, in_place=False):
    """A restore loads the rows into the release's own tables, then migrates: on PostgreSQL, that is the upgrade."""
    with ZipFile(FORMAT_1 / "backup.zip") as backup:
        key = backup.read("secret-key").decode()
        if in_place:
            backup.extractall(folder, [name for name in backup.namelist() if name.startswith("uploads/")])
            database = lzma.decompress((FORMAT_1 / "mindsoccer.sqlite3.xz").read_bytes())
            (folder / "mindsoccer.sqlite3").write_bytes(database)
    own_folder = override_settings(DATA_DIR=folder, MEDIA_ROOT=folder / "uploads", SECRET_KEY=key)
    with blocker.unblock(), own_folder, new_database(folder):
        if in_place:
            call_command("migrate", verbosity=0)
        else:
            call_command("restore", FORMAT_1 / "backup.zip")
        yield


@pytest.fixture(scope="module")
def restored_site(django_db_setup, django_db_blocker, tmp_path_factory):
    with upgraded(tmp_path_factory.mktemp("site"), django_db_blocker):
        yield


@pytest.fixture
def stored_moment(time_machine, no_outage):
    time_machine.move_to(datetime.fromisoformat(FACTS["at"]), tick=False)
    return time_machine
