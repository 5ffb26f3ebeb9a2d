"""Playing the quiz against the running server, from a page or from the JSON socket."""

import json
import re
import time

from playwright.sync_api import expect
from websockets.sync.client import connect

from tests.e2e.server import wait_for


def code_of(page):
    page.wait_for_url(re.compile(r"/r/\w{6}$"))
    return page.url.rsplit("/", 1)[1]


def create_game(server, host, mode, *others, **options):
    status, body = server.api("POST", "/api/games", {"mode": mode, "options": options}, host["token"])
    assert status == 201, body
    for other in others:
        assert server.api("POST", f"/api/games/{body['data']['code']}/join", {}, other["token"])[0] == 200
    return body["data"]["code"]


def start_game(server, host, code):
    status, body = server.api("POST", f"/api/games/{code}/start", {}, host["token"])
    assert status == 200, body


def state_of(server, code):
    return server.run(f"from mindsoccer.live.models import Room; result = Room.objects.get(code={code!r}).state")


def card_shown(server, code):
    """The question on screen with its answer, which no client can know."""
    state = state_of(server, code)
    return state["cards"][state["shown"]["slot"]]["card"]


def hurry(server, code):
    """Moves the clock to the room's next deadline or bot's move, and settles it."""
    server.run(f"""
        from mindsoccer import clock
        from mindsoccer.live.rooms import snapshots
        from mindsoccer.live.runtime import sweeper
        if wake_at := snapshots.snapshot({code!r}).wake_at:
            skip(max(wake_at - clock.now_ms(), 0))
            sweeper.wake({code!r})
    """)


def hurry_until(server, code, condition, *, pauses=False):
    """Lets a quiz run on, in one push, until it ends or `condition` holds of `state` and an awaited `prompt`."""
    # A frame on its way holds the deadlines, and may need the room's lock: let go of it, and try again.
    script = f"""
        from games.engine.state import waiting
        from mindsoccer import clock
        from mindsoccer.live.rooms.changes import changing
        with changing({code!r}) as change:
            while not (state := change.room.state)["ending"] and not change.is_held:
                prompts = [each for each in waiting(state) if {pauses} or each["request"]["kind"] != "pause"]
                if any(({condition}) for prompt in prompts):
                    break
                skip(max(change.kind.wake_at(state) - clock.now_ms(), 0))
                change.now = clock.now_ms()
                change.settle(change.now)
        result = None if change.is_held else state
    """
    return wait_for(lambda: server.run(script), "the frames that hold a deadline", seconds=60)


def answer(page, card, *, right=True):
    """Types or taps, as the question asks."""
    expect(page.locator("#turn[data-kind=ask]")).to_be_attached()
    if card["choices"]:
        choice = next(choice for choice in card["choices"] if (choice == card["answer"]) == right)
        page.locator("#turn").get_by_role("button", name=choice, exact=True).click()
    else:
        page.locator("#answer").fill(card["answer"] if right else "aucune idée")
        page.keyboard.press("Enter")


def move_on(*pages):
    """Everyone taps past the rules or the reveal."""
    prompts = [page.locator("#turn[data-kind=pause]").get_attribute("data-prompt") for page in pages]
    for page in pages:
        page.locator("#continue").click()
    for page, prompt in zip(pages, prompts, strict=True):
        expect(page.locator(f"#turn[data-prompt='{prompt}']")).to_have_count(0)


def reply(page, prompt, state, *, right=True):
    """Plays any stored prompt through the page's own controls."""
    request = prompt["request"]
    turn = page.locator(f"#turn[data-prompt='{prompt['id']}']")
    expect(turn).to_be_attached()
    if request["kind"] == "ask":
        answer(page, state["cards"][request["question"]]["card"], right=right)
    elif request["kind"] == "choose" and request["count"] > 1:
        for index in range(request["count"]):
            turn.get_by_role("checkbox").nth(index).check()
        turn.locator(".button--primary").click()
    elif request["kind"] == "bid":
        turn.get_by_role("spinbutton").fill(str(min(request["most"], 30 if right else 20)))
        turn.get_by_role("button", name="Miser").click()
    elif request["kind"] == "write":
        for field in turn.get_by_role("textbox").all():
            field.fill("Zzz, je pense")
        turn.locator(".button--primary").click()
    else:
        turn.get_by_role("button").first.click()
    expect(turn).to_have_count(0)


class Client:
    """One JSON socket, which keeps every frame that it has read."""

    def __init__(self, server, account, code, since=0, **options):
        url = f"ws://127.0.0.1:{server.port}/ws/games/{code}/events?since={since}"
        headers = {"Authorization": f"Bearer {account['token']}"} if account else {}
        self.socket = connect(url, additional_headers=headers, proxy=None, max_queue=None, **options).__enter__()
        self.frames = []

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.socket.close()

    def send(self, type_, prompt=None, **payload):
        self.socket.send(json.dumps({"type": type_, "promptId": prompt and prompt["promptId"], "payload": payload}))

    def until(self, type_, **fields):
        """The payload of the next such frame."""
        deadline = time.monotonic() + 30
        while True:
            self.frames.append(frame := json.loads(self.socket.recv(timeout=deadline - time.monotonic())))
            if frame["type"] == type_ and fields.items() <= frame["payload"].items():
                return frame["payload"]

    def prompt(self, prompt_id):
        """Whether it has been read already or is still to come."""
        read = (frame["payload"] for frame in self.frames if frame["type"] == "PROMPT")
        return next((p for p in read if p["promptId"] == prompt_id), None) or self.until("PROMPT", promptId=prompt_id)
