"""A school cup: names pasted by the organiser, a claim, a waiting list, check-in and a change of roster."""

from playwright.sync_api import expect

from tests.e2e.pages import assert_usable, screenshot
from tests.e2e.test_tournaments import in_an_hour


def make_team(server, name, captain, *players):
    server.run(f"""
        from mindsoccer.accounts.models import User
        from tests.mindsoccer.teams.support import make_team
        players = User.objects.filter(pk__in={[each["id"] for each in players]})
        make_team(User.objects.get(pk={captain["id"]}), players, {name!r})
    """)


def test_a_team_cup_from_a_pasted_list_to_its_first_match(server, open_page, held_clock):
    names = ["Olga", "Awa Diop", "Koffi", "Marie-Ève Tchibozo", "Yann", "Zoé"]
    olga, awa, koffi, marie, yann, zoe = map(server.register, names)
    server.run(f"""
        from django.core.management import call_command
        call_command("grant_badge", {olga["email"]!r}, "verified")
    """)
    make_team(server, "Lycée Béhanzin", awa, koffi)
    make_team(server, "Collège Notre-Dame des Apôtres", marie, yann)
    desk, captain, latecomer = open_page(olga, desktop=True), open_page(awa), open_page(marie)

    desk.goto("/admin/tournaments/tournament/add/")
    desk.locator("#id_game_type").select_option("quiz")
    desk.locator("#id_quiz_mode").select_option("custom_match")
    expect(desk.locator(".rounds-list select:visible")).to_have_count(1)
    for index, mode in enumerate(["relais", "sprint_final"]):
        desk.locator(".rounds-list select").nth(index).select_option(mode)
    desk.locator("#id_format").select_option("round_robin")
    desk.locator("details:has(#id_waiting_list) summary").click()
    typed = {"name": "Coupe des lycées", "max_participants": "3", "team_size": "2", "check_in_minutes": "90"}
    for name, value in {**typed, "start_date": in_an_hour(server)}.items():
        desk.locator(f"#id_{name}").fill(value)
    desk.locator("#id_waiting_list").check()
    assert_usable(desk, "entries-terms")
    desk.get_by_role("button", name="Continuer").click()
    desk.get_by_role("button", name="Ouvrir les inscriptions").click()
    url = desk.get_by_role("link", name="Voir la page des joueurs").get_attribute("href")
    desk.get_by_role("link", name="Ajouter ou gérer les inscrits").click()
    desk.get_by_label("Noms, un par ligne").fill("1. Béhanzin\n2. CEG Akpakpa\n3. Lycée Coulibaly")
    desk.get_by_role("button", name="Ajouter ces noms").click()
    assert_usable(desk, "entries-desk")

    captain.goto("/claim/" + desk.get_by_label("Lien pour Béhanzin").input_value().rsplit("/", 1)[1])
    captain.get_by_label("Lycée Béhanzin").check()
    assert_usable(captain, "entries-claim")
    captain.get_by_role("button", name="Prendre ma place").click()
    expect(captain.get_by_text("Présence confirmée")).to_be_visible()
    assert_usable(captain, "entries-registered")

    latecomer.goto(url)
    latecomer.get_by_role("link", name="Rejoindre la liste d’attente").click()
    screenshot(latecomer, "entries-join-list")
    latecomer.get_by_role("button", name="Rejoindre la liste d’attente").click()
    expect(latecomer.get_by_text("numéro 1 sur la liste d’attente")).to_be_visible()
    assert_usable(latecomer, "entries-waiting")
    desk.reload()
    desk.get_by_role("button", name="Retirer").last.click()
    expect(latecomer.get_by_text("Votre équipe est inscrite")).to_be_visible()

    desk.get_by_role("button", name="Pointer").click()
    desk.get_by_role("link", name="Retour au tournoi").click()
    desk.get_by_role("link", name="Lancer le tournoi").click()
    desk.get_by_role("button", name="Lancer le tournoi").click()
    expect(captain.get_by_text("demande désormais l’accord")).to_be_visible()
    server.run(f"""
        from mindsoccer.accounts.models import User
        from mindsoccer.teams.models import Team
        from mindsoccer.teams.people.roster import join_team
        join_team(User.objects.get(pk={zoe["id"]}), Team.objects.active().get(captain={awa["id"]}).invite)
    """)
    expect(captain.get_by_text("En attente de l’accord")).to_be_visible()
    screenshot(captain, "entries-roster-pending")
    touchline = open_page(olga)
    touchline.goto(desk.url)
    touchline.get_by_role("link", name="1 effectif attend").click()
    assert_usable(touchline, "entries-consent")
    touchline.get_by_role("button", name="Accepter le nouvel effectif").click()
    expect(captain.locator(".roster")).to_contain_text("Zoé")

    server.run(f"""
        from tournaments.models import Tournament
        from tournaments.scoring import results
        cup = Tournament.objects.get(pk={url.rsplit("/", 1)[1]})
        results.enter_score(cup.matches.get(), cup.organizer, 40, 20)
    """)
    captain.get_by_role("link", name="Classement", exact=True).last.click()
    assert_usable(captain, "entries-standings")
    captain.goto(url)
    captain.get_by_role("link", name="Lycée Béhanzin").first.click()
    expect(captain.get_by_role("link", name="Coupe des lycées")).to_be_visible()
    assert_usable(captain, "entries-team")
