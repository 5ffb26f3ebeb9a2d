"""No page is a dead end."""

import re

import pytest

from mindsoccer.web.error_pages import too_large
from tests.support import browser_of


@pytest.mark.parametrize(
    ("path", "onward"),
    [("/password-reset/aa/bb", "/password-reset"), ("/verify/spent", "/account/verify"), ("/r/ZZZZZZ", "/join")],
)
def test_a_spent_link_leads_to_where_another_is_had(client, db, path, onward):
    assert re.findall(r'button--primary" href="(.*?)"', client.get(path).text) == [onward]


@pytest.mark.parametrize(
    ("path", "after"),
    [
        ("/leaderboard?board=solo", "/leaderboard%3Fboard%3Dsolo"),
        ("/signup?next=/daily", "/daily"),
        ("/password-reset", ""),
        ("/password-reset/aa/bb", ""),
    ],
)
def test_logging_in_from_the_header_comes_back_to_the_page(client, db, path, after):
    header = client.get(path).text.partition("</header>")[0]
    assert re.findall(r'href="/login\?next=(.*?)"', header) == [after]


def test_a_player_who_is_sent_away_from_the_admin_is_told_why(awa):
    assert "You are logged in as Awa." in browser_of(awa).get("/admin/", follow=True).text


@pytest.mark.parametrize(("cookie", "words"), [("", "Hors-jeu"), ("django_language=en", "Offside")])
def test_a_page_that_cannot_read_the_session_keeps_the_sites_language_and_logs_nobody_out(rf, cookie, words):
    page = too_large(rf.post("/account/photo", headers={"Accept-Language": "en", "Cookie": cookie})).text
    assert (f"<h1>{words}</h1>" in page, "/login" in page.partition("</header>")[0]) == (True, False)
