import re
from base64 import b32decode

from django_otp.oath import totp
from playwright.sync_api import expect

from tests.e2e.pages import assert_usable, screenshot
from tests.e2e.server import PASSWORD, wait_for


def test_a_player_guards_their_account_and_an_administrator_sees_why_a_withdrawal_waits(server, open_page):
    awa, boss = server.register("Awa"), server.register("Kofi")
    server.run(f"""
        from django.core.management import call_command
        call_command("grant_role", {boss["email"]!r}, "administrators")
        call_command("credit_wallet", "20", {awa["email"]!r}, reason="Prix")
    """)
    page = open_page(awa)
    page.goto("/account")
    page.get_by_role("link", name="Double authentification").click()
    page.get_by_label("Mot de passe actuel").fill(PASSWORD)
    assert_usable(page, "factor-off")
    page.get_by_role("button", name="La mettre en place").click()
    key = b32decode(page.locator("#key").inner_text().replace(" ", ""))
    assert_usable(page, "factor-setup")
    page.get_by_label("Code de votre application").fill(f"{totp(key):06d}")
    page.get_by_role("button", name="Activer").click()
    expect(page.locator(".recovery-codes li")).to_have_count(10)
    codes = page.locator(".recovery-codes li").all_inner_texts()
    assert_usable(page, "factor-codes")
    page.get_by_role("button", name="Je les ai notés").click()
    expect(page.get_by_text("Il vous reste 10 codes")).to_be_visible()
    assert_usable(page, "factor-on")

    phone = open_page()
    phone.goto("/login?next=/wallet/withdraw")
    phone.get_by_label("Adresse e-mail").fill(awa["email"])
    phone.get_by_label("Mot de passe").fill(PASSWORD)
    phone.get_by_label("Mot de passe").press("Enter")
    phone.get_by_label("Code de votre application").fill(codes[0])
    assert_usable(phone, "login-code")
    phone.get_by_label("Code de votre application").press("Enter")
    phone.get_by_label("Montant").fill("7")
    phone.locator("[name=reference]").fill("En espèces, au club")
    # The 15 minutes run out while the form is open.
    server.run(f"""
        from django.contrib.sessions.backends.db import SessionStore
        from mindsoccer.accounts.models import Browser
        session = SessionStore(Browser.objects.filter(user={awa["id"]}).latest("pk").session_id)
        del session["proof"]
        session.save()
    """)
    phone.get_by_role("button", name="Envoyer ma demande").click()
    phone.get_by_label("Code de votre application").fill(f"{totp(key, drift=1):06d}")
    assert_usable(phone, "asked-again")
    phone.get_by_role("button", name="Continuer").click()
    expect(phone.locator("[name=reference]")).to_have_value("En espèces, au club")
    assert_usable(phone, "withdrawal-kept")
    phone.get_by_role("button", name="Envoyer ma demande").click()
    expect(phone.get_by_text("En attente")).to_be_visible()

    desk = open_page(boss, desktop=True)
    desk.goto(f"/admin/wallet/funding/?q={awa['email']}")
    desk.get_by_role("link", name="Retrait #").click()
    expect(desk.get_by_text("modifié il y a moins de 24 heures")).to_be_visible()
    assert_usable(desk, "withdrawal-held")
    desk.goto(f"/admin/accounts/user/{awa['id']}/change/")
    screenshot(desk, "admin-user")
    desk.get_by_role("link", name="Ce qui a été fait").click()
    expect(desk.locator("#result_list tbody tr")).to_have_count(4)
    assert_usable(desk, "security-log")

    desk.goto("/admin/accounts/sitepage/add/")
    desk.locator("[name=kind]").select_option("contact")
    desk.locator("[name=text]").fill("# Le club\nÉcrivez à club@example.org.\n\n# Permanence\nLe samedi matin.")
    desk.locator("[name=_save]").click()
    expect(desk.locator(".messagelist")).to_be_visible()
    phone.reload()
    phone.get_by_role("link", name="Contact").click()
    expect(phone.get_by_role("heading", name="Permanence")).to_be_visible()
    assert_usable(phone, "contact")

    def links():
        return re.findall(rf"To: {awa['email']}(?:(?!\nTo: ).)*?(/verify/\S+)", server.log, re.DOTALL)

    wait_for(links, "the withdrawal's mail")
    phone.goto(links()[0])
    expect(phone.get_by_text("Votre adresse e-mail est vérifiée")).to_be_visible()
    assert_usable(phone, "account-guarded")
    phone.get_by_role("link", name="Mes connexions").click()
    assert_usable(phone, "sessions")
    phone.get_by_role("button", name="Déconnecter tous les autres").click()
    expect(page.locator("#ended")).to_be_visible()
    assert server.api("GET", "/api/auth/me", token=awa["token"])[0] == 401
    phone.goto("/inbox")
    screenshot(phone, "security-inbox")
