"""Titles and other nouns that say what an answer is, without changing it: "le roi Louis XIV", "une paire de gants"."""

from .letters import fold, word_set
from .lexicon import is_word
from .wording import Wording, split_words

_TITLES = word_set(
    "monsieur madame mme mr mrs dr docteur professeur maitre sir lord lady roi reine empereur imperatrice prince "
    "princesse pharaon sultan tsar president presidente ministre chancelier chanceliere general marechal amiral "
    "capitaine commandant colonel pape cardinal monseigneur mgr abbe apotre prophete cheikh imam "
    "ecrivain auteur poete romancier romanciere philosophe peintre sculpteur architecte compositeur musicien chanteur "
    "chanteuse acteur actrice realisateur cineaste savant physicien chimiste mathematicien navigateur "
    "astronaute spationaute cosmonaute joueur joueuse footballeur boxeur athlete champion championne pilote cycliste "
    "medecin biologiste naturaliste astronome geographe ingenieur inventeur economiste historien archeologue "
    "egyptologue journaliste dramaturge ecrivaine autrice poetesse artiste dessinateur photographe couturier "
    "couturiere pianiste guitariste trompettiste saxophoniste rappeur humoriste comedien comedienne explorateur "
    "guerrier guerriere conquerant resistant resistante militant militante dictateur calife emir duc comte moine "
    "sorcier sorciere fee geant pirate detective inspecteur commissaire personnage "
    "king queen emperor empress princess pharaoh pope doctor professor captain admiral prophet"
)
# These go with any name, unless the question asks for another kind of thing.
_PLAIN_KINDS = (
    _TITLES,
    word_set("dieu deesse divinite heros titan god goddess hero"),
    word_set("planete planet"),
    word_set("lune satellite moon"),
    word_set("sonde fusee navire bateau paquebot caravelle vaisseau probe rocket ship"),
    word_set("peuple ethnie tribu civilisation culture dynastie people tribe dynasty"),
    word_set("musique genre style rythme chant danse music dance"),
    word_set("fete festival ceremonie feast"),
    word_set("plat soupe sauce gateau dessert fromage boisson dish soup cake cheese drink"),
    word_set("saveur gout taste flavour"),
    word_set("medicament antibiotique molecule gaz metal element drug gas"),
    word_set("ville cite capitale commune city town capital"),
    word_set("pays etat ile iles archipel country state island"),
    word_set("groupe orchestre band"),
    word_set("marque entreprise societe firme application appli logiciel site brand company app"),
    word_set("film roman livre oeuvre tableau piece opera chanson movie novel book painting song"),
)
# These often name a second place, as with lake Chad, so the question must speak of their kind.
_PLACES = (
    word_set("fleuve riviere cours river"),
    word_set("mont monts montagne montagnes sommet volcan massif chaine mount mountain mountains peak volcano"),
    word_set("lac lagune lake"),
    word_set("desert"),
    word_set("pays etat republique royaume empire country republic kingdom"),
)
_IN_A_COUNTRY = word_set(
    "ville cite capitale commune port station village site monument musee temple palais parc barrage region province "
    "lac volcan mont montagne sommet desert fleuve city town capital museum palace park lake volcano mountain river"
)
_FOR_ANY_ANSWER = word_set(
    "paire morceau bout grain couleur nombre chiffre numero lettre mot verbe note langue annee "
    "personne forme sorte espece type periode "
    "pair piece colour color number letter word verb year"
)


def labels_for(answer: str, wording: Wording, *, surname: bool) -> frozenset[str]:
    """Return the nouns that may come before `answer`. A common noun takes no title: "le roi lion" is no lion."""
    named = [kind for kind in _PLAIN_KINDS + _PLACES if kind & wording.words]
    asked = [kind for kind in _PLAIN_KINDS + _PLACES if wording.asked in kind]
    if surname:
        return _TITLES.union(*asked)
    if not _is_a_name(answer, wording.language):
        return _FOR_ANY_ANSWER.union(*asked)
    return _FOR_ANY_ANSWER.union(*(asked or [*_PLAIN_KINDS, *named]))


def asks_for_a_place(wording: Wording) -> bool:
    return wording.asked in _IN_A_COUNTRY


def _is_a_name(answer: str, language: str) -> bool:
    """Every answer may open with a capital, so a first word is a name only if it is no common word."""
    words = [word[0] for word in split_words(answer)]
    if any(word[0].isupper() for word in words[1:]):
        return True
    return len(words) == 1 and words[0].isalpha() and not is_word(fold(words[0]), language)
