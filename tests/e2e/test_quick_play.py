import re

from playwright.sync_api import expect

from tests.e2e.pages import assert_usable
from tests.e2e.server import wait_for

SEARCH = "/quick/quiz/duel"
ROOM = re.compile(r"/r/\w{6}$")


def is_searching(server, account):
    return server.run(f"""
        from mindsoccer.live.models import Search
        result = Search.objects.filter(user={account["id"]}, room=None).exists()
    """)


def test_two_phones_find_each_other_and_the_game_is_rated(server, open_page):
    awa, ben = server.register("Awa Diallo"), server.register("Ben Houngbo")
    winner, loser = open_page(awa), open_page(ben)
    winner.goto("/quiz/duel")
    winner.get_by_role("link", name="Partie rapide").click()
    loser.goto(SEARCH)
    expect(winner).to_have_url(ROOM)
    expect(loser).to_have_url(winner.url)
    room = winner.url

    loser.on("dialog", lambda dialog: dialog.accept())
    loser.get_by_role("button", name="Abandonner").click()
    expect(winner.locator("#gain")).to_have_text("+138 Cote, désormais à 1138")
    winner.locator("#gain").click()
    expect(winner.locator("tr[aria-current]")).to_contain_text("1138")
    assert_usable(winner, "leaderboard")

    winner.get_by_role("link", name="Ben Houngbo").click()
    expect(winner.locator("#head-to-head")).to_contain_text(re.compile(r"1\s*victoire"))
    assert_usable(winner, "profile-ratings")
    winner.locator("#recent-games").get_by_role("link").click()
    expect(winner).to_have_url(room)

    loser.goto("/leaderboard")
    loser.get_by_label("Pays").select_option("IS")
    expect(loser.get_by_text("Personne ne figure encore")).to_be_visible()


def test_leaving_ends_a_search_and_a_lone_player_is_offered_a_bot(server, open_page):
    cleo = server.register("Cléo")
    page = open_page(cleo)
    with page.expect_response(re.compile(r"/api/quick-play/\d+$")):
        page.goto(SEARCH)
    assert is_searching(server, cleo)
    page.get_by_role("link", name="Arrêter la recherche").click()
    assert_usable(page, "quick-modes")
    expect(page.locator(f"a[href='{SEARCH}'] .hint")).to_contain_text("buzzez le premier, puis répondez")
    wait_for(lambda: not is_searching(server, cleo), "the search to end")

    with page.expect_response("**/api/quick-play"):
        page.locator(f"a[href='{SEARCH}']").click()
    offer = page.get_by_role("button", name="Jouer contre le robot")
    expect(offer).to_be_hidden()
    server.run("skip(15_000)")
    expect(offer).to_be_visible()
    assert_usable(page, "quick-bot-offer")
    page.get_by_label("Niveau du robot").select_option("hard")
    offer.click()
    expect(page).to_have_url(ROOM)
    expect(page.get_by_role("button", name="Abandonner")).to_be_visible()
    game = server.api("GET", f"/api/games/{page.url[-6:]}", token=cleo["token"])[1]["data"]
    assert (game["ranked"], [seat["bot_level"] for seat in game["seats"]]) == (False, ["", "hard"])
