"""Finds the stems that a word shares with its family: jardin, jardins, jardinier."""

from dataclasses import dataclass
from functools import lru_cache

# A short stem starts many unrelated words (mer and mère, chat and château), so it takes fewer affixes.
_PLURAL_FROM = 2
_COMMON_SUFFIX_FROM = 4
_ANY_AFFIX_FROM = 5


@dataclass(frozen=True, slots=True)
class _Affixes:
    common_suffixes: str = ""
    rare_suffixes: str = ""
    prefixes: str = ""


_AFFIXES = {
    "FR": _Affixes(
        common_suffixes="e o ee er ez ir eur euse eux ier iere iste age aire on erie ant ante ait",
        rare_suffixes=(
            "a i ie ique isme ien ienne ais aise ois oise ain aine al ale aux el elle eau ceau et ot in ine esque "
            "able ible ent ment ement tion ation ition ateur atrice rice ite ure ade ance ence if ive iser ise esse "
            "oir oire ard arde onne ette u ue aient era"
        ),
        prefixes="re de des en em in im anti para sur sous super mini",
    ),
    "EN": _Affixes(
        common_suffixes="e o y es ed er ing ist ish ful less",
        rare_suffixes="ies ied ier ly al ic ical ian ism ity ness ment ion ation able ous ery or ship hood ive ize ise",
        prefixes="re un non anti over under super mini",
    ),
}


@lru_cache(maxsize=4096)
def stems_of(word: str, language: str) -> frozenset[str]:
    """Return the folded `word` and each stem that it may come from. Words of one family share at least one."""
    affixes = _AFFIXES.get(language, _Affixes())
    singulars = {word} | _without_suffix(word, "s x", _PLURAL_FROM)
    if word.endswith("aux") and len(word) > _ANY_AFFIX_FROM:
        singulars |= {word[:-3] + "al", word[:-3] + "ail"}
    stems = set(singulars)
    for singular in singulars:
        stems |= _without_suffix(singular, affixes.common_suffixes, _COMMON_SUFFIX_FROM)
        stems |= _without_suffix(singular, affixes.rare_suffixes, _ANY_AFFIX_FROM)
    # A suffix often doubles the last consonant: chatte, ensoleillé, swimmer.
    stems |= {stem[:-1] for stem in stems - singulars if stem[-1] == stem[-2] and len(stem) > _COMMON_SUFFIX_FROM}
    unprefixed = {stem.removeprefix(prefix) for stem in stems for prefix in affixes.prefixes.split()}
    return frozenset(stems | {stem for stem in unprefixed if len(stem) >= _ANY_AFFIX_FROM})


def _without_suffix(word: str, suffixes: str, shortest: int) -> set[str]:
    stems = {word.removesuffix(suffix) for suffix in suffixes.split()}
    return {stem for stem in stems if len(stem) >= shortest}
