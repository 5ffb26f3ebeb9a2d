from datetime import timedelta

import pytest
import time_machine
from django.contrib import admin
from django.contrib.auth.models import Permission
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from games.questions.content import store
from games.questions.exchange import uploads
from games.questions.models import Batch, Category, Question, Report, Upload
from games.questions.play import feedback
from tests.games.questions.support import bank, make_editor, make_question
from tests.support import browser_of, make_user

pytestmark = pytest.mark.usefixtures("themes")

QUESTIONS = "/admin/questions/question/"
IMPORTS = "/admin/questions/upload/"
FORM = {"type": "STANDARD", "status": "published", "difficulty": "EASY", "language": "FR"} | {
    "text": "Quel fleuve arrose Niamey ?",
    "answer": "Le Niger",
}


@pytest.fixture
def editor(db):
    return browser_of(make_editor())


def act(editor, action, questions, **more):
    return editor.post(QUESTIONS, {"action": action, "_selected_action": [each.pk for each in questions], **more})


def send(editor, content):
    editor.post(IMPORTS, {"file": SimpleUploadedFile("club.csv", content.encode())})
    return f"{IMPORTS}{Upload.objects.first().pk}/"


def test_editors_reach_the_bank_and_nothing_else(editor):
    for model in admin.site._registry:
        status = editor.get(f"/admin/{model._meta.app_label}/{model._meta.model_name}/").status_code
        assert status == (200 if model._meta.app_label == "questions" else 403), model


@pytest.mark.parametrize(
    "page", ["question/coverage", "question/export.json", "question/1/history/", "upload/", "report/"]
)
def test_other_staff_do_not_reach_the_bank(page):
    clerk = make_user()
    clerk.user_permissions.add(Permission.objects.get(codename="view_group"))
    assert browser_of(clerk).get(f"/admin/questions/{page}").status_code == 403


def test_the_form_keeps_only_the_fields_of_the_chosen_type(editor):
    clues = {"clue_1": "Je nais en Guinée.", "points_1": 40, "clue_3": "Je baigne Bamako.", "points_3": 20}
    editor.post(f"{QUESTIONS}add/", FORM | clues | {"type": "INDICES", "choices": "a\nb", "themes": ["nature"]})
    (record,) = bank()
    assert (record.clues, record.choices) == ((("Je nais en Guinée.", 40), ("Je baigne Bamako.", 20)), ())
    editor.post(f"{QUESTIONS}{Question.objects.get().pk}/change/", FORM | clues | {"type": "ALPHABETIQUE"})
    assert (bank()[0].clues, bank()[0].target_letter, bank()[0].key) == ((), "N", record.key)


def test_a_draft_says_that_no_game_asks_it_and_waits_on_the_home_page(editor):
    for status, is_draft in [("published", False), ("draft", True)]:
        saved = editor.post(f"{QUESTIONS}add/", FORM | {"status": status}, follow=True)
        assert ("est un brouillon" in saved.text) == is_draft
        assert ("1 question à relire" in editor.get("/admin/").text) == is_draft


def test_the_rows_of_a_finished_import_are_no_longer_to_add(editor):
    url = send(editor, "Question;Réponse\nQuel fleuve arrose Niamey ?;Le Niger")
    assert 'outcome--added">À ajouter<' in editor.get(url).text
    assert 'outcome--added">Ajouté<' in editor.post(f"{url}confirm", follow=True).text


def test_a_faulty_form_says_why_and_keeps_what_was_typed(editor):
    page = editor.post(f"{QUESTIONS}add/", FORM | {"type": "QCM", "choices": "Le Nil\n<b>Le Mono"}).text
    assert "ne figure pas parmi les choix" in page
    assert "Le Nil\n&lt;b&gt;Le Mono" in page
    assert bank() == []


def test_a_form_opened_before_another_edit_does_not_overwrite_it_unwarned(editor):
    url = f"{QUESTIONS}{make_question().pk}/change/"
    version = editor.get(url).context["form"]["version"].value()
    editor.post(url, FORM | {"version": version, "accept": "Djoliba"})
    stale = editor.post(url, FORM | {"version": version})
    assert "entre-temps" in stale.text
    assert bank()[0].accepted == ("Djoliba",)
    editor.post(url, FORM | {"version": stale.context["form"]["version"].value()})
    assert bank()[0].accepted == ()


def test_the_preview_judges_and_warns_without_saving(editor):
    twin = make_question("Quel grand fleuve arrose Niamey ?")
    preview = editor.post(f"{QUESTIONS}preview", FORM | {"attempt": "niger"}).context
    assert (preview["is_right"], list(preview["duplicates"])) == (True, [twin.pk])
    own = editor.post(
        f"{QUESTIONS}preview", FORM | {"attempt": "Nigeria", "question": twin.pk, "text": "Le Niger ?"}
    ).context
    assert (own["is_right"], own["duplicates"], len(own["warnings"])) == (False, {}, 1)
    assert editor.post(f"{QUESTIONS}preview", {}).status_code == 200
    assert [record.text for record in bank()] == [twin.text]


def test_search_ignores_accents(editor):
    found, _other = make_question("Où naquit Béhanzin ?", "Abomey"), make_question()
    for words in ("behanzin ABOMEY", "où naquît", found.key):
        assert list(editor.get(QUESTIONS, {"q": words}).context["cl"].result_list) == [found]


def test_bulk_actions_go_into_each_questions_history(editor):
    chosen, _other = make_question(themes=("art", "sport")), make_question()
    act(editor, "make_retired", [chosen])
    assert "Thèmes à ajouter" in act(editor, "retag", [chosen]).text
    act(editor, "retag", [chosen], apply="", add_themes=["nature"], remove_themes=["art"], difficulty="HARD")
    assert [(record.status, record.themes, record.difficulty) for record in bank()] == [
        ("retired", ("sport", "nature"), "HARD"),
        ("published", (), "MEDIUM"),
    ]
    history = editor.get(f"{QUESTIONS}{chosen.pk}/history/")
    assert history.context["entries"][1][1] == [("Statut", "Publiée", "Retirée")]
    assert "Sènami" in history.text
    assert [entry["id"] for entry in act(editor, "export_json", [chosen]).json()] == [chosen.key]


def test_the_secret_word_category_is_guarded(editor):
    category = Category.objects.create(slug="mot_secret", name="Mot secret")
    assert "mot secret doit" in act(editor, "retag", [make_question()], apply="", add_categories=["mot_secret"]).text
    editor.post(f"/admin/questions/category/{category.pk}/delete/", {"post": "yes"})
    assert Category.objects.exists()


def test_each_figure_of_the_coverage_leads_to_its_questions(editor):
    hard = make_question(themes=("art",), difficulty="HARD", country="BEN", type="ALPHABETIQUE", target_letter="N")
    make_question(themes=("art",), status="draft")
    make_question(themes=("art",), language="EN")
    page = editor.get(f"{QUESTIONS}coverage").context
    for table, label in [
        ("theme", "Art"),
        ("country", "Bénin"),
        ("type", "Alphabétique"),
        ("letter", "N"),
        ("language", "FR"),
    ]:
        line = next(line for line in page[f"by_{table}"] if line.label == label)
        assert [cell.count for cell in [*line.by_difficulty, line.total]] == [0, 0, 1, 1]
        assert list(editor.get(f"{QUESTIONS}?{line.total.query}").context["cl"].result_list) == [hard]


def test_one_click_accepts_a_players_answer(editor):
    question = make_question()
    feedback.record_verdicts([(question.pk, "Djoliba", False)] * 20)
    assert "Difficulté à revoir</span>" in editor.get(QUESTIONS, {"attention": "misrated"}).text
    report = feedback.report(make_user(), question.pk, kind="right", typed="Djoliba")
    assert "Djoliba" in editor.get("/admin/questions/report/").text
    assert "<b>Djoliba</b>" in editor.get(f"/admin/questions/question/{question.pk}/change/").text
    editor.post(f"/admin/questions/report/{report.pk}/settle", {"verdict": "accept", "reply": "Merci"})
    assert store.read_one(question).accepted == ("Djoliba",)
    assert Report.objects.values_list("status", "reply").get() == ("accepted", "Merci")
    assert not question.misses.exists()


def test_an_upload_is_mapped_mended_imported_and_removed(editor):
    kept = make_question()
    url = send(editor, "Quel oiseau parle ?;Le perroquet;Volière\nQuel fruit est jaune ?;;Volière")
    assert "pas un en-tête" in editor.get(url).text
    mapping = {"name": "Soirée", "column_0": "text", "column_1": "answer", "column_2": "themes"}
    editor.post(url, mapping)
    editor.post(url, mapping | {"theme_0": "animaux"})
    mend = f"{url}rows/{Upload.objects.get().rows.get(outcome='refused').pk}"
    assert "Il manque la réponse" in editor.post(mend, {"text": "Quel fruit est jaune ?"}).text
    editor.post(mend, {"text": "Quel fruit est jaune ?", "answer": "La banane", "themes": "Nature"})
    assert len(bank()) == 1
    editor.post(f"{url}confirm")
    assert editor.post(f"{url}confirm").status_code == 409
    assert [(record.answer, record.themes, record.status) for record in bank()[1:]] == [
        ("Le perroquet", ("animaux",), "draft"),
        ("La banane", ("nature",), "draft"),
    ]
    batch = f"/admin/questions/batch/{Batch.objects.get(name='Soirée').pk}/"
    editor.post(f"{batch}publish")
    assert {record.status for record in bank()} == {"published"}
    editor.post(f"{batch}delete/", {"post": "yes"})
    assert list(Question.objects.all()) == [kept]


def test_a_large_upload_shows_progress_and_outlives_its_job(editor, monkeypatch):
    monkeypatch.setattr(uploads, "SMALL_FILE", 0)
    monkeypatch.setattr(store, "CHUNK", 2)
    url = send(editor, "Question;Réponse\n" + "".join(f"Que suit {n} ?;{n + 1}\n" for n in range(5)))
    assert "Lecture du fichier" in editor.get(url).text
    uploads.resume_and_tidy()
    editor.post(f"{url}confirm")
    add = store.add

    def die_after_one_slice(*arguments, **more):
        if Question.objects.exists():
            raise SystemExit
        return add(*arguments, **more)

    monkeypatch.setattr(store, "add", die_after_one_slice)
    with pytest.raises(SystemExit):
        uploads.resume_and_tidy()
    monkeypatch.setattr(store, "add", add)
    uploads.resume_and_tidy()
    assert 'value="2" max="5"' in editor.get(f"{url}progress").text
    with time_machine.travel(timezone.now() + uploads.ABANDONED_AFTER + timedelta(seconds=1)):
        uploads.resume_and_tidy()
    assert editor.get(f"{url}progress")["HX-Refresh"] == "true"
    assert Batch.objects.get().questions.count() == Question.objects.count() == 5
