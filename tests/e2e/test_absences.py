"""People who come late, step out or vanish, as the pages of the others show it."""

import pytest
from playwright.sync_api import expect

from tests.e2e.pages import assert_usable
from tests.e2e.quiz import create_game, hurry_until, start_game
from tests.e2e.server import wait_for

pytestmark = pytest.mark.usefixtures("held_clock")


def test_a_referee_who_leaves_during_a_pause_is_replaced_by_a_spectator(server, open_page):
    awa, ben, koffi = (server.register(name) for name in ("Awa", "Ben", "Koffi"))
    code = create_game(server, awa, "sprint_final", ben, koffi)
    host, referee, spectator = open_page(awa), open_page(koffi), open_page(server.register("Fatou"), desktop=True)
    for page in (host, referee):
        page.goto(f"/r/{code}")
    host.get_by_role("button", name="Koffi").and_(host.locator("[hx-post$='/referee']")).click()
    expect(host.locator("#referee-place")).to_contain_text("Dans la salle")
    assert_usable(host, "lobby-with-referee")
    host.on("dialog", lambda dialog: dialog.accept())
    host.locator("#start").click()
    expect(referee.locator("#pause")).to_be_visible()
    hurry_until(server, code, "True")
    expect(referee.get_by_text("Annuler la question")).to_be_visible()
    referee.locator("#pause").click()

    referee.get_by_text("Ajuster un score").click()
    referee.get_by_label("Points").fill("0")
    referee.get_by_label("Motif, visible de tous").fill("Fair-play")
    referee.get_by_role("button", name="Ajuster", exact=True).click()
    expect(referee.locator("#adjust-refusal")).to_contain_text("1000")
    expect(referee.get_by_label("Motif, visible de tous")).to_have_value("Fair-play")
    assert_usable(referee, "refused-adjustment")

    referee.goto("about:blank")
    expect(host.locator("#referee-away")).to_contain_text("Koffi")
    expect(host.locator("#carry-on")).to_be_hidden()
    server.run("skip(60_000)")
    spectator.goto(f"/r/{code}")
    spectator.locator("#volunteer").click()
    expect(spectator.locator("#referee-away")).to_contain_text("Fatou")
    assert_usable(spectator, "volunteer")
    expect(host.locator("#carry-on")).to_be_visible()
    assert_usable(host, "referee-gone")
    host.get_by_role("button", name="Nommer Fatou arbitre").click()
    expect(host.locator("#referee-away")).to_have_count(0)
    spectator.locator("#resume").click()
    expect(host.locator("#part-controls")).not_to_contain_text("en pause")


def test_no_window_of_a_finished_game_says_that_its_seat_is_elsewhere(server, open_page):
    awa = server.register("Awa")
    code = create_game(server, awa, "marathon")
    first, second, third = (open_page(awa) for _ in range(3))
    start_game(server, awa, code)
    for page in (first, second, third):
        page.add_init_script("addEventListener('htmx:wsAfterMessage', () => (window.pushed = true))")
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(f"/r/{code}")
        page.wait_for_function("() => window.pushed")
        if page is second:
            expect(first.locator("#displaced")).to_be_visible()
            page.get_by_role("button", name="Abandonner").click()
            expect(first.locator("#rematch")).to_be_visible()
    assert [page.locator("#displaced").is_visible() for page in (first, second, third)] == [False] * 3


def test_a_player_who_stepped_out_comes_back_from_their_inbox(server, open_page):
    awa, ben = server.register("Awa"), server.register("Ben")
    code = server.run(f"""
        from datetime import timedelta
        from mindsoccer import clock
        from mindsoccer.accounts.models import User
        from mindsoccer.live.rooms.opening import open_room
        sides = {{"A": [User.objects.get(pk={awa["id"]})], "B": [User.objects.get(pk={ben["id"]})]}}
        deadline = clock.now() + timedelta(minutes=10)
        result = open_room("test:{awa["id"]}", "quiz", "duel", {{}}, sides, ranked=True, wait_until=deadline).code
    """)

    def awa_is_there():
        return server.api("GET", f"/api/games/{code}", None, awa["token"])[1]["data"]["seats"][0]["present"]

    early, late = open_page(awa), open_page(ben)
    early.goto(f"/r/{code}")
    wait_for(awa_is_there, "Awa to come")
    early.goto("/")
    wait_for(lambda: not awa_is_there(), "Awa to leave")
    late.goto(f"/r/{code}")
    expect(late.locator("#team-A")).to_contain_text("Rappel envoyé")
    assert_usable(late, "called-back-lobby")
    early.goto("/inbox")
    assert_usable(early, "called-back-inbox")
    early.get_by_role("link", name="Rejoindre la salle").click()
    expect(late.locator("#score-A")).to_be_visible()
    late.on("dialog", lambda dialog: dialog.accept())
    late.get_by_role("button", name="Abandonner").click()
    expect(late.locator("#part-status")).to_contain_text("n’est pas classée")
    assert_usable(late, "unranked-rematch")


def test_a_visitor_pastes_the_link_and_is_asked_for_a_name_of_their_own(server, open_page):
    code = create_game(server, server.register("Awa"), "duel")
    page = open_page()
    page.goto("/")
    page.locator("#code").fill(f"Viens jouer : {server.url}/r/{code}")
    page.keyboard.press("Enter")
    for name, refusal in (("  ", "1 à 40"), ("awa", "déjà ce nom")):
        page.locator("#name").fill(name)
        page.get_by_role("button", name="Rejoindre la partie").click()
        expect(page.locator("#join #refusal")).to_contain_text(refusal)
        expect(page.locator("#name")).to_have_value(name)
    assert_usable(page, "name-taken")
    page.locator("#name").fill("Awa K")
    page.keyboard.press("Enter")
    expect(page.locator("#team-B")).to_contain_text("Awa K")
