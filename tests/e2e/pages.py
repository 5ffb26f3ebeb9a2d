"""What browser tests do on any page."""

import os
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe

from tests.e2e.server import PASSWORD

PHONE = {"viewport": {"width": 360, "height": 700}, "is_mobile": True, "has_touch": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}


def log_in(page, account):
    page.request.get("/login")
    token = next(cookie["value"] for cookie in page.context.cookies() if cookie["name"] == "csrftoken")
    form = {"email": account["email"], "password": PASSWORD, "csrfmiddlewaretoken": token}
    assert page.request.post("/login", form=form, max_redirects=0).status == 302


def screenshot(page, name):
    """Saves a picture when SCREENSHOTS names a folder."""
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=Path(folder) / f"{name}.png", full_page=True, caret="initial")


def assert_usable(page, name):
    """The page fits its screen, and axe finds no serious fault in it."""
    screenshot(page, name)
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
    # Preloading would copy imported style sheets inline, which the CSP refuses.
    faults = Axe().run(page, options={"resultTypes": ["violations"], "preload": False}).response["violations"]
    serious = [fault for fault in faults if fault["impact"] in ("serious", "critical")]
    assert [(fault["id"], [node["html"] for node in fault["nodes"]]) for fault in serious] == []
