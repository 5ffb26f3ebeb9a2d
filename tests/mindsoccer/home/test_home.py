import re

import pytest
from django.conf import settings
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import translation

from games.rooms.variants import VARIANTS
from games.web.catalogue import FAMILIES
from mindsoccer.live.people import challenges
from mindsoccer.live.rooms import lobby, moves, opening, snapshots
from mindsoccer.social.people import friends
from tests.games.packs.support import make_pack
from tests.games.selfpaced.support import play_daily, stock
from tests.games.support import add_questions, started
from tests.mindsoccer.home.busy import make_busy
from tests.mindsoccer.teams.support import make_team
from tests.support import browser_of, make_user, mentions
from tests.tournaments import support as cups
from tournaments.lifecycle import entries
from wordgame.rooms import games
from wordgame.rooms.state import WordRoomState


def to_do(user):
    return browser_of(user).get("/").context["to_do"]


def test_what_can_be_lost_comes_first_and_only_a_newcomer_gets_the_pitch(client, awa, ben):
    played, refereed, checking_in = make_busy(awa)
    found = to_do(awa)
    assert [each.urgency.name for each in found] == ["CALLED", "LIVE", "TURN", *["SCHEDULED"] * 2, *["TURN"] * 3]
    matches = [cup.matches.get().get_absolute_url() for cup in (played, refereed)]
    assert [found[0].url, found[1].title, found[3].url, found[4].url] == [
        checking_in.get_absolute_url(),
        "Tribune",
        *matches,
    ]
    assert to_do(ben) == []
    assert ["hero-actions" in each.get("/").text for each in (client, browser_of(ben))] == [True, False]


def test_a_match_and_its_room_are_one_line_and_a_turn_is_only_its_players(awa, ben):
    add_questions(30, type="ECLAIR")
    cup = cups.make_tournament(
        cups.make_organiser(), 2, game_type="quiz", quiz_mode="sprint_final", entry_fee=0, prize_pool=0
    )
    for player in (awa, ben):
        entries.register(cup, player)
    with cups.committing():
        cups.begin(cup, (awa, ben))
    [line] = to_do(awa)
    assert (line.url, "or you forfeit" in line.detail) == (cup.matches.get().room.get_absolute_url(), True)
    code = games.invite_by_link(awa).code
    lobby.join(code, ben)
    lobby.start_if_full(code)
    match = WordRoomState.load(snapshots.snapshot(code).state)
    assert [user.pk for user in (awa, ben) if to_do(user)[1].urgency.name == "TURN"] == [
        match.players[match.game.mover]
    ]


def test_a_friends_challenge_waits_on_home_until_it_is_answered(awa, ben):
    add_questions(30, type="ECLAIR", language="EN")
    friends.send_request(awa, ben)
    friends.accept_request(ben, awa)
    quiz, words = (
        challenges.challenge(awa, ben, *game) for game in (("quiz", "sprint_final"), ("wordgame", "classic"))
    )
    assert [(each.urgency.name, each.url) for each in to_do(ben)] == [
        ("LIVE", f"/inbox#{quiz.code}"),
        ("TURN", f"/inbox#{words.code}"),
    ]
    challenges.decline(words.code, ben)
    lobby.join(quiz.code, ben)
    assert [each.url for each in to_do(ben)] == [quiz.get_absolute_url()]


def test_what_is_kept_for_everyone_follows_each_change(client, awa, ben):
    code = opening.create_room(awa, "quiz", "panier", {}, public=True).code
    cup = cups.make_tournament(cups.make_organiser())
    assert ("0/4" in (page := client.get("/").text), mentions(page, "Ben")) == (True, False)
    lobby.join(code, ben)
    cups.fill(cup, 1)
    assert ("1/4" in (page := client.get("/").text), "Awa, Ben" in page) == (True, True)
    assert "In a tournament" in browser_of(make_user(language="en")).get("/").text


def test_a_kept_form_shows_nobody_elses_quiz(awa, ben):
    assert "Secrets" not in browser_of(awa).get("/quiz/duel").text
    make_pack(awa, name="Secrets")
    assert ["Secrets" in browser_of(user).get("/quiz/duel").text for user in (awa, ben)] == [True, False]


def test_a_kept_profile_follows_games_names_and_teams_and_keeps_a_rooms_code_private(awa, ben):
    add_questions()
    stranger, address = browser_of(make_user("Zoé")), awa.get_absolute_url()
    assert not mentions(stranger.get(address).text, "Ben")
    moves.resign(code := started("duel", awa, ben, theme="all"), ben)
    assert [code in reader.get(address).text for reader in (browser_of(ben), stranger)] == [True, False]
    ben.name = "Benoît"
    ben.save()
    assert "Benoît" in stranger.get(address).text
    make_team(awa)
    assert "Les Lions" in stranger.get(address).text


@pytest.mark.parametrize(("path", "most"), [("/", 14), ("/quiz", 3), ("/quiz/duel", 4), ("/players/{}", 7)])
def test_a_busy_page_costs_few_queries(awa, path, most):
    make_busy(awa)
    browser = browser_of(awa)
    browser.get(path := path.format(awa.pk))
    with CaptureQueriesContext(connection) as queries:
        browser.get(path)
    assert len(queries) <= most


def test_every_mode_is_listed_once_with_a_picture_of_its_own(client, db):
    assert sorted(slug for family in FAMILIES for slug in family.minutes) == sorted(VARIANTS)
    drawn = re.findall(r'<symbol id="(\w+)"', (settings.ASSETS_DIR / "static/games/modes.svg").read_text("utf-8"))
    page = client.get("/quiz").text
    assert sorted(re.findall(r'\.svg#(\w+)"', page)) == sorted(drawn) == sorted(VARIANTS)
    cards = dict(re.findall(r'href="/quiz/(\w+)">(.*?)</a>', page, re.DOTALL))
    for slug, players in {"duel": ">2 joueurs", "marathon": "1 joueur", "cime": "1 à 5", "panier": "2 à 10"}.items():
        assert players in cards[slug]


def test_todays_card_follows_the_quiz_and_the_day(awa, time, no_outage):
    stock(36)
    browser = browser_of(awa)
    assert "10/10" not in browser.get("/").text
    with translation.override("en"):
        play_daily(awa, time)
    assert ["10/10" in each.get("/").text for each in (browser, browser_of(make_user("Zoé")))] == [True, False]
    time.shift(24 * 3600)
    assert ("10/10" in (page := browser.get("/").text), "1 day in a row" in page) == (False, True)
