"""How the modes are grouped and described, for a player who chooses one."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from games.rooms.variants import VARIANTS, Variant, sides_of


class Family(NamedTuple):
    slug: str
    title: StrOrPromise
    # By variant, roughly how long a game takes with the usual options. None where the host's list decides.
    minutes: dict[str, int | None]

    @property
    def variants(self) -> list[Variant]:
        return [VARIANTS[slug] for slug in self.minutes]


FAMILIES = (
    Family(
        "reflex",
        gettext_lazy("Reflexes and pressure"),
        {"duel": 2, "marathon": 3, "sprint_final": 3, "smash_a": 3, "smash_b": 2},
    ),
    Family(
        "strategy",
        gettext_lazy("Strategy and themes"),
        {"panier": 2, "relais": 2, "saut_patriotique": 3, "capoeira": 2, "cime": 3},
    ),
    Family(
        "riddles",
        gettext_lazy("Riddles and clues"),
        {"jackpot": 2, "identification": 3, "estocade": 3, "tirs_au_but": 2},
    ),
    Family("journeys", gettext_lazy("Journeys and exploration"), {"randonnee_lexicale": 3, "echappee": 2}),
    Family("matches", gettext_lazy("Matches"), {"short_match": 15, "full_match": 40, "custom_match": None}),
)
FAMILY_OF = {slug: family for family in FAMILIES for slug in family.minutes}


def players(variant: Variant) -> str:
    least = len(sides_of(variant))
    most = least * variant.most_per_side
    if most == 1:
        return _("1 player")
    wording = _("%(least)d to %(most)d players") if most > least else _("%(most)d players")
    return wording % {"least": least, "most": most}


def duration(variant: Variant) -> str:
    minutes = FAMILY_OF[variant.slug].minutes[variant.slug]
    return _("About %(minutes)d min") % {"minutes": minutes} if minutes else _("As long as you like")
