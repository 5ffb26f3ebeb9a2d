"""What phones and in-app browsers do differently, as far as Chromium can imitate it."""

import pytest
from playwright.sync_api import expect

from tests.e2e.conftest import launch
from tests.e2e.pages import PHONE, assert_usable, log_in
from tests.e2e.quiz import answer, card_shown, create_game, hurry_until, start_game
from tests.e2e.server import PASSWORD
from tests.e2e.test_duel import typed_questions_only
from tests.e2e.test_weak_line import word_game
from tests.e2e.test_wordgame import row, tile

pytestmark = pytest.mark.usefixtures("held_clock")

STORAGES = {
    "absent": "delete window[name]",
    "null": "Object.defineProperty(window, name, { value: null })",
    "throwing": "Object.defineProperty(window, name, { get() { throw new DOMException('', 'SecurityError'); } })",
}
IPHONE = "Object.defineProperty(navigator, 'userAgent', { value: 'Mozilla/5.0 (iPhone)' })"
# Listeners on the window run last, and still within the tap.
NOTE_FOCUS = "addEventListener('submit', () => (window.focusedByTap = document.activeElement.id))"
KEEP_AUDIO = "window.AudioContext = class extends AudioContext { constructor() { super(); window.audio = this; } }"
PIN = "(tile) => (tile.parentElement.style = 'position: fixed; inset: 0; z-index: 9')"
COUNT_WAKE_LOCKS = """
    window.awake = 0;
    if (navigator.wakeLock) navigator.wakeLock.request = async () => {
      document.body.dataset.awake = ++awake;
      return { release: () => (document.body.dataset.awake = --awake) };
    };
"""


def started(server, open_page, mode, *scripts):
    awa = server.register("Awa")
    rivals = [server.register("Koffi")] if mode == "duel" else []
    code, page = create_game(server, awa, mode, *rivals, **typed_questions_only(server)), open_page(awa)
    for script in scripts:
        page.add_init_script(script)
    page.goto(f"/r/{code}")
    start_game(server, awa, code)
    expect(page.locator("#continue")).to_be_visible()
    return page, code


@pytest.mark.parametrize("storage", STORAGES)
def test_both_games_are_played_without_storage(server, open_page, storage):
    script = f"for (const name of ['localStorage', 'sessionStorage']) {STORAGES[storage]};"
    page, code = started(server, open_page, "cime", script)
    page.locator("#mute").click()
    expect(page.locator("#mute")).to_have_attribute("aria-pressed", "true")
    page.locator("#continue").click()
    expect(page.locator("#answer")).to_be_visible()
    answer(page, card_shown(server, code))
    expect(page.locator("#score-A")).to_have_text("10")

    page.goto("/words")
    page.get_by_role("button", name="Débutant").click()
    page.locator("#guide").get_by_role("button", name="Fermer").click()
    page.locator("#rack .word-tile:not(.word-tile--joker)").first.tap()
    expect(row(page)).to_have_count(1)


@pytest.mark.parametrize(("mode", "opens"), [("cime", True), ("duel", False)])
def test_on_an_iphone_the_tap_before_a_typed_question_opens_the_keyboard(server, open_page, mode, opens):
    page, _ = started(server, open_page, mode, IPHONE, NOTE_FOCUS)
    page.tap("#continue")
    expect(page.locator("#turn:not([data-kind=pause])")).to_be_attached()
    assert (page.evaluate("focusedByTap") == "answer") == opens


def test_sound_comes_back_after_a_lock(server, open_page):
    page, _ = started(server, open_page, "cime", KEEP_AUDIO)
    page.tap("#score-A")
    page.evaluate("audio.resume().then(() => audio.suspend())")
    page.evaluate("audio.onstatechange = () => (document.body.dataset.audio = audio.state); 0")
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.locator("body")).to_have_attribute("data-audio", "running")


def test_the_screen_stays_awake_until_the_game_ends(server, open_page):
    page, code = started(server, open_page, "marathon", COUNT_WAKE_LOCKS)
    page.locator("#continue").click()
    expect(page.locator("#turn[data-kind=ask]")).to_be_attached()
    expect(page.locator("body")).to_have_attribute("data-awake", "1")
    hurry_until(server, code, "False")
    expect(page.locator("body")).to_have_attribute("data-awake", "0")


def test_a_large_minimum_text_size_leaves_a_tile_as_it_is(server, chromium):
    (cleo, code), pictures = word_game(server), []
    with launch(chromium.browser_type, "--blink-settings=minimumFontSize=20") as enlarging:
        for browser in (chromium, enlarging):
            with browser.new_context(base_url=server.url, reduced_motion="reduce", **PHONE) as context:
                log_in(page := context.new_page(), cleo)
                page.goto(f"/r/{code}")
                page.keyboard.press("Escape")
                # The same whole pixels in both, whatever the text around it.
                tile(page, "rack", "W").evaluate(PIN)
                pictures.append(page.screenshot(clip={"x": 5, "y": 5, "width": 36, "height": 36}, caret="initial"))
    assert pictures[0] == pictures[1]


def test_doubled_text_fits_a_phone_from_the_home_page_to_the_result(server, open_page):
    awa = server.register("Awa Traoré")
    code, page = create_game(server, awa, "jackpot", server.register("Koffi")), open_page(awa)
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": 32}})

    def width(path):
        page.goto(path)
        assert page.evaluate("getComputedStyle(document.documentElement).fontSize") == "32px"
        return page.evaluate("document.documentElement.scrollWidth")

    widths = [width("/"), width(f"/r/{code}")]
    start_game(server, awa, code)
    for moment in ("prompt['request']['kind'] == 'buzz'", "False"):
        hurry_until(server, code, moment)
        widths.append(width(f"/r/{code}"))
    assert widths == [360] * 4


def test_a_long_word_in_a_clue_fits_a_phone_at_doubled_text(server, open_page):
    awa = server.register("Awa")
    code, page = create_game(server, awa, "jackpot", server.register("Koffi")), open_page(awa)
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    start_game(server, awa, code)
    hurry_until(server, code, "prompt['request']['kind'] == 'buzz'")
    page.goto(f"/r/{code}")
    width = "(element, word) => (element.textContent = word) && document.documentElement.scrollWidth"
    assert page.locator(".clues li").first.evaluate(width, "intergouvernementale") == 360


def post(page, path, **form):
    """As another tab of the same browser would."""
    token = next(cookie["value"] for cookie in page.context.cookies() if cookie["name"] == "csrftoken")
    assert page.request.post(path, form={"csrfmiddlewaretoken": token, **form}, max_redirects=0).status == 302


def test_a_game_goes_on_in_the_browser_that_changed_the_password(server, open_page):
    page, _ = started(server, open_page, "cime")
    with page.expect_websocket(lambda socket: "/games/" in socket.url):
        post(page, "/account/password", current_password=PASSWORD, password="quatre gros chiens")
    page.locator("#continue").click()
    expect(page.locator("#answer")).to_be_visible()
    expect(page.locator("#ended")).to_be_hidden()


@pytest.mark.parametrize("line_is_up", [True, False])
def test_a_page_says_that_it_was_signed_out_and_stops_calling(server, open_page, line_is_up):
    page, code = started(server, open_page, "cime")
    elsewhere = page.context.new_page()
    elsewhere.goto("/words")
    if not line_is_up:
        page.context.set_offline(True)
        expect(page.locator("#offline")).to_be_visible()
    post(page, "/logout")
    page.context.set_offline(False)
    for each in (page, elsewhere):
        expect(each.locator("#ended").get_by_role("link", name="Se connecter")).to_be_visible()
    expect(page.locator("#room")).to_be_hidden()
    expect(page.locator("#ended a:visible")).to_have_attribute("href", f"/login?next=/r/{code}")
    assert_usable(page, "signed-out")

    calls = []
    for each in (page, elsewhere):
        each.on("websocket", calls.append)
        each.evaluate("dispatchEvent(new Event('online'))")
    # Longer than any wait between two tries.
    page.wait_for_timeout(3500)
    assert calls == []
