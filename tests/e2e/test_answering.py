"""Tapping an answer, the time to read, and text left in the field."""

import re

import pytest
from playwright.sync_api import expect

from tests.e2e.pages import assert_usable
from tests.e2e.quiz import answer, card_shown, code_of, create_game, hurry, hurry_until, start_game, state_of


@pytest.fixture
def flashes(server):
    """The slug of a category that no other room draws from."""
    server.run("""
        from games.questions.content import store
        from games.questions.content.records import Record
        from games.questions.models import Category
        if Category.objects.get_or_create(slug="fleuves", name="Fleuves", exclusive=True)[1]:
            same = {"type": "ECLAIR", "status": "published", "categories": ("fleuves",)}
            wrong = ("Le Sénégal", "Le Congo", "La Volta Blanche")
            text = "Quel grand fleuve d’Afrique de l’Ouest arrose Bamako, puis Niamey ? ({})"
            store.add([Record(text.format(n), "Le Niger", wrong_choices=wrong, **same) for n in range(20)])
    """)
    return "fleuves"


@pytest.fixture
def open_still_page(open_page, held_clock):
    """Its clock moves only when the server's is moved."""

    def open_still_page(account):
        page = open_page(account)
        page.add_init_script("performance.now = () => 0")
        return page

    return open_still_page


def own_turn(server, code, account):
    return hurry_until(server, code, f"prompt['request']['kind'] == 'ask' and {account['id']} in prompt['players']")


def near_the_deadline(server, code):
    server.run(f"""
        from mindsoccer import clock
        from mindsoccer.live.rooms import snapshots
        skip(snapshots.snapshot({code!r}).wake_at - clock.now_ms() - 500)
    """)


def time_out(server, code, page):
    near_the_deadline(server, code)
    expect(page.locator("#clock")).to_have_text("1")
    # The page looks at its field ten times a second.
    page.wait_for_timeout(300)
    hurry(server, code)


def test_a_sprint_is_read_then_tapped(server, open_still_page, flashes):
    awa = server.register("Awa")
    page = open_still_page(awa)
    page.goto("/quiz/sprint_final")
    page.get_by_label("Réponses à toucher").check()
    assert_usable(page, "tap-option")
    page.get_by_text("Plus d’options").click()
    page.locator("[name=category]").select_option(flashes)
    page.locator("[name=with_bots]").click()
    code = code_of(page)
    start_game(server, awa, code)
    expect(page.locator("#turn[data-kind=pause]")).to_be_attached()
    before = own_turn(server, code, awa)["scores"]["A"]
    expect(page.locator("#reading")).to_be_visible()
    expect(page.locator("#clock")).to_be_hidden()
    expect(page.locator("#turn .choices button")).to_have_count(4)
    expect(page.locator("#answer")).to_be_hidden()
    assert_usable(page, "sprint-reading")
    server.run("skip(4000)")
    expect(page.locator("#clock")).to_be_visible()
    expect(page.locator("#reading")).to_be_hidden()
    assert_usable(page, "sprint-clock")
    # Buttons that have just appeared ignore taps for a moment.
    page.evaluate("performance.now = () => 1000")
    answer(page, card_shown(server, code))
    expect(page.locator("#score-A")).to_have_text(str(before + 2))


def test_text_left_in_the_field_is_sent_once_where_a_miss_is_free(server, open_still_page):
    awa = server.register("Awa")
    code = create_game(server, awa, "identification", server.register("Ben"))
    start_game(server, awa, code)
    page = open_still_page(awa)
    page.goto(f"/r/{code}")
    own_turn(server, code, awa)
    expect(page.locator("#turn[data-sends-draft]")).to_be_attached()
    page.locator("#answer").fill("Personne")
    near_the_deadline(server, code)
    expect(page.locator(".clues li")).to_have_count(2)
    expect(page.locator("#verdict")).to_contain_text("Personne")

    time_out(server, code, page)
    expect(page.locator(".clues li")).to_have_count(3)
    assert state_of(server, code)["journal"][-1]["outcome"][0]["timed_out"]

    page.locator("#answer").fill(card_shown(server, code)["answer"])
    near_the_deadline(server, code)
    expect(page.locator("#score-A")).to_have_text("20")


def test_it_is_not_sent_where_a_miss_costs_points(server, open_still_page, flashes):
    awa = server.register("Awa")
    code = create_game(server, awa, "sprint_final", server.register("Ben"), category=flashes)
    start_game(server, awa, code)
    page = open_still_page(awa)
    page.goto(f"/r/{code}")
    own_turn(server, code, awa)
    expect(page.locator("#turn[data-typed]")).to_be_attached()
    page.locator("#answer").fill("Le Ni")
    time_out(server, code, page)
    expect(page.locator("#solution")).to_be_visible()
    expect(page.locator("#score-A")).to_have_text("0")


def test_two_players_who_tap_find_each_other(server, open_page):
    first, second = open_page(server.register("Awa")), open_page(server.register("Ben"))
    first.goto("/quiz/duel")
    first.get_by_role("link", name="Avec réponses à toucher").click()
    assert_usable(first, "tap-search")
    second.goto("/quick")
    second.get_by_role("link", name="Réponses à toucher").click()
    assert_usable(second, "tap-modes")
    second.locator("a[href^='/quick/quiz/duel']").click()
    assert code_of(first) == code_of(second)
    second.on("dialog", lambda dialog: dialog.accept())
    second.get_by_role("button", name="Abandonner").click()
    expect(first.locator("a[href^='/quick/quiz/duel']")).to_have_attribute("href", re.compile("tap_to_answer=1"))
    first.goto("/leaderboard?board=tap")
    assert_usable(first, "tap-board")
