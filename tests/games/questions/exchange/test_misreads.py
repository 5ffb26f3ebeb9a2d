"""Files that could be read as something that they do not say."""

import io
import json

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont

from games.questions.content.positions import depend_on_order
from games.questions.exchange import grids, markup, number_formats
from tests.games.questions.support import plan, records, workbook

pytestmark = pytest.mark.usefixtures("themes", "english")

TOWNS = ("Kara", "Parakou", "Tamale")
WHICH = "Quelle ville est au Bénin ?"


def only(content, **options):
    (step,) = plan(content, **options).steps
    return step


def entries(*fields):
    return json.dumps([{"question": f"{WHICH} ({rank})"} | each for rank, each in enumerate(fields)])


@pytest.mark.parametrize(
    ("value", "number_format", "expected"),
    [
        (21, '0" %"', "21 %"),
        (21, r"0\%", "21%"),
        (0.215, "0.0%", "21.5%"),
        (0.21, r"0\ %", "21 %"),
        (2 / 7, "# ?/?", "2/7"),
        (2.75, r"#\ ??/??", "2 3/4"),
        (2.75, "?/?", "11/4"),
        (0.5, "# ?/8", "4/8"),
        (3, "# ?/?", "3"),
        (2.675, "0.00", "2.68"),
        (1.5, "0.0#", "1.5"),
        (7, "000", "007"),
        (97123456, r"00\ 00\ 00\ 00", "97 12 34 56"),
        (1234567.8, "#,##0", "1 234 568"),
        (12, "#,##0", "12"),
        (2500000, '0.0,," M"', "2.5 M"),
        (655.957, r"#,##0.00\ [$€-40C]", "655.96 €"),
        (-40, '0"°C"', "-40°C"),
        (-40, "0;[Red]0", "-40"),
        (-40, r"0;\-0", "-40"),
        (0, '0;-0;"-"', "0"),
        (42.195, 'General" km"', "42.195 km"),
        (6.022e23, "0.00E+00", "6.02E+23"),
        (1, '[=1]0"er";0"e"', "1er"),
        (5, '[=1]0"er";0"e"', "5e"),
        (5, '0" m/s"', "5 m/s"),
    ],
)
def test_a_number_is_read_as_its_sheet_shows_it(value, number_format, expected):
    assert number_formats.shown(value, number_format) == expected


@settings(max_examples=300, derandomize=True)
@given(st.floats() | st.integers(), st.lists(st.sampled_from([*'0#?.,/%; "\\_*[]1@', "E+", "[<5]"])).map("".join))
def test_no_format_hides_a_number_or_crashes(value, number_format):
    assert number_formats.shown(value, number_format)


def test_a_workbook_gives_its_formats_and_no_escapes():
    book = openpyxl.load_workbook(io.BytesIO(workbook(["Question", "Réponse_x000D_"], ["Où_x000D_\ndonc ?", 0.75])))
    book.active["B2"].number_format = "# ?/?"
    book.save(content := io.BytesIO())
    (record,) = records(content.getvalue())
    assert (record.text, record.answer) == ("Où\ndonc ?", "3/4")
    assert records("Question;Réponse\nOù ?;Kara_x000D_")[0].answer == "Kara"


def test_raised_text_in_a_cell_stays_raised():
    cell = openpyxl.Workbook().active["A1"]
    cell.value = CellRichText("10", TextBlock(InlineFont(vertAlign="superscript"), "6"))
    cell.parent.parent.save(content := io.BytesIO())
    # Spreadsheets keep such a text in a table of strings, from which it comes as it was set. Programs write it inline.
    assert grids._shown(cell) == grids.from_xlsx(content.getvalue())[0].rows[0].cells[0] == "10⁶"


@pytest.mark.parametrize("answer", ["0,142857142857143", "01-juil"])
def test_what_a_spreadsheet_made_of_a_fraction_is_noted_in_csv(answer):
    assert "made of a fraction" in only(f"Question;Réponse\nUn septième ?;{answer}").remarks


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("10<sup>-3</sup> m", "10⁻³ m"),
        ("C<sub>6</sub>H<sub><b>12</b></sub>", "C₆H₁₂"),
        ("XV<sup>e</sup>", "XVe"),
        ("2<sup>p/q</sup>", "2^(p/q)"),
        ("<ol><li><p>Mono</p></li><li>Zou</li></ol>", "1. Mono\n2. Zou"),
        ("<div>a</div><div>b</div><style>p{}</style>", "a\nb"),
        ("<table><tr><td>1</td><td>2</td></tr><tr><td>3</td></tr></table>", "1 | 2\n3"),
        ("1 < 2 &amp; 3", "1 < 2 & 3"),
    ],
)
def test_html_keeps_its_meaning(html, expected):
    assert markup.to_text(html) == expected


@pytest.mark.parametrize(
    ("gift", "reason"),
    [
        ('[html]Qui chante ? <video src\\="a.mp4"></video>{=Elle}', "a sound"),
        ('Qui chante ? <a href\\="@@PLUGINFILE@@/a.ogg">ici</a>{=Elle}', "a sound"),
        ("[markdown]Où ? ![carte](carte.png){=Ici}", "a picture"),
        ('Lequel ?{=<img src\\="a.png"> Un ~Deux}', "a picture"),
        ("Quel gaz ?{=dioxyde*}", "wildcard"),
    ],
)
def test_gift_that_cannot_be_played_is_refused(gift, reason):
    step = only(gift)
    assert (step.outcome, reason in step.reason) == ("refused", True)


def test_gift_keeps_what_can_be_played():
    power, star, mixed, word = plan(
        '$CATEGORY: top/TCP//IP\n\nUn million ?{=10<sup>6</sup>#<img src\\="bravo.png">}\n\n'
        "Quelle série ?{=M\\*A\\*S\\*H}\n\nQuel gaz ?{=az* =Azote}\n\nUn billet imité en est un.{=Faux}"
    ).steps
    assert [step.record.answer for step in (power, star, mixed)] == ["10⁶", "M*A*S*H", "Azote"]
    assert (power.item.values["themes"], word.record.type) == (["TCP/IP"], "STANDARD")
    assert "wildcard" in mixed.remarks


@pytest.mark.parametrize(
    "fields",
    [
        {"choiceA": "Kara", "choiceB": "Parakou", "choiceC": "Tamale", "answer": "choiceB"},
        {"option_c": "Tamale", "option_a": "Kara", "option_b": "Parakou", "correct_answer": "b"},
        {"optionc": "Tamale", "optiona": "Kara", "optionb": "Parakou", "correct_answer": "b"},
        {"options": {"A": "Kara", "B": "Parakou", "C": "Tamale"}, "answer": "B"},
        {"options": {"1": "Kara", "2": "Parakou", "3": "Tamale"}, "answer": 2},
        {"reponses": TOWNS, "bonneReponse": "Parakou"},
        {"answers": TOWNS, "correctIndex": 1},
        {"answers": [{"text": town, "isCorrect": town == "Parakou"} for town in TOWNS]},
        {"choices": [{"id": 7 + rank, "label": town} for rank, town in enumerate(TOWNS)], "correct": 8},
        {"choices": ["B) Parakou", "A) Kara", "C) Tamale"], "answer": "B"},
        {"choices": ["1. Kara", "2. Parakou", "3. Tamale"], "answer": "2. Parakou"},
        {"answer": "b) Parakou", "wrongAnswers": ["a) Kara", "c) Tamale"]},
    ],
)
def test_json_choices_are_found_however_they_are_given(fields):
    (record,) = records(entries(fields))
    assert (record.type, record.answer, record.choices) == ("QCM", "Parakou", TOWNS)


@pytest.mark.parametrize(
    "content",
    [
        entries({"x": "Kara", "y": "Parakou", "answer": "B"}),
        entries({"villes": TOWNS, "answer": 1}),
        f"Question;Ville 1;Ville 2;Réponse\n{WHICH};Kara;Parakou;2",
        f"Question;Villes;Réponse\n{WHICH};Kara, Parakou;b",
        f"Question;V1;V2;Réponse\n{WHICH};Kara;Parakou;V2",
        f"Question;V1;V2;Réponse\n{WHICH};Kara;Parakou;A et B",
        f"Question;;;Réponse\n{WHICH};Kara;Parakou;B",
        f"Question;V1;V2;Réponse\n{WHICH};Kara;Parakou;La 2",
        f"Question;V1;V2;Réponse\n{WHICH};Kara;Parakou;la réponse B",
        f"Question;V1;V2;Réponse\n{WHICH};Kara;Parakou;n° 2",
        f"Question;Réponse\n{WHICH} A) Kara B) Parakou;B",
    ],
)
def test_the_rank_of_a_choice_never_becomes_a_typed_answer(content):
    step = only(content)
    assert (step.outcome, "choice" in step.reason) == ("refused", True)


@pytest.mark.parametrize("choices", [("1 - 0", "2 - 1", "3 - 3"), ("a / b", "b / a"), ("A.S. Roma", "B.S.C. Berne")])
def test_a_choice_that_only_starts_like_a_label_stays_whole(choices):
    assert records(entries({"choices": choices, "answer": choices[0]}))[0].choices == choices


def test_a_boolean_names_its_choice():
    assert records(entries({"options": ["Vrai", "Faux"], "answer": False}))[0].answer == "Faux"


def test_a_rank_in_a_row_that_has_no_choices_is_noted():
    assert "no choices" in plan("Question;A;B;Réponse\nOù ?;x;y;B\nQui ?;;;A").steps[1].remarks


def test_a_lone_hint_makes_no_riddle():
    assert records(entries({"answer": "Parakou", "hint": "Au nord"}))[0].type == "STANDARD"


def test_a_short_answer_beside_other_columns_is_kept():
    assert records("N°;Question;Réponse;Temps\n1;Combien de poumons ?;2;20")[0].answer == "2"
    sheet = (
        "Question;Réponse;Saisi par;Relu par\nCombien de poumons ?;2;Awa;Kofi\nOù ?;Ici;Awa;Kofi\nQui ?;Lui;Awa;Kofi"
    )
    assert [bool(step.remarks) for step in plan(sheet).steps if step.record] == [True, False, False]


@pytest.mark.parametrize(
    ("other", "options", "expected"),
    [(0, {}, "3"), (3, {}, "2"), (1, {"count_from": 0}, "3"), (1, {"count_from": 1}, "2")],
)
def test_the_other_rows_or_the_editor_tell_where_numbers_start(other, options, expected):
    content = entries({"options": [1, 2, 3, 4], "answer": 2}, {"options": TOWNS, "answer": other})
    assert records(content, **options)[0].answer == expected


@pytest.mark.parametrize("numbers", [(1, 2), (0, 3)])
def test_numbers_that_may_start_from_0_or_1_are_refused(numbers):
    steps = plan(entries(*({"options": TOWNS, "answer": number} for number in numbers))).steps
    assert ["from 0 or from 1" in step.reason for step in steps] == [True, True]


def test_letters_in_other_rows_do_not_make_a_number_a_rank():
    assert "could be" in plan("Question;A;B;C;Réponse\nOù ?;x;y;z;B\nCombien ?;2;4;8;2").steps[1].reason


@pytest.mark.parametrize(
    ("text", "answer", "kind", "is_noted"),
    [
        ("Comment appelle-t-on un tableau contrefait ?", "Faux", "STANDARD", False),
        ("Donnez le contraire de « exact ».", "faux", "STANDARD", False),
        ("La Mort en porte une :", "Faux", "STANDARD", False),
        ("Which value does 1 == 1 have?", "True", "STANDARD", False),
        ("Vrai ou faux : le Mono est un lac ?", "Faux", "QCM", False),
        ("L’eau qui bout est chaude.", "Vrai", "QCM", False),
        ("Outil du moissonneur", "Faux", "QCM", True),
    ],
)
def test_true_and_false_may_be_words_to_type(text, answer, kind, is_noted):
    step = only(f"Question;Réponse\n{text};{answer}")
    assert (step.record.type, "true or false" in step.remarks) == (kind, is_noted)


def test_a_word_that_a_spreadsheet_took_for_a_boolean_is_put_back():
    (record,) = records(workbook(["Question", "Réponse"], ["Quel est le contraire de juste ?", False]))
    assert (record.type, record.answer) == ("STANDARD", "Faux")


def test_blookets_template():
    header = 'Question #,Question Text,Answer 1,Answer 2,"Answer 3\n(Optional)",Time Limit (sec),Correct Answer(s)'
    assert records(f"{header}\n1,Deux fois un ?,4,2,1,20,2\n2,,,,,,")[0].answer == "2"


def test_quizizzs_template():
    header = ["Question Text", "Question Type", "Option 1", "Option 2", "Correct Answer", "Time in seconds"]
    advice, choice, blank, poll = plan(
        workbook(
            header,
            [
                "Text of the question\n(required)",
                "Question Type",
                "Text for option 1",
                "Text for option 2",
                "An integer",
            ],
            ["Un moins zéro ?", "Multiple Choice", 2, 1, 2, 30],
            ["Quel fleuve arrose Gao ?", "Fill-in-the-Blank", "Niger", "Djoliba", None, 30],
            ["Ça va ?", "Poll", "Oui", "Non", None, 30],
        )
    ).steps
    assert (advice.outcome, poll.outcome, choice.record.answer) == ("skipped", "skipped", "1")
    assert (blank.record.type, blank.record.answer, blank.record.accepted) == ("STANDARD", "Niger", ("Djoliba",))


@pytest.mark.parametrize("label", ["{}.", "{})", "({}) ", "{} - ", "{}: "])
def test_aiken_choices_however_they_are_lettered(label):
    lines = [label.format(letter) + town for letter, town in zip("ABC", TOWNS, strict=True)]
    assert records("\n".join([WHICH, *lines, "ANSWER:B"]))[0].choices == TOWNS


def test_an_unknown_type_or_difficulty_is_a_note():
    step = only("Question;Réponse;Niveau;Type\nQui ?;Lui;costaud;Carré")
    assert (step.record.type, step.record.difficulty) == ("STANDARD", "MEDIUM")
    assert ("“costaud”" in step.remarks, "“Carré”" in step.remarks) == (True, True)


def test_a_question_cut_at_a_comma_is_refused_even_if_the_row_fits():
    assert "seems cut" in only("Question,Réponse,Niveau\nAu Bénin, quel port domine ?,Cotonou").reason


@pytest.mark.parametrize(
    "last",
    ["A et C", "1 et 2", "Both A and B", "Ni A ni B", "Réponses a, b et c", "Les deux premières", "None of the above"],
)
def test_a_choice_that_names_others_by_their_place_is_flagged(last):
    step = only(f'Question;A;B;C;D;Réponse\n{WHICH};{";".join(TOWNS)};"{last}";Parakou', typed=True)
    assert (step.record.type, "by position" in step.remarks) == ("QCM", True)


@pytest.mark.parametrize("choices", [("A et D", "B et C", "C"), ("1,2", "Aucun", "Douze"), ("Ce choix a plu", "Non")])
def test_choices_that_only_look_like_places_are_not_flagged(choices):
    assert not depend_on_order(choices)


def test_a_json_number_among_texts_is_an_index_even_alone():
    row = json.dumps([{"question": "Un et un ?", "answers": ["1", "2", "3", "4"], "correct": 1}])
    assert "from 0 or from 1" in plan(row).steps[0].reason
    assert records(row, count_from=0)[0].answer == "2"


def test_a_json_answer_may_name_the_key_of_its_choice():
    row = {"question": "Quel fleuve ?", "option1": "Nil", "option2": "Niger", "option3": "Congo", "answer": "option2"}
    assert records(json.dumps([row]))[0].answer == "Niger"
