from datetime import date
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.questions.cards import Want
from games.questions.content.records import hints
from games.questions.models import Batch, Category
from games.questions.play import selection
from games.questions.play.selection import Bank, record_encounters
from tests.games.questions.support import make_question
from tests.support import make_user

pytestmark = pytest.mark.usefixtures("themes")


@pytest.fixture(params=[1000, 0], ids=["short lists", "along the lots"], autouse=True)
def _either_way(request, monkeypatch):
    monkeypatch.setattr(selection, "SHORT_LIST", request.param)


def drawn(want=None, exclude=(), **room):
    return sorted(Bank(**room).pick(want or Want(), 50, exclude, Random(0)))


def test_only_published_current_questions_of_the_language_are_drawn():
    playable, asked = (make_question(themes=("art",)).pk for _ in range(2))
    for unfit in ({"status": "draft"}, {"status": "retired"}, {"language": "EN"}, {"expires_on": date(2020, 1, 1)}):
        make_question(themes=("art",), **unfit)
    assert drawn(exclude=[asked]) == drawn(Want(theme="art"), exclude=[asked]) == [playable]


@pytest.mark.parametrize("zone", ["America/Montreal", "Pacific/Noumea"])
@pytest.mark.parametrize(("moment", "is_current"), [("2030-06-01 23:30Z", True), ("2030-06-02 00:30Z", False)])
def test_a_question_expires_at_the_sites_midnight_wherever_its_reader_is(time_machine, zone, moment, is_current):
    question = make_question(expires_on=date(2030, 6, 1))
    time_machine.move_to(moment)
    with timezone.override(zone):
        assert (bool(drawn()), selection.playable("FR").exists(), not question.has_expired) == (is_current,) * 3


def test_a_draw_looks_past_any_number_of_questions_already_asked():
    ids = [make_question(themes=("art",), type=("STANDARD", "QCM")[number % 2]).pk for number in range(120)]
    for seed, left in enumerate(ids[::20]):
        asked = set(ids) - {left}
        assert Bank().pick(Want(theme="art"), 2, asked, Random(seed)) == [left]
        assert [Bank().themes_with(Want(), count, asked) for count in (1, 2)] == [["art"], []]


def test_a_large_theme_is_not_counted_at_each_draw_and_may_shrink_meanwhile(monkeypatch):
    monkeypatch.setattr(selection, "SHORT_LIST", 2)
    kept, *others = (make_question(themes=("art",)) for _ in range(3))
    assert len(drawn(Want(theme="art"))) == 3
    for question in others:
        question.themes.clear()
    with CaptureQueriesContext(connection) as queries:
        assert drawn(Want(theme="art")) == [kept.pk]
    assert not any("OFFSET" in query["sql"] for query in queries)


def test_each_want_narrows_the_draw():
    Category.objects.create(slug="mot_secret", name="Mot secret")
    both = make_question(themes=("sport", "art"), difficulty="HARD").pk
    togo = make_question(country="TGO", themes=("art",), type="QCM").pk
    letter = make_question(type="ALPHABETIQUE", target_letter="N").pk
    riddle = make_question(type="INDICES", clues=hints(list("abcd"))).pk
    short = make_question(type="INDICES", clues=hints(list("ab"))).pk
    secret = make_question(type="INDICES", clues=hints(list("abcd")), categories=("mot_secret",)).pk
    assert drawn(themes=["sport", "art"]) == [both, togo]
    assert drawn(Want(theme="art", difficulty="HARD")) == [both]
    assert drawn(Want(country="TGO"), themes=["sport"]) == [togo]
    assert drawn(Want(("ALPHABETIQUE",), letter="N")) == [letter]
    assert drawn(Want(("INDICES",))) == [riddle, short]
    assert drawn(Want(("INDICES",), clues=4)) == [riddle]
    assert drawn(Want(("INDICES",), secret=True)) == [secret]
    assert Bank().themes_with(Want(), 2, ()) == ["art"]
    assert Bank().themes_with(Want(), 1, [both]) == ["art"]


def test_exclusive_collections_are_only_drawn_by_rooms_that_choose_them():
    Category.objects.create(slug="club", name="Club", exclusive=True)
    batch = Batch.objects.create(name="Soirée", exclusive=True)
    common, filed, imported = make_question(), make_question(categories=("club",)), make_question(batch=batch)
    assert (drawn(), drawn(category="club"), drawn(batch=batch.pk)) == ([common.pk], [filed.pk], [imported.pk])


def test_questions_that_the_players_have_not_met_come_first():
    player, ids = make_user(), [make_question(themes=("art",)).pk for _ in range(6)]
    record_encounters([player.pk], ids[1:])
    picked = Bank(players=[player.pk]).pick(Want(theme="art"), 3, (), Random(0))
    assert picked[0] == ids[0]
    assert len(set(picked)) == 3


def test_the_api_lists_the_themes_that_have_questions(client):
    make_question(themes=("sport",))
    make_question(themes=("art",), language="EN")
    make_question(themes=("nature",), status="draft")
    body = client.get("/api/questions/themes?language=FR").json()
    assert body == {"success": True, "data": {"themes": ["sport"]}, "themes": ["sport"]}
    assert client.get("/api/questions/themes?language=en").json()["themes"] == ["art"]
    assert client.get("/api/questions/themes?language=français").status_code == 422
