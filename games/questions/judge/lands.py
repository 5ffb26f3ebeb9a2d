"""Countries and continents, which a player may add to a place: "Abuja, au Nigeria"."""

from .letters import word_set

_LANDS = word_set(
    "afrique amerique asie europe oceanie afghanistan albanie algerie allemagne angleterre angola argentine armenie "
    "australie autriche bangladesh belgique benin birmanie bolivie botswana bresil bulgarie burkina burundi cambodge "
    "cameroun canada centrafrique chili chine colombie congo coree croatie cuba danemark ecosse egypte equateur "
    "erythree espagne estonie ethiopie finlande france gabon gambie ghana grece guatemala guinee haiti hongrie inde "
    "indonesie irak iran irlande islande israel italie jamaique japon jordanie kazakhstan kenya laos liban liberia "
    "libye lituanie madagascar malaisie mali maroc mauritanie mexique mongolie mozambique namibie nepal niger nigeria "
    "norvege ouganda ouzbekistan pakistan paraguay perou philippines pologne portugal qatar rdc roumanie russie rwanda "
    "senegal serbie somalie soudan suede suisse syrie tanzanie tchad tchequie thailande togo tunisie turquie ukraine "
    "uruguay usa venezuela vietnam yemen zambie zimbabwe "
    "africa america asia australia austria belgium brazil china egypt england germany greece india ireland italy japan "
    "mexico morocco peru poland russia scotland spain sweden switzerland turkey wales"
) | {
    "afrique du sud",
    "arabie saoudite",
    "burkina faso",
    "cote d ivoire",
    "etats unis",
    "nouvelle zelande",
    "pays bas",
    "royaume uni",
    "south africa",
}
# Not "de": Henri IV d'Angleterre is another man than Henri IV.
_IN = word_set("en au aux a in")


def locates(words: list[str]) -> bool:
    """Tell whether the folded `words` say only in which land something is."""
    return " ".join(words[1:] if words[0] in _IN else words) in _LANDS


def names_a_land(canonical_answer: str) -> bool:
    return canonical_answer in _LANDS
