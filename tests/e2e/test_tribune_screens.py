"""A projector never scrolls, and a phone shows its own verdict."""

from playwright.sync_api import expect

from tests.e2e.pages import assert_usable, screenshot
from tests.e2e.quiz import hurry
from tests.e2e.tribune import answer_for, assert_fits, join_by_phone, open_tribune, seat_guests

USUAL = {
    "text": "Quel fleuve traverse Niamey ?",
    "answer": "Le Niger",
    "choices": ["Le Niger", "Le Sénégal", "La Volta", "Le Congo"],
    "explanation": "Long de 4 180 km, il prend sa source en Guinée.",
}
LONGEST = {
    "text": ("Quelle est cette très longue question ? " * 25)[:999] + "?",
    "answer": "0" + " choix très long" * 12,
    "choices": [f"{number}" + " choix très long" * 12 for number in range(8)],
    "explanation": ("Une explication qui n’en finit pas. " * 56)[:2000],
}
TYPED = {"text": "Quelle est la capitale du Bénin ?", "answer": "Porto-Novo"}


def test_every_state_fits_a_projector_with_500_players_and_the_longest_texts(server, open_page, held_clock):
    host = server.register("Madame Sow")
    code = open_tribune(server, host, [USUAL, LONGEST, TYPED], paced="host", seconds=60)
    screen, phone = open_page(host, desktop=True), open_page()
    screen.goto(f"/r/{code}")
    assert_fits(screen, "empty")
    names = [f"{'W' * 37}{number:03}" if number % 2 else f"Élève {number}" for number in range(499)]
    crowd = [guest["id"] for guest in seat_guests(server, code, names)]
    join_by_phone(phone, code, "Awa")
    expect(screen.locator("#player-count")).to_have_text("500 joueurs")
    assert_fits(screen, "lobby")
    assert_usable(phone, "tribune-phone-lobby")

    screen.locator("#next").click()
    expect(screen.locator(".waiting-count")).to_be_visible()
    assert_fits(screen, "ready")
    hurry(server, code)
    expect(phone.locator("#question")).to_have_text(USUAL["text"])
    answer_for(server, code, {user: USUAL["choices"][user % 7 % 4] for user in crowd[:400]})
    expect(screen.locator("#answer-count b")).to_have_text("400")
    assert_fits(screen, "ask")
    assert_usable(phone, "tribune-phone-ask")
    screen.locator("#pause").click()
    expect(phone.locator("#question")).to_have_count(0)
    assert_fits(screen, "paused")
    screen.locator("#pause.button--primary").click()
    phone.get_by_role("button", name="Le Niger").click()
    expect(phone.locator(".verdict--right #points")).to_have_text("1000")
    expect(screen.locator("#leaders li").first).to_contain_text("Awa")
    assert_fits(screen, "reveal")
    assert_usable(screen, "tribune-reveal")
    assert_usable(phone, "tribune-phone-right")

    screen.locator("#next").click()
    expect(screen.locator(".choices li")).to_have_count(8)
    assert_fits(screen, "longest-ask")
    answer_for(server, code, {user: LONGEST["choices"][user % 8] for user in crowd})
    phone.get_by_role("button", name="3 choix").click()
    expect(phone.locator(".verdict--wrong")).to_be_visible()
    expect(screen.locator("#explanation")).to_be_visible()
    assert_fits(screen, "longest-reveal")

    screen.locator("#next").click()
    expect(phone.locator("#answer")).to_be_focused()
    screenshot(phone, "tribune-phone-typed")
    typed = ["W" * 200, "Porto-Novo", "porto novo", "Cotonou", "Cotonou", "Lomé", *map(str, range(20))]
    answer_for(server, code, {user: typed[place % len(typed)] for place, user in enumerate(crowd)})
    screen.locator("#close-question").click()
    expect(phone.locator(".verdict--silent")).to_be_visible()
    expect(screen.locator(".said li")).to_have_count(6)
    assert_fits(screen, "typed-reveal")

    screen.locator("#show-players").click()
    screen.get_by_label("Chercher un joueur").fill("awa")
    expect(screen.locator("#player-list li")).to_have_count(1)
    screen.locator("#player-list").get_by_label("Nom").fill("Awa D.")
    screen.get_by_role("button", name="Renommer").click()
    expect(phone.locator("#own")).to_contain_text("Awa D.")
    assert_usable(screen, "tribune-players")
    screen.keyboard.press("Escape")

    screen.locator("#next").click()
    expect(screen.locator("#podium li")).to_have_count(3)
    assert_fits(screen, "podium")
    expect(phone.locator("#result")).to_be_visible()
    assert_usable(phone, "tribune-phone-over")
