"""Answers given in a sentence, with brackets or as fractions."""

import pytest

from games.engine.prompts.moves import is_right
from games.questions.content import rules, similar
from games.questions.content.records import Record, hints
from games.questions.judge import is_correct

RIVER = "Quel fleuve arrose Rouen, en Normandie ?"


@pytest.mark.parametrize(
    ("typed", "answer", "question"),
    [
        ("C’est la Seine !", "La Seine", ""),
        ("cest la seine", "La Seine", ""),
        ("euh, je pense que c'est la Seine", "La Seine", ""),
        ("la Seine, je crois", "La Seine", ""),
        ("il s'agit de la Seine", "La Seine", ""),
        ("ça fait 42", "42", ""),
        ("ça fait -3", "-3", ""),
        ("ça fait ,25", "0,25", ""),
        ("il y en a sept", "7", ""),
        ("le roi Henri IV", "Henri IV", ""),
        ("la planète Jupiter", "Jupiter", "Qui suis-je ?"),
        ("une paire de gants", "Gants", ""),
        ("le fleuve Seine", "La Seine", RIVER),
        ("la rivière Seine", "La Seine", RIVER),
        ("le fleuv Seine", "La Seine", RIVER),
        ("la Seine à Rouen", "La Seine", RIVER),
        ("six cordes", "6", "Combien de cordes a une guitare ?"),
        ("6", "6 cordes", "Combien de cordes a une guitare ?"),
        ("Ahémé", "Le lac Ahémé", "Quel lac borde Possotomè ?"),
        ("le banjo américain", "Le banjo", "Quel instrument à peau vient d’Amérique ?"),
        ("la Seine, en France", "La Seine", RIVER),
        ("Bouaké, Côte d’Ivoire", "Bouaké", "Quelle ville est la capitale du pays baoulé ?"),
        ("le satellite Phobos", "Phobos", "Quelle lune frôle Mars ?"),
        ("goût acide", "Acide", "Quelle saveur a le citron ?"),
        ("juillet 1969", "1969", "En quelle année a-t-on marché sur la Lune ?"),
        ("train à grande vitesse", "Vitesse", "Que signifie le V de TGV ?"),
    ],
)
def test_idle_words_are_ignored(typed, answer, question):
    assert is_correct(typed, answer, question=question)


@pytest.mark.parametrize(
    ("typed", "answer", "question"),
    [
        ("c'est la Loire", "La Seine", RIVER),
        ("c'est pas la Seine", "La Seine", "Quel fleuve ne passe pas à Lyon ?"),
        ("le fleuve", "La Seine", RIVER),
        ("la Seine ou la Loire", "La Seine", RIVER),
        ("Loire Seine", "La Seine", RIVER),
        ("Loire Seine", "La Seine", "De la Loire, du Rhône et de la Seine, quel fleuve arrose Rouen ?"),
        ("Seine Loire", "La Seine", "Rouen est-elle sur la Seine ou sur la Loire ?"),
        ("gauche droite", "Droit", "Est-ce à gauche ou à droite ?"),
        ("Soudan du Sud", "Le Soudan", "Quel pays est au sud de l’Égypte ?"),
        ("Togo au Bénin", "Le Togo", "Quel pays a Lomé pour capitale ?"),
        ("Niger Sénégal", "Le Niger", "Quel fleuve arrose Ségou ?"),
        ("Henri IV d’Angleterre", "Henri IV", "Quel roi a signé l’édit de Nantes ?"),
        ("lac Tchad", "Le Tchad", "Quel pays a pour capitale N’Djaména ?"),
        ("le dieu Saturne", "Saturne", "Quelle planète a de larges anneaux ?"),
        ("le roi lion", "Le lion", "Quel félin rugit ?"),
        ("7 8", "8", "Combien font 7 plus 1 ?"),
        ("sept huit", "8", "Quel nombre suit sept ?"),
        ("ça fait -3", "3", ""),
        ("ça fait ,25", "25", ""),
        ("500 km", "500 m", "Quelle est la moitié d’un km ?"),
        ("vitamine A", "Vitamine", "Que contient la carotte, qui en a beaucoup ?"),
        ("vitamine D vitamine K", "Vitamine K", "Quelle vitamine aide le sang à coaguler ?"),
        ("vitamine A K", "Vitamine K", "Quelle vitamine aide le sang à coaguler ?"),
        ("Jaden Smith", "Will Smith", "Quel acteur est le père de Jaden ?"),
        ("eau", "La peinture à l’eau", "Quelle peinture se délaie à l’eau ?"),
    ],
)
def test_words_that_change_the_answer_or_hedge_are_not(typed, answer, question):
    assert not is_correct(typed, answer, question=question, surname=answer == "Will Smith")


def test_a_title_may_come_before_a_family_name():
    assert is_correct("le docteur Schweitzer", "Albert Schweitzer", surname=True)


def test_english_has_its_own_openings():
    assert is_correct("I think it's the river Thames", "The Thames", question="Which river is it?", language="EN")
    assert not is_correct("it's not the Thames", "The Thames", question="Which is not French?", language="EN")


def test_a_refusal_holds_inside_a_sentence():
    question = "Quel pays de la zone équatoriale a Conakry pour capitale ?"
    assert not is_correct("c'est la Guinée équatoriale", "Guinée", question=question, refused=["Guinée équatoriale"])


def test_a_strict_answer_may_follow_an_opening_but_not_another_try():
    assert is_correct("c'est chevaux", "Chevaux", strict=True)
    assert not is_correct("c'est chevau", "Chevaux", strict=True)
    assert not is_correct("chevals chevaux", "Chevaux", question="Quel est le pluriel de cheval ?", strict=True)


def test_games_and_the_workshop_give_the_judge_the_text_and_never_the_clues():
    riddle = Record("Quel animal suis-je ?", "Le loup", clues=hints(["Je fais peur à l’agneau", "Je hurle"]))
    card = vars(riddle) | {"clues": [clue._asdict() for clue in riddle.clues]}
    for typed, right in (("l'animal loup", True), ("agneau loup", False)):
        assert (is_right(card, typed), rules.accepts(riddle, typed)) == (right, right)


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        (".25", "0,25", True),
        ("-,25", "-0.25", True),
        (".25", "25", False),
        ("08", "8", True),
        ("01 mai", "1er mai", True),
        ("007", "7", False),
        ("3-4", "3/4", False),
        ("3 4", "3/4", False),
        ("3 / 4", "¾", True),
        ("0,75", "3/4", True),
        ("-0,75", "3/4", False),
        ("trois quarts", "3/4", True),
        ("3 sur 4", "3/4", True),
        ("un tiers", "1/3", True),
        ("deux cinquièmes", "2/5", True),
        ("la moitié", "0,5", True),
        ("la moitié", "Un demi", False),
        ("6/8", "3/4", False),
        ("0,33", "1/3", False),
        ("1-8-1960", "1/8/1960", True),
        ("1914-1918", "1914/1918", True),
    ],
)
def test_numbers_are_compared_by_value(one, other, same):
    assert (is_correct(one, other), is_correct(other, one)) == (same, same)


@pytest.mark.parametrize(
    ("typed", "answer", "right"),
    [
        ("Monet", "(Claude) Monet", True),
        ("Claude Monet", "(Claude) Monet", True),
        ("Claude", "(Claude) Monet", False),
        ("fruit orange", "Orange (fruit)", True),
        ("orange", "Orange [fruit]", True),
        ("avocate", "Avocat(e)", True),
        ("f", "f(x)", False),
        ("2", "2 (a + b)", False),
    ],
)
def test_brackets_are_optional_outside_a_formula(typed, answer, right):
    assert is_correct(typed, answer) is right


@pytest.mark.parametrize(
    ("text", "answer", "quoted"),
    [("Que vaut « septante » ?", "70", "septante"), ("Écrivez 1/4 en nombre décimal.", "0,25", "1/4")],
)
def test_an_editor_is_warned_of_a_question_won_by_copying_it(text, answer, quoted):
    [caution] = rules.cautions(Record(text, answer))
    assert quoted in caution
    assert not list(rules.cautions(Record(text, answer, strict=True)))


@pytest.mark.parametrize(
    ("text", "answer", "repeats"),
    [
        ("Au sommet d’un mât, quelle plaque mobile indique d’où vient le vent ?", "Une girouette", True),
        ("Quel objet indique le sens du vent ?", "Coq de clocher", True),
        ("Quel objet indique le sens du vent ?", "La manche à air", False),
        ("Quel objet désigne une personne qui change d’avis ?", "La girouette", False),
    ],
)
def test_a_repeat_shares_the_answer_and_the_subject(text, answer, repeats):
    old = Record(
        "Quel objet tourne sur les toits pour indiquer le vent ?", "La girouette", accepted=("Coq de clocher",)
    )
    assert similar.repeats(Record(text, answer), old) is repeats


def test_a_sharp_is_a_sign_only_after_a_note():
    assert is_correct("dièse", "Le dièse")
    assert is_correct("fa#", "Fa dièse")
    assert not is_correct("fa", "Fa dièse")


@pytest.mark.parametrize(
    ("typed", "answer"), [("dans son fourreau", "Le fourreau"), ("par distillation", "Distillation")]
)
def test_a_possessive_or_a_means_opens_an_answer(typed, answer):
    assert is_correct(typed, answer, question="Que faut-il répondre ?")
