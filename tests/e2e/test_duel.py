import pytest
from playwright.sync_api import expect

from tests.e2e.pages import assert_usable, screenshot
from tests.e2e.quiz import answer, card_shown, code_of, create_game, hurry, move_on, start_game, state_of

pytestmark = pytest.mark.usefixtures("held_clock")

NASTY_NAME = "<img src=x onerror=alert(1)>"


def typed_questions_only(server):
    """A category without multiple choice, for tests about the answer field."""
    server.run("""
        from games.questions.models import Category, Question
        category, _ = Category.objects.get_or_create(slug="typed", defaults={"name": "Typed"})
        category.questions.set(Question.objects.filter(type="STANDARD", language="FR", key__contains="histoire"))
    """)
    return {"category": "typed"}


def test_two_phones_play_a_whole_duel_with_a_reload(server, open_page):
    host, guest = open_page(server.register("Awa")), open_page()
    host.goto("/")
    assert_usable(host, "home")
    host.get_by_role("link", name="Duel en direct").click()
    host.get_by_label("3", exact=True).check()
    host.get_by_text("Plus d’options").click()
    host.get_by_label("Temps de réponse").select_option("2")
    assert_usable(host, "mode")
    host.get_by_role("button", name="Inviter des amis").click()
    code = code_of(host)
    expect(host.locator("#start")).to_be_disabled()

    guest.goto("/")
    guest.get_by_label("Code de la partie").fill(code.lower())
    guest.get_by_role("button", name="Rejoindre").click()
    guest.get_by_label("Votre nom ou pseudo").fill(NASTY_NAME)
    screenshot(guest, "join")
    guest.get_by_role("button", name="Rejoindre la partie").click()
    guest.get_by_role("button", name="Je suis prêt").click()
    expect(host.locator("#team-B")).to_contain_text(f"{NASTY_NAME} Prêt", use_inner_text=True)
    assert_usable(host, "lobby")
    host.locator("#start").click()
    move_on(host, guest)

    expect(host.locator("#buzzer")).to_be_visible()
    screenshot(host, "buzz")
    host.keyboard.press("Space")
    answer(host, card_shown(server, code))
    expect(guest.locator("#solution")).to_be_visible()
    screenshot(guest, "reveal")
    move_on(host, guest)
    first = state_of(server, code)["scores"]["A"]
    assert 10 <= first <= 13

    expect(guest.locator("#buzzer")).to_be_visible()
    question = guest.locator("#question").inner_text()
    guest.reload()
    expect(guest.locator("#question")).to_have_text(question)
    expect(guest.locator("#score-A")).to_have_text(str(first))
    assert 0 < int(guest.locator("#clock").inner_text()) <= 20
    expect(host.locator("#part-status")).not_to_contain_text("n’est plus là")
    guest.locator("#buzzer").click()
    card = card_shown(server, code)
    answer(guest, card, right=False)
    answer(host, card)
    move_on(host, guest)

    expect(host.locator("#buzzer")).to_be_visible()
    hurry(server, code)
    move_on(host, guest)

    expect(host.locator("#result")).to_contain_text("Victoire")
    expect(guest.locator("#result")).to_contain_text("Awa")
    expect(guest.locator("#score-A")).to_have_text(str(first + 10))
    expect(guest.locator("#score-B")).to_have_text("-5")
    expect(guest.locator(".passage")).to_have_count(3)
    assert_usable(guest, "result")

    guest.locator("#rematch").click()
    guest.wait_for_url(lambda url: code not in url)
    host.get_by_role("button", name="Rejoindre la revanche").click()
    for page in (host, guest):
        expect(page.locator("#team-A")).to_contain_text("Awa")


def test_a_newcomer_finishes_a_duel_against_a_bot_then_keeps_it_by_signing_up(server, open_page):
    page = open_page()
    page.goto("/")
    page.get_by_label("Votre nom ou pseudo").fill("Koffi")
    page.get_by_role("button", name="Jouer maintenant").click()
    code = code_of(page)
    page.locator("#start").click()
    expect(page.locator("#score-A")).to_be_visible()
    expect(page.get_by_role("link", name="Créer un compte")).to_be_hidden()
    while not state_of(server, code)["ending"]:
        hurry(server, code)
    expect(page.locator("#result")).to_be_visible()

    page.get_by_role("link", name="Créer un compte").click()
    expect(page.get_by_label("Votre nom ou pseudo")).to_have_value("Koffi")
    page.get_by_label("Adresse e-mail").fill(f"koffi-{code}@example.org")
    page.get_by_label("Mot de passe").fill("trois petits chats")
    assert_usable(page, "signup")
    page.get_by_role("button", name="Créer mon compte").click()
    expect(page.locator("#toasts")).to_contain_text("Votre compte est prêt")
    expect(page.locator("#rematch")).to_be_visible()
    expect(page.get_by_role("link", name="Créer un compte")).to_have_count(0)


def test_the_draft_and_focus_outlive_pushes_and_a_lost_network(server, open_page):
    awa, koffi = server.register("Awa"), server.register("Koffi")
    code = create_game(server, awa, "cime", koffi, **typed_questions_only(server))
    climber, mate = open_page(awa), open_page(koffi)
    climber.goto(f"/r/{code}")
    expect(climber.locator("#team-A")).to_contain_text("Hôte")
    start_game(server, awa, code)
    move_on(climber)
    expect(climber.locator("#turn[data-kind=choose]")).to_be_focused()
    climber.keyboard.press("Tab")
    expect(climber.locator("#turn").get_by_role("button", name="Awa")).to_be_focused()
    climber.keyboard.press("Enter")
    expect(climber.locator("#answer")).to_be_focused()
    climber.keyboard.type("brouil")

    mate.goto(f"/r/{code}")
    expect(climber.locator("#part-status")).not_to_contain_text("Koffi")
    climber.context.set_offline(True)
    expect(climber.locator("#offline")).to_be_visible()
    climber.context.set_offline(False)
    expect(climber.locator("#offline")).to_be_hidden()
    climber.keyboard.type("lon")
    expect(climber.locator("#answer")).to_have_value("brouillon")

    # About what a phone's keyboard leaves.
    climber.set_viewport_size({"width": 360, "height": 320})
    for part in ("#clock", "#question", "#answer"):
        expect(climber.locator(part)).to_be_in_viewport(ratio=1)
    screenshot(climber, "keyboard")
    answer(climber, card_shown(server, code))
    expect(mate.locator("#score-A")).to_have_text("10")
