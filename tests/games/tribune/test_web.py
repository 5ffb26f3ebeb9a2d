import csv
import io
import re
from collections import defaultdict

import pytest
from django.test import Client
from django.urls import reverse
from openpyxl import load_workbook

from games.packs import from_bank
from games.selfpaced.links import homework
from mindsoccer.live.rooms import lobby
from mindsoccer.live.web.views import VERBS
from tests.games.packs.support import make_pack
from tests.games.questions.support import make_themes
from tests.games.support import add_questions
from tests.safety.world import routes
from tests.support import api_of, browser_of


def create(user, **options):
    return api_of(user).post("/api/games", {"mode": "tribune", "options": options})


def test_the_usual_routes_open_join_and_start_it(awa, ben):
    add_questions(12)
    opened = create(awa)
    room = opened.json()["data"]
    assert (opened.status_code, room["seats"], room["options"]) == (201, [], {"paced": "auto", "seconds": 20})
    assert "tribune" not in api_of(awa).get("/api/modes").content.decode()
    joined = api_of(ben).post(f"/api/games/{room['code']}/join").json()["data"]
    assert [seat["id"] for seat in joined["seats"]] == [ben.pk]
    assert api_of(ben).post(f"/api/games/{room['code']}/start").status_code == 403
    assert api_of(awa).post(f"/api/games/{room['code']}/start").json()["data"]["view"]["questions"] == 10


@pytest.mark.parametrize(
    "options", [{"paced": "fast"}, {"seconds": 0}, {"questions": 501}, {"rounds": 3}, {"pack": "x"}, {"themes": 3}]
)
def test_a_bad_option_is_named(awa, options):
    refused = create(awa, **options)
    assert (refused.status_code, list(refused.json()["errors"])) == (422, [f"options.{next(iter(options))}"])


def test_it_opens_only_on_questions_that_the_host_can_have(awa, ben):
    make_themes()
    pack = make_pack(awa)
    assert create(ben, pack=pack.pk).status_code == 404
    assert [create(awa).status_code, create(awa, pack=make_pack(awa, 0).pk).status_code] == [409, 409]
    add_questions(2)
    code = create(awa, pack=pack.pk, questions=5, fill=True).json()["data"]["code"]
    assert "5 questions" in browser_of(awa).get(f"/r/{code}").text


def test_a_visitor_hosts_from_the_home_page(db):
    add_questions(10)
    visitor = Client()
    assert 'href="/tribune"' in visitor.get("/").text
    assert 'id="next"' in visitor.post("/tribune", {"name": "Awa", "paced": "host"}, follow=True).text


@pytest.fixture
def played(open_hall):
    hall = open_hall(["=1+1", "007", "<b>Coco</b>"], tables=True).start()
    for player, typed in zip(hall.players, ("Porto-Novo", "@SUM(A1)", "<i>non</i>"), strict=True):
        hall.answer(player, typed, after=2)
    hall.wait()
    hall.answer(hall.players[1], "10 000")
    hall.act("end")
    return hall


def test_the_report_is_the_hosts_alone(played):
    report = api_of(played.host).get(f"/api/games/{played.code}/report").json()["data"]
    assert [(line["name"], line["score"], line["rank"], len(line["answers"])) for line in report["players"]] == [
        ("007", 1000, 1, 2),
        ("=1+1", 950, 2, 1),
        ("<b>Coco</b>", 0, 3, 1),
    ]
    assert [(line["answered"], line["right"]) for line in report["questions"]] == [(3, 1), (1, 1)]
    assert api_of(played.players[0]).get(f"/api/games/{played.code}/report").status_code == 403
    assert f"/r/{played.code}/report" in browser_of(played.host).get("/packs").text


def test_a_player_alone_finds_a_finished_tribune_among_their_games(played):
    player, link = played.players[0], f'href="/r/{played.code}"'
    pages = [browser_of(reader).get(reverse("live:history", args=[player.pk])).text for reader in (player, played.host)]
    assert [(link in page, "No finished game yet" in page) for page in pages] == [(True, False), (False, True)]


def test_what_people_typed_stays_text(played):
    host, coco = browser_of(played.host), played.players[2]
    for query in ("", "?by=question", "?by=table", f"?player={coco.pk}"):
        page = host.get(f"/r/{played.code}/report{query}").text
        assert ("&lt;" in page, "<b>Coco" in page, "<i>non" in page) == (True, False, False)
    rows = list(csv.reader(io.StringIO(host.get(f"/r/{played.code}/report/csv").text)))
    assert [(row[1], row[5]) for row in rows[1:3]] == [("007", "'@SUM(A1)"), ("'=1+1", "Porto-Novo")]
    assert "Porto-Novo (1)" in host.get(f"/r/{played.code}/report/csv?by=question").text
    book = load_workbook(io.BytesIO(host.get(f"/r/{played.code}/report/xlsx").content))
    assert book.sheetnames == ["By player", "By question", "By table"]
    assert [(cell.value, cell.data_type) for cell in book["By player"]["B"][1:3]] == [("007", "s"), ("=1+1", "s")]


def test_a_player_goes_over_their_own_answers_and_can_report_the_quiz(played):
    page = browser_of(played.players[1]).get(f"/r/{played.code}/tribune/mine").text
    assert [text in page for text in ("@SUM(A1)", "Porto-Novo", "non&lt;", "Togo")] == [True, True, False, False]
    assert f"/r/{played.code}/report-quiz" in page
    assert browser_of(played.players[1]).get(f"/r/{played.code}/report-quiz").status_code == 200


def test_a_phone_names_the_nearest_player_ahead(hall):
    for player in hall.players:
        hall.answer(player, "Porto-Novo", after=2 * (player.name != "Coco"))
    pages = [browser_of(player).get(f"/r/{hall.code}").text for player in hall.players]
    assert ['data-ahead="Ama" data-gap="50"' in page for page in pages] == [False, True, True]


def test_the_screen_counts_those_who_tie_with_the_last_that_it_names(open_hall):
    hall = open_hall([f"Joueur {number}" for number in range(8)], flat=True).start()
    for player in hall.players[:7]:
        hall.answer(player, "Porto-Novo")
    for action in ("next", "end"):
        hall.act(action)
        assert "2 more have the same score" in browser_of(hall.host).get(f"/r/{hall.code}").text


def test_a_player_cannot_look_the_open_question_up_in_the_bank(open_hall, ben):
    [asked] = add_questions(1)
    hall, own = open_hall(questions=[{"text": asked.text, "answer": asked.answer}]), make_pack(ben)
    lobby.join(hall.code, ben)
    hall.start()
    assert list(from_bank.search(ben, own)) == []
    hall.act("next")
    assert list(from_bank.search(ben, own)) == [asked]


@pytest.mark.parametrize("discreet", [False, True])
def test_the_host_can_keep_wrong_answers_off_the_screen(open_hall, discreet):
    hall = open_hall(["Ama"], discreet=discreet).start()
    hall.answer(hall.players[0], "Gros mot")
    host = browser_of(hall.host)
    assert ("Gros mot" in host.get(f"/r/{hall.code}").text) != discreet
    assert "Gros mot" in host.get(f"/r/{hall.code}/tribune/answers").text


@pytest.mark.parametrize("moment", ["lobby", "playing", "finished"])
def test_the_routes_of_seated_rooms_neither_break_nor_change_a_tribune(open_hall, moment):
    hall = open_hall() if moment == "lobby" else open_hall().start()
    if moment == "finished":
        hall.act("end")
    player, before = hall.players[0], hall.scene
    of_a_room = [route for route, _view in routes() if re.match(r"(r|api/(wordgame/)?games)/\{code\}", route)]
    values = defaultdict(lambda: player.pk, code=hall.code, format_name="csv")
    paths = {"/" + route.format_map(values | {"verb": verb}) for route in of_a_room for verb in VERBS}
    for user in (player, hall.host):
        client, api = browser_of(user), api_of(user)
        for path in sorted(paths):
            if user == hall.host and path.endswith(("/start", "/leave")):
                continue
            asker = api if path.startswith("/api") else client
            assert max(asker.get(path).status_code, asker.post(path, {"player": player.pk}).status_code) < 500, path
    room = hall.scene.room
    assert (room.status, room.state, room.referee, room.seats.count()) == (moment, before.room.state, None, 0)


def test_a_quizs_page_leads_its_host_alone_to_its_reports_and_homework(hall, ben):
    key = homework.create(hall.host, hall.pack.pk).key
    hall.pack.co_authors.add(ben)
    other = make_pack(hall.host)
    for user, pack, shown in [(hall.host, hall.pack, True), (ben, hall.pack, False), (hall.host, other, False)]:
        page = browser_of(user).get(pack.get_absolute_url()).text
        assert (f"/r/{hall.code}/report" in page, f"/q/{key}/report" in page) == (shown, shown)
