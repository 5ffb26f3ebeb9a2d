"""What a match does to the eye, the ear and the hand, and what a player can switch off."""

import pytest
from playwright.sync_api import expect

from tests.e2e.pages import screenshot
from tests.e2e.quiz import answer, card_shown, create_game, hurry_until, start_game
from tests.e2e.test_duel import typed_questions_only

pytestmark = pytest.mark.usefixtures("held_clock")

SENSES = """
    window.noted = { notes: 0, felt: [], effects: [] };
    OscillatorNode.prototype.start = () => noted.notes++;
    OscillatorNode.prototype.stop = () => {};
    navigator.vibrate = (pattern) => noted.felt.push(pattern.join());
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (...terms) {
      noted.effects.push(`${this.classList[1]} ${this.textContent}`.trim());
      return animate.apply(this, terms);
    };
"""
RIGHT, WRONG, TICK = "30,50,30", "220", "30"


@pytest.mark.parametrize("is_quiet", [False, True], ids=["with everything", "muted, with reduced motion"])
def test_a_climb_is_seen_heard_and_felt_unless_the_player_says_not(server, open_page, is_quiet):
    awa = server.register("Awa")
    code, page = create_game(server, awa, "marathon", **typed_questions_only(server)), open_page(awa)
    page.emulate_media(reduced_motion="reduce" if is_quiet else "no-preference")
    page.add_init_script(SENSES)
    page.goto(f"/r/{code}")
    page.locator("#mute" if is_quiet else "h1").first.tap()
    start_game(server, awa, code)
    hurry_until(server, code, "True")
    for word, right in (("Juste", True), ("2 d’affilée", True), ("Faux", False)):
        # About what a phone's keyboard leaves.
        page.set_viewport_size({"width": 360, "height": 320 if right else 700})
        answer(page, card_shown(server, code), right=right)
        expect(page.locator("#verdict")).to_contain_text(word)
        for part in ("#verdict", "#clock", "#question", "#solution"):
            expect(page.locator(part)).to_be_in_viewport(ratio=1)
        screenshot(page, f"feel-{is_quiet}-{word[0]}")
        hurry_until(server, code, "True")
    hurry_until(server, code, "False")
    expect(page.locator("#result")).to_contain_text("Awa")

    noted = page.evaluate("noted")
    if is_quiet:
        assert noted == {"notes": 0, "felt": [], "effects": []}
    else:
        assert [each for each in noted["felt"] if each in (RIGHT, WRONG)] == [RIGHT, RIGHT, WRONG]
        assert (noted["effects"].count("flying +10"), noted["effects"].count("glow")) == (2, 3)
        assert noted["notes"] > 0


def test_each_last_second_is_felt_once_by_whoever_must_answer_and_a_win_is_celebrated(server, open_page):
    awa, koffi = server.register("Awa"), server.register("Koffi")
    code = create_game(server, awa, "duel", koffi)
    pages = mover, rival = open_page(awa), open_page(koffi)
    for page in pages:
        page.emulate_media(reduced_motion="no-preference")
        page.add_init_script(f"{SENSES}; performance.now = () => window.ms ?? 0")
        page.goto(f"/r/{code}")
        page.keyboard.press("Shift")
    start_game(server, awa, code)
    hurry_until(server, code, "True")
    expect(mover.locator("#buzzer")).to_be_visible()
    mover.keyboard.press("Space")
    expect(mover.locator("#buzzer:enabled")).to_have_count(0)
    hurry_until(server, code, "prompt['request']['kind'] == 'ask'")
    for page in pages:
        expect(page.locator("#clock")).to_have_text("5")
        notes = page.evaluate("noted.notes")
        for left in (4, 3, 2, 1):
            page.evaluate(f"ms = {(5 - left) * 1000}")
            expect(page.locator("#clock")).to_have_text(str(left))
        assert page.evaluate("noted.notes") - notes == 3
    assert [page.evaluate("noted.felt").count(TICK) for page in pages] == [3, 0]

    hurry_until(server, code, "False")
    for page in pages:
        expect(page.locator("#result")).to_contain_text("Koffi")
    assert ["confetti" in page.evaluate("noted.effects") for page in pages] == [False, True]
    screenshot(rival, "feel-win")
