"""Every state of a room that shows something new, on a phone; the projector on a wide screen."""

import pytest
from playwright.sync_api import expect

from games.engine.state import waiting
from games.modes import MODES
from tests.e2e.quiz import create_game, hurry_until, reply, start_game
from tests.e2e.test_wordgame import rig, tile

pytestmark = pytest.mark.usefixtures("held_clock")

# A round's first question shows its picture. Other prompts look the same in every round.
NEW = """
    (prompt["request"]["kind"], prompt["request"]["topic"]) not in {seen}
    or state["shown"] and prompt["request"]["kind"] != "pause"
    and state["setup"]["rounds"][state["round"]]["mode"] not in {modes}
""".replace("\n", "")


def test_every_mode_and_prompt_of_a_full_match(server, open_page, audit):
    awa, koffi = server.register("Awa"), server.register("Koffi")
    code = create_game(server, awa, "full_match", koffi)
    phones = {account["id"]: open_page(account) for account in (awa, koffi)}
    for phone in phones.values():
        phone.goto(f"/r/{code}")
    audit(phones[koffi["id"]], "lobby-of-a-player")
    start_game(server, awa, code)

    seen, modes = set(), set()
    while not (state := hurry_until(server, code, NEW.format(seen=seen, modes=modes), pauses=True))["ending"]:
        prompt, mode = waiting(state)[0], state["setup"]["rounds"][state["round"]]["mode"]
        kind, topic = prompt["request"]["kind"], prompt["request"]["topic"]
        seen.add((kind, topic))
        phone = phones[prompt["players"][0]]
        expect(phone.locator(f"#turn[data-prompt='{prompt['id']}']")).to_be_attached()
        audit(phone, f"{mode}-{kind}-{topic}")
        if topic == "half_time":
            expect(phone.locator("#answer")).to_be_hidden()
        if state["shown"] and kind != "pause":
            expect(phone.locator(".picture")).to_be_visible()
            modes.add(mode)
        if kind != "pause":
            reply(phone, prompt, state)
    assert modes == set(MODES)
    assert {kind for kind, _ in seen} == {"ask", "buzz", "choose", "bid", "write", "pause"}

    expect(phone.locator(".chapter").first).to_be_visible()
    phone.locator(".chapter > summary").first.click()
    audit(phone, "result-of-a-match")


def test_a_question_written_then_contested(server, open_page, audit):
    awa, koffi = server.register("Awa"), server.register("Koffi")
    code = create_game(server, awa, "smash_a", koffi)
    phones = {account["id"]: open_page(account) for account in (awa, koffi)}
    for phone in phones.values():
        phone.goto(f"/r/{code}")
    start_game(server, awa, code)
    for topic in ("prepare", "question", "top", "send", "contest", "reason"):
        prompt = waiting(hurry_until(server, code, "True"))[0]
        assert prompt["request"]["topic"] == topic
        phone = phones[prompt["players"][0]]
        turn = phone.locator(f"#turn[data-prompt='{prompt['id']}']")
        expect(turn).to_be_attached()
        if topic in ("question", "contest", "reason"):
            audit(phone, f"smash_a-{topic}")
        if topic == "question":
            turn.get_by_role("textbox").first.fill("Quelle est la capitale du Mali ?")
            turn.get_by_role("textbox").last.fill("Bamako")
            phone.keyboard.press("Enter")
        else:
            turn.get_by_role("button").last.click()
        expect(turn).to_have_count(0)


def test_the_referee_and_the_projector(server, open_page, audit):
    host, awa, koffi = (server.register(name) for name in ("Arbitre", "Awa", "Koffi"))
    code = create_game(server, host, "panier")
    referee, phone, projector = open_page(host), open_page(awa), open_page(desktop=True)
    referee.goto(f"/r/{code}")
    referee.get_by_role("button", name="Arbitrer").click()
    expect(referee.locator("#team-A")).to_contain_text("Place libre")
    for player in (awa, koffi):
        assert server.api("POST", f"/api/games/{code}/join", {}, player["token"])[0] == 200
    phone.goto(f"/r/{code}")
    projector.goto(f"/r/{code}/projector")
    audit(referee, "lobby-of-a-referee")
    audit(projector, "projector-lobby")

    start_game(server, host, code)
    state = hurry_until(server, code, f"prompt['request']['kind'] == 'ask' and prompt['players'] == [{awa['id']}]")
    reply(phone, waiting(state)[0], state, right=False)
    expect(referee.locator("#confirm")).to_be_visible()
    for panel in referee.locator("#referee summary").all():
        panel.click()
    audit(referee, "referee")
    audit(phone, "verdict-held")
    referee.locator("#confirm").click()
    expect(projector.locator("#solution")).to_be_visible()
    audit(projector, "projector-reveal")
    audit(phone, "reveal-of-a-miss")
    referee.locator("#pause").click()
    expect(phone.locator("#part-controls")).to_contain_text("en pause")
    phone.context.set_offline(True)
    expect(phone.locator("#offline")).to_be_visible()
    audit(phone, "paused-and-offline")
    referee.locator("#resume").click()
    expect(referee.locator("#pause")).to_be_visible()
    hurry_until(server, code, "False")
    expect(projector.locator("#result")).to_be_visible()
    audit(projector, "projector-result")


def test_the_word_game_and_its_dialogs(server, open_page, audit):
    page = open_page(server.register("Cléo"))
    page.goto("/words")
    page.get_by_role("button", name="Débutant").click()
    expect(page.locator("#guide")).to_be_visible()
    for lesson in range(page.locator("#guide .lesson").count()):
        audit(page, f"word-guide-{lesson}")
        page.locator("#guide-next").click()
    rig(server, page.url.rpartition("/")[2], A=("WETSJA?", "PS"))
    expect(page.locator("#yellows")).to_have_text("PS")
    audit(page, "word-empty")
    openers = {"joker": tile(page, "rack", "?"), "unseen": page.locator("#bag"), "ask": page.locator("#power-discard")}
    assert page.locator("dialog").count() == len([*openers, "guide"])
    for dialog, opener in openers.items():
        opener.click()
        expect(page.locator(f"#{dialog}")).to_be_visible()
        audit(page, f"word-{dialog}")
        page.keyboard.press("Escape")
    page.keyboard.type("jw")
    expect(page.locator("#propose")).to_be_visible()
    audit(page, "word-unknown")
    page.keyboard.press("Escape")
    page.locator("#power-peek").click()
    expect(page.locator("#rival-rack")).to_be_visible()
    page.keyboard.type("jaspent")
    expect(page.locator("[data-when=known]")).to_be_visible()
    audit(page, "word-laid")
    page.keyboard.press("Enter")
    page.locator("#log summary").click()
    audit(page, "word-waiting")
