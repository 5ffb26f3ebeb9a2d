"""A teacher's first Tribune, from signing up to the report."""

from openpyxl import load_workbook
from playwright.sync_api import expect

from tests.e2e.pages import assert_usable, screenshot
from tests.e2e.quiz import code_of, hurry
from tests.e2e.server import PASSWORD
from tests.e2e.test_media import WATCH_SOUNDS
from tests.e2e.test_phones import COUNT_WAKE_LOCKS
from tests.e2e.tribune import assert_fits, join_by_phone, open_tribune
from tests.games.questions.media import samples


def write(page, text, answer, file_name, content):
    page.locator("#id_text").fill(text)
    page.get_by_label("Bonne réponse").fill(answer)
    page.get_by_label("Image ou son").set_input_files({"name": file_name, "mimeType": "", "buffer": content})
    expect(page.locator("[name=media_sent]")).not_to_have_value("")


def test_a_new_account_writes_a_quiz_hosts_it_and_downloads_its_report(server, open_page, held_clock, tmp_path):
    host = open_page(desktop=True)
    host.add_init_script(WATCH_SOUNDS)
    host.goto("/signup?next=/packs/new")
    host.get_by_label("Votre nom ou pseudo").fill("Madame Sow")
    host.get_by_label("Adresse e-mail").fill(f"sow-{tmp_path.name[-8:]}@example.org")
    host.locator("#id_password").fill(PASSWORD)
    host.get_by_role("button", name="Créer mon compte").click()
    host.get_by_label("Nom du quiz").fill("Afrique de l’Ouest")
    host.get_by_role("button", name="Créer le quiz").click()
    host.get_by_role("link", name="Écrire une question").click()
    write(host, "Quelle est cette capitale ?", "Porto-Novo", "ville.png", samples.picture(size=(900, 600)))
    host.get_by_role("button", name="Enregistrer et continuer").click()
    expect(host.get_by_role("heading", name="Question 2")).to_be_visible()
    host.locator("[name=type][value=QCM]").check()
    write(host, "Quel est cet instrument ?", "La kora", "air.wav", samples.sound(seconds=3))
    host.locator("#id_wrong_choices").fill("Le balafon\nLe djembé\nLe tama")
    host.get_by_role("button", name="Enregistrer", exact=True).click()

    host.locator("a[href^='/tribune?pack=']").click()
    host.get_by_label("Jouer par tables").check()
    assert_usable(host, "tribune-new")
    host.get_by_role("button", name="Ouvrir").click()
    code = code_of(host)
    seated = [("Ama", "Les Lions"), ("Bio", "les lions"), ("Coco", "Les Aigles")]
    ama, bio, coco = phones = [join_by_phone(open_page(), code, *each) for each in seated]
    expect(host.locator("#player-count")).to_contain_text("3 joueurs")
    assert_fits(host, "class-lobby")
    host.locator("#next").click()
    expect(host.locator(".waiting")).to_be_visible()
    hurry(server, code)

    for page in (host, *phones):
        expect(page.locator("question-media img")).to_have_js_property("naturalWidth", 900)
    assert_fits(host, "picture")
    screenshot(ama, "tribune-phone-picture")
    for phone, typed in zip(phones, ("porto novo", "Hogbonou", "Cotonou"), strict=True):
        phone.locator("#answer").fill(typed)
        phone.keyboard.press("Enter")
        if phone is ama:
            expect(phone.locator("#receipt [data-when=answered]")).to_be_visible()
            phone.reload()
            expect(phone.locator("#receipt")).to_contain_text(typed)
            assert_usable(phone, "tribune-phone-answered")
    expect(bio.locator(".verdict--wrong")).to_be_visible()
    assert_usable(bio, "tribune-phone-wrong")
    host.get_by_role("button", name="Accepter Hogbonou").click()
    expect(bio.locator("#points")).to_have_text("1000")
    expect(host.locator("#leaders li").first).to_contain_text("Les Lions")
    assert_fits(host, "accepted")

    # The clock is held, so the question opens only because every phone says that it has the sound.
    host.locator("#next").click()
    host.wait_for_function("() => starts.length === 1")
    assert_fits(host, "sound")
    screenshot(ama, "tribune-phone-sound")
    for phone, choice in zip(phones, ("La kora", "Le tama", "La kora"), strict=True):
        phone.get_by_role("button", name=choice).click()
    expect(coco.locator(".verdict--right")).to_be_visible()
    host.get_by_role("button", name="Podium").click()
    expect(host.locator("#podium li")).to_contain_text(["Les Lions", "Les Aigles"])
    assert_fits(host, "tables-podium")
    expect(bio.locator("#result h2:visible")).to_contain_text("Victoire")
    screenshot(bio, "tribune-phone-won")

    bio.locator("#corrections").click()
    expect(bio.locator("main li")).to_contain_text(["Hogbonou", "La kora"])
    assert_usable(bio, "tribune-phone-corrections")

    host.locator("#report").click()
    with host.expect_download() as download:
        host.get_by_role("link", name="XLSX").click()
    assert_usable(host, "tribune-report")
    download.value.save_as(saved := tmp_path / download.value.suggested_filename)
    assert [row[1:6] for row in load_workbook(saved).worksheets[0].iter_rows(min_row=2, values_only=True)] == [
        ("Ama", "Les Lions", 2000, 2, "porto novo"),
        ("Bio", "Les Lions", 1000, 1, "Hogbonou"),
        ("Coco", "Les Aigles", 1000, 1, "Cotonou"),
    ]
    host.get_by_role("link", name="Par question", exact=True).click()
    assert_usable(host, "tribune-report-questions")


def test_a_sound_can_be_kept_to_the_projector(server, open_page, held_clock):
    account = server.register("Madame Sow")
    questions = [{"text": "Prêts ?", "answer": "Oui"}, {"text": "Quel est cet instrument ?", "answer": "La kora"}]
    code = open_tribune(server, account, questions, paced="host", projector_sound=True)
    server.run(f"""
        from games.packs.models import Pack
        from games.questions.media import files
        from tests.games.questions.media import samples
        pack = Pack.objects.get(owner={account["id"]})
        files.attach(pack.questions[1], samples.upload(samples.sound(seconds=3)), sender=pack.owner, owner=pack.owner)
    """)
    host, projector, phone, fetched = open_page(account), open_page(desktop=True), open_page(), []
    for page in (projector, phone):
        page.add_init_script(WATCH_SOUNDS + COUNT_WAKE_LOCKS)
    phone.on("request", lambda request: fetched.append(request.url))
    host.goto(f"/r/{code}")
    projector.goto(f"/r/{code}/projector")
    expect(projector.locator("body")).to_have_attribute("data-awake", "1")
    join_by_phone(phone, code, "Ama")
    expect(host.locator("#player-count")).to_contain_text("1 joueur")
    host.locator("#next").click()
    expect(host.locator(".waiting")).to_be_visible()
    hurry(server, code)
    phone.locator("#answer").fill("Pas tout à fait encore")
    screenshot(host, "tribune-remote-ask")
    phone.keyboard.press("Enter")
    expect(host.locator(".said-typed")).to_be_visible()
    assert host.locator(".said-typed").evaluate("(text) => text.scrollWidth <= text.clientWidth")
    assert_usable(host, "tribune-remote-reveal")

    # The clock is held, so the question opens only because the host's screen says that it has the sound.
    host.locator("#next").click()
    projector.wait_for_function("() => starts.length === 1")
    assert_fits(projector, "second-screen")
    assert projector.locator(".board").bounding_box()["width"] > 0.9 * projector.viewport_size["width"]
    expect(phone.locator(".media-elsewhere")).to_be_visible()
    expect(phone.locator("[data-play]")).to_be_hidden()
    screenshot(phone, "tribune-phone-silent")
    sound = host.locator("question-media").get_attribute("data-url")
    assert (phone.evaluate("starts"), [url for url in fetched if url.endswith(sound)]) == ([], [])
