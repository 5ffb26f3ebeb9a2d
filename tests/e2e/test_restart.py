"""A server of its own: its first start, and a kill in the middle of a question."""

import re

import pytest
from playwright.sync_api import expect

from tests.e2e.quiz import Client, answer, card_shown, create_game, hurry, move_on, start_game, state_of
from tests.e2e.server import PASSWORD, Server, wait_for


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("restarted"), redis_database=9).start()
    yield server
    server.close()


def test_a_game_finishes_after_the_server_is_killed_during_a_question(server, open_page):
    awa, koffi = server.register("Awa"), server.register("Koffi")
    code = create_game(server, awa, "duel", koffi, rounds=3, stretch=2)
    page = open_page(awa)
    page.goto(f"/r/{code}")
    start_game(server, awa, code)
    move_on(page)
    page.locator("#buzzer").click()
    answer(page, card_shown(server, code))
    move_on(page)
    page.locator("#buzzer").click()
    expect(page.locator("#turn[data-kind=ask]")).to_be_attached()
    before, card = state_of(server, code), card_shown(server, code)
    server.run(
        "from games.questions.models import Question; Question.objects.filter(key='fr-art-001').update(answer='Mine')"
    )

    server.kill()
    expect(page.locator("#offline")).to_be_visible()
    # Down for far longer than the prompt had left.
    server.skipped_ms += 120_000
    server.start()

    expect(page.locator("#offline")).to_be_hidden()
    expect(page.locator("#score-A")).to_have_text(str(before["scores"]["A"]))
    expect(page.locator("#clock")).to_have_text(re.compile(r"^([3-9]|10)$"))
    answer(page, card)
    expect(page.locator("#solution")).to_have_text(card["answer"])
    while not state_of(server, code)["ending"]:
        hurry(server, code)
    expect(page.locator("#result")).to_contain_text("Victoire")
    with Client(server, koffi, code) as witness:
        scores = witness.until("GAME_END")["scores"]
    verdicts = [frame["payload"] for frame in witness.frames if frame["type"] == "ANSWER_RESULT"]
    assert [verdict["correct"] for verdict in verdicts] == [True, True]
    assert scores == {"A": sum(verdict["points"] for verdict in verdicts), "B": 0}
    kept = "from games.questions.models import Question; result = Question.objects.get(key='fr-art-001').answer"
    assert server.run(kept) == "Mine"
    assert "Traceback" not in server.log


def test_the_printed_link_makes_the_first_admin_and_mail_reaches_the_console(server, open_page):
    page = open_page(desktop=True)
    page.goto(re.search(r"http://\S+/setup/\S+", server.log)[0])
    page.get_by_label("Votre nom ou pseudo").fill("Admin")
    page.get_by_label("Adresse e-mail").fill("admin@example.org")
    page.get_by_label("Mot de passe").fill(PASSWORD)
    page.get_by_role("button", name="Créer mon compte").click()
    expect(page.locator("#toasts")).to_contain_text("administrateur")
    page.goto("/admin/accounts/user/")
    expect(page.locator("#result_list")).to_be_visible()

    server.api("POST", "/api/auth/password-reset", {"email": "admin@example.org"})
    assert wait_for(lambda: "To: admin@example.org" in server.log, "the worker to send the mail")


def test_beat_runs_jobs_inside_the_process(server):
    server.run("""
        from datetime import timedelta
        from django.utils import timezone
        from django_celery_beat.models import PeriodicTask
        from mindsoccer.live.models import Room
        long_ago = timezone.now() - timedelta(days=1)
        Room.objects.create(code="DROPPD", kind="quiz", variant="duel", status="finished", ending="no_show",
                            created_at=long_ago, changed_at=long_ago, finished_at=long_ago)
        job = PeriodicTask.objects.get(task__endswith="announce_dropped_results")
        job.last_run_at = long_ago
        job.save()
    """)
    announced = "from mindsoccer.live.models import Room; result = Room.objects.get(code='DROPPD').announced"
    assert wait_for(lambda: server.run(announced), "beat to run the job", seconds=90)
