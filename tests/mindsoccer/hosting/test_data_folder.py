import errno
import logging
import os
import stat
from pathlib import Path

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command

from chaos.cluster import free_port
from mindsoccer.hosting import data_folder, logs
from mindsoccer.hosting.secrets import kept_secret
from mindsoccer.management.commands import serve
from tests.support import race


@pytest.fixture
def database(tmp_path, monkeypatch):
    (file := tmp_path / "site.sqlite3").touch()
    monkeypatch.setattr(data_folder, "sqlite_file", lambda: file)
    return file


@pytest.fixture
def start(monkeypatch, settings):
    """Says whether `serve` went as far as serving."""
    settings.REDIS_URL = ""

    def start():
        served = []
        monkeypatch.setattr(serve.Command, "serve", lambda *args, **kwargs: served.append(True))
        call_command("serve", port=free_port())
        return bool(served)

    return start


def refuse(code):
    def call(*args, **kwargs):
        raise OSError(code, os.strerror(code))

    return call


def test_processes_agree_on_one_secret_on_a_disk_without_hard_links(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "link", refuse(errno.EPERM))
    made = []
    race(*[lambda: made.append(kept_secret(tmp_path / "key"))] * 4)
    assert made == [(tmp_path / "key").read_text()] * 4


def test_a_first_start_on_a_read_only_disk_names_the_folder(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.NamedTemporaryFile", refuse(errno.EROFS))
    with pytest.raises(ImproperlyConfigured, match=f"{tmp_path}: Read-only.*MINDSOCCER_DATA_DIR"):
        kept_secret(tmp_path / "key")


@pytest.mark.parametrize("name", ["", "site.sqlite3", "site.sqlite3-wal"])
def test_a_read_only_database_stops_the_start_and_is_named(database, start, monkeypatch, name):
    # Root, which CI is, may write anything.
    monkeypatch.setattr(os, "access", lambda path, mode: bool(Path(path).stat().st_mode & stat.S_IWUSR))
    (culprit := database.parent / name).touch()
    culprit.chmod(0o500)
    with pytest.raises(ImproperlyConfigured, match=f"{culprit} is read-only"):
        start()
    culprit.chmod(0o700)
    assert start()


def test_a_second_server_on_one_sqlite_file_is_refused_until_the_first_has_gone(database, start):
    with data_folder.serving(), pytest.raises(CommandError, match="already running"):
        start()
    assert start()


@pytest.mark.parametrize(
    ("sqlite", "redis", "warned"), [(True, True, True), (False, False, True), (False, True, False)]
)
def test_other_second_servers_start_and_are_told_what_they_lack(
    database, start, settings, monkeypatch, capsys, sqlite, redis, warned
):
    monkeypatch.setattr(data_folder, "sqlite_file", lambda: database if sqlite else None)
    settings.REDIS_URL = "redis://127.0.0.1" if redis else ""
    with data_folder.serving():
        assert start()
    assert ("PostgreSQL and Redis" in capsys.readouterr().err) is warned


def test_an_error_that_comes_back_at_each_sweep_is_logged_once_a_minute():
    repeats = logs.Repeats()

    def is_written(cause):
        error = OSError(cause)
        return repeats.filter(logging.LogRecord("a", logging.ERROR, "", 0, "Failed", (), (OSError, error, None)))

    assert [is_written(cause) for cause in ("full", "full", "read-only")] == [True, False, True]
    repeats.forget_at -= logs.REPEAT_AFTER_SECONDS
    assert is_written("full")
