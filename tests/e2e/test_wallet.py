import io
import re

from PIL import Image
from playwright.sync_api import expect

from tests.e2e.pages import assert_usable, screenshot
from tests.e2e.server import PASSWORD


def manage(server, *arguments):
    server.run(f"from django.core.management import call_command; call_command(*{arguments!r})")


def test_a_player_tops_up_through_an_admin_and_buys_stars(server, open_page):
    awa, boss = server.register("Awa"), server.register("Kofi")
    manage(server, "grant_role", boss["email"], "administrators")
    code = server.api("GET", "/api/wallet/referral", token=boss["token"])[1]["data"]["code"]
    page = open_page(awa)

    page.goto(f"/invite/{code}")
    assert_usable(page, "wallet-referral")
    page.get_by_role("button", name="Utiliser ce code").click()
    page.get_by_role("button", name="Acheter 5 étoiles").click()
    expect(page.locator("#coins")).to_have_text("100")
    expect(page.locator("#stars")).to_have_text("25")

    page.get_by_role("link", name="Recharger").click()
    page.get_by_label("Montant").fill("12,50")
    page.get_by_label("Référence").fill(f"MoMo {code}")
    assert_usable(page, "wallet-top-up")
    page.get_by_role("button", name="Envoyer ma demande").click()
    expect(page.get_by_text("En attente")).to_be_visible()

    desk = open_page(boss, desktop=True)
    desk.goto(f"/admin/wallet/funding/?q={code}")
    desk.get_by_role("link", name="Recharge #").click()
    desk.get_by_label("Accepter").check()
    screenshot(desk, "wallet-admin-decision")
    desk.get_by_role("button", name="Confirmer").click()
    expect(desk.get_by_text("La demande est traitée")).to_be_visible()

    page.goto("/wallet")
    expect(page.locator("#available")).to_have_text("12,50 MLM")
    assert_usable(page, "wallet")
    page.get_by_role("link", name="Recharge du portefeuille").click()
    expect(page.get_by_text("Demande acceptée")).to_be_visible()


def test_a_player_adds_a_photo_then_deletes_their_account(server, open_page, tmp_path):
    page, picture = open_page(server.register("Aïcha")), io.BytesIO()
    Image.radial_gradient("L").resize((600, 400)).save(picture, "WEBP")
    page.goto("/account/photo")
    upload = {"name": "selfie.webp", "mimeType": "image/webp", "buffer": picture.getvalue()}
    field = page.get_by_label("Choisissez une image")
    (heavy := tmp_path / "heavy.jpg").write_bytes(bytes(22 * 2**20))
    field.set_input_files(heavy)
    assert re.search(r"15\sMo", field.evaluate("(field) => field.validationMessage"))
    field.set_input_files(upload)
    page.get_by_role("button", name="Enregistrer").click()
    expect(page.get_by_label("Fuseau horaire")).to_have_value(
        page.evaluate("Intl.DateTimeFormat().resolvedOptions().timeZone")
    )
    assert_usable(page, "account")

    page.get_by_role("link", name="Voir mon profil").click()
    expect(page.locator("img.avatar--large")).to_have_js_property("naturalWidth", 256)
    assert_usable(page, "profile")

    page.goto("/account/delete")
    page.get_by_label("Mot de passe actuel").fill(PASSWORD)
    page.get_by_label("Je comprends").check()
    page.get_by_role("button", name="Supprimer mon compte").click()
    expect(page.get_by_text("Votre compte a été supprimé")).to_be_visible()
