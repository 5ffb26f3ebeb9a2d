"""Pictures and sounds, on phones and the projector."""

import pytest
from playwright.sync_api import expect

from tests.e2e.pages import assert_usable, screenshot
from tests.e2e.quiz import answer, card_shown, create_game, hurry, hurry_until, move_on, start_game
from tests.games.questions.media import samples

# The page's one player is outside the document, so its starts are noted here. A tap lifts the ban, as in a browser.
WATCH_SOUNDS = """
    window.starts = [];
    const play = HTMLMediaElement.prototype.play;
    HTMLMediaElement.prototype.play = function () {
      if (window.banned && window.event?.type !== "click") return Promise.reject({ name: "NotAllowedError" });
      window.player = this;
      starts.push(this.src);
      return play.call(this);
    };
"""


@pytest.fixture
def stocked(server):
    """Two categories that no other room draws from."""
    server.run("""
        from games.questions.content import store
        from games.questions.content.records import Record
        from games.questions.media import files
        from games.questions.models import Category
        from tests.games.questions.media import samples
        for slug, content in (("drapeaux", samples.picture(size=(900, 600))), ("hymnes", samples.sound(seconds=50))):
            if Category.objects.get_or_create(slug=slug, name=slug, exclusive=True)[1]:
                same = {"status": "published", "categories": (slug,), "themes": ("musique",)}
                same |= {"media": files.keep(content, None).name, "media_credit": "Archives du Mali"}
                same |= {"media_description": "Trois temps", "explanation": "Il a été adopté en 1961."}
                text = "De quel pays d’Afrique de l’Ouest s’agit-il ? ({})"
                store.add([Record(text.format(n), "Le Mali", **same) for n in range(16)])
    """)


def seated(server, open_page, mode, **options):
    accounts = server.register("Awa"), server.register("Koffi")
    code = create_game(server, accounts[0], mode, accounts[1], **options)
    pages = [*map(open_page, accounts), open_page(desktop=True)]
    pages[2].set_viewport_size({"width": 1280, "height": 720})
    for page, path in zip(pages, ("", "", "/projector"), strict=True):
        page.add_init_script(WATCH_SOUNDS)
        page.goto(f"/r/{code}{path}")
    start_game(server, accounts[0], code)
    return code, *pages


def test_a_picture_loads_before_the_clock_and_is_enlarged(server, open_page, held_clock, stocked):
    code, awa, koffi, projector = seated(server, open_page, "duel", category="drapeaux", rounds=3)
    expect(awa.locator("#continue")).to_be_visible()
    assert not awa.evaluate("performance.getEntriesByType('resource').some(({ name }) => name.includes('media'))")
    held = []
    koffi.route("**/media/*", lambda route: held.append(route))
    move_on(awa, koffi)
    expect(awa.locator("#get-ready:not([data-signals])")).to_be_visible()
    assert_usable(awa, "media-get-ready")
    expect(koffi.locator("#get-ready[data-signals]")).to_be_visible()
    while not held:
        koffi.wait_for_timeout(20)
    held[0].continue_()

    for page in (awa, koffi, projector):
        expect(page.get_by_alt_text("Trois temps")).to_have_js_property("naturalWidth", 900)
    expect(awa.locator("#buzzer")).to_be_in_viewport(ratio=1)
    expect(awa.get_by_text("Archives du Mali")).to_have_count(0)
    assert_usable(awa, "media-picture")
    koffi.get_by_role("button", name="Agrandir").click()
    assert_usable(koffi, "media-enlarged")
    awa.locator("#buzzer").click()
    awa.set_viewport_size({"width": 360, "height": 340})
    for part in ("#question", "#clock", "#answer", ".media img"):
        expect(awa.locator(part)).to_be_in_viewport(ratio=1)
    screenshot(awa, "media-keyboard")
    awa.set_viewport_size({"width": 360, "height": 700})
    answer(awa, card_shown(server, code))
    expect(projector.get_by_text("Archives du Mali")).to_be_visible()
    assert_usable(projector, "media-projector")
    assert projector.evaluate("document.documentElement.scrollHeight") <= 720
    screenshot(awa, "media-reveal")
    expect(koffi.get_by_role("dialog")).to_be_visible()

    hurry_until(server, code, "False")
    expect(koffi.get_by_role("dialog")).to_have_count(0)
    expect(awa.locator("#summary .media img").first).to_have_js_property("naturalWidth", 900)
    awa.goto(f"/r/{code}/replay")
    awa.get_by_role("button", name="Agrandir").click()
    awa.get_by_role("button", name="Fermer").click()
    assert_usable(awa, "media-replay")


def test_a_sound_plays_once_through_redraws_or_waits_for_a_tap(server, open_page, held_clock, stocked):
    code, awa, koffi, _projector = seated(server, open_page, "duel", category="hymnes")
    koffi.evaluate("window.banned = true")
    move_on(awa, koffi)
    expect(awa.get_by_role("button", name="Pause")).to_be_visible()
    assert_usable(koffi, "media-sound-refused")
    koffi.get_by_role("button", name="Écouter").click()
    koffi.wait_for_function("() => player.currentTime > 0")

    awa.locator("#buzzer").click()
    answer(awa, card_shown(server, code))
    expect(awa.locator("#solution")).to_be_visible()
    expect(awa.get_by_role("button", name="Pause")).to_be_visible()
    screenshot(awa, "media-sound")
    assert [source[:5] for source in awa.evaluate("starts")] == ["blob:"]
    hurry(server, code)
    awa.wait_for_function("() => starts.length === 2")


def test_a_host_keeps_sounds_to_the_projector(server, open_page, held_clock, stocked):
    code, awa, koffi, projector = seated(server, open_page, "capoeira", category="hymnes", projector_sound=True)
    hurry_until(server, code, "prompt['request']['kind'] == 'ask'")
    projector.wait_for_function("() => starts.length === 1")
    expect(
        projector.get_by_role("button", name="Écouter").or_(projector.get_by_role("button", name="Pause"))
    ).to_be_visible()
    for page in (awa, koffi):
        expect(page.get_by_text("grand écran")).to_be_visible()
        expect(page.get_by_role("button", name="Écouter")).to_have_count(0)
        assert page.evaluate("starts") == []
    screenshot(awa, "media-sound-elsewhere")
    screenshot(projector, "media-sound-projector")


def test_an_editor_sees_a_picture_in_the_preview_before_saving(server, open_page):
    editor = server.register("Sènami")
    server.run(f"""
        from django.contrib.auth.models import Group
        Group.objects.get(name="Editors").user_set.add({editor["id"]})
    """)
    page = open_page(editor, desktop=True)
    page.goto("/admin/questions/question/add/")
    page.locator("#id_text").fill("Quel est ce drapeau ?")
    file = {"name": "mali.png", "mimeType": "image/png", "buffer": samples.picture(7)}
    page.get_by_label("Image ou son").set_input_files(file)
    expect(page.locator("#preview img")).to_have_js_property("naturalWidth", 320)
    page.get_by_label("Description").fill("Celui du Mali")
    page.locator("#id_answer").fill("Le Mali")
    expect(page.get_by_text("La description trahit la réponse")).to_be_visible()
    assert_usable(page, "media-admin")
    page.locator("[name=_continue]").click()
    page.wait_for_url("**/change/")
    expect(page.locator("#preview").get_by_alt_text("Celui du Mali")).to_have_js_property("naturalWidth", 320)
