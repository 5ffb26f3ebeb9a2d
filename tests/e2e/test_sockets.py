"""The JSON socket, over real connections."""

import json
import os
import subprocess
import sys
from urllib.request import Request

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from games.modes import MODES
from tests.e2e.quiz import Client, card_shown, create_game, hurry, hurry_until, start_game, state_of
from tests.e2e.server import ROOT, opener, wait_for

pytestmark = pytest.mark.usefixtures("held_clock")


@pytest.fixture
def duel(server):
    """Two connected clients, at the first question."""
    awa, koffi = server.register("Awa"), server.register("Koffi")
    code = create_game(server, awa, "duel", koffi)
    with Client(server, awa, code) as first, Client(server, koffi, code) as second:
        start_game(server, awa, code)
        hurry(server, code)
        first.account, first.code, first.prompt = awa, code, first.until("PROMPT")
        second.until("PROMPT")
        yield first, second


def test_a_question_from_buzz_to_reveal(server, duel):
    awa, koffi = duel
    card = card_shown(server, awa.code)
    awa.send("DUEL_BUZZ", playerId=0)
    koffi.until("DUEL_ANSWER_WINDOW")
    koffi.send("ANSWER_SUBMIT", answer="moi")
    assert koffi.until("ERROR")["code"] == "not_your_turn"
    awa.send("PLAYER_BUZZ", awa.prompt)
    assert awa.until("ERROR")["code"] == "late"
    assert koffi.until("TIMER_TICK") == {"remainingMs": 5000}
    assert card["explanation"] not in json.dumps(koffi.frames, ensure_ascii=False)

    awa.send("DUEL_ANSWER", answer=card["answer"])
    assert koffi.until("ANSWER_RESULT").items() >= {"correct": True, "scores": {"A": 13, "B": 0}}.items()
    assert koffi.until("ANSWER_REVEAL")["answer"] == card["answer"]
    stored = [frame for frame in koffi.frames if frame["type"] not in ("PING", "ERROR", "TIMER_TICK")]
    assert [frame["seq"] for frame in stored] == list(range(1, len(stored) + 1))
    assert stored[2]["payload"]["player1"] == {"id": awa.account["id"], "side": "A", "name": "Awa"}

    with Client(server, awa.account, awa.code, since=stored[-3]["seq"]) as resumed:
        resumed.until("ANSWER_REVEAL")
        assert resumed.frames == stored[-2:]


def test_each_players_page_gets_a_move_in_their_own_language(server):
    awa, kate = server.register("Awa"), server.register("Kate")
    server.run(
        f"from mindsoccer.accounts.models import User; User.objects.filter(pk={kate['id']}).update(language='en')"
    )
    code = create_game(server, awa, "duel", kate)

    def page_of(account):
        url, bearer = f"ws://127.0.0.1:{server.port}/ws/games/{code}/page", f"Bearer {account['token']}"
        return connect(url, additional_headers={"Authorization": bearer}, proxy=None)

    def push_with(page, text):
        return next(push for push in iter(lambda: page.recv(30), None) if text in push)

    with page_of(awa) as french, page_of(kate) as english:
        start_game(server, awa, code)
        hurry(server, code)
        assert "or press Space" in push_with(english, 'id="buzzer"')
        french.send(json.dumps({"type": "PLAYER_BUZZ"}))
        assert "Awa buzzes" in push_with(english, 'id="feed"')
        assert "Awa buzze (" in push_with(french, 'id="feed"')


def test_prometheus_is_told_of_moves_and_sockets(server, duel):
    server.run("from django.conf import settings; settings.METRICS_TOKEN = 'jeton'")

    def scrape():
        with opener.open(Request(f"{server.url}/metrics", headers={"Authorization": "Bearer jeton"})) as reply:
            lines = [line.rpartition(" ") for line in reply.read().decode().splitlines() if line[0] != "#"]
        return {name.removeprefix("mindsoccer_"): float(value) for name, _, value in lines}

    (awa, koffi), before = duel, scrape()
    awa.send("DUEL_BUZZ")
    koffi.until("DUEL_ANSWER_WINDOW")
    koffi.send("ANSWER_SUBMIT", answer="moi")
    koffi.until("ERROR")
    after = scrape()
    counts = [f'move_seconds_count{{outcome="{outcome}"}}' for outcome in ("played", "refused")]
    assert [after[name] - before[name] for name in counts] == [1, 1]
    assert after["database_wait_seconds_count"] > before["database_wait_seconds_count"]
    wait_for(lambda: scrape()['sockets{kind="EventSocket"}'] == 2, "two sockets")
    koffi.socket.close()
    wait_for(lambda: scrape()['sockets{kind="EventSocket"}'] == 1, "one socket")


def test_bad_frames_are_refused_and_the_room_goes_on(duel):
    awa, koffi = duel
    for frame, code in [
        ("{", "malformed"),
        ("[]", "malformed"),
        (b"\x00\x01", "malformed"),
        ("[" * 4000, "malformed"),
        ('{"type": 1}', "malformed"),
        ('{"type": "PLAYER_BUZZ", "payload": []}', "malformed"),
        ('{"type": "PLAYER_BUZZ", "promptId": {}}', "malformed"),
        ('{"type": "PLAYER_BUZZ", "promptId": 999999999999}', "unknown_prompt"),
        ('{"type": "DANCE"}', "unknown_type"),
        ('{"type": "BID_SUBMIT", "payload": {"amount": NaN}}', "malformed"),
        ('{"type": "PLAYER_BUZZ"}'.ljust(4097), "too_large"),
    ]:
        awa.socket.send(frame)
        assert awa.until("ERROR")["code"] == code
    awa.socket.send('{"type": "PLAYER_BUZZ"}'.ljust(4096))
    awa.until("PROMPT", kind="ask")
    awa.send("ANSWER_SUBMIT", answer="\u202e nul\x07")
    assert koffi.until("ANSWER_RESULT")["answer"] == "nul"


def test_a_flood_is_cut_off_and_the_rival_plays_on(duel):
    awa, koffi = duel
    for _ in range(500):
        awa.socket.send("{}")
    assert awa.until("ERROR", code="throttled")
    with pytest.raises(ConnectionClosed, match="4429"):
        awa.until("GAME_END")
    koffi.send("PLAYER_BUZZ")
    assert koffi.until("BUZZ_CONFIRMED")["side"] == "B"


def test_a_socket_that_fails_closes_and_frees_its_seat(server, duel):
    awa, koffi = duel
    server.run(f"""
        import logging
        from mindsoccer.realtime.loop import broadcast
        from mindsoccer.realtime.socket import sockets_of
        logging.disable(logging.ERROR)
        broadcast(sockets_of({awa.account["id"]}), {{"type": "no.such.handler"}})
    """)
    with pytest.raises(ConnectionClosed, match="4500"):
        awa.until("GAME_END")
    server.run("import logging; logging.disable(logging.NOTSET)")
    wait_for(lambda: not state_of(server, awa.code)["players"][0]["present"], "the seat to be freed")
    koffi.send("PLAYER_BUZZ")
    assert koffi.until("BUZZ_CONFIRMED")["side"] == "B"


def test_a_consumer_that_daphne_cancels_gives_up_its_seat_for_good(server, duel):
    """As happens when a client leaves while its move waits for a stalled database."""
    awa, koffi = duel
    server.run(f"""
        import asyncio
        from mindsoccer.live.sockets import audience
        from mindsoccer.realtime import loop

        async def cancel():
            [socket] = (one for one in audience._audiences[{awa.code!r}].followers if one.player == {awa.account["id"]})
            for task in asyncio.all_tasks():
                waiting = task.get_coro()
                while frame := getattr(waiting, "cr_frame", None):
                    if frame.f_code.co_name == "__call__" and frame.f_locals.get("self") is socket:
                        return task.cancel()
                    waiting = waiting.cr_await

        assert asyncio.run_coroutine_threadsafe(cancel(), loop.server_loop).result()
    """)
    wait_for(lambda: not state_of(server, awa.code)["players"][0]["present"], "the seat to be freed")
    koffi.send("PLAYER_BUZZ")
    koffi.until("BUZZ_CONFIRMED")
    assert not state_of(server, awa.code)["players"][0]["present"]


def test_a_lost_push_is_made_up_for(server, duel):
    awa, koffi = duel
    server.run(f"""
        import asyncio
        from unittest.mock import patch
        from mindsoccer.accounts.models import User
        from mindsoccer.live.rooms import moves
        from mindsoccer.live.sockets import audience
        from mindsoccer.realtime import loop
        with patch("mindsoccer.live.rooms.changes.broadcast"):
            moves.move({awa.code!r}, User.objects.get(pk={awa.account["id"]}), "PLAYER_BUZZ")
        asyncio.run_coroutine_threadsafe(audience.catch_up(), loop.server_loop).result()
    """)
    assert koffi.until("BUZZ_CONFIRMED")["side"] == "A"


def test_an_older_window_takes_the_seat_back_when_the_newer_one_closes(server, duel):
    awa, koffi = duel
    holder = (
        f"from mindsoccer.live.rooms import snapshots; result = snapshots.snapshot({awa.code!r}).seats[0].connection"
    )
    older = server.run(holder)
    with Client(server, awa.account, awa.code) as newer:
        newer.until("PROMPT")
        awa.send("PLAYER_BUZZ")
        assert awa.until("ERROR")["code"] == "seat_taken"
    wait_for(lambda: server.run(holder) == older, "the seat to come back")
    awa.send("PLAYER_BUZZ")
    assert koffi.until("BUZZ_CONFIRMED")["side"] == "A"


def test_who_may_connect_and_move(server, duel):
    awa, _ = duel
    with pytest.raises(InvalidStatus, match="403"):
        Client(server, awa.account, awa.code, origin="http://evil.example")
    for account, code, error in [
        (None, awa.code, "unauthenticated"),
        ({"token": "wrong"}, awa.code, "unauthenticated"),
        (awa.account, "NOPE22", "not_found"),
    ]:
        with Client(server, account, code) as refused:
            assert refused.until("ERROR")["code"] == error
    with Client(server, server.register("Spectator"), awa.code) as spectator:
        spectator.send("PLAYER_BUZZ", spectator.until("PROMPT"))
        assert spectator.until("ERROR")["code"] == "not_seated"


def test_a_measured_round_trip_is_credited(server, duel):
    awa, _ = duel
    with Client(server, awa.account, awa.code) as slow:
        ping = slow.until("PING")
        server.run("skip(150)")
        slow.send("PONG", id=ping["id"])
        slow.send("PLAYER_BUZZ")
        assert slow.until("BUZZ_CONFIRMED")["timeMs"] == 0


def five_prompt_reply(prompt):
    return {
        "ask": ("ANSWER_SUBMIT", {"answer": "je ne sais pas"}),
        "buzz": ("PLAYER_BUZZ", {}),
        "choose": (
            "CHOICE_SUBMIT",
            {"choices": list(range(len(prompt.get("options", ()))))[-prompt.get("count", 1) :]},
        ),
        "bid": ("BID_SUBMIT", {"amount": prompt.get("min")}),
        "write": ("TEXT_SUBMIT", {"text": "Zzz", "answer": "Zut"}),
    }[prompt["kind"]]


def test_a_client_that_knows_five_prompts_plays_all_sixteen_modes(server):
    player = server.register("Awa")
    code = create_game(server, player, "full_match")
    assert server.api("POST", f"/api/games/{code}/bots", {"level": "easy"}, player["token"])[0] == 200
    # Nobody answers this fast, or it would count as a flood.
    server.run("from mindsoccer.realtime import socket; socket.FRAMES_A_SECOND = 1000")
    with Client(server, player, code) as client:
        start_game(server, player, code)
        while not (state := hurry_until(server, code, f"{player['id']} in prompt['players']"))["ending"]:
            awaited = next(p["id"] for p in state["open"] if player["id"] in p["players"] and "reply" not in p)
            prompt = client.prompt(awaited)
            assert all(isinstance(option, str) for option in prompt.get("options", ()))
            type_, payload = five_prompt_reply(prompt)
            client.send(type_, prompt, **payload)
            # Frames are handled in order, so once this one is refused the move has been played.
            client.send("BARRIER")
            assert client.until("ERROR")["code"] in ("unknown_type", "finished")
        assert client.until("GAME_END")["scores"] == state_of(server, code)["scores"]
    server.run("from mindsoccer.realtime import socket; socket.FRAMES_A_SECOND = 20")
    assert {frame["payload"]["mode"] for frame in client.frames if frame["type"] == "ROUND_END"} >= set(MODES)


def test_the_client_in_the_docs_plays_a_duel(server):
    server.run("hold_clock(False)")
    command = [sys.executable, ROOT / "docs" / "duel_client.py", server.url]
    played = subprocess.run(command, capture_output=True, text=True, timeout=120, env={**os.environ, "no_proxy": "*"})
    assert "Final score: {" in played.stdout, played.stderr
