import csv
import io

import pytest
from django.test import Client
from openpyxl import load_workbook

from tests.games.packs.support import make_pack
from tests.games.questions.support import make_themes
from tests.games.support import add_questions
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
