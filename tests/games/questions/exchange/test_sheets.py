"""CSV and XLSX, as people really save them."""

import io
import zipfile
from datetime import date, datetime

import pytest

from games.questions.exchange import items
from games.questions.exchange.items import Options
from games.questions.exchange.reading import read_file
from mindsoccer.errors import Invalid, TooLarge
from tests.games.questions.support import plan, records, workbook

pytestmark = pytest.mark.usefixtures("themes", "english")

SHEET = "Question;Réponse\nOù bat le cœur de l’été ?;À Cotonou\nEn quelle année tombe la Bastille ?;1789\n"
EXPECTED = [("Où bat le cœur de l’été ?", "À Cotonou"), ("En quelle année tombe la Bastille ?", "1789")]
SAVED = {
    **{name: SHEET.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252", "mac-roman")},
    **{f"separator {mark!r}": SHEET.replace(";", mark) for mark in (",", "\t", "|", " ; ")},
    **{f"line end {end!r}": SHEET.replace("\n", end) for end in ("\r\n", "\r", "\r\r\n", "\n\n", ";;\n;;;\n")},
    "declared separator": f"sep=;\n{SHEET}",
    "title": f"Quiz du club, saison 2, manche 1\n\n{SHEET}",
    "english header": SHEET.replace("Question;Réponse", " QUESTION TEXT ;correct_answer"),
    "header twice": SHEET.replace("\nEn", "\nQuestion;Réponse\nEn"),
    "fenced": f"```csv\n{SHEET}```\n",
    "no-break spaces": SHEET.replace(" bat ", "\xa0bat\xa0"),
    "floated year": SHEET.replace("1789", "1789.0"),
    "garbled": SHEET.encode().decode("cp1252"),
    "garbled through latin-1": SHEET.encode().decode("latin-1"),
    "workbook": workbook(
        ["Quiz"], [], [None, "question", "RÉPONSE"], [None, *EXPECTED[0]], [3], [4, EXPECTED[1][0], 1789.0]
    ),
    "two sheets": workbook(
        ["Notice"], A=[["Question", "Réponse"], EXPECTED[0]], B=[["Answer", "Text"], EXPECTED[1][::-1]]
    ),
}


def pairs(content, **options):
    return [(record.text, record.answer) for record in records(content, **options)]


def outcomes(content, **options):
    return [(step.item.place, step.outcome, step.reason) for step in plan(content, **options).steps]


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_the_way_of_saving_makes_no_difference(content):
    assert pairs(content) == EXPECTED


def test_dos_letters_are_recognised_and_other_alphabets_need_their_encoding():
    assert pairs("Question;Réponse\nOù est né Molière ?;À Paris".encode("cp850")) == [
        ("Où est né Molière ?", "À Paris")
    ]
    russian = "Question;Answer\nСтолица России?;Москва".encode("cp1251")
    with pytest.raises(Invalid, match="encoding"):
        plan(russian)
    assert pairs(russian, encoding="cp1251") == [("Столица России?", "Москва")]


def test_quotes_that_are_not_csvs_own_are_kept_and_swallow_nothing():
    sheet = 'Question;Answer\n"Imagine" is by whom?;Lennon\n"Never closed;x\n"Two\nlines; one cell";"a ""b"""\n'
    steps = plan(sheet).steps
    assert [(step.record.text, step.record.answer) for step in steps if step.record] == [
        ('"Imagine" is by whom?', "Lennon"),
        ("Two\nlines; one cell", 'a "b"'),
    ]
    assert (steps[1].item.line, steps[1].reason) == (3, "A quotation mark opens a cell and never closes.")


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ("Qui ?;;;;", "answer is missing"),
        ("Qui; quoi ?;Lui;facile;;BEN", "more cells than the header"),
        ("Qui ?;Lui;;01/02/2030;", "“01/02/2030” was not understood"),
        ("Qui ?;Lui;;;Atlantide", "“Atlantide” was not understood"),
        ("Qui ?;B\ufffdnin;;;", "lost letters"),
        ("Qui ?;#NOM?;;;", "spreadsheet error"),
        (f"Qui ?;{'x' * 201};;;", "201 characters"),
    ],
)
def test_a_bad_row_is_refused_with_its_line_and_cause_and_the_others_pass(row, reason):
    good, bad = outcomes(f"Question;Réponse;Niveau;Expiration;Pays\n\nOù ?;Ici;;;\n{row}")
    assert good == ("3", "added", "")
    assert bad[:2] == ("4", "refused")
    assert reason in bad[2]


def test_values_are_read_in_either_language():
    sheet = "Question;Réponse;Niveau;Expiration;Pays;Langue;Variantes;Catégorie\n"
    (record,) = records(f"{sheet}Qui ?;Lui;Difficile;30/06/2030;Bénin;anglais;Elle | 3,14;Cinéma, History")
    assert (record.difficulty, record.expires_on, record.country) == ("HARD", date(2030, 6, 30), "BEN")
    assert (record.language, record.accepted, record.themes) == ("EN", ("Elle", "3,14"), ("cinema", "histoire"))


def test_what_a_spreadsheet_made_of_an_answer_is_undone_or_refused():
    rows = [["Question", "Réponse"], ["La Terre est ronde.", True], ["Quelle fraction ?", datetime(2024, 2, 1)]]
    truth, fraction = plan(workbook(*rows)).steps
    assert (truth.record.type, truth.record.answer, truth.record.choices) == ("QCM", "Vrai", ("Vrai", "Faux"))
    assert "made a date of column B" in fraction.reason


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [("Lomé", "2", "2"), ("b", "C", "8"), ("2", "2", "4"), ("0", "2", "8"), ("Réponse B", "a)", "2")],
)
def test_the_right_choice_is_given_by_text_letter_or_number(first, second, expected):
    sheet = f"Question;Choix A;Choix B;Choix C;Bonne réponse\nOù ?;Accra;Lomé;Kara;{first}\nCombien ?;2;4;8;{second}"
    assert records(sheet)[1].answer == expected


@pytest.mark.parametrize(
    ("answer", "reason"), [("2", "could be"), ("A, C", "Several"), ("D", "no choice"), ("dix", "not one of")]
)
def test_a_doubtful_right_choice_is_refused(answer, reason):
    assert reason in outcomes(f"Question;A;B;C;Solution\nCombien ?;2;4;8;{answer}")[0][2]


def test_choices_and_clues_follow_their_titles_not_their_columns():
    assert records("Question;reponseC;reponseA;Solution\nOù ?;Kara;Lomé;A")[0].answer == "Lomé"
    assert records("Question;Choix 1;Choix 3;Choix 4;Solution\nOù ?;Kara;Lomé;Accra;3")[0].answer == "Lomé"
    (riddle,) = records("Question;Indice 2;Indice 1;Réponse\nQui ?;facile;ardu;Moi")
    assert riddle.clues == (("ardu", 40), ("facile", 30))


def test_kahoot_gives_the_right_choice_by_number():
    titles = ["Question - max 120 characters", *(f"Answer {n} - max 75 characters" for n in (1, 2, 3, 4))]
    header = [None, *titles, "Time limit (sec) – 5, 10", "Correct answer(s) - choose at least one"]
    content = workbook(
        [None, "Quiz"],
        [],
        header,
        [1, "Two and two?", 2, 1, 4, None, 20, 3],
        [2],
        [3, "Or?", "a", "b", None, None, 5, 1.2],
    )
    assert read_file(content, Options()).format == "Kahoot"
    one, several = plan(content).steps
    assert (one.record.answer, one.record.choices) == ("4", ("2", "1", "4"))
    assert (several.item.line, several.reason) == (6, "Several choices are marked right. Keep one.")


def test_a_sheet_with_no_header_waits_for_a_mapping():
    sheet = "Le Mono est un fleuve;2;oui;non;1;\nCombien de roues ?;3;2;4;8;2\n"
    assert "Line 1 is not a header" in read_file(sheet.encode(), Options()).obstacle
    mapped = records(sheet, columns=["text", "choice_count", *["choice"] * 4])
    assert [(record.answer, record.choices) for record in mapped] == [("oui", ("oui", "non")), ("4", ("2", "4", "8"))]


def test_two_columns_for_one_role_are_not_settled_in_silence():
    assert "several columns" in read_file(b"Question;Answer;Solution\na;b;c", Options()).obstacle


def archive(**members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as packed:
        for name, data in members.items():
            packed.writestr(name, data)
    return content.getvalue()


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b" \n", "empty"),
        (b";;\n;;\n", "empty"),
        (b"Question;Answer\n", "no question"),
        (b"%PDF-1.7", "not a text file"),
        (b"\x01\x00\x00\x00\x07\x00\x00\x00\x09", "not a text file"),
        (b"\xd0\xcf\x11\xe0", "old XLS"),
        (b"<?xml version='1.0'?><quiz/>", "XML"),
        (archive(**{"mimetype": "", "content.xml": "<office/>"}), "not an XLSX"),
        (SAVED["workbook"][:-200], "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_says_why(content, reason):
    with pytest.raises(Invalid, match=reason):
        plan(content)


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: b"x" * (items.MAX_BYTES + 1), "over 20 MB"),
        (lambda: b"Question;Answer\n" + b"a;b\n" * 60_000, "50000 rows"),
        (lambda: archive(**{"xl/worksheets/a.xml": "<row><v>1</v></row>" * 60_000}), "50000 rows"),
        (lambda: archive(**{"xl/a.xml": bytes(items.MAX_UNPACKED_BYTES + 1)}), "over 100 MB"),
        (lambda: b"Question;Answer\na;b" + b";c" * 300, "200 columns"),
    ],
)
def test_a_file_past_a_limit_is_refused(make, reason):
    with pytest.raises(TooLarge, match=reason):
        plan(make())
