"""Forms on a slow line, on one that drops, and when they are refused."""

from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.e2e.pages import assert_usable, screenshot
from tests.e2e.quiz import create_game
from tests.e2e.server import wait_for

ARRIVED = "from mindsoccer.submissions import once; result = len(once.arrived)"
RUNNING = """
    from mindsoccer.submissions.models import Submission
    result = Submission.objects.filter(reply__isnull=True).count()
"""
HOLD_FORMS = """
    import threading
    from mindsoccer.submissions import once
    once.gate, once.arrived, run_once = threading.Event(), [], once.run_once
    def held(request, view):
        once.arrived.append(request.path)
        return run_once(request, lambda: once.gate.wait(60) and view())
    once.run_once, once.unheld = held, run_once
"""


@pytest.fixture
def slow_server(server):
    """Views wait until the function that this gives has seen so many requests arrive."""

    def release_after(count):
        wait_for(lambda: server.run(ARRIVED) >= count, "the requests")
        server.run("from mindsoccer.submissions import once; once.gate.set()")

    yield lambda: server.run(HOLD_FORMS) or release_after
    server.run("from mindsoccer.submissions import once; once.gate.set(); once.run_once = once.unheld")


def games_of(server, name):
    return server.run(
        f"from mindsoccer.live.models import Seat; result = Seat.objects.filter(user__name={name!r}).count()"
    )


def test_two_taps_make_one_guest_and_one_game(server, open_page, slow_server):
    page = open_page()
    page.goto("/words")
    page.get_by_label("Votre nom").fill("Tapeuse")
    release_after = slow_server()
    # Playwright itself waits for a navigation to end, so the page taps. The second tap drops the first request.
    busy = page.locator("button[value=easy]").evaluate(
        "button => { button.click(); setTimeout(() => button.click(), 500); return button.ariaBusy }"
    )
    release_after(2)
    expect(page.locator("#room")).to_be_visible()
    assert (busy, games_of(server, "Tapeuse")) == ("true", 1)
    expect(page.locator(".header-tools")).to_contain_text("Tapeuse")


def test_a_repeat_that_reaches_another_process_waits_for_the_first(server, open_page, slow_server):
    page = open_page()
    page.goto("/words")
    token = page.locator("[name=csrfmiddlewaretoken]").first.input_value()
    body = urlencode({"csrfmiddlewaretoken": token, "name": "Jumelle", "level": "easy"})
    cookies = "; ".join(f"{cookie['name']}={cookie['value']}" for cookie in page.context.cookies())

    def send(process):
        line = HTTPConnection("127.0.0.1", process.port, timeout=60)
        line.request(
            "POST", "/words/new", body, {"Cookie": cookies, "Content-Type": "application/x-www-form-urlencoded"}
        )
        return line

    with closing(server.twin().start()) as twin:
        twin.run(HOLD_FORMS)
        release_after = slow_server()
        with closing(send(server)) as first:
            wait_for(lambda: server.run(RUNNING), "the first request")
            with closing(send(twin)) as repeat:
                wait_for(lambda: twin.run(ARRIVED), "the repeat")
                release_after(1)
                [target] = {line.getresponse().getheader("Location") for line in (first, repeat)}
    assert (target[:3], games_of(server, "Jumelle")) == ("/r/", 1)


def test_back_from_the_result_sends_anew(server, open_page):
    page = open_page(server.register("Revenante"))
    create = page.get_by_role("button", name="Créer le tournoi")
    count = "from wordgame.models import Entry; result = Entry.objects.filter(user__name='Revenante').count()"
    page.goto("/words/tournaments/new")
    for made in (1, 2):
        create.click()
        expect(page.get_by_role("heading", name="Tournoi créé par Revenante")).to_be_visible()
        assert server.run(count) == made
        page.go_back()


def test_back_from_a_lost_reply_sends_the_same_form(server, open_page):
    page = open_page(server.register("Coupée"))
    page.goto("/words")
    page.route("**/words/new", lambda route: (route.fetch(max_redirects=0), route.abort("connectionreset")), times=1)
    with page.expect_event("load"):
        page.locator("button[value=easy]").click()
    assert games_of(server, "Coupée") == 1
    page.go_back()
    page.locator("button[value=easy]").click()
    expect(page.locator("#room")).to_be_visible()
    assert games_of(server, "Coupée") == 1


def test_htmx_drops_a_double_tap_repeats_after_a_lost_reply_and_then_sends_anew(server, open_page):
    host = server.register("Hôte")
    options = {"mode": "panier"}
    code = server.api("POST", "/api/games", options, token=host["token"])[1]["data"]["code"]
    page, names = open_page(host), []
    page.goto(f"/r/{code}")

    def lose_the_first_reply(route):
        names.append(route.request.headers["x-showing"])
        route.fulfill(status=204) if names[1:] else route.abort()

    page.route("**/do/stand", lose_the_first_reply)
    # Once the socket has drawn the lobby, its buttons stay.
    page.wait_for_function("() => document.querySelector('#room')['htmx-internal-data']?.webSocket")
    button = page.locator("[hx-post$='/do/stand']")
    for _ in range(3):
        button.evaluate(
            """button => new Promise((done) => {
                button.addEventListener("htmx:afterRequest", () => setTimeout(done), { once: true });
                button.click();
                button.click();
            })"""
        )
    first, repeat, deliberate = names
    assert first == repeat != deliberate


def test_a_blank_name_is_refused_beside_its_field(open_page):
    page = open_page()
    page.goto("/")
    name = page.get_by_label("Votre nom")
    name.fill("  ")
    name.press("Enter")
    expect(name).to_have_accessible_description("Indiquez un nom de 1 à 40 caractères.")
    expect(name).to_be_focused()
    assert_usable(page, "refused-name")


def test_an_admin_form_that_had_expired_comes_back_filled(server, open_page):
    boss = server.register("Kofi")
    server.run(f"from mindsoccer.accounts.models import User; User.objects.get(pk={boss['id']}).make_admin()")
    page = open_page(boss, desktop=True)
    page.goto("/admin/wallet/transfer/add/")
    page.get_by_label("Adresse e-mail").fill(boss["email"])
    page.get_by_label("Débiter").check()
    page.get_by_label("Montant").fill("12,50")
    page.get_by_label("Motif").fill("Erreur <de> caisse")
    page.context.clear_cookies(name="csrftoken")
    page.get_by_label("Motif").press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("avait expiré")
    expect(page.get_by_label("Motif")).to_have_value("Erreur <de> caisse")
    expect(page.get_by_label("Débiter")).to_be_checked()
    screenshot(page, "refused-admin")


def test_a_second_tap_that_lands_on_the_result_does_not_undo_the_first(server, open_page):
    page = open_page(server.register("Pressée"), desktop=True)
    # However slow the machine, each page believes that the tap has only just happened.
    page.add_init_script("performance.now = () => -60_000")
    page.goto(f"/players/{server.register('Ben')['id']}")
    page.locator("[action$='/ask'] button").click()
    cancel = page.get_by_role("button", name="Annuler la demande")
    expect(cancel).to_have_css("pointer-events", "none")
    cancel.click(force=True)
    cancel.press("Enter")
    expect(page.locator("[action$='/ask'] button")).to_be_visible()


def test_a_link_that_the_browser_will_not_copy_is_offered_to_copy_by_hand(server, open_page):
    page, offered = open_page(host := server.register("Awa")), []
    page.on("dialog", lambda dialog: (offered.append(dialog.default_value), dialog.dismiss()))
    page.goto(f"/r/{create_game(server, host, 'duel')}")
    page.evaluate("() => { navigator.clipboard.writeText = () => Promise.reject(new Error('Refused')) }")
    page.locator("#copy").click()
    expect(page.locator("#toasts")).to_have_text("Lien copié.")
    page.evaluate("() => { document.execCommand = () => false; document.getElementById('toasts').replaceChildren() }")
    with page.expect_event("dialog"):
        page.locator("#copy").click()
    assert (offered, page.locator("#toasts").inner_text()) == ([page.locator("#invitation").input_value()], "")
