"""A Tribune as programs play it, and through the death of its server."""

import os
from contextlib import ExitStack, suppress

import pytest
from playwright.sync_api import expect
from websockets.exceptions import ConnectionClosed

from tests.e2e.quiz import Client, create_game, hurry, start_game
from tests.e2e.server import wait_for
from tests.e2e.tribune import join_by_phone, open_tribune, seat_guests

QUESTIONS = [
    {"text": "Capitale du Bénin ?", "answer": "Porto-Novo"},
    {"text": "Capitale du Togo ?", "answer": "Lomé", "choices": ["Lomé", "Kara"], "seconds": 30},
]


@pytest.fixture
def connect():
    """Opens JSON sockets, and closes them at the end."""
    with ExitStack() as stack:
        yield lambda *arguments: stack.enter_context(Client(*arguments))


def report_of(server, host, code):
    return server.api("GET", f"/api/games/{code}/report", token=host["token"])[1]["data"]["players"]


def wait_until_connected(server, host, code):
    def seats():
        return server.api("GET", f"/api/games/{code}", token=host["token"])[1]["data"]["seats"]

    wait_for(lambda: all(seat["present"] for seat in seats()), "everyone to be connected")


def test_programs_play_a_whole_game(server, held_clock, connect):
    host, awa, bio = (server.register(name) for name in ("Madame Sow", "Awa", "Bio"))
    pack = server.api("POST", "/api/packs", {"name": "Capitales", "questions": QUESTIONS}, host["token"])[1]["data"]
    code = create_game(server, host, "tribune", awa, pack=pack["id"], paced="host", seconds=10)
    desk, first, late = (connect(server, account, code) for account in (host, awa, bio))
    start_game(server, host, code)
    assert first.until("PAUSE")["topic"] == "intro"
    hurry(server, code)

    prompt = first.until("PROMPT")
    assert (prompt["kind"], prompt["players"], prompt["timeoutMs"]) == ("ask", [awa["id"]], 10_000)
    assert (desk.until("PROMPT")["players"], late.until("PROMPT")["players"]) == ([], [])
    late.send("ANSWER_SUBMIT", prompt, answer="Porto-Novo")
    assert late.until("ERROR")["code"] == "not_seated"
    assert server.api("POST", f"/api/games/{code}/join", {}, bio["token"])[0] == 200
    assert late.until("PROMPT")["players"] == [bio["id"]]
    for typed in ("Cotonou", "Porto-Novo"):
        late.send("ANSWER_SUBMIT", prompt, answer=typed)
    assert (late.until("ANSWER_RECEIVED"), late.until("ERROR")["code"]) == ({"promptId": 1}, "repeated")
    first.send("ACTION_SUBMIT", action="next")
    first.until("ERROR")
    server.run("skip(5000)")
    first.send("ANSWER_SUBMIT", prompt, answer="porto novo")
    first.until("ANSWER_RECEIVED", promptId=1)
    first.until("ANSWER_RESULT", correct=True, points=750, score=750, rank=1)
    late.until("ANSWER_RESULT", correct=False, points=0, score=0, rank=2)

    desk.send("ACTION_SUBMIT", action="next")
    prompt = late.until("PROMPT", promptId=2, timeoutMs=30_000)
    assert sorted(prompt["question"]["choices"]) == ["Kara", "Lomé"]
    late.send("ANSWER_SUBMIT", prompt, answer="Lomé")
    late.until("ANSWER_RECEIVED", promptId=2)
    hurry(server, code)
    late.until("ANSWER_RESULT", correct=True, points=1000, score=1000, rank=1)
    first.send("ANSWER_SUBMIT", prompt, answer="Lomé")
    assert first.until("ERROR")["code"] == "late"

    desk.send("ACTION_SUBMIT", action="next")
    ranking = first.until("GAME_END", score=750, rank=2)["ranking"]
    assert [(line["name"], line["score"], line["rank"]) for line in ranking] == [("Bio", 1000, 1), ("Awa", 750, 2)]
    lines = [(line["id"], line["score"], len(line["answers"])) for line in report_of(server, host, code)]
    assert lines == [(bio["id"], 1000, 2), (awa["id"], 750, 1)]
    connect(server, awa, code).until("ANSWER_RESULT", promptId=1, points=750)


@pytest.mark.skipif(
    not (os.environ.get("DATABASE_URL") and os.environ.get("REDIS_URL")), reason="needs DATABASE_URL and REDIS_URL"
)
def test_a_crowd_answers_twice_through_two_processes(server, connect):
    twin = server.twin().start()
    try:
        now = server.run("from mindsoccer import clock; result = clock.now_ms()")
        twin.run(f"from mindsoccer import clock; skip({now} - clock.now_ms())")
        host = server.register("Madame Sow")
        code = open_tribune(server, host, QUESTIONS, paced="host", seconds=600, flat=True)
        guests = seat_guests(server, code, ["Élève"] * 30)
        pairs = [[connect(process, guest, code) for process in (server, twin)] for guest in guests]
        start_game(twin, host, code)
        prompts = [client.until("PROMPT") for pair in pairs for client in pair]
        for pair in pairs:
            for client, typed in zip(pair, ("Porto-Novo", "Cotonou"), strict=True):
                client.send("ANSWER_SUBMIT", prompts[0], answer=typed)
        told = [[client.until("ANSWER_RESULT")["score"] for client in pair] for pair in pairs]
        stored = {line["id"]: line for line in report_of(server, host, code)}
        for guest, scores in zip(guests, told, strict=True):
            [answer] = stored[guest["id"]]["answers"]
            assert scores == [1000 * (answer["answer"] == "Porto-Novo")] * 2
    finally:
        twin.close()
    assert "Traceback" not in twin.log, twin.log[:6000]


def test_every_acknowledged_answer_counts_once_after_the_server_is_killed(server, open_page, connect):
    host = server.register("Madame Sow")
    code = open_tribune(server, host, QUESTIONS, paced="host", seconds=120, flat=True)
    guests = seat_guests(server, code, [f"Élève {number}" for number in range(60)])
    clients = [connect(server, guest, code) for guest in guests]
    phone = join_by_phone(open_page(), code, "Awa")
    expect(phone.locator("#own")).to_contain_text("Awa")
    wait_until_connected(server, host, code)
    start_game(server, host, code)
    [prompt, *_] = [client.until("PROMPT") for client in clients]
    phone.locator("#answer").fill("Porto-Novo")

    # Twenty are acknowledged, twenty are on their way, and twenty have not answered.
    for client in clients[:20]:
        client.send("ANSWER_SUBMIT", prompt, answer="Porto-Novo")
    for client in clients[:20]:
        client.until("ANSWER_RECEIVED")
    for client in clients[20:40]:
        client.send("ANSWER_SUBMIT", prompt, answer="Porto-Novo")
    server.kill()
    acknowledged = {guest["id"] for guest in guests[:20]}
    for guest, client in zip(guests[20:40], clients[20:40], strict=True):
        with suppress(ConnectionClosed):
            client.until("ANSWER_RECEIVED")
            acknowledged.add(guest["id"])
    expect(phone.locator("#offline")).to_be_visible()
    phone.keyboard.press("Enter")
    # Down for longer than the question had left.
    server.skipped_ms += 300_000
    server.start()

    expect(phone.get_by_text("Réponse reçue").first).to_be_visible()
    back = [connect(server, guest, code, old.frames[-1]["seq"]) for guest, old in zip(guests, clients, strict=True)]
    for client in back:
        again = client.until("PROMPT", promptId=1, timeoutMs=120_000)
        assert again["deadline"] > prompt["deadline"] + 300_000
        client.send("ANSWER_SUBMIT", again, answer="Cotonou")
    told = {guest["id"]: client.until("ANSWER_RESULT") for guest, client in zip(guests, back, strict=True)}
    assert {told[pk]["score"] for pk in acknowledged} == {1000}
    assert {told[guest["id"]]["score"] for guest in guests[40:]} == {0}
    expect(phone.locator("#points")).to_have_text("1000")
    report = report_of(server, host, code)
    assert [len(line["answers"]) for line in report] == [1] * 61
    assert all(line["score"] == told[line["id"]]["score"] for line in report if line["name"] != "Awa")
