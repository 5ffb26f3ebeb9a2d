from playwright.sync_api import expect

from tests.e2e.pages import assert_usable

SCREEN = {"width": 360, "height": 740}
OWN_SHEET = "() => { navigator.share = async (shared) => { window.shared = shared; }; }"


def test_home_fits_two_screens_however_busy_and_a_tribune_starts_in_three_taps(server, open_page):
    awa = server.register("Awa")
    server.run(f"""
        from mindsoccer.accounts.models import User
        from tests.mindsoccer.home.busy import make_busy
        make_busy(User.objects.get(pk={awa["id"]}))
    """)
    for name, page in (("newcomer", open_page()), ("busy", host := open_page(awa))):
        page.set_viewport_size(SCREEN)
        page.goto("/")
        assert_usable(page, f"home-{name}")
        assert page.evaluate("document.documentElement.scrollHeight") <= 2 * SCREEN["height"]
    expect(host.locator("#to-do a:visible")).to_have_count(3)

    host.get_by_role("link", name="Animer une Tribune").tap()
    host.get_by_role("button", name="Ouvrir la salle").tap()
    expect(host.locator("#next")).to_be_visible()
    pupil = open_page()
    pupil.goto(host.url)
    pupil.locator("#enter input[name=name]").fill("Bio")
    pupil.get_by_role("button", name="Rejoindre la partie").tap()
    expect(pupil.locator(".waiting")).to_be_visible()
    assert_usable(host, "tribune-share")
    host.get_by_role("button", name="Lancer la partie").tap()
    expect(host.locator("#end")).to_be_visible()


def test_an_invitation_goes_to_the_phones_sheet_or_else_to_whatsapp_or_the_clipboard(server, open_page):
    page = open_page(server.register("Awa"))
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto("/quiz")
    assert_usable(page, "modes")
    page.get_by_role("link", name="Panier").tap()
    expect(page.get_by_role("button", name="Inviter des amis")).to_be_visible()
    assert_usable(page, "mode")
    page.get_by_role("button", name="Inviter des amis").tap()
    link = page.locator("#invitation").input_value()
    expect(page.locator("#team-A")).to_contain_text("Awa")
    button, whatsapp = page.locator("[data-share]"), page.get_by_role("link", name="WhatsApp")

    page.evaluate(OWN_SHEET)
    button.tap()
    assert page.evaluate("window.shared.url") == link
    expect(whatsapp).to_be_hidden()

    page.evaluate("() => { navigator.share = undefined; }")
    button.tap()
    expect(whatsapp).to_be_visible()
    assert_usable(page, "share-unfolded")
    page.locator("[data-copy-text]").tap()
    expect(page.locator(".toast")).to_contain_text("Copié")
    assert page.evaluate("navigator.clipboard.readText()").endswith(f"\n{link}")
