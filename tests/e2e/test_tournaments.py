import re
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.e2e.pages import assert_usable, screenshot
from tests.e2e.quiz import answer, card_shown, code_of, hurry, state_of
from tests.e2e.server import PASSWORD

NAMES = ["Awa Diop", "Koffi", "Marie-Ève Tchibozo", "Yann"]


def people(server, count):
    """An organiser with a certified badge, then players. Each has 10 MLM."""
    accounts = [server.register(name) for name in ["Olga", *NAMES[:count]]]
    server.run(f"""
        from django.core.management import call_command
        call_command("grant_badge", {accounts[0]["email"]!r}, "certified")
        call_command("credit_wallet", "10", *{[account["email"] for account in accounts]}, reason="Cadeau")
    """)
    return accounts


def balances(server, accounts):
    return [server.api("GET", "/api/wallet", token=account["token"])[1]["data"]["balance"] for account in accounts]


def in_an_hour(server):
    return (datetime.now(UTC) + timedelta(hours=1, milliseconds=server.skipped_ms)).strftime("%Y-%m-%dT%H:%M")


def test_a_paid_tournament_of_four_from_creation_to_prizes(server, open_page, tmp_path):
    olga, *players = people(server, 4)
    desk, phone = open_page(olga, desktop=True), open_page(players[0])
    desk.goto("/tournaments/organise")
    desk.get_by_role("link", name="Nouveau tournoi").click()
    for fold in ("Description, règlement", "Frais d’inscription et prix"):
        desk.locator("summary", has_text=fold).click()
    typed = {"name": "Coupe de Cotonou", "max_participants": "4", "entry_fee": "5", "prize_pool": "16"}
    typed |= {"prize_distribution": "50 / 30 / 20", "start_date": in_an_hour(server), "rules": "Deux manches."}
    for name, value in typed.items():
        desk.locator(f"#id_{name}").fill(value)
    desk.locator("#id_game_type").select_option("quiz")
    expect(desk.get_by_label("Mode de quiz")).to_be_visible()
    desk.locator("#id_game_type").select_option("fc_mobile")
    expect(desk.get_by_label("Mode de quiz")).to_be_hidden()
    desk.locator("#id_format").select_option("single_elimination")
    screenshot(desk, "tournament-new")
    desk.get_by_role("button", name="Continuer").click()
    screenshot(desk, "tournament-quote")
    desk.get_by_role("button", name="Payer 2,00 MLM").click()
    url = desk.get_by_role("link", name="Voir la page des joueurs").get_attribute("href")

    phone.goto("/tournaments")
    screenshot(phone, "tournaments")
    phone.locator(f"a[href='{url}']", has_text="Coupe de Cotonou").click()
    assert_usable(phone, "tournament-open")
    phone.get_by_role("link", name="M’inscrire pour 5,00 MLM").click()
    phone.get_by_label("Votre pseudo dans FC Mobile").fill("Awa229")
    screenshot(phone, "tournament-register")
    phone.get_by_label("18 ans").check()
    phone.get_by_role("button", name="Payer 5,00 MLM").click()
    expect(phone.locator("#taken")).to_have_text("1/4")
    for each in players[1:]:
        account = {"game_type": "fc_mobile", "game_username": each["name"]}
        entry = {"game_account_id": server.api("POST", "/api/game-accounts", account, each["token"])[1]["data"]["id"]}
        assert server.api("POST", f"/api{url}/register", entry, each["token"])[0] == 201
    expect(phone.locator("#taken")).to_have_text("4/4")
    server.api("POST", f"/api{url}/seed", {"seeds": [each["id"] for each in players]}, olga["token"])

    desk.reload()
    assert_usable(desk, "tournament-desk-open")
    desk.context.grant_permissions(["clipboard-read", "clipboard-write"])
    desk.get_by_role("button", name="Copier le lien").click()
    expect(desk.get_by_text("Lien copié")).to_be_visible()
    desk.get_by_role("link", name="Lancer le tournoi").click()
    desk.get_by_role("button", name="Lancer le tournoi").click()
    phone.get_by_role("link", name="Voir le match").click()
    phone.get_by_label("Votre message").fill("On joue à 20 h ?")
    phone.keyboard.press("Enter")
    expect(phone.get_by_role("log")).to_contain_text("On joue à 20 h ?")
    phone.screenshot(path=tmp_path / "score.png", caret="initial")
    phone.get_by_text("Ajouter un fichier").click()
    phone.get_by_label("Image ou PDF").set_input_files(tmp_path / "score.png")
    phone.get_by_role("button", name="Envoyer le fichier").click()
    phone.get_by_label("Awa Diop").fill("3")
    phone.get_by_label("Yann").fill("1")
    phone.get_by_role("button", name="Envoyer mon score").click()
    expect(phone.get_by_text("Awa Diop annonce")).to_be_visible()
    assert_usable(phone, "tournament-match")

    screenshot(desk, "tournament-desk")
    desk.get_by_role("link", name="Awa Diop – Yann").click()
    expect(desk.get_by_role("img", name="Capture d’écran")).to_have_js_property("naturalWidth", 360)
    expect(desk.get_by_text("On joue à 20 h ?")).to_be_visible()
    screenshot(desk, "tournament-scoring")
    enter_score(desk)
    expect(phone.get_by_text("Awa Diop remporte le match")).to_be_visible()

    touchline = open_page(olga)
    phone.goto(f"{url}/bracket")
    for _ in range(3):
        touchline.goto(phone.locator(".fixture--ready").first.get_attribute("href"))
        enter_score(touchline)
        expect(phone.locator(f".fixture--entered[href$='{touchline.url.rsplit('/', 1)[1]}']")).to_be_visible()
    screenshot(touchline, "tournament-touchline")
    assert_usable(phone, "tournament-bracket")

    phone.goto(url)
    expect(phone.get_by_text("Les résultats peuvent être contestés")).to_be_visible()
    server.run("from tournaments import tasks; skip(24 * 3600_000); tasks.settle_tournaments()")
    expect(phone.get_by_text("Vous avez gagné 8,00 MLM")).to_be_visible()
    screenshot(phone, "tournament-paid")
    assert balances(server, [olga, *players]) == ["12.00", "13.00", "9.80", "5.00", "8.20"]


def enter_score(page):
    page.get_by_role("spinbutton").first.fill("3")
    page.get_by_role("spinbutton").last.fill("1")
    page.get_by_role("button", name="Enregistrer le score").click()
    expect(page.get_by_text("Résultat enregistré").first).to_be_visible()


def cup_of_two(server, organiser, players, **terms):
    """Starts it, and returns its address and its match."""
    terms = {"name": "Coupe", "format": "single_elimination", "max_participants": 2, "entry_fee": 2, **terms}
    terms |= {"prize_pool": 4, "start_date": in_an_hour(server)}
    url = f"/tournaments/{server.api('POST', '/api/tournaments', terms, organiser['token'])[1]['data']['id']}"
    for each in players:
        account = {"game_type": "fc_mobile", "game_username": each["name"]}
        entry = {"game_account_id": server.api("POST", "/api/game-accounts", account, each["token"])[1]["data"]["id"]}
        server.api("POST", f"/api{url}/register", entry, each["token"])
    server.api("POST", f"/api{url}/seed", {"seeds": [each["id"] for each in players]}, organiser["token"])
    server.api("POST", f"/api{url}/start", {}, organiser["token"])
    return url, server.api("GET", f"/api{url}")[1]["matches"][0]


def test_the_match_page_keeps_what_is_being_typed_while_others_act(server, open_page, tmp_path):
    olga, awa, koffi = people(server, 2)
    match = f"/matches/{cup_of_two(server, olga, [awa, koffi], game_type='fc_mobile')[1]['id']}"
    phone, touchline = open_page(awa), open_page(olga)
    for page in (phone, touchline):
        page.goto(match)
        page.get_by_label("Awa Diop").fill("3")
    phone.screenshot(path=tmp_path / "score.png", caret="initial")
    phone.get_by_text("Ajouter un fichier").click()
    phone.get_by_label("Image ou PDF").set_input_files(tmp_path / "score.png")
    phone.locator("#id_evidence-description").fill("Fin du match")
    phone.get_by_text("Contester ce match").click()
    phone.locator("#id_dispute-reason").fill("Il a quitté")

    for score in (1, 2):
        server.api("POST", f"/api{match}/reports", {"player1_score": 0, "player2_score": score}, koffi["token"])
        expect(phone.get_by_text(f"0–{score}")).to_be_visible()
    phone.keyboard.type(" la partie")
    expect(phone.locator("#id_dispute-reason")).to_have_value("Il a quitté la partie")
    expect(phone.get_by_label("Awa Diop")).to_have_value("3")
    assert_usable(phone, "tournament-match-kept")
    phone.get_by_role("button", name="Envoyer le fichier").click()
    expect(phone.locator(".evidence")).to_contain_text("Fin du match")

    server.api("POST", f"/api{match}/enter-score", {"player1_score": 0, "player2_score": 2}, olga["token"])
    expect(touchline.get_by_text("Koffi remporte le match")).to_be_visible()
    touchline.get_by_label("Koffi").fill("1")
    touchline.get_by_role("button", name="Enregistrer le score").click()
    expect(touchline.get_by_role("alert")).to_contain_text("Olga a saisi un résultat")
    assert_usable(touchline, "tournament-stale-score")
    touchline.get_by_role("button", name="Enregistrer le score").click()
    expect(touchline.get_by_text("Awa Diop remporte le match")).to_be_visible()


def test_a_held_up_room_resumes_and_the_organisers_prize_is_released(server, open_page, held_clock):
    olga, awa = people(server, 1)
    admin = server.register("Adama")
    url, match = cup_of_two(server, olga, [olga, awa], game_type="quiz", quiz_mode="duel")
    server.run(f"""
        from unittest.mock import patch
        from mindsoccer.accounts.models import User
        from mindsoccer.live.runtime import sweeper
        User.objects.get(pk={admin["id"]}).make_admin()
        skip(2 * 3600_000)
        with patch("games.rooms.supply.missing", return_value="Duel demande 10 questions, et en trouve 4."):
            sweeper.wake({match["room_code"]!r})
    """)
    phone, desk = open_page(olga), open_page(admin, desktop=True)
    phone.goto(f"/matches/{match['id']}")
    assert_usable(phone, "tournament-held-up")
    phone.goto("/admin/")
    phone.get_by_role("link", name="Matchs bloqués").click()
    assert_usable(phone, "tournament-held-up-admin")
    server.run(f"""
        from mindsoccer.live.runtime import sweeper
        from tournaments import tasks
        skip(31_000)
        sweeper.wake({match["room_code"]!r})
        tasks.settle_tournaments()
    """)
    phone.get_by_role("link", name="Retour au tournoi").click()
    expect(phone.get_by_text("chaque match a donc 24 h")).to_be_visible()

    server.run(f"""
        from mindsoccer.live.rooms import presence
        from mindsoccer.live.runtime import sweeper
        from tournaments.models import Match
        code = Match.objects.get(pk={match["id"]}).room.code
        presence.arrive(code, {olga["id"]}, "here:1")
        skip(24 * 3600_000 + 1000)
        sweeper.wake(code)
    """)
    phone.goto(url)
    expect(phone.get_by_text("les prix attendent")).to_be_visible()
    screenshot(phone, "tournament-prize-held")
    desk.goto(f"/admin/tournaments/tournament/{match['tournament_id']}/change/")
    desk.get_by_role("link", name="Décider").click()
    # A day has passed since they last gave it.
    desk.get_by_label("Mot de passe").fill(PASSWORD)
    desk.get_by_role("button", name="Continuer").click()
    assert_usable(desk, "tournament-prize-decision")
    desk.get_by_label("Le verser").check()
    desk.locator("#id_decision").fill("Awa a eu un jour entier.")
    desk.get_by_role("button", name="Enregistrer ma décision").click()
    expect(desk.get_by_role("link", name="Décider")).to_have_count(0)
    server.run("from tournaments import tasks; skip(24 * 3600_000); tasks.settle_tournaments()")
    expect(phone.get_by_text("Vous avez gagné 4,00 MLM")).to_be_visible()


def test_a_duel_tournament_runs_itself(server, open_page, held_clock):
    olga, *players = people(server, 3)
    terms = {"name": "Duel du soir", "game_type": "quiz", "quiz_mode": "duel", "format": "single_elimination"}
    terms |= {"max_participants": 3, "entry_fee": 2, "prize_pool": 6, "prize_distribution": {"1": 75, "2": 25}}
    terms |= {"auto_managed": True, "start_date": in_an_hour(server)}
    url = f"/tournaments/{server.api('POST', '/api/tournaments', terms, olga['token'])[1]['data']['id']}"
    for each in players:
        assert server.api("POST", f"/api{url}/register", {}, each["token"])[0] == 201
    server.run("from tournaments import tasks; skip(3600_000); tasks.auto_start_tournaments()")

    first = server.api("GET", f"/api{url}")[1]["matches"][0]
    players.sort(key=lambda each: [first["player1"]["id"], first["player2"]["id"], each["id"]].index(each["id"]))
    winner, favourite = open_page(players[0]), open_page(players[2])
    favourite.goto(url)
    winner.goto("/")
    screenshot(winner, "tournament-home")
    winner.get_by_role("link", name="Rejoindre la salle").click()
    server.run(f"""
        import time
        from mindsoccer.live.models import Seat
        while not Seat.objects.filter(room__code={code_of(winner)!r}).exclude(connection="").exists():
            time.sleep(0.02)
    """)
    hurry(server, code_of(winner))  # Their opponent never comes.
    winner.get_by_role("link", name="Retour au tournoi").click()
    for page in (winner, favourite):
        page.get_by_role("link", name="Rejoindre la salle").click()
    code = code_of(winner)
    expect(winner.locator("#continue")).to_be_visible()
    hurry(server, code)
    expect(winner.locator("#buzzer")).to_be_visible()
    server.run("skip(1000)")
    winner.locator("#buzzer").click()
    expect(winner.locator("#buzzer:enabled")).to_have_count(0)
    if winner.locator("#turn[data-kind=ask]").count() == 0:
        server.run(f"from mindsoccer.live.runtime import sweeper; skip(300); sweeper.wake({code!r})")
    answer(winner, card_shown(server, code))
    expect(favourite.locator("#solution")).to_be_visible()
    while state_of(server, code)["ending"] is None:
        hurry(server, code)

    winner.get_by_role("link", name="Retour au tournoi").click()
    # A no-show put them in the final.
    expect(winner.get_by_text("Les résultats peuvent être contestés")).to_be_visible()
    server.run("from tournaments import tasks; skip(24 * 3600_000); tasks.settle_tournaments()")
    expect(winner.get_by_text("Vous avez gagné 4,50 MLM")).to_be_visible()
    assert balances(server, [olga, *players]) == ["8.00", "12.50", "8.00", "9.50"]


def test_a_bracket_of_64_fits_a_projector_and_a_phone(server, open_page):
    url = server.run("""
        from mindsoccer.accounts.models import User
        from tests.tournaments import support as s
        tournament = s.make_tournament(s.make_organiser(), 64, name="Open du Bénin", entry_fee=0, prize_pool=0)
        names = ["Awa Diop", "Koffi", "Marie-Ève Tchibozo", "Yann", "Moussa Traoré", "Inès", "Jean-Baptiste"]
        for number in range(64):
            tournament.registrations.create(user=User.objects.create(name=names[number % 7]), fee=0)
        s.organising.start(tournament, tournament.organizer)
        for match in tournament.matches.all()[:6]:
            s.results.enter_score(match, tournament.organizer, match.pk % 3 * 2, 1)
        result = tournament.get_absolute_url()
    """)
    wall, phone = open_page(desktop=True), open_page()
    wall.goto(f"{url}/projector")
    screenshot(wall, "tournament-projector")
    expect(wall.locator(".fixture")).to_have_count(64)
    assert wall.evaluate("[document.documentElement.scrollWidth, document.documentElement.scrollHeight]") == [1280, 800]
    phone.goto(f"{url}/bracket")
    screenshot(phone, "tournament-bracket-64")
    assert phone.evaluate("document.documentElement.scrollWidth") == 360
    phone.get_by_role("link", name="4", exact=True).click()
    expect(phone.locator("#bracket-main h3")).to_have_text([re.compile("Quarts"), "Demi-finales", "Finale"])


def test_a_score_reaches_its_watchers_with_no_request_and_the_end_with_one(server, open_page):
    awa = server.register("Awa")
    pk = server.run(f"""
        from mindsoccer.accounts.models import User
        from tests.tournaments import support as s
        tournament = s.make_tournament(s.make_organiser(), 8, entry_fee=0, prize_pool=0)
        players = [User.objects.get(pk={awa["id"]}), *(User.objects.create(name=f"Joueur {{n}}") for n in range(7))]
        for player in players:
            tournament.registrations.create(user=player, fee=0)
        result = s.begin(tournament, players).pk
    """)
    cup = f"from tests.tournaments import support as s; cup = s.organising.Tournament.objects.get(pk={pk}); "
    phone, wall, requests = open_page(awa), open_page(desktop=True), []
    for page, tab in ((phone, "bracket"), (wall, "projector")):
        with page.expect_response(lambda response: response.status == 204):
            page.goto(f"/tournaments/{pk}/{tab}")
        page.on("response", lambda response: f"/{pk}/" in response.url and requests.append(response.status))
    phone.locator(".share").evaluate("share => { share.open = true; }")
    phone.locator("#bracket-main .stage").nth(1).evaluate("stage => stage.scrollIntoView({inline: 'start'})")
    where = "[document.getElementById('bracket-main').scrollLeft, scrollY, document.querySelector('.share').open]"
    reader = phone.evaluate(where)
    assert min(reader[:2]) > 100

    server.run(cup + "s.results.enter_score(cup.matches.first(), cup.organizer, 7, 1)")
    for page in (phone, wall):
        expect(page.locator(".seat--won b")).to_have_text("7")
    expect(phone.locator(".seat--mine .clip")).to_have_text(["Awa", "Awa"])
    expect(wall.locator(".seat--mine")).to_have_count(0)
    assert (200 in requests, phone.evaluate(where)) == (False, reader)
    screenshot(phone, "tournament-bracket-pushed")
    screenshot(wall, "tournament-projector-pushed")

    status = phone.locator(".banner .badge").inner_text()
    server.run(cup + "s.play_out(cup)")
    expect(phone.locator(".seat--won")).to_have_count(wall.locator(".fixture").count())
    expect(phone.locator(".banner .badge")).not_to_have_text(status, use_inner_text=True)
    assert phone.evaluate(where)[::2] == reader[::2]
