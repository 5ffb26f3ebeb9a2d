"""Self-paced quizzes, against the running server."""

from playwright.sync_api import expect

from tests.e2e.pages import assert_usable
from tests.e2e.quiz import Client, answer, card_shown, code_of, move_on


def play(server, page, rights):
    """Plays the room on the page to its end, and returns the questions that it showed."""
    code, asked = code_of(page), []
    for right in rights:
        move_on(page)
        expect(page.locator("#turn[data-kind=ask]")).to_be_attached()
        asked.append(page.locator("#question").inner_text())
        answer(page, card_shown(server, code), right=right)
    move_on(page)
    return asked


def test_a_challenge_goes_from_one_phone_to_a_new_guest_on_another(server, open_page, held_clock):
    sender, friend = open_page(server.register("Awa")), open_page()
    sender.goto("/challenges")
    assert_usable(sender, "challenge-new")
    sender.get_by_role("button", name="Lancer le défi").click()
    asked = play(server, sender, [True, True, False, True, False, True, True])
    expect(sender.locator("#coins")).to_be_visible()
    expect(sender.locator(".bell-count")).to_have_text("2")
    assert sender.locator(".toast").count() == 0
    sender.get_by_role("link", name="Envoyer le défi").click()
    sender.locator("summary", has_text="Envoyer le défi").click()
    message = sender.get_by_role("button", name="Copier").get_attribute("data-copy-text")
    assert message.startswith("🟩🟩❌🟩❌🟩🟩 5/7")
    assert_usable(sender, "challenge-to-send")

    friend.goto("/q/" + message.rsplit("/q/", 1)[1])
    expect(friend.get_by_role("heading", name="Awa lance un défi")).to_be_visible()
    expect(friend.locator("#questions")).to_have_count(0)
    assert_usable(friend, "challenge-received")
    friend.get_by_label("Votre nom ou pseudo").fill("Koffi")
    friend.get_by_role("button", name="Relever le défi").click()
    assert play(server, friend, [True, False, True, True, True, True, True]) == asked
    assert_usable(friend, "challenge-over")
    friend.get_by_role("link", name="Comparer nos réponses").click()
    expect(friend.locator("#versus .figure")).to_have_text(["6000", "5000"])
    second = friend.locator(".compared").nth(1)
    expect(second.locator(".given--wrong")).to_contain_text("Vous")
    expect(second.locator(".given--right")).to_contain_text("Awa")
    assert_usable(friend, "challenge-compared")

    sender.goto("/inbox")
    expect(sender.get_by_text("Koffi remporte votre défi")).to_be_visible()
    sender.get_by_role("link", name="Comparer").click()
    expect(sender.locator("#versus")).to_contain_text("Koffi")


def test_a_program_plays_the_daily_quiz_through_the_socket(server, held_clock):
    account = server.register("Ben")
    code = server.api("POST", "/api/daily", {}, account["token"])[1]["data"]["code"]
    with Client(server, account, code) as client:
        for _ in range(10):
            client.send("ACTION_SUBMIT", client.until("PAUSE"), action="continue")
            client.send("ANSWER_SUBMIT", client.until("PROMPT", side="A"), answer=card_shown(server, code)["answer"])
            assert client.until("ANSWER_RESULT")["points"] == 1000
        client.send("ACTION_SUBMIT", client.until("PAUSE"), action="continue")
        assert client.until("GAME_END")["scores"]["A"] == 10_000
    today = server.api("GET", "/api/daily", None, account["token"])[1]["data"]
    assert (today["streak"], today["own"]["score"], today["own"]["rank"]) == (1, 10_000, 1)
