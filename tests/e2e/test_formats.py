import re

from playwright.sync_api import expect

from tests.e2e.pages import assert_usable, screenshot
from tests.e2e.test_tournaments import in_an_hour, people

# What sticks out of an A4 sheet's 186 mm of text, or shows although it is no part of the document.
NOT_FIT_TO_PRINT = """() => [...document.querySelectorAll(".fixture, .site-nav, .tabs")]
    .filter((each) => each.checkVisibility() && (!each.matches(".fixture") || each.getBoundingClientRect().right > 703))
    .map((each) => each.className)"""


def test_groups_and_finals_from_a_template_to_the_printed_bracket(server, open_page):
    (olga,) = people(server, 0)
    desk, phone = open_page(olga, desktop=True), open_page(olga)
    desk.goto("/admin/tournaments/tournament/add/")
    expect(desk.get_by_label("Nombre de poules")).to_be_hidden()
    desk.get_by_role("link", name="Poules et phase finale").click()
    desk.locator("#id_game_type").select_option("other")
    desk.get_by_label("Manches par match").select_option("3")
    typed = {"name": "Coupe d’awalé", "game_name": "Awalé", "max_participants": "32", "groups": "16"}
    for name, value in (typed | {"start_date": in_an_hour(server)}).items():
        desk.locator(f"#id_{name}").fill(value)
    desk.get_by_role("button", name="Continuer").click()
    desk.get_by_role("button", name="Payer").click()
    url = desk.get_by_role("link", name="Voir la page des joueurs").get_attribute("href")
    cup = f"""
        from tournaments.entrants import by_name
        from tournaments.lifecycle import organising
        from tournaments.models import Tournament
        from tournaments.scoring import results
        cup = Tournament.objects.get(pk={url.split("/")[-1]})
    """.rstrip()
    server.run(f"{cup}; by_name.add(cup, cup.organizer, [f'Collège de Porto-Novo {{n}}' for n in range(32)])")
    desk.reload()
    desk.get_by_role("link", name="Le tirage").click()
    desk.get_by_role("button", name="Faire le tirage").click()
    desk.get_by_role("button", name="Enregistrer les poules").click()
    expect(desk.get_by_text("Le tirage est enregistré.")).to_be_visible()
    server.run(f"{cup}; organising.start(cup, cup.organizer)")

    desk.clock.install()
    desk.goto(f"{url}/projector")
    expect(desk.get_by_role("heading", name="Poule P")).to_be_hidden()
    desk.clock.run_for(13_000)
    expect(desk.get_by_role("heading", name="Poule P")).to_be_visible()
    assert desk.evaluate("document.documentElement.scrollHeight <= innerHeight")

    server.run(f"{cup}; [results.enter_score(each, cup.organizer, 2, 0) for each in cup.matches.all()]")
    phone.goto(f"{url}/bracket")
    phone.locator("a.fixture").first.click()
    shoot_out = phone.locator("#do-score [data-shoot-out]:visible")
    for index, score in enumerate("2011"):
        expect(shoot_out).to_have_count(0)
        phone.locator("#do-score [data-game]").nth(index).fill(score)
    shoot_out.first.fill("5")
    shoot_out.last.fill("4")
    assert_usable(phone, "series")
    phone.get_by_role("button", name="Enregistrer le score").click()
    expect(phone.get_by_text("1–1, t.a.b. 5–4")).to_be_visible()

    desk.set_viewport_size({"width": 703, "height": 1000})
    desk.emulate_media(media="print")
    for page in ("bracket", "print?sheet=bracket"):
        desk.goto(f"{url}/{page}")
        expect(desk.get_by_role("heading", name="Finale", exact=True)).to_be_visible()
        assert desk.evaluate(NOT_FIT_TO_PRINT) == []
        assert len(re.findall(rb"/Type /Page\b", desk.pdf(prefer_css_page_size=True))) == 1


def test_a_bracket_of_32_schools_fits_a_projector(server, open_page):
    url = server.run("""
        from tests.tournaments import support as s
        from tournaments.entrants import by_name
        cup = s.make_tournament(s.make_organiser(), 32, name="Coupe des lycées", team_size=2, entry_fee=0, prize_pool=0)
        by_name.add(cup, cup.organizer, [f"Lycée technique Coulibaly de Cotonou {n}" for n in range(32)])
        s.play_out(s.organising.start(cup, cup.organizer))
        result = cup.get_absolute_url()
    """)
    wall = open_page(desktop=True)
    wall.goto(f"{url}/projector")
    for width, height in ((1280, 720), (1920, 1080)):
        wall.set_viewport_size({"width": width, "height": height})
        screenshot(wall, f"schools-projector-{height}")
        expect(wall.locator("html")).to_have_js_property("scrollHeight", height)
