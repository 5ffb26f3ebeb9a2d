"""Files and the API."""

from dataclasses import replace
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from games.packs import importing, writing
from games.packs.models import Pack
from games.questions.content.records import Record
from games.questions.exchange import uploads
from games.questions.media import files
from games.questions.models import Batch, Category, Question, Theme, Upload, UploadRow
from tests.games.packs.support import make_pack, texts_of
from tests.games.questions.media import samples
from tests.games.questions.support import make_question, make_themes, run_import, workbook
from tests.support import api_of, make_user

EVERY_TYPE = [
    {"text": "Capitale du Mali ?", "answer": "Bamako", "seconds": 45, "themes": ["geographie"]},
    {"text": "Deux et deux ?", "answer": "4", "choices": ["3", "4", "2"]},
    {"text": "Qui suis-je ?", "answer": "Hugo", "clues": ["Un", "Deux"]},
    {"text": "Capitale du Togo ?", "answer": "Lomé", "type": "ALPHABETIQUE", "target_letter": "L"},
    {"text": "Sept fois huit ?", "answer": "56", "type": "ECLAIR"},
]


@pytest.fixture
def send(author, django_capture_on_commit_callbacks):
    def send(content, address="/packs/import", name="Contrôle.csv"):
        with django_capture_on_commit_callbacks(execute=True):
            return author.post(address, {"file": SimpleUploadedFile(name, content)}).url

    return send


def content_of(pack):
    return [replace(record, key="") for record in writing.records_of(pack)]


@pytest.mark.parametrize(
    "text",
    [
        "En 1890, qui régnait ? ; Béhanzin\r\n\r\nCapitale du Togo ? ; Lomé ; Accra ; Niamey",
        "En 1890, qui régnait ? Béhanzin\nCapitale du Togo ?;Lomé;Accra;Niamey;",
        "En 1890, qui régnait ?\tBéhanzin\t\t\nCapitale du Togo ?\tLomé\tAccra\tNiamey",
        '"En 1890, qui régnait ?"\tBéhanzin\n\nCapitale du Togo ? ; Lomé ; Accra ; Niamey',
        "1\tEn 1890, qui régnait ?\tBéhanzin\t\t\n2\tCapitale du Togo ?\tLomé\tAccra\tNiamey\n",
        "En 1890, qui régnait ?,Béhanzin\nCapitale du Togo ?,Lomé,Accra,Niamey",
        '"En 1890, qui régnait ?",Béhanzin\nCapitale du Togo ?,"Lomé",Accra,Niamey',
        "1.\tEn 1890, qui régnait ? Béhanzin\n2.\tCapitale du Togo ? ; Lomé ; Accra ; Niamey",
        "\tEn 1890, qui régnait ?\tBéhanzin\n\tCapitale du Togo ?\tLomé\tAccra\tNiamey",
        "\tQuestion\tRéponse\tMauvaises réponses\n"
        "\tEn 1890, qui régnait ?\tBéhanzin\n\tCapitale du Togo ?\tLomé\tAccra|Niamey",
        "Titre\t\t\n1.\tEn 1890, qui régnait ?\tBéhanzin\n2.\tCapitale du Togo ?\tLomé\tAccra\tNiamey\n"
        "3.\tEt ?\n4.\t\t",
        "Réponse;Question;Mauvaises réponses\nBéhanzin;En 1890, qui régnait ?\nLomé;Capitale du Togo ?;Accra|Niamey",
        "En 1890, qui régnait ? {=Béhanzin}\n\nCapitale du Togo ? {=Lomé ~Accra ~Niamey}",
    ],
)
def test_pasted_questions_become_a_pack(author, text):
    review = author.post("/packs/import", {"text": text}).url
    author.post(f"{review}confirm")
    assert [(each.text, each.answer, sorted(each.choices)) for each in content_of(Pack.objects.get())] == [
        ("En 1890, qui régnait ?", "Béhanzin", []),
        ("Capitale du Togo ?", "Lomé", ["Accra", "Lomé", "Niamey"]),
    ]


@pytest.mark.parametrize(
    ("text", "question", "answer", "is_flagged"),
    [
        (
            "Qui a dit « Je pense ; donc je suis » ? Descartes",
            "Qui a dit « Je pense ; donc je suis » ?",
            "Descartes",
            0,
        ),
        ('"Que veut dire ""cat"" ?"\tchat', 'Que veut dire "cat" ?', "chat", 0),
        ('"Imagine" est de qui ?\tLennon', '"Imagine" est de qui ?', "Lennon", 0),
        ('"Deux\nlignes ?"\toui', "Deux\nlignes ?", "oui", 0),
        ("1960\tIndépendance du Mali\tChute de Gao", "1960", "Indépendance du Mali", 0),
        ("7\t49\t48", "7", "49", 0),
        ("1)\tcat\tchat", "cat", "chat", 0),
        ('Population de Lomé ?,"1,5 million",2 millions', "Population de Lomé ?", "1,5 million", 0),
        ("Combien font 7 / 2 ? 3,5", "Combien font 7 / 2 ?", "3,5", 0),
        ("Qui régnait ? Donnez son nom. ; Béhanzin", "Qui régnait ? Donnez son nom.", "Béhanzin", 0),
        ("Capitale du Ghana ? Accra ; Lomé ; Kumasi", "Capitale du Ghana ? Accra", "Lomé", 1),
    ],
)
def test_a_pasted_line_is_read_as_it_was_meant_or_is_flagged(author, text, question, answer, is_flagged):
    author.post("/packs/import", {"text": text})
    row = UploadRow.objects.get()
    assert (row.values["text"], row.values["answer"]) == (question, answer)
    assert ("needs a semicolon before it" in row.remarks) == is_flagged


def test_a_comma_that_could_be_a_decimal_one_is_not_guessed(author):
    author.post("/packs/import", {"text": "Combien font 7 / 2 ?, 3,5"})
    row = UploadRow.objects.get()
    assert (row.outcome, row.values["text"]) == ("refused", "Combien font 7 / 2 ?, 3,5")


def test_a_first_column_of_bare_numbers_stays_and_is_flagged(author):
    author.post("/packs/import", {"text": "6 ; Carbone (C) ; Azote\n7 ; Azote (N) ; Bore"})
    read = [
        (row.values["text"], row.values["answer"], "only a number" in row.remarks) for row in UploadRow.objects.all()
    ]
    assert sorted(read) == [("6", "Carbone (C)", True), ("7", "Azote (N)", True)]


@pytest.mark.parametrize("text", ["Lomé\tCapitale du Togo ?", "Accra\tLomé\tCapitale du Togo ?"])
def test_a_question_pasted_after_its_answer_is_flagged(author, text):
    author.post("/packs/import", {"text": text})
    assert "put its column first" in UploadRow.objects.get().remarks


def test_copied_cells_are_numbered_by_the_line_on_which_they_begin(author):
    author.post("/packs/import", {"text": '"Capitale\ndu Togo ?"\tLomé\n\nCapitale du Mali ?\tBamako'})
    assert sorted(UploadRow.objects.values_list("place", flat=True)) == ["1", "4"]


@pytest.mark.parametrize(("header", "places"), [("", ["1", "3"]), ("Question;Réponse\n", ["2", "4"])])
def test_pasted_rows_are_numbered_as_they_were_typed(author, header, places):
    author.post("/packs/import", {"text": f"{header}Capitale du Togo ?;Lomé\n\nCapitale du Mali ?;"})
    assert sorted(UploadRow.objects.values_list("place", flat=True)) == places


@pytest.mark.parametrize("sent", [{"text": " "}, {"text": "Un ? Deux", "file": SimpleUploadedFile("a.csv", b"a;b")}])
def test_an_import_takes_a_file_or_a_text(author, sent):
    assert "Either choose a file" in author.post("/packs/import", sent).text
    assert not Pack.objects.exists()


def test_a_file_is_previewed_mended_and_becomes_a_pack_that_leaves_the_bank_alone(author, send):
    make_themes()
    themes = Theme.objects.count()
    in_bank = make_question("Capitale du Mali ?", "Bamako")
    sheet = "id;question;réponse;thème;catégorie\n"
    sheet += f"{in_bank.key};Capitale du Mali ?;Bamako;Ma classe;X\n;Et du Togo ?;;Sport;\n"
    review = send(sheet.encode("cp1252"))
    page, pack = author.get(review), Pack.objects.get()
    assert "Themes that the site does not have are left out: Ma classe." in page.text
    assert (pack.name, texts_of(pack)) == ("Contrôle", [])
    mend = f"{review}rows/{Upload.objects.get().rows.get(outcome='refused').pk}"
    assert f'href="{mend}"' in page.text

    author.post(mend, {"text": "Et du Togo ?", "answer": "Lomé", "themes": "Sport"})
    assert "Added: 2." in author.post(f"{review}confirm", follow=True).text

    assert [(record.answer, record.themes) for record in content_of(pack)] == [("Bamako", ()), ("Lomé", ("sport",))]
    assert (list(Question.objects.all()), Theme.objects.count()) == ([in_bank], themes)
    assert not Batch.objects.exists()
    assert not Category.objects.filter(name="X").exists()


def test_kahoot_s_times_are_kept(author, send):
    header = ["Question", "Answer 1", "Answer 2", "Time limit (sec) – 5, 10", "Correct answer(s)"]
    author.post(send(workbook(header, ["Which is the largest?", "Cat", "Whale", 60, 2]), name="k.xlsx") + "confirm")
    assert list(Question.with_packs.values_list("answer", "seconds")) == [("Whale", 60)]


@pytest.mark.parametrize("format_name", ["xlsx", "csv", "json"])
@pytest.mark.parametrize("with_media", [False, True])
def test_an_export_comes_back_the_same_in_its_order(author, awa, send, format_name, with_media):
    make_themes()
    picture = [Record("Ce drapeau ?", "Mali", status="published", media=files.keep(samples.picture(), awa).name)]
    pack = make_pack(awa, EVERY_TYPE + picture * with_media)
    writing.move_question(pack, pack.questions[3].pk, 1)
    exported = author.get(f"/packs/{pack.pk}/export.{format_name}")
    assert (".zip" in exported["Content-Disposition"]) == with_media

    author.post(send(exported.content) + "confirm")
    assert content_of(Pack.objects.exclude(pk=pack.pk).get()) == content_of(pack)
    assert "There is nothing to import" in author.get(send(exported.content, f"/packs/{pack.pk}/import")).text


def test_an_edited_export_updates_its_pack_and_can_enter_the_bank_too(author, pack, send):
    exported = author.get(f"/packs/{pack.pk}/export.csv").content
    author.post(send(exported.replace(b"Question 2", b"Autre"), f"/packs/{pack.pk}/import") + "confirm")
    run_import(exported)
    assert texts_of(pack) == ["Question 1 ?", "Autre ?", "Question 3 ?"]
    assert Question.objects.count() == 3


def test_rows_past_the_limit_are_named_and_left_out(author, awa, send):
    pack = make_pack(awa, 499)
    review = send(b"question,answer\nUne ?,A1\nDeux ?,B2\n", f"/packs/{pack.pk}/import")
    assert "500 questions at most" in author.get(review).text
    author.post(f"{review}confirm")
    assert texts_of(pack)[499:] == ["Une ?"]


def test_an_account_s_oldest_waiting_file_gives_way(pack, send):
    for _ in range(importing.MOST_WAITING + 1):
        send(b"question,answer\nUne ?,A1\n", f"/packs/{pack.pk}/import")
    assert Upload.objects.count() == importing.MOST_WAITING


def test_a_file_that_is_not_a_sheet_says_so(author, send):
    assert "This is not a text file." in author.get(send(b"%PDF-1.4")).text


def test_a_pack_made_for_a_file_goes_when_the_file_is_discarded_and_no_other_does(author, awa, send):
    empty = make_pack(awa, 0, name="Vide")
    assert author.post(send(b"%PDF-1.4") + "discard").url == "/packs/import"
    assert author.post(send(b"%PDF-1.4", f"/packs/{empty.pk}/import") + "discard").url == f"/packs/{empty.pk}/import"
    assert list(Pack.objects.all()) == [empty]

    review = send(b"question,answer\nUne ?,Oui\n")
    written = Pack.objects.get(name="Contrôle")
    writing.add_questions(written, [Record("Deux ?", "Non")])
    author.post(review + "discard")
    assert texts_of(written) == ["Deux ?"]


def test_a_pack_made_for_a_file_that_is_left_waiting_says_so_and_goes_with_it(
    author, send, time, django_capture_on_commit_callbacks
):
    reviews = [send(b"question,answer\nUne ?,Oui\n", name=f"{name}.csv") for name in "ABCD"]
    author.post(reviews[1] + "confirm")
    assert sorted(Pack.objects.values_list("name", flat=True)) == ["B", "C", "D"]
    assert author.get("/packs").text.count("Import to finish") == 2
    time.shift(uploads.KEPT_FOR + timedelta(days=1))
    with django_capture_on_commit_callbacks(execute=True):
        uploads.resume_and_tidy()
    assert [pack.name for pack in Pack.objects.all()] == ["B"]


class TestApi:
    def create(self, user, questions):
        return api_of(user).post("/api/packs", {"name": "API", "questions": questions}, format="json")

    def test_a_pack_is_made_read_and_deleted(self, awa):
        given = [
            {"text": "Un et un ?", "answer": "2", "choices": ["2", "1", "3"], "seconds": 5},
            *[{"text": "Capitale du Mali ?", "answer": "Bamako"}] * 2,
        ]
        made = self.create(awa, given)
        assert made.status_code == 201
        address = f"/api/packs/{made.json()['data']['id']}"
        questions = api_of(awa).get(address).json()["data"]["questions"]
        assert [(each["type"], each["answer"], each["seconds"]) for each in questions] == [
            ("QCM", "2", 5),
            *[("STANDARD", "Bamako", None)] * 2,
        ]
        assert [each["id"] for each in questions] == list(Pack.objects.get().questions.values_list("pk", flat=True))
        assert [each["name"] for each in api_of(awa).get("/api/packs").json()["data"]] == ["API"]
        assert api_of(awa).delete(address).status_code == 200
        assert not Question.with_packs.exists()

    def test_what_it_gives_it_takes_back(self, awa):
        make_themes()
        pack = make_pack(awa, EVERY_TYPE)
        made = self.create(awa, api_of(awa).get(f"/api/packs/{pack.pk}").json()["data"]["questions"])
        assert content_of(Pack.objects.get(pk=made.json()["data"]["id"])) == content_of(pack)

    @pytest.mark.parametrize(
        "fault",
        [
            {"answer": ""},
            {"choices": ["a", "b"]},
            {"seconds": 0},
            {"seconds": "long"},
            {"text": ["a"]},
            {"type": "QCM"},
        ],
    )
    def test_one_bad_question_is_named_and_nothing_is_made(self, awa, fault):
        refused = self.create(awa, [EVERY_TYPE[0], {"text": "Qui ?", "answer": "Lui"} | fault])
        assert (refused.status_code, list(refused.json()["errors"])) == (422, ["questions.1"])
        assert not Pack.objects.exists()

    def test_a_guest_is_told_to_make_an_account(self, db):
        assert self.create(make_user(is_guest=True), []).status_code == 403
