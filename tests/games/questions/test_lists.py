"""The workshop's lists of questions and of reports."""

from datetime import date

import pytest

from games.questions.admin.base import PAGE_SIZE
from games.questions.content import rules
from games.questions.content.records import Record
from games.questions.models import Report
from games.questions.play import feedback
from tests.games.questions.support import make_editor, make_question
from tests.support import browser_of, make_user

pytestmark = pytest.mark.usefixtures("themes")

QUESTIONS = "/admin/questions/question/"


@pytest.fixture
def editor(db):
    return browser_of(make_editor())


def listed(editor, **query):
    return [question.answer for question in editor.get(QUESTIONS, query).context["cl"].result_list]


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ('"Agolo"', ["Kidjo"]),
        ("«Agolo», chanteuse", ["Kidjo"]),
        ("chanteuse,agolo", ["Kidjo"]),
        ("l'a enregistre", ["Kidjo"]),
        ("ouidah", ["Kidjo"]),
        ("3,14", ["Pi"]),
        ("3,15", []),
        ("≈", ["Pi"]),
    ],
)
def test_search_sees_through_punctuation_and_reads_explanations(editor, typed, found):
    make_question("« Agolo » : quelle chanteuse l’a enregistré ?", "Kidjo", explanation="Elle est née à Ouidah.")
    make_question("Quel nombre est ≈ 3,14 depuis 15 siècles ?", "Pi")
    assert listed(editor, q=typed) == found


def test_an_expired_question_is_not_shown_as_published(editor, time):
    make_question(answer="Hier", expires_on=date(2027, 2, 9))
    make_question(answer="Ce soir", expires_on=date(2027, 2, 10))
    assert listed(editor, status__exact="published") == ["Ce soir"]
    page = editor.get(QUESTIONS).text
    assert (page.count('--good">Publiée'), page.count('--bad">Expirée')) == (1, 1)
    assert editor.get("/admin/").context["published"] == 1


@pytest.mark.parametrize(("day", "cautions"), [(9, 1), (10, 0)])
def test_an_editor_is_told_of_a_question_that_has_already_expired(time, day, cautions):
    assert len(list(rules.cautions(Record("Qui ?", "Hier", expires_on=date(2027, 2, day))))) == cautions


def test_saving_from_a_report_leads_back_to_it(editor, awa):
    question = make_question()
    Report.objects.bulk_create(Report(user=awa, question=question, kind="mistake") for _ in range(PAGE_SIZE))
    report = feedback.report(make_user(), question.pk, kind="mistake", comment="Faute")
    link = f"{QUESTIONS}{question.pk}/change/?report={report.pk}"
    assert link in editor.get("/admin/questions/report/?page=2").text
    version = editor.get(link).context["form"]["version"].value()
    form = {"type": "STANDARD", "status": "published", "difficulty": "EASY", "language": "FR", "version": version}
    saved = editor.post(link, form | {"text": question.text, "answer": "Le fleuve Niger"})
    assert saved.url == f"/admin/questions/report/?page=2#report-{report.pk}"
