"""« Mes quiz », on a phone."""

from playwright.sync_api import expect

from tests.e2e.pages import assert_usable
from tests.games.questions.media import samples


def test_a_teacher_writes_orders_shares_and_plays_a_quiz(server, open_page):
    page = open_page(server.register("Awa"))
    page.goto("/")
    page.get_by_role("link", name="Mes quiz").click()
    assert_usable(page, "packs-empty")
    page.get_by_role("link", name="Nouveau quiz").click()
    page.get_by_label("Nom du quiz").fill("Géographie CM2")
    page.get_by_role("button", name="Créer le quiz").click()
    page.get_by_role("link", name="Écrire une question").click()

    question, answer = page.locator("#id_text"), page.get_by_label("Bonne réponse")
    question.fill("À quel pays est ce drapeau ?")
    answer.fill("Le Mali")
    file = {"name": "drapeau.png", "mimeType": "image/png", "buffer": samples.picture()}
    page.get_by_label("Image ou son").set_input_files(file)
    expect(page.locator("#preview img")).to_be_attached()
    expect(page.locator("[name=media_sent]")).not_to_have_value("")
    page.get_by_label("Temps de réponse").fill("30")
    page.reload()
    expect(question).to_have_value("À quel pays est ce drapeau ?")
    expect(page.get_by_label("Retirer")).to_be_visible()
    page.locator("#attempt").fill("mali")
    expect(page.locator("#verdict .good")).to_be_visible()
    assert_usable(page, "packs-editor")
    page.get_by_role("button", name="Enregistrer et continuer").click()

    expect(page.get_by_role("heading", name="Question 2")).to_be_visible()
    expect(question).to_have_value("")
    page.locator("[name=type][value=QCM]").check()
    question.fill("Quel fleuve arrose Niamey ?")
    answer.fill("Le Niger")
    page.get_by_role("button", name="Enregistrer", exact=True).click()
    error = page.locator(".field-error")
    expect(error).to_be_in_viewport(ratio=1)
    # Fails if the Save buttons cover it.
    error.click(trial=True, scroll="none")
    page.locator("#id_wrong_choices").fill("Le Nil\nLe Congo")
    expect(page.locator("#preview .preview-choices .button")).to_have_count(3)
    page.get_by_role("button", name="Enregistrer", exact=True).click()

    page.get_by_role("button", name="Monter la question 2").click()
    rows = page.locator(".pack-questions > li")
    expect(rows).to_contain_text(["Niamey", "drapeau"])
    page.get_by_role("button", name="Dupliquer la question 2").click()
    expect(rows.nth(2).get_by_alt_text("Image")).to_have_js_property("naturalWidth", 320)
    address = page.url
    page.get_by_role("link", name="Copier depuis la banque").click()
    # The bank's order is drawn at each install, and a riddle could not serve in the Final Sprint below.
    page.locator("[name=kind]").select_option("STANDARD")
    page.get_by_label("Mots à chercher").fill("peintre")
    page.get_by_label("Mots à chercher").press("Enter")
    page.wait_for_url("**words=peintre**")
    page.locator("[name=questions]").first.check()
    assert_usable(page, "packs-bank")
    page.get_by_role("button", name="Copier les questions cochées").click()
    expect(page.get_by_text("1 question copiée.")).to_be_visible()

    page.goto(address)
    page.get_by_role("link", name="Importer ou coller").click()
    sheet = "Question;Réponse\nCapitale du Togo ?;Lomé\nCapitale du Ghana ?;\n".encode("cp1252")
    page.get_by_label("Fichier").set_input_files({"name": "a.csv", "mimeType": "text/csv", "buffer": sheet})
    page.locator("form[enctype] [type=submit]").click()
    expect(page.locator(".import-rows > li")).to_have_count(2)
    assert_usable(page, "packs-import")
    page.get_by_role("button", name="Importer 1 question").click()
    expect(rows).to_have_count(5)
    assert_usable(page, "packs-pack")

    page.get_by_role("link", name="Partager").click()
    page.get_by_role("button", name="Créer un lien").click()
    expect(page.get_by_label("Lien du quiz")).to_be_visible()
    assert_usable(page, "packs-sharing")
    page.goto(address)
    page.get_by_role("link", name="Jouer un mode").click()
    assert_usable(page, "packs-play")
    page.get_by_role("link", name="Sprint Final").click()
    assert_usable(page, "packs-mode")
    page.get_by_role("button", name="Inviter des amis").click()
    expect(page.get_by_text("15 questions viennent de la banque")).to_be_visible()
    assert_usable(page, "packs-lobby")
