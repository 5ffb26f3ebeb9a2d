"""The roles that a sheet's columns can have, and the headers that name them."""

import re
from functools import cache, lru_cache

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.questions.content.rules import words
from games.questions.exchange.decoding import repair

LABELS = {
    "key": _("Identifier"),
    "type": _("Type"),
    "text": _("Question"),
    "answer": pgettext_lazy("noun", "Answer"),
    "right_choice": _("Number or letter of the right choice"),
    "choice": _("Choice"),
    "wrong": _("Wrong answer"),
    "choices": _("All the choices"),
    "wrongs": _("All the wrong answers"),
    "wrong_choices": _("Wrong choices"),
    "choice_count": _("Number of choices"),
    "clue": _("Clue"),
    "clues": _("All the clues"),
    "points": _("Points of the clues"),
    "target_letter": _("Letter"),
    "accepted": _("Accepted variants"),
    "refused": _("Refused variants"),
    "synonyms": _("Forbidden synonyms"),
    "strict": _("Strict spelling"),
    "surname": _("Surname is enough"),
    "difficulty": _("Difficulty"),
    "themes": _("Themes"),
    "categories": _("Categories"),
    "country": _("Country"),
    "language": _("Language"),
    "explanation": _("Explanation"),
    "source": _("Source"),
    "expires_on": _("Expiry date"),
    "seconds": _("Time in seconds"),
    "status": _("Status"),
    "metadata": _("Metadata"),
    "labels": _("Names of themes and categories"),
    "image": _("Picture or sound"),
    "media_description": _("Description of the picture or sound"),
    "media_credit": _("Credit of the picture or sound"),
}
REPEATABLE = frozenset(
    {"choice", "wrong", "wrong_choices", "clue", "accepted", "refused", "synonyms", "themes", "categories", "image"}
)
# The roles that give one entry of a list, and that list.
ONE_OF_A_LIST = {"choice": "choices", "wrong": "wrongs", "clue": "clues"}
CHOICE_WORDS = "choix|choice|option|opt|proposition|propo?|reponse|answer|ans|rep|alternative|alt|possibilite"

_OTHER_NAMES = {
    "key": "id, cle, ref, reference",
    "type": "type de question, question type",
    "text": "questions, text, texte, enonce, intitule, libelle, question text, texte de la question, prompt",
    "answer": "reponses, answers, bonne reponse, bonnes reponses, reponse correcte, reponse attendue, reponse juste, "
    "solution, correct answer, correct answers, right answer, correct, correcte, correct option, bon choix, "
    "correct choice, right, bonne",
    "right_choice": "numero de la bonne reponse, lettre de la bonne reponse, correct index, answer index, "
    "correct answer index, correct option index, correct choice index, index de la bonne reponse, index reponse, "
    "bonne reponse index, reponse index, correct idx, answer number, correct answer number, numero reponse",
    "choices": "choices, choix, options, propositions, alternatives, possible answers, reponses possibles",
    "wrongs": "incorrect answers, wrong answers, mauvaises reponses, distracteurs, distractors",
    "clues": "clues, indices, hints",
    "target_letter": "target letter, lettre initiale, initiale, initial, initial letter, lettre cible",
    "accepted": "accepted, accepted answers, variantes, variante, variants, reponses acceptees, autres reponses",
    "refused": "refused, refused answers, reponses refusees",
    "synonyms": "synonyms, synonymes",
    "strict": "strict",
    "surname": "surname, nom de famille",
    "difficulty": "niveau, level, niveau de difficulte",
    "themes": "theme, thematique, sujet, domaine, matiere, topic, subject",
    "categories": "categorie, category",
    "language": "lang",
    "explanation": "explications, anecdote, commentaire, feedback, answer explanation",
    "source": "credit, auteur, author",
    "expires_on": "expires, expires on, expiration, expire le",
    "seconds": "seconds, secondes, temps, time, time limit, duree, temps de reponse, temps limite",
    "status": "etat",
    "labels": "tag names",
    "image": "image, photo, illustration, image link, image url, img, lien de l image, audio, audio url, son, sound, "
    "video, video url, media, picture, images, photos, sons, fichier image, fichier audio, fichier son, fichier, "
    "nom du fichier, file name, image file, audio file, media file, extrait sonore, image son",
    "media_description": "media description, description de l image, description du son, image description, "
    "picture description, texte alternatif, alt, alt text",
    "media_credit": "media credit, credit photo, credit image, credit de l image, photo credit, image credit",
}
# Just after the column of files, these titles speak of the file.
_AFTER_A_FILE = {"description": "media_description", "credit": "media_credit", "credits": "media_credit"}
_RANK = r" ?(?:n |no )?(?:\d{1,2}|[a-h])"
_PATTERNS = {
    "choice": rf"(?:{CHOICE_WORDS}){_RANK}|[a-h]|[1-8](?:ere?|re|e|eme|st|nd|rd|th) (?:{CHOICE_WORDS})",
    "wrong": rf"(?:(?:mauvaise|fausse) reponse|(?:wrong|incorrect)(?: answer)?|distract(?:eu|o)r|leurre)(?:{_RANK})?",
    "wrong_choices": rf"(?:wrong choice|mauvais choix){_RANK}",
    "clue": rf"(?:indice|clue|hint)(?:{_RANK})?",
    "themes": r"theme ?\d",
    "accepted": r"variante? ?\d",
}
# Kahoot's titles go on after a dash: "Answer 1 - max 75 characters".
_ASIDE = re.compile(r"\(s\)|\s[-–]\s.*|\(.*\)|\[.*\]", re.DOTALL)
_MARK = re.compile(rf"(?:\b|_|[a-z](?=[A-H\d])|^(?i:{CHOICE_WORDS}))(\d\d?|[A-Ha-h])\W*$")
LONGEST_TITLE = 150


def label_of(field: str) -> str:
    """Of a record's field. A file names its picture or sound, where a record holds what was stored of it."""
    return str(LABELS["image" if field == "media" else field])


def roles_of(header: list[str]) -> list[str]:
    roles = [role_of(title) if len(title) <= LONGEST_TITLE else "" for title in header]
    # Beside "Bonne réponse", "Réponses" holds the choices.
    if roles.count("answer") + roles.count("right_choice") > 1 and {"choice", "choices"}.isdisjoint(roles):
        plural = (_plain(title[:LONGEST_TITLE]) in ("answers", "reponses") for title in header)
        roles = ["choices" if is_plural else role for role, is_plural in zip(roles, plural, strict=True)]
    for index, title in enumerate(header[1:], 1):
        if roles[index - 1] in ("image", "media_description", "media_credit"):
            role = _AFTER_A_FILE.get(_plain(title[:LONGEST_TITLE]))
            roles[index] = role if role and role not in roles else roles[index]
    # In most people's sheets a category is what we call a theme.
    if "themes" not in roles:
        roles = ["themes" if role == "categories" else role for role in roles]
    return roles


def is_header(roles: list[str]) -> bool:
    return "text" in roles and not {"answer", "right_choice"}.isdisjoint(roles)


@lru_cache(maxsize=1024)
def role_of(title: str) -> str:
    name = _plain(title)
    if name == "question" and re.search("[#№]", title):
        return ""
    by_pattern = (role for role, pattern in _PATTERNS.items() if re.fullmatch(pattern, name))
    return _names().get(name.replace(" ", "")) or next(by_pattern, "")


def ranks_of(titles: list[str]) -> list[int]:
    """Each column's place in its list, from 0: "Choice B" is second even if it was moved, or "Choice A" removed."""
    marks = [_MARK.search(_ASIDE.sub("", title)) for title in titles]
    ranks = [int(mark[1]) if mark[1].isdigit() else ord(mark[1].lower()) - ord("a") + 1 for mark in marks if mark]
    if len(set(ranks)) < len(titles):
        return list(range(len(titles)))
    return [rank - (0 not in ranks) for rank in ranks]


def letter_of(index: int) -> str:
    """A, B, … Z, AA: how spreadsheets name a column."""
    return (letter_of(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def _plain(title: str) -> str:
    return words(_ASIDE.sub("", repair(title)).replace("_", " "))


@cache
def _names() -> dict[str, str]:
    names: dict[str, str] = {}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            names |= {_plain(str(label)): role for role, label in LABELS.items()}
    names |= {name: role for role, others in _OTHER_NAMES.items() for name in others.split(", ")}
    return {name.replace(" ", ""): role for name, role in names.items()}
