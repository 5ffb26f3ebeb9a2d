"""The site as an app. Browsers trust loopback as they do HTTPS."""

import json

import pytest
from playwright.sync_api import expect

from tests.e2e.conftest import launch
from tests.e2e.line import Line
from tests.e2e.pages import DESKTOP, PHONE, assert_usable
from tests.e2e.quiz import create_game, start_game
from tests.e2e.server import PASSWORD, wait_for
from tests.push_service import Phone, PushService

KEPT = """async () => Object.fromEntries(await Promise.all((await caches.keys()).map(async (name) =>
    [name, (await (await caches.open(name)).keys()).map(({ url }) => new URL(url).pathname)])))"""
SHOWN = """async () => (await (await navigator.serviceWorker.ready).getNotifications())
    .map(({ body, data }) => [body, data])"""
# Chromium may lose a notification if the list is read while it is being shown.
SAY_WHEN_SHOWN = """() => {
    const show = registration.showNotification.bind(registration);
    registration.showNotification = (...details) => show(...details).then(() => (self.hasShown = true));
}"""
# The real `subscribe` would call on the browser's maker.
SUBSCRIBE_AT_STAND_IN = """({ endpoint, ...keys }) => {
    const subscription = { endpoint, toJSON: () => ({ endpoint, keys }), unsubscribe: () => delete localStorage.for };
    PushManager.prototype.getSubscription = async () => (localStorage.for ? subscription : null);
    PushManager.prototype.subscribe = async (asked) => (localStorage.for = asked.applicationServerKey, subscription);
}"""


@pytest.fixture(scope="module")
def chromium(chromium):
    with launch(chromium.browser_type) as whole:
        yield whole


def await_worker(page):
    wait_for(lambda: page.evaluate("navigator.serviceWorker.controller?.state") == "activated", "the service worker")


def give_up_a_game(server, page, player, origin=""):
    code = create_game(server, player, "duel", server.register("Koffi"))
    page.goto(f"{origin}/r/{code}")
    start_game(server, player, code)
    page.once("dialog", lambda dialog: dialog.accept())
    expect(page.locator("push-offer")).to_have_count(0)
    page.get_by_role("button", name="Abandonner").click()
    expect(page.locator("push-offer")).to_be_attached()


def test_the_worker_keeps_no_page_but_the_offline_one_and_steps_aside_on_an_upgrade(server, open_page):
    awa, line = server.register("Awa Traoré"), Line(server)
    page, code = open_page(awa, app=True), create_game(server, awa, "duel")
    page.goto(line.url)
    await_worker(page)
    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert (manifest["errors"], json.loads(manifest["data"])["name"]) == ([], "MindSoccer")
    for path in ("/account", f"/r/{code}"):
        page.goto(line.url + path)
    [(release, kept)] = page.evaluate(KEPT).items()
    assert [path for path in kept if not path.startswith("/static/")] == ["/offline"]
    assert any(path.startswith("/static/live/room.") for path in kept)

    line.cut()
    page.reload()
    expect(page.locator("h1")).to_have_text("Pas de connexion")
    assert "Awa" not in page.content()
    assert_usable(page, "app-offline")
    line.mend()
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(page.locator("#room")).to_be_visible()

    server.run("from django.contrib.staticfiles.storage import staticfiles_storage as s; s.manifest_hash += '+'")
    page.evaluate("navigator.serviceWorker.ready.then((worker) => worker.update()).then(() => 0)")
    wait_for(lambda: release not in page.evaluate("caches.keys()"), "the old files to go")
    assert ["/offline" in kept for kept in page.evaluate(KEPT).values()] == [True]
    line.close()


def test_push_is_offered_after_a_game_and_a_challenge_then_shows_on_the_phone(server, open_page):
    awa, ben = server.register("Awa"), server.register("Ben")
    page = open_page(awa, app=True)
    page.context.grant_permissions(["notifications"])
    with PushService() as service:
        server.run(f"from django.conf import settings; settings.PUSH_SERVICES = [{service.url!r}]")
        server.run("import os; os.environ['no_proxy'] = '127.0.0.1'")
        phone = Phone(service)
        page.add_init_script(f"({SUBSCRIBE_AT_STAND_IN})({json.dumps(phone.details)})")
        give_up_a_game(server, page, awa)
        expect(page.locator("push-offer")).to_be_visible()
        assert_usable(page, "app-offer")
        page.get_by_role("button", name="Plus tard").click()
        page.reload(wait_until="networkidle")
        expect(page.locator("push-offer")).to_be_hidden()
        page.evaluate("localStorage['push-declined'] -= 30 * 24 * 3600 * 1000")
        page.reload()
        page.get_by_label("Me rappeler aussi le quiz du jour").check()
        page.get_by_role("button", name="Me prévenir").click()
        expect(page.get_by_role("link", name="Choisir mes notifications")).to_be_focused()
        page.get_by_role("link", name="Choisir mes notifications").click()
        expect(page.get_by_text("activées sur cet appareil, jusqu")).to_be_visible()
        expect(page.locator("[name=pushed]:checked")).to_have_count(4)
        assert_usable(page, "app-settings")
        page.set_viewport_size(DESKTOP["viewport"])
        assert_usable(page, "app-settings-desktop")

        server.run(f"""
            from mindsoccer.accounts.models import User
            from mindsoccer.live.people import challenges
            from mindsoccer.social.people import friends
            awa, ben = User.objects.get(pk={awa["id"]}), User.objects.get(pk={ben["id"]})
            friends.send_request(ben, awa), friends.accept_request(awa, ben)
            challenges.challenge(ben, awa, "quiz", "duel")
        """)
        [message] = wait_for(lambda: phone.messages, "the push")
    assert service.posts[0].claims_signed_by(page.evaluate("localStorage.for"))["aud"] == service.url

    devtools, workers = page.context.new_cdp_session(page), []
    devtools.on("ServiceWorker.workerRegistrationUpdated", lambda news: workers.extend(news["registrations"]))
    devtools.send("ServiceWorker.enable")
    wait_for(lambda: page.evaluate("1") and workers, "the worker's id")
    delivery = {"origin": server.url, "registrationId": workers[0]["registrationId"], "data": json.dumps(message)}
    worker = page.context.service_workers[-1]
    worker.evaluate(SAY_WHEN_SHOWN)
    devtools.send("ServiceWorker.deliverPushMessage", delivery)
    wait_for(lambda: worker.evaluate("self.hasShown"), "the notification")
    [(text, url)] = page.evaluate(SHOWN)
    assert (text.startswith("Ben vous défie"), url) == (True, "/inbox")

    page.get_by_role("button", name="Les désactiver ici").click()
    expect(page.get_by_role("button", name="Activer les notifications")).to_be_visible()
    assert page.request.get("/inbox/push").json()["endpoint"] is None


def test_a_clubs_plain_network_plays_and_is_offered_neither(server, chromium):
    awa, faults = server.register("Awa"), []
    server.run("from django.conf import settings; settings.ALLOWED_HOSTS.append('club.test')")
    origin = f"http://club.test:{server.port}"
    with launch(chromium.browser_type, "--host-resolver-rules=MAP club.test 127.0.0.1") as browser:
        page = browser.new_page(reduced_motion="reduce", **PHONE)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.goto(f"{origin}/login")
        page.fill("[name=email]", awa["email"])
        page.fill("[name=password]", PASSWORD)
        page.press("[name=password]", "Enter")
        page.wait_for_url(f"{origin}/")
        give_up_a_game(server, page, awa, origin)
        expect(page.locator("push-offer")).to_be_hidden()
        page.goto(f"{origin}/inbox/settings")
        expect(page.get_by_role("heading", name="Par e-mail")).to_be_visible()
        expect(page.locator("push-switch:visible, #install-app:visible")).to_have_count(0)
        assert (page.evaluate("isSecureContext"), faults) == (False, [])
