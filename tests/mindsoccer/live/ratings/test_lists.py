import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from mindsoccer.live.models import Room
from mindsoccer.live.ratings import boards, history
from tests.mindsoccer.live.ratings.darts import begin, game, give_rating
from tests.support import api_of, browser_of, make_user

BOARD = "/api/leaderboard?kind=darts&season=all"


def places(data):
    return [(line["place"], line["user"]["name"]) for line in data["leaders"]]


def test_equal_ratings_share_a_place_across_pages(awa, monkeypatch):
    monkeypatch.setattr(boards, "PAGE_SIZE", 2)
    for user, points in [(make_user("Ben"), 1300), (make_user("Cléo"), 1200), (make_user("Dan"), 1200), (awa, 900)]:
        give_rating(user, points)
    first, second = (api_of(awa).get(f"{BOARD}&page={page}").json()["data"] for page in (1, 2))
    assert places(first) + places(second) == [(1, "Ben"), (2, "Cléo"), (2, "Dan"), (4, "Awa")]
    assert (first["has_next"], second["has_next"], first["me"]["place"]) == (True, False, 4)


def test_a_country_has_its_own_places(awa, ben, client):
    game(awa, ben)
    data = client.get(f"{BOARD}&country=BJ").json()["data"]
    assert (places(data), data["me"], data["seasons"]) == ([(1, "Ben")], None, ["2027-Q1"])
    assert data["leaders"][0]["user"] == {"id": ben.pk, "name": "Ben", "country": "BJ", "bot_level": ""}


@pytest.mark.parametrize("query", ["season=2027-Q5", "season=0000-Q1", "country=ZZ", "page=0", "page=201", "board=x"])
def test_a_bad_filter_is_named(query, client, db):
    reply = client.get(f"/api/leaderboard?kind=darts&{query}")
    assert (reply.status_code, list(reply.json()["errors"])) == (422, [query.split("=")[0]])
    assert client.get(f"/leaderboard?kind=darts&{query}").status_code == 404


def test_unknown_boards_and_players_are_not_found(client, db):
    urls = ["/api/leaderboard?kind=chess", "/api/players/999/games", f"/players/{10**30}/games"]
    assert [client.get(url).status_code for url in urls] == [404] * 3


def test_history_pages_skip_and_repeat_nothing_even_for_games_of_one_instant(awa, ben, time):
    codes = []
    for pause in (0, 0, 0, 5, 0):
        time.shift(pause)
        codes.insert(0, game(awa, ben).code)
    seen, before = [], None
    for _ in range(3):
        games, before = history.games_of(awa, awa.pk, before=before, count=2)
        seen += [past.code for past in games]
    assert (seen, before) == (codes, None)


def test_a_line_of_history_tells_the_game_from_the_players_side(awa, ben):
    room = game(awa, ben, (7, 3))
    (line,) = api_of(ben).get(f"/api/players/{ben.pk}/games").json()["data"]["games"]
    told = line["code"], line["outcome"], line["score"], line["opponents_score"], line["gain"]
    assert (told, line["opponents"][0]["name"]) == ((room.code, "loss", 3, 7, -73), "Awa")


def test_a_private_rooms_code_is_only_for_those_who_took_part(awa, ben, client):
    room = game(awa, ben)
    for url in (f"/players/{awa.pk}", f"/players/{awa.pk}/games", f"/api/players/{awa.pk}/games"):
        shown = [room.code in viewer.get(url).text for viewer in (browser_of(ben), browser_of(make_user()), client)]
        assert shown == [True, False, False]
    Room.objects.update(public=True)
    assert room.code in client.get(url).text


@pytest.mark.parametrize("role", ["host", "referee"])
def test_who_ran_a_game_without_playing_finds_it_again_and_nobody_else_does(role, awa, ben):
    teacher = make_user("Cléo")
    run, played, running = game(awa, ben), game(teacher, ben), begin(awa, ben)
    Room.objects.update(**{role: teacher})
    own, other = (browser_of(reader).get(f"/players/{teacher.pk}/games").text for reader in (teacher, awa))
    assert [own.count(f'href="/r/{room.code}"') for room in (run, played, running)] == [1, 1, 0]
    assert ("Awa, Ben" in own, run.code in other) == (True, False)


def test_a_profile_has_ratings_and_the_viewers_record(awa, ben):
    game(awa, ben)
    game(awa, ben, (2, 2), ranked=False)
    data = api_of(awa).get(f"/api/players/{ben.pk}/ratings").json()["data"]
    assert [(line["season"], line["place"], line["points"]) for line in data["standings"]] == [
        ("2027-Q1", 2, 927),
        ("all", 2, 927),
    ]
    assert data["head_to_head"] == [{"kind": "darts", "wins": 1, "draws": 1, "losses": 0}]
    page = browser_of(awa).get(ben.get_absolute_url()).text
    assert all(text in page for text in ("Vous contre Ben", "927", "Dernières parties"))
    assert "Vous contre" not in browser_of(ben).get(ben.get_absolute_url()).text


def test_a_profile_gives_a_place_only_near_the_top(awa, ben, monkeypatch):
    monkeypatch.setattr(boards, "LAST_PLACE_ON_A_PROFILE", 2)
    players = [awa, ben, make_user()]
    for user, points in zip(players, (1300, 1200, 1100), strict=True):
        give_rating(user, points)
    assert [boards.lines_of(user)[0].place for user in players] == [1, 2, None]


def test_names_stay_text(awa, client):
    game(awa, make_user("<b>Ben"))
    for url in ("/leaderboard?kind=darts", f"/players/{awa.pk}/games"):
        page = client.get(url).text
        assert ("&lt;b&gt;Ben" in page, "<b>Ben" in page) == (True, False)


def test_lists_make_as_many_queries_for_many_games_as_for_one(awa, ben):
    browser = browser_of(ben)
    urls = ["/leaderboard?kind=darts", BOARD, f"/players/{awa.pk}", f"/players/{awa.pk}/games"]

    def queries(url):
        with CaptureQueriesContext(connection) as made:
            assert browser.get(url).status_code == 200
        return len(made)

    game(awa, ben)
    browser.get("/")
    few = [queries(url) for url in urls]
    for _ in range(4):
        game(awa, make_user())
    assert [queries(url) for url in urls] == few
