import pytest
from playwright.sync_api import expect

from games.engine.state import waiting
from tests.e2e.pages import assert_usable, screenshot
from tests.e2e.quiz import code_of, hurry_until, reply, state_of

pytestmark = pytest.mark.usefixtures("held_clock")


def test_two_against_two_play_a_short_match_with_a_referee_and_a_projector(server, open_page):
    referee = open_page(server.register("Arbitre"))
    referee.goto("/quiz/short_match")
    referee.get_by_role("button", name="Inviter des amis").click()
    code = code_of(referee)
    referee.get_by_role("button", name="Arbitrer").click()
    expect(referee.locator("#team-A")).to_contain_text("Place libre")
    projector = open_page(desktop=True)
    projector.goto(f"/r/{code}/projector")
    phones = []
    for name in ("Awa", "Koffi", "Sena", "Yao"):
        phones.append(phone := open_page())
        phone.goto(f"/r/{code}")
        phone.get_by_label("Votre nom ou pseudo").fill(name)
        phone.get_by_role("button", name="Rejoindre la partie").click()
        phone.get_by_role("button", name="Je suis prêt").click()
        expect(phone.get_by_role("button", name="Je ne suis plus prêt")).to_be_visible()
    phones[0].get_by_text("Nommer l’équipe").click()
    phones[0].get_by_label("Nom de l’équipe").fill("Les Guépards")
    phones[0].keyboard.press("Enter")
    expect(projector.locator("#team-A")).to_contain_text("Les Guépards")
    screenshot(projector, "projector-lobby")
    screenshot(referee, "team-lobby")
    referee.locator("#start").click()
    expect(projector.locator("#score-A")).to_be_visible()
    ids = [player["id"] for player in state_of(server, code)["players"]]
    phone_of = dict(zip(ids, phones, strict=True))

    referee.locator("#pause").click()
    expect(projector.locator("#part-controls")).to_contain_text("en pause")
    referee.locator("#resume").click()
    referee.get_by_text("Ajuster un score").click()
    referee.get_by_label("Points").fill("7")
    referee.get_by_label("Motif, visible de tous").fill("Fair-play")
    referee.get_by_role("button", name="Ajuster", exact=True).click()
    expect(projector.locator("#feed")).to_contain_text("Fair-play")
    expect(phones[1].locator("#score-A")).to_have_text("7")

    # Each kind of prompt of each round is played once by hand; the others run out.
    played, rulings = set(), ["#overturn", "#void", "#confirm"]
    moment = "(state['round'], prompt['request']['topic'], prompt['request']['kind'])"
    while not (state := hurry_until(server, code, f"'held' in prompt or {moment} not in {played}"))["ending"]:
        prompt = waiting(state)[0]
        if "held" in prompt:
            panel = referee.locator(f"#referee[data-prompt='{prompt['id']}']")
            expect(panel.locator("#confirm")).to_be_visible()
            screenshot(referee, "referee")
            panel.get_by_text("Annuler la question").click()
            panel.locator(rulings.pop(0) if rulings else "#confirm").click()
            expect(panel).to_have_count(0)
        else:
            played.add((state["round"], prompt["request"]["topic"], prompt["request"]["kind"]))
            reply(phone_of[prompt["players"][0]], prompt, state)
            if shown := state["shown"]:
                card = state["cards"][shown["slot"]]["card"]
                expect(projector.locator("#question")).to_contain_text(card["text"])
                expect(projector.locator("#solution, #secret, #expected")).to_have_count(0)
                screenshot(projector, f"projector-{state['round']}")
    assert {kind for _, _, kind in played} == {"ask", "buzz", "choose", "bid", "write"}

    expect(projector.locator("#result")).to_be_visible()
    for side in "AB":
        expect(projector.locator(f"#score-{side}")).to_have_text(str(state["scores"][side]))
    assert_usable(projector, "projector-result")
    phones[0].get_by_role("link", name="Revoir la partie").click()
    phones[0].get_by_role("button", name="Étape suivante").click()
    assert_usable(phones[0], "replay")
    phones[0].get_by_role("button", name="Tout afficher").click()
    for act in ("met la partie en pause", "Fair-play", "inverse le verdict", "annule la question"):
        expect(phones[0].locator("main")).to_contain_text(act)
