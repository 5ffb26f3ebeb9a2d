import shutil
from datetime import timedelta

import pytest
from django.db import OperationalError, connection
from prometheus_client.parser import text_string_to_metric_families

from mindsoccer import celery, clock, tasks
from mindsoccer.hosting.backups import automatic
from mindsoccer.social.models import Mail
from tests.games import support as games
from tests.support import browser_of
from tests.tournaments.support import make_organiser

TOKEN = "un jeton assez long"


@pytest.fixture(autouse=True)
def _own_folder(settings, tmp_path, monkeypatch):
    settings.DATA_DIR, settings.METRICS_TOKEN, settings.BACKUPS = tmp_path, TOKEN, True
    (tmp_path / "backups").mkdir()
    leave_free(monkeypatch, 50 * 1024**3)


def leave_free(monkeypatch, free):
    usage = shutil.disk_usage(".")._replace(free=free)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: usage)


def scrape(client):
    reply = client.get("/metrics", headers={"Authorization": f"Bearer {TOKEN}"})
    samples = (sample for family in text_string_to_metric_families(reply.text) for sample in family.samples)
    return {" ".join([sample.name, *sample.labels.values()]): sample.value for sample in samples}


def state_shown_to(user):
    page = browser_of(user).get("/admin/").text
    return " ".join(page.partition('id="site-state"')[2].partition("</section>")[0].split())


def put_backup():
    (automatic.folder() / f"auto-{clock.now():{automatic.STAMP}}-nightly.zip").write_bytes(b"x" * 2048)


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer wrong", "Bearer é", f"Basic {TOKEN}", TOKEN])
def test_metrics_need_the_token_even_from_an_administrator(boss, settings, header):
    browser = browser_of(boss)
    reply = browser.get("/metrics", headers={"Authorization": header})
    assert (reply.status_code, reply.content) == (401, b"")
    settings.METRICS_TOKEN = ""
    assert browser.get("/metrics", headers={"Authorization": header}).status_code == 404


def test_metrics_give_rooms_queues_jobs_and_the_last_backup(client, time, awa):
    games.add_questions(30)
    games.started("marathon", awa)
    Mail.objects.create(user=awa, letter="any", due_at=clock.now() - timedelta(seconds=90), error="refused")
    Mail.objects.create(user=awa, letter="any", due_at=clock.now(), status=Mail.Status.SENT)
    put_backup()
    tasks.show_that_jobs_run()
    expected = {
        "rooms playing": 1,
        "rooms lobby": 0,
        "queue_waiting mail": 1,
        "queue_waiting push": 0,
        "queue_delay_seconds mail": 90,
        "queue_failing mail": 1,
        "jobs_last_run_timestamp_seconds": clock.now().timestamp(),
        "last_backup_timestamp_seconds": clock.now().timestamp(),
        "database_up": 1,
    }
    found = scrape(client)
    assert {name: found[f"mindsoccer_{name}"] for name in expected} == expected


def test_metrics_count_the_jobs_that_wait(client, db):
    assert celery._publishing.wait(60)
    before = scrape(client)["mindsoccer_jobs_waiting"]
    celery.app.send_task(tasks.show_that_jobs_run.name)
    assert scrape(client)["mindsoccer_jobs_waiting"] == before + 1


def test_the_processs_own_metrics_outlive_the_database(client, db):
    def fail(*arguments):
        raise OperationalError

    with connection.execute_wrapper(fail):
        found = scrape(client)
    assert found["mindsoccer_database_up"] == 0
    assert "mindsoccer_move_seconds_count played" in found


def test_the_admins_home_is_calm_when_all_is_well(time, boss):
    put_backup()
    tasks.show_that_jobs_run()
    shown = state_shown_to(boss)
    assert "shortcut--wrong" not in shown
    assert [
        text for text in ("10 February 2027", "2.0 KB", "They are running", "50.0 GB free") if text not in shown
    ] == []


def test_the_admins_home_says_what_is_wrong(time, boss, monkeypatch):
    put_backup()
    tasks.show_that_jobs_run()
    time.shift(timedelta(days=2))
    Mail.objects.create(user=boss, letter="any", due_at=clock.now() - timedelta(hours=1), error="refused")
    Mail.objects.create(user=boss, letter="any", due_at=clock.now(), status=Mail.Status.FAILED)
    leave_free(monkeypatch, 1000)
    monkeypatch.setattr(automatic, "start_if_due", lambda: 1 / 0)
    tasks.back_up_nightly.apply()
    shown = state_shown_to(boss)
    wanted = ["night’s is missing", "is behind", "1 failed", "1 was given up", "Stopped since", "Make room"]
    assert [text for text in [*wanted, "back_up_nightly failed"] if text not in shown] == []
    assert shown.count("shortcut--wrong") == 4


def test_an_organiser_does_not_see_it(db):
    page = browser_of(make_organiser()).get("/admin/")
    assert (page.status_code, "site-state" in page.text) == (200, False)
