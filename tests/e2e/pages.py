"""What browser tests do on any page."""

import os
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe

from tests.e2e.server import PASSWORD

PHONE = {"viewport": {"width": 360, "height": 700}, "is_mobile": True, "has_touch": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
# Preloading would copy imported style sheets inline, which the CSP refuses.
AXE_OPTIONS = {"resultTypes": ["violations"], "preload": False}
FIND_FAULTS = "async (options) => (await axe.run(options)).violations"


def log_in(page, account):
    page.request.get("/login")
    token = next(cookie["value"] for cookie in page.context.cookies() if cookie["name"] == "csrftoken")
    form = {"email": account["email"], "password": PASSWORD, "csrfmiddlewaretoken": token}
    assert page.request.post("/login", form=form, max_redirects=0).status == 302


def screenshot(page, name):
    """Saves a picture when SCREENSHOTS names a folder."""
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=Path(folder) / f"{name}.png", full_page=True, caret="initial")


def faults_of(page, name, *, more_rules=()):
    """Where the page overflows its screen, and what axe finds serious or critical in it."""
    screenshot(page, name)
    if (width := page.evaluate("document.documentElement.scrollWidth")) > page.viewport_size["width"]:
        yield f"{width} px wide"
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script + "; 0")
    rules = {rule: {"enabled": True} for rule in more_rules}
    for fault in page.evaluate(FIND_FAULTS, {**AXE_OPTIONS, "rules": rules}):
        if fault["impact"] in ("serious", "critical"):
            yield f"{fault['id']} in {[node['html'][:200] for node in fault['nodes'][:3]]}"


def assert_usable(page, name):
    assert list(faults_of(page, name)) == []
