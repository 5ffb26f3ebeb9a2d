import contextlib
import os
import shutil

import pytest
from playwright.sync_api import Error as PlaywrightError
from playwright.sync_api import expect, sync_playwright

from tests.e2e.pages import DESKTOP, PHONE, log_in
from tests.e2e.server import Server

CHROMIUM_NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"]
# Chromium draws its own toolbar as web pages, at twice the cost of a test's window. The flag replaces Playwright's,
# so the second part repeats what Playwright switches off to keep the browser quiet.
UNWANTED_FEATURES = """
    InitialWebUI PreloadTopChromeWebUI SpareRendererForSitePerProcess WebUIOmniboxAimPopup WebUIOmniboxFullPopup
    WebUIOmniboxPopup WebUIReloadButton

    AimEnabled AvoidCorsURLLoaderRestartOnRedirect AvoidUnnecessaryBeforeUnloadCheckSync DestroyProfileOnBrowserClose
    HttpsFirstBalancedModeAutoEnable HttpsUpgrades LensOverlay MediaRouter NetworkTimeServiceQuerying OptimizationHints
    PaintHolding PreconnectToSearch SkipListAccountsWithoutGaiaCookies ThirdPartyStoragePartitioning Translate
""".split()

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def running_server(tmp_path_factory, worker_id):
    number = int(worker_id.removeprefix("gw")) if worker_id != "master" else 0
    server = Server(tmp_path_factory.mktemp("server"), redis_database=number + 1).start()
    yield server
    server.close()


@pytest.fixture
def server(running_server):
    """The shared server. A test fails if it made the server log an exception."""
    running_server.run("from django.core.cache import caches; [each.clear() for each in caches.all()]")
    before = len(running_server.log)
    yield running_server
    logged = running_server.log[before:]
    assert "Traceback" not in logged, logged[:6000]


@pytest.fixture
def held_clock(server):
    server.run("hold_clock(True)")
    yield
    server.run("hold_clock(False)")


def chromium_path():
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)


def launch(browser_type, *flags, whole=True):
    """The headless shell, where it is installed, takes less processor time. It cannot notify or install."""
    shell = None if whole or os.environ.get("CHROMIUM") else shutil.which("chromium-headless-shell")
    quiet = ["--disable-gpu", "--no-proxy-server", f"--disable-features={','.join(UNWANTED_FEATURES)}"]
    return browser_type.launch(executable_path=shell or chromium_path(), args=[*quiet, *flags])


@pytest.fixture(scope="session")
def chromium():
    if not chromium_path():
        message = "Chromium is not on PATH: install it, or set CHROMIUM to its path, to run the browser tests"
        pytest.fail(message) if os.environ.get("CI") else pytest.skip(message)
    with sync_playwright() as playwright:
        browser = launch(playwright.chromium, whole=False)
        yield browser
        browser.close()


@pytest.fixture
def open_page(chromium, server):
    """Opens a phone (or a desktop) with its own cookies. A script error or a breach of the CSP fails the test."""
    contexts, faults = [], []

    def open_page(account=None, *, desktop=False, app=False):
        # Playwright cannot intercept what a service worker fetches.
        workers = "allow" if app else "block"
        context = chromium.new_context(
            base_url=server.url, reduced_motion="reduce", service_workers=workers, **(DESKTOP if desktop else PHONE)
        )
        contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        if account:
            log_in(page, account)
        return page

    yield open_page
    for context in contexts:
        # Closing a context in the middle of a navigation can hang for good.
        for page in context.pages:
            with contextlib.suppress(PlaywrightError):
                page.goto("about:blank", timeout=10_000)
        context.close()
    assert faults == []
