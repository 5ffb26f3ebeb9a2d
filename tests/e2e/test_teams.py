import io
import os
import re
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.e2e.pages import assert_usable, screenshot
from tests.e2e.quiz import answer, card_shown, hurry_until

pytestmark = pytest.mark.usefixtures("held_clock")

NAMES = ["Inès K.", "Malik", "Marie-Christelle Houngbédji-Adjovi Dossa", *(f"Élève {n}" for n in range(4, 11))]
RIVALS = "Lycée technique Coulibaly de Cotonou Sud"


def crest_file():
    Image.radial_gradient("L").resize((200, 260)).save(file := io.BytesIO(), "PNG")
    return {"name": "crest.png", "mimeType": "image/png", "buffer": file.getvalue()}


def assert_fits(projector, name):
    screenshot(projector, name)
    assert projector.evaluate("document.documentElement.scrollHeight") <= projector.viewport_size["height"]


def test_a_teacher_makes_a_team_of_pupils_lines_them_up_and_substitutes(server, open_page):
    teacher = open_page(server.register("Mme Sossou"))
    teacher.goto("/menu")
    teacher.get_by_role("link", name="Mes équipes").click()
    teacher.get_by_role("link", name="Créer une équipe").click()
    teacher.get_by_label("Nom de l’équipe").fill("Les Guépards")
    teacher.get_by_label("Écusson").set_input_files(crest_file())
    teacher.get_by_label("Je joue dans cette équipe").uncheck()
    teacher.get_by_role("button", name="Créer l’équipe").click()
    teacher.get_by_role("link", name="Ajouter des élèves").click()
    teacher.get_by_label("Noms des élèves").fill("\n".join(NAMES))
    teacher.get_by_role("button", name="Créer leurs cartes").click()
    expect(teacher.locator(".pupil-card")).to_have_count(10)
    team_id = int(teacher.url.split("/")[-2])
    assert_usable(teacher, "cards")
    sheet = teacher.pdf(prefer_css_page_size=True)
    assert len(re.findall(rb"/Type\s*/Page\b", sheet)) == 1
    if folder := os.environ.get("SCREENSHOTS"):
        (Path(folder) / "cards.pdf").write_bytes(sheet)

    pupil = open_page()
    pupil.goto(f"/code#{teacher.locator('.pupil-code').nth(5).inner_text()}")
    assert_usable(pupil, "code")
    assert pupil.url.endswith("/code")
    pupil.get_by_role("button", name="Se connecter").click()
    expect(pupil.get_by_text("Bonjour, Élève 6")).to_be_attached()
    expect(pupil.locator("#to-do")).to_contain_text("Les Guépards")
    screenshot(pupil, "pupil-home")

    code = server.run(f"""
        from mindsoccer.live.rooms import opening, presence
        from mindsoccer.live.rooms.squads import TeamSheet
        from mindsoccer.teams.models import Team
        from tests.mindsoccer.teams.support import make_team
        from tests.support import make_user
        rivals = [make_user(f"Jean-Baptiste Agbodjan-Prince de Souza {{n}}", is_guest=bool(n)) for n in range(10)]
        teams = Team.objects.get(pk={team_id}), make_team(rivals[0], rivals[1:], {RIVALS!r})
        sides = {{side: TeamSheet(t, t.player_ids(), t.captain_id, 5) for side, t in zip("AB", teams)}}
        result = opening.open_room("teams:{team_id}", "quiz", "short_match", {{}}, sides).code
        for player in [*teams[0].player_ids()[:4], *teams[1].player_ids()]:
            presence.arrive(result, player, f"elsewhere:{{player}}")
    """)
    projector = open_page(desktop=True)
    projector.set_viewport_size({"width": 1280, "height": 720})
    projector.goto(f"/r/{code}/projector")
    teacher.goto(f"/r/{code}")
    expect(teacher.locator("#confirm-A")).to_be_visible()
    pupil.reload()
    pupil.locator(f"a[href='/r/{code}']").click()
    expect(projector.locator("#team-A ul")).to_contain_text("Élève 6")
    assert_usable(teacher, "lineup")
    assert_fits(projector, "projector-lineup")
    teacher.get_by_role("button", name="Sur le banc Élève 6").click()
    expect(teacher.get_by_role("button", name="Aligner Élève 6")).to_be_visible()
    teacher.locator("#short-A").click()
    expect(pupil.locator("#on-bench")).to_be_visible()

    hurry_until(server, code, "prompt['request']['topic'] == 'half_time'", pauses=True)
    teacher.get_by_label("Sort").select_option(label="Malik")
    assert_usable(teacher, "half-time")
    teacher.locator("#substitute-A").click()
    expect(projector.locator("#feed")).to_contain_text("Élève 6 remplace Malik.")
    assert_fits(projector, "projector-half-time")
    expect(pupil.locator("#continue")).to_be_visible()
    asks_home = "prompt['request']['kind'] == 'ask' and 'A' in prompt['request']['to']"
    hurry_until(server, code, f"state['round'] == 6 and {asks_home}")
    answer(pupil, card_shown(server, code))
    expect(projector.get_by_role("log")).to_contain_text("· Élève 6")
    screenshot(pupil, "playing")
    hurry_until(server, code, "False")
    expect(pupil.locator("#scorers tr", has_text="Élève 6")).to_have_text(re.compile(r"1/1\s*2$"))
    assert_usable(pupil, "result")
    expect(projector.locator("#scorers")).to_be_visible()
    assert_fits(projector, "projector-result")

    teacher.goto(f"/teams/{team_id}")
    expect(teacher.locator("#team-scorers tbody tr").first).to_contain_text("Élève 6")
    assert_usable(teacher, "team")
    projector.goto(f"/teams/{team_id}")
    screenshot(projector, "team-desktop")
    teacher.get_by_role("link", name="Gérer l’équipe").click()
    teacher.locator("summary", has_text="Malik").click()
    assert_usable(teacher, "manage")
