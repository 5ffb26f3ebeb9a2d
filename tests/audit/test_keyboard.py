"""Games played with key presses alone. Locators only say where the focus must end up."""

import pytest
from playwright.sync_api import expect

from games.engine.state import waiting
from tests.e2e.quiz import code_of, create_game, hurry, start_game, state_of
from tests.e2e.server import wait_for
from tests.e2e.test_wordgame import rig, row, tile

pytestmark = pytest.mark.usefixtures("held_clock")

FOCUS_SHOWS = "(element) => getComputedStyle(element).outlineStyle !== 'none'"


def tab_to(target, *, most=30):
    expect(target).to_be_visible()
    for _ in range(most):
        if target.evaluate("(element) => element === document.activeElement"):
            break
        target.page.keyboard.press("Tab")
    expect(target).to_be_focused(timeout=1)
    expect(target).to_be_in_viewport()
    assert target.evaluate(FOCUS_SHOWS)


def press(target, key="Enter", **reach):
    tab_to(target, **reach)
    target.page.keyboard.press(key)


def type_in(field, text, **reach):
    tab_to(field, **reach)
    field.page.keyboard.press("Control+A")
    field.page.keyboard.type(text)


def reply(page, prompt, state):
    """The clock is running, so each control must be a few keys away at most."""
    request, turn = prompt["request"], page.locator(f"#turn[data-prompt='{prompt['id']}']")
    expect(turn).to_be_attached()
    card = request["question"] is not None and state["cards"][request["question"]]["card"]
    match request["kind"]:
        case "buzz":
            page.keyboard.press("Space")
        case "ask" if card["choices"]:
            press(turn.get_by_role("button", name=card["answer"], exact=True), most=len(card["choices"]))
        case "ask":
            type_in(page.locator("#answer"), card["answer"] + "\n", most=0)
        case "choose" if request["count"] > 1:
            for box in turn.get_by_role("checkbox").all()[: request["count"]]:
                press(box, "Space", most=1)
            page.keyboard.press("Enter")
        case "choose":
            press(turn.get_by_role("button").first, most=1)
        case "bid":
            type_in(turn.get_by_role("spinbutton"), f"{min(request['most'], 30)}\n", most=2)
        case "write":
            type_in(turn.get_by_role("textbox"), "Zzz, je pense\n", most=0)
        case "pause":
            press(page.locator("#continue"), most=2)
    expect(page.locator(f"#turn[data-prompt='{prompt['id']}'] :enabled")).to_have_count(0)


def play_out(server, page, code, player, *, until=lambda played: False):
    """Returns what was played. The others' prompts run out, or fall to their bot."""
    played, answered = set(), set()
    while not (state := state_of(server, code))["ending"] and not until(played):
        mine = [each for each in waiting(state) if player in each["players"] and each["id"] not in answered]
        if not mine:
            hurry(server, code)
            continue
        answered.add((prompt := mine[0])["id"])
        reply(page, prompt, state)
        wait_for(lambda: state_of(server, code) != state, "the move")
        played.add((prompt["request"]["kind"], prompt["request"]["count"] > 1))
    return played


def test_a_newcomer_goes_from_home_to_the_end_of_a_duel_and_into_its_rematch(server, open_page):
    page = open_page(desktop=True)
    page.goto("/")
    type_in(page.get_by_label("Votre nom ou pseudo"), "Koffi\n")
    code = code_of(page)
    press(page.locator("#start"))
    expect(page.locator("#score-A")).to_be_visible()
    played = play_out(server, page, code, state_of(server, code)["players"][0]["id"])
    assert {kind for kind, _ in played} == {"pause", "buzz", "ask"}
    expect(page.locator("#result")).to_contain_text("Victoire")
    press(page.locator("#rematch"), most=2)
    page.wait_for_url(lambda url: code not in url)


@pytest.mark.parametrize(
    ("mode", "prompt"),
    [
        ("panier", ("choose", False)),
        ("capoeira", ("choose", True)),
        ("jackpot", ("bid", False)),
        ("tirs_au_but", ("write", False)),
    ],
)
def test_the_other_prompts(server, open_page, mode, prompt):
    awa = server.register("Awa")
    code, page = create_game(server, awa, mode, server.register("Koffi")), open_page(awa, desktop=True)
    page.goto(f"/r/{code}")
    start_game(server, awa, code)
    assert prompt in play_out(server, page, code, awa["id"], until=lambda played: prompt in played)


def test_a_newcomer_lays_a_word_and_uses_a_power(server, open_page):
    page = open_page(desktop=True)
    page.goto("/")
    press(page.get_by_role("navigation").get_by_role("link", name="Mots"))
    type_in(page.get_by_label("Votre nom ou pseudo"), "Cléo")
    press(page.get_by_role("button", name="Débutant"))
    for _ in range(4):
        press(page.locator("#guide-next"), most=0)
    code = code_of(page)
    rig(server, code, A=("WETSJA?", "PS"))
    expect(page.locator("#yellows")).to_have_text("PS")

    # Tiles are buttons too, for those who cannot see which letters to type.
    press(tile(page, "rack", "J"))
    page.keyboard.type("aspe")
    press(tile(page, "rack", "?"))
    page.keyboard.press("n")
    expect(row(page)).to_have_text(list("JASPEN"))
    page.keyboard.type("t\n")
    expect(page.locator(".duel-score").first).to_have_text("66")

    hurry(server, code)
    expect(page.locator("#power-discard")).to_be_enabled()
    press(page.locator("#power-discard"))
    press(page.locator("#ask-yes"), most=1)
    expect(page.locator(".recent")).to_contain_text("a jeté deux lettres")
