"""Two server processes on one PostgreSQL and one Redis."""

import json
import os
import urllib.request

import pytest
from websockets.sync.client import connect

from tests.e2e.quiz import Client, card_shown, create_game, start_game, state_of
from tests.e2e.server import opener, wait_for

pytestmark = pytest.mark.skipif(
    not (os.environ.get("DATABASE_URL") and os.environ.get("REDIS_URL")), reason="needs DATABASE_URL and REDIS_URL"
)


@pytest.fixture(scope="module")
def twin(running_server):
    twin = running_server.twin().start()
    # Its sockets then learn of a move only by a push, never by looking at the database.
    twin.run("from mindsoccer.live.sockets import audience; audience.RESYNC_EVERY_SECONDS *= 10**6")
    yield twin
    twin.close()
    assert "Traceback" not in twin.log, twin.log[:6000]


def test_wrong_passwords_are_counted_across_processes(server, twin):
    wrong = {"email": server.register("Awa")["email"], "password": "wrong"}
    statuses = [process.api("POST", "/api/auth/login", wrong)[0] for process in [server, twin] * 6]
    assert statuses == [401] * 10 + [429] * 2


def test_a_friend_on_one_process_shows_as_online_on_the_other(server, twin):
    awa, koffi = server.register("Awa"), twin.register("Koffi")
    session = server.run(f"""
        from mindsoccer.accounts.models import User
        from tests.mindsoccer.social.support import befriend
        from tests.support import browser_of
        awa, koffi = (User.objects.get(pk=pk) for pk in {[awa["id"], koffi["id"]]})
        befriend(awa, koffi)
        result = browser_of(awa).cookies.output(attrs=[], header="", sep=";")
    """)

    def friends_page():
        with opener.open(urllib.request.Request(f"{server.url}/friends", headers={"Cookie": session})) as page:
            return page.read().decode()

    assert "Koffi" in (before := friends_page())
    assert "En ligne" not in before
    headers = {"Authorization": f"Bearer {koffi['token']}"}
    with connect(f"ws://127.0.0.1:{twin.port}/ws/me", additional_headers=headers, proxy=None) as page:
        assert json.loads(page.recv(timeout=30))["type"] == "INBOX"
        assert "En ligne" in friends_page()


def test_players_of_one_room_sit_on_different_processes_and_outlive_one(server, twin, held_clock):
    """It kills the second process, so it comes last."""
    now = server.run("from mindsoccer import clock; result = clock.now_ms()")
    twin.run(f"from mindsoccer import clock; hold_clock(True); skip({now} - clock.now_ms())")
    awa, koffi = server.register("Awa"), twin.register("Koffi")
    code = create_game(server, awa, "duel", koffi)

    def present():
        return [player["present"] for player in state_of(server, code)["players"]]

    with Client(server, awa, code) as here, Client(twin, koffi, code) as there:
        start_game(server, awa, code)
        wait_for(lambda: present() == [True, True], "both players to sit down")
        for client in (here, there):
            client.send("ACTION_SUBMIT", client.until("PAUSE"), action="continue")
        here.until("PROMPT", kind="buzz")
        there.send("PLAYER_BUZZ", there.until("PROMPT", kind="buzz"))
        assert here.until("BUZZ_CONFIRMED")["side"] == "B"
        there.send("ANSWER_SUBMIT", there.until("PROMPT", kind="ask"), answer="aucune idée")
        here.send("ANSWER_SUBMIT", here.until("PROMPT", players=[awa["id"]]), answer=card_shown(twin, code)["answer"])
        assert there.until("ANSWER_RESULT", correct=True)["scores"] == {"A": 10, "B": -5}

        twin.kill()
        server.run("skip(11_000)")
        wait_for(lambda: present() == [True, False], "the dead process's seat to be freed")
        with Client(server, koffi, code) as moved:
            assert moved.until("ANSWER_RESULT", correct=True)["scores"] == {"A": 10, "B": -5}
            wait_for(lambda: present() == [True, True], "the seat to be taken back")
