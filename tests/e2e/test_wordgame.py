"""The word game in real browsers, against a real server."""

import json
import re

from playwright.sync_api import expect
from websockets.sync.client import connect

from tests.e2e.conftest import launch
from tests.e2e.pages import PHONE, assert_usable, log_in, screenshot


def rig(server, code, **hands):
    """Sets tiles of a game, on a board of 2L . W . W . +10 for its first turn, which is A's."""
    server.run(
        f"""
        from mindsoccer.live.rooms.changes import changing
        from wordgame.rooms.state import WordRoomState
        from wordgame.rules.scoring import layouts_of
        with changing({code!r}) as change:
            match, hands = WordRoomState.load(change.room.state), {hands!r}
            game, number = match.game, 0
            while layouts_of(str(number))[0] != "2.W.W.+":
                number += 1
            game.seed, game.first, game.bag = str(number), "A", hands.pop("bag", game.bag)
            for side, (rack, yellows) in hands.items():
                game.hands[side].rack, game.hands[side].yellows = rack, yellows
            change.update(state=match.dump())
        """
    )


def stars(page):
    return int(re.search(r"\d+", page.locator("#stars").inner_text())[0])


def tile(page, zone, letter):
    return page.locator(f"#{zone} .word-tile", has_text=letter).first


def row(page):
    return page.locator("#row .word-tile")


def confirm(page, power):
    page.tap(f"#power-{power}")
    page.tap("#ask-yes")


def test_two_phones_play_with_every_power_and_reach_the_end(server, open_page):
    awa, ben = open_page(server.register("Awa")), open_page(server.register("Benoît"))
    awa.goto("/words")
    awa.get_by_role("button", name="Par lien").click()
    awa.wait_for_url("**/r/*")
    code = awa.url.rpartition("/")[2]
    ben.goto(awa.url)
    ben.locator("#join button").click()

    expect(awa.locator("#guide")).to_be_visible()
    for lesson in range(4):
        if lesson == 1:
            screenshot(awa, "word-guide")
        awa.tap("#guide-next")
    ben.locator("#guide").get_by_role("button", name="Fermer").tap()
    rig(server, code, A=("WETSJA?", "PS"), B=("MNORUIE", ""))
    expect(awa.locator("#yellows")).to_have_text("PS")
    expect(awa.locator("#row .slot").first).to_have_attribute("data-slot", "2")

    # Shuffle, then a word by dragging and tapping, with a joker.
    order = awa.locator("#rack").inner_text()
    awa.tap("#shuffle")
    assert awa.locator("#rack").inner_text() != order
    tile(awa, "rack", "A").drag_to(awa.locator("#row .slot").nth(1))
    expect(awa.locator("[data-when=gap]")).to_be_visible()
    tile(awa, "rack", "J").tap()
    expect(awa.locator("[data-show=penalty]")).to_have_text("−4")
    expect(awa.locator("#propose")).to_be_visible()
    for zone, letter in [("yellows", "S"), ("yellows", "P"), ("rack", "E"), ("rack", "?")]:
        tile(awa, zone, letter).tap()
    awa.locator("#joker [value=N]").tap()
    tile(awa, "rack", "T").tap()
    expect(awa.locator("[data-show=total]")).to_have_text("66")
    expect(awa.locator("#gift")).to_have_text("SE")
    expect(awa.locator("[data-when=known]")).to_be_visible()
    assert_usable(awa, "word-laid")

    # A word prepared while waiting is still there when the turn comes.
    ben.keyboard.type("mur")
    awa.tap("#play")
    expect(ben.locator("#yellows")).to_have_text("SE")
    expect(row(ben)).to_have_text(list("MUR"))
    expect(ben.locator("body")).to_contain_text("Awa a joué JASPENT")

    before = stars(ben)
    ben.tap("#power-peek")
    expect(ben.locator("#rival-rack .word-tile")).to_have_count(7)
    expect(awa.locator(".recent")).to_contain_text("Benoît regarde votre jeu")
    ben.dblclick("#power-hint", delay=80)
    expect(row(ben)).to_have_count(1)
    expect(ben.locator("#part-powers")).to_contain_text("9 indices")
    screenshot(ben, "word-powers")
    confirm(ben, "exchange")
    expect(awa.locator("#yellows")).to_have_text("SE")
    assert stars(ben) == before - 3

    awa.tap("#bag")
    expect(awa.locator("#unseen li")).to_have_count(27)
    screenshot(awa, "word-unseen")
    awa.keyboard.press("Escape")
    confirm(awa, "discard")
    expect(ben.locator("#yellows .word-tile")).to_have_count(2)

    # The last tiles: a refused word keeps the turn, then both pass.
    rig(server, code, bag="", A=("KW", ""), B=("ZOOQ", ""))
    expect(ben.locator("#rack .word-tile")).to_have_count(4)
    ben.keyboard.type("zq\n")
    expect(ben.locator("#toasts")).to_contain_text("ZQ n’est pas dans le dictionnaire")
    ben.tap("#propose")
    expect(ben.locator("#toasts")).to_contain_text("Merci")
    ben.keyboard.press("Backspace")
    ben.keyboard.type("oo\n")
    confirm(awa, "pass")
    confirm(ben, "pass")

    expect(awa.locator("#result h1")).to_have_text("Victoire !")
    expect(ben.locator("#result h1")).to_have_text("Vainqueur : Awa")
    expect(awa.locator(".duel-score").first).to_have_text(str(66 - 2 - 20))
    expect(awa.locator(".summary").first).to_contain_text("−20")
    expect(awa.locator(".word-log")).to_contain_text("Meilleur coup")
    expect(awa.locator(".score-graph polyline")).to_have_count(2)
    expect(awa.locator("#rematch")).to_be_visible()
    assert_usable(awa, "word-end")


def test_a_tournament_game_against_the_bot_from_the_keyboard(server, open_page):
    page = open_page(server.register("Cléo"), desktop=True)
    page.goto("/words")
    page.get_by_role("button", name="Tournoi ouvert").click()
    assert_usable(page, "word-tournament")
    page.get_by_role("button", name="Jouer la partie du jour").click()
    expect(page.locator("#guide")).to_be_visible()
    page.keyboard.press("Escape")
    rig(server, page.url.rpartition("/")[2], A=("WETSJA?", "PS"))
    expect(page.locator("#yellows")).to_have_text("PS")
    page.keyboard.type("swappes\n")
    expect(page.locator(".duel-score").first).to_have_text("56")
    expect(page.locator(".recent-turn")).to_have_count(2)
    screenshot(page, "word-desktop")
    page.goto("/words")
    expect(page.get_by_role("heading", name="À vous de jouer")).to_be_visible()
    assert_usable(page, "word-home")


def test_a_five_day_page_follows_the_start_and_a_replay_with_no_star_is_no_dead_end(server, open_page):
    account = server.register("Dossou")
    tournament = server.api("POST", "/api/wordgame/tournaments", {"level": "easy"}, account["token"])[1]["data"]["id"]
    page, api = open_page(account), f"/api/wordgame/tournaments/{tournament}"
    page.clock.install()
    page.goto(f"/words/tournaments/{tournament}")
    server.api("POST", f"{api}/start", token=account["token"])
    page.clock.run_for(10_000)
    expect(page.get_by_role("button", name="Jouer la partie du jour")).to_be_visible()

    code = server.api("POST", f"{api}/play", token=account["token"])[1]["data"]["code"]
    server.api("POST", f"/api/wordgame/games/{code}/resign", token=account["token"])
    server.run(
        f"from wallet import ledger; from wallet.rewards import shop;"
        f"ledger.spend_stars({account['id']}, 10, key='{code}', cause=shop.BOUGHT())"
    )
    page.clock.run_for(10_000)
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Rejouer").click()
    expect(page.get_by_role("alert")).to_contain_text("étoile")
    assert_usable(page, "word-replay-refused")
    page.goto("/words")
    expect(page.locator(f"#game-{code}")).to_contain_text("Tournoi")
    assert_usable(page, "word-lists")


def test_a_program_plays_on_the_json_socket(server):
    token = server.register("Programme")["token"]
    code = server.api("POST", "/api/wordgame/games", {"level": "hard"}, token)[1]["data"]["code"]
    url = f"{server.url.replace('http', 'ws')}/ws/games/{code}/events"
    with connect(url, additional_headers={"Authorization": f"Bearer {token}"}, proxy=None) as socket:

        def until(type_):
            while (frame := json.loads(socket.recv(timeout=20)))["type"] != type_:
                pass
            return frame["payload"]

        prompt = until("PROMPT")
        assert (len(prompt["rack"]), len(prompt["yellows"])) == (7, 2)
        for _ in range(2):
            socket.send(json.dumps({"type": "DISCARD", "promptId": prompt["promptId"]}))
        assert until("ERROR")["code"] == "not_your_turn"
        assert until("PROMPT")["promptId"] > prompt["promptId"]
    assert [
        turn["side"] for turn in server.api("GET", f"/api/games/{code}", token=token)[1]["data"]["view"]["log"]
    ] == ["A", "B"]


def test_an_unknown_word_can_be_proposed_with_text_twice_as_large(server, chromium):
    with launch(chromium.browser_type, "--blink-settings=defaultFontSize=32") as enlarging:
        page = enlarging.new_page(base_url=server.url, viewport=PHONE["viewport"], reduced_motion="reduce")
        log_in(page, server.register("Awa"))
        page.goto("/words")
        page.get_by_role("button", name="Débutant").click()
        page.locator("#guide").get_by_role("button", name="Fermer").click()
        rig(server, page.url.rpartition("/")[2], A=("WKZMQY?", "WX"))
        expect(page.locator("#yellows")).to_have_text("WX")
        page.keyboard.type("wk")
        expect(page.locator("#propose")).to_be_visible()
        assert_usable(page, "word-large-text")
