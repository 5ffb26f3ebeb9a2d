import pytest

from games.questions.content import editing, store
from games.questions.models import Question, Report
from games.questions.play import feedback
from games.questions.play.selection import record_encounters
from games.questions.signals import report_settled
from mindsoccer.accounts.privacy import personal_data
from mindsoccer.errors import Invalid, NotFound, Refused, Throttled
from tests.games.questions.support import make_editor, make_question
from tests.support import make_user

pytestmark = pytest.mark.django_db


def test_verdicts_give_a_success_rate_and_the_commonest_refused_answers():
    question = make_question()
    answers = [("Niger", True), ("Nil", False), ("Sénégal", False), ("senegal ", False), ("", False)]
    feedback.record_verdicts([*((question.pk, *answer) for answer in answers), (question.pk + 1, "gone", False)])
    question.refresh_from_db()
    assert (question.times_asked, question.success_percent) == (5, 20)
    assert list(question.misses.values_list("typed", "times")) == [("Sénégal", 2), ("Nil", 1)]


@pytest.mark.parametrize(
    ("difficulty", "right", "asked", "flagged"),
    [
        ("EASY", 7, 20, True),
        ("EASY", 9, 20, False),
        ("EASY", 0, 19, False),
        ("HARD", 15, 20, True),
        ("HARD", 0, 20, False),
    ],
)
def test_a_difficulty_that_is_far_off_is_flagged(difficulty, right, asked, flagged):
    make_question(difficulty=difficulty)
    Question.objects.update(times_asked=asked, times_right=right)
    assert Question.objects.filter(feedback.misrated()).exists() is flagged


def test_a_repeated_report_is_one_report_and_a_flood_is_throttled():
    player, question = make_user(), make_question()
    for _ in range(feedback.REPORTS.count + 1):
        feedback.report(player, question.pk, kind="right", typed="Djoliba")
    assert Report.objects.count() == 1
    for number in range(feedback.REPORTS.count - 1):
        feedback.report(player, question.pk, kind="right", typed=f"essai {number}")
    with pytest.raises(Throttled):
        feedback.report(player, question.pk, kind="mistake")


@pytest.mark.parametrize("fields", [{"kind": "other"}, {"kind": "right"}, {"kind": "mistake", "comment": "x" * 501}])
def test_a_malformed_report_is_refused(fields):
    with pytest.raises(Invalid):
        feedback.report(make_user(), make_question().pk, **fields)


def test_a_deleted_question_cannot_be_reported():
    with pytest.raises(NotFound):
        feedback.report(make_user(), 404, kind="mistake")


def test_accepting_a_claim_adds_the_variant_and_tells_all_who_made_it(django_capture_on_commit_callbacks):
    question, editor, heard = make_question(refused=("Djoliba",)), make_editor(), []
    first, twin, other = (
        feedback.report(make_user(), question.pk, kind="right", typed=typed) for typed in ("Djoliba", "djoliba", "Nil")
    )

    def listen(report, **kwargs):
        heard.append((report.pk, report.status, report.reply))

    report_settled.connect(listen)
    with django_capture_on_commit_callbacks(execute=True):
        editing.settle_report(editor, first, accept=True, reply="Bien vu")
        editing.settle_report(editor, other, accept=False)
    record = store.read_one(question)
    assert (record.accepted, record.refused) == (("Djoliba",), ())
    assert sorted(heard) == [
        (first.pk, "accepted", "Bien vu"),
        (twin.pk, "accepted", "Bien vu"),
        (other.pk, "rejected", ""),
    ]
    with pytest.raises(Refused):
        editing.settle_report(editor, other, accept=True)


def test_reports_and_questions_met_are_in_a_players_data_and_leave_with_them():
    awa, kofi, question = make_user("Awa"), make_user("Kofi"), make_question(key="fleuve")
    record_encounters([awa.pk, kofi.pk], [question.pk])
    for user in (awa, kofi):
        feedback.report(user, question.pk, kind="mistake", comment=f"Signé {user.name}")
    data = personal_data.export(awa)["questions"]
    assert ([report["comment"] for report in data["reports"]], data["met"]) == (["Signé Awa"], ["fleuve"])
    personal_data.erase(awa)
    assert personal_data.export(awa)["questions"] == {"reports": [], "met": [], "media": []}
    assert Report.objects.get().user == kofi


def test_an_editors_reply_reaches_the_players_inbox(client, django_capture_on_commit_callbacks):
    awa = make_user("Awa")
    report = feedback.report(awa, make_question().pk, kind="right", typed="Djoliba")
    client.force_login(make_editor())
    with django_capture_on_commit_callbacks(execute=True):
        client.post(f"/admin/questions/report/{report.pk}/settle", {"verdict": "accept", "reply": "Bien vu"})
    client.force_login(awa)
    page = client.get("/inbox").text
    assert "Djoliba" in page
    assert "Bien vu" in page


def test_a_second_comment_is_kept_beside_the_first():
    awa, question = make_user(), make_question()
    for comment in ("", "La date est fausse.", "Le nom aussi.", "Le nom aussi.", ""):
        feedback.report(awa, question.pk, kind="mistake", comment=comment)
    assert [report.comment for report in Report.objects.order_by("pk")] == ["La date est fausse.", "Le nom aussi."]
