"""Deleting says what depends on the thing, and is refused where that breaks play."""

import re

import pytest

from games.questions.content import editing
from games.questions.models import Batch, Category, Question, Report, Theme
from games.questions.play import feedback, selection
from games.rooms.services import create_game
from games.rooms.variants import VARIANTS
from mindsoccer.accounts.privacy import personal_data
from mindsoccer.errors import Refused
from mindsoccer.live.rooms import lobby
from tests.games.questions.support import make_editor, make_question
from tests.support import browser_of, cards_of

pytestmark = pytest.mark.usefixtures("themes")


@pytest.fixture
def editor(db):
    user = make_editor()
    user.language = "en"
    user.save()
    return browser_of(user)


def delete(editor, thing, confirm=True):
    url = f"/admin/questions/{thing._meta.model_name}/{thing.pk}/delete/"
    return editor.post(url, {"post": "yes"}) if confirm else editor.get(url)


def many(count, **fields):
    return [make_question(f"Question {fields} {n} ?", f"Réponse {n}", **fields) for n in range(count)]


@pytest.mark.parametrize("short_list", [1000, 0], ids=["a small theme", "a large one"])
def test_the_duels_theme_stays_and_play_now_still_works(editor, client, monkeypatch, short_list):
    monkeypatch.setattr(selection, "SHORT_LIST", short_list)
    many(30, themes=("langues",))
    page = delete(editor, Theme.objects.get(slug="langues")).text
    assert re.search(r"could no longer start \(Français\): [^.]*Duel", page)
    assert Question.objects.filter(themes__slug="langues", status="published").count() == 30
    assert client.post("/play", {"name": "Awa"}).url.startswith("/r/")


def test_another_theme_says_what_it_leaves_and_goes(editor):
    many(2, themes=("art",))
    make_question(themes=("art", "sport"))
    art = Theme.objects.get(slug="art")
    page = delete(editor, art, confirm=False).text
    assert "lose this label: 3" in page
    assert "left with no theme: 2" in page
    assert delete(editor, art).status_code == 302
    assert (Theme.objects.filter(slug="art").exists(), Question.objects.count()) == (False, 3)


def test_a_selection_that_a_mode_needs_is_refused_and_a_spare_one_is_not(editor):
    questions = many(30, themes=("langues",))
    for chosen, left in [(questions, 30), (questions[:1], 29)]:
        form = {"action": "delete_selected", "_selected_action": [each.pk for each in chosen], "post": "yes"}
        page = editor.post("/admin/questions/question/", form).text
        assert ("Nothing was deleted" in page) == (left == 30)
        assert Question.objects.filter(status="published").count() == left


def test_a_kept_out_category_does_not_release_its_questions(editor):
    category = Category.objects.create(slug="finale", name="Finale", exclusive=True)
    question = make_question(categories=("finale",))
    assert "every room would now draw them" in delete(editor, category).text
    delete(editor, question)
    assert delete(editor, category).status_code == 302


def test_what_an_open_room_draws_on_waits_for_it(editor, awa):
    batch = Batch.objects.create(name="Lot", exclusive=True)
    many(10, batch=batch)
    code = create_game(awa, VARIANTS["marathon"], {"batch": batch.pk}).code
    assert f"({code})" in delete(editor, batch).text
    lobby.leave(code, awa)
    assert "history and statistics: 10" in delete(editor, batch, confirm=False).text
    delete(editor, batch)
    assert not Question.objects.exists()


def test_reports_and_their_replies_outlive_a_question(editor, awa, django_capture_on_commit_callbacks):
    question = make_question()
    claim = feedback.report(awa, question.pk, kind="right", typed="Djoliba")
    waiting = feedback.report(awa, question.pk, kind="mistake", comment="Trop vague")
    with django_capture_on_commit_callbacks(execute=True):
        editing.settle_report(make_editor(), claim, accept=True, reply="Bien vu")
        page = delete(editor, question, confirm=False).text
        delete(editor, question)
    assert "whose authors are told: 1" in page
    assert "kept with their replies: 1" in page
    assert {card.text: card.detail for card in cards_of(awa)} == {
        "You were right: “Djoliba” now counts.": f"{question.text}\nThe editor’s reply: Bien vu",
        "The question you reported has been removed from the bank.": question.text,
    }
    assert editor.get("/admin/questions/report/?settled=1").text.count(f"<h2>{question.text}") == 2
    assert {report["question_text"] for report in personal_data.export(awa)["questions"]["reports"]} == {question.text}
    with pytest.raises(Refused, match="déjà"):
        editing.settle_report(make_editor(), waiting, accept=True)
    assert Report.objects.count() == 2
