"""What a quiz room can play: one mode, or a match made of several."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.engine.dealer import Need
from games.engine.mode import N_, TEAM, Mode
from games.engine.state import TWO_SIDES, Json, Player, RoundSetup, Setup, Side
from games.engine.terms import REVISION, Terms
from games.modes import MODES
from mindsoccer.errors import NotFound

MOST_ROUNDS = 32
# A list of one's own has a half-time in its middle from this length.
ROUNDS_FOR_A_HALF_TIME = 6
FULL_MATCH = tuple(
    "smash_a smash_b panier relais duel saut_patriotique echappee estocade marathon "
    "jackpot tirs_au_but capoeira cime randonnee_lexicale identification sprint_final".split()
)
MATCH_RULES = (
    N_("Two teams of 1 to 5 play several rounds, and the points add up. Each round's rules show before it starts."),
    N_("For a one-against-one round, each captain names a champion. Each team plays a solo round in turn."),
    N_("Level at the end? Sudden death."),
)


@dataclass(frozen=True)
class Match:
    slug: str
    name: str
    summary: str
    icon: str
    # Empty when the room brings its own list.
    modes: tuple[str, ...] = ()
    half_time: int = 0

    rules = MATCH_RULES
    solo = False
    most_per_side = TEAM
    is_match = True
    ignores = ()
    by_country = True


MATCHES = {
    match.slug: match
    for match in (
        Match(
            "short_match",
            N_("Short match"),
            N_("Seven varied rounds, in about a quarter of an hour."),
            "timer",
            ("smash_b", "panier", "duel", "echappee", "jackpot", "tirs_au_but", "sprint_final"),
            half_time=4,
        ),
        Match("full_match", N_("Full match"), N_("All 16 rounds, with a half-time."), "trophy", FULL_MATCH, 9),
        Match("custom_match", N_("Custom match"), N_("Your own list of rounds, in your own order."), "list-ordered"),
    )
}
Variant = Mode | Match
VARIANTS: dict[str, Variant] = {**MODES, **MATCHES}


def find_variant(slug: str) -> Variant:
    if slug not in VARIANTS:
        raise NotFound(_("There is no such quiz mode."))
    return VARIANTS[slug]


def sides_of(variant: Variant) -> tuple[Side, ...]:
    return TWO_SIDES[:1] if variant.solo else TWO_SIDES


def rounds_of(variant: Variant, options: Json) -> list[RoundSetup]:
    if isinstance(variant, Match):
        return [{"mode": slug, "options": MODES[slug].defaults()} for slug in variant.modes or options.get("modes", ())]
    own = {name: options[name] for name in [*variant.defaults(), "theme"] if name in options}
    return [{"mode": variant.slug, "options": variant.defaults() | own}]


def setup_of(variant: Variant, options: Json) -> Setup:
    """For a friendly game. A ranked or refereed room adds its own terms."""
    rounds = rounds_of(variant, options)
    middle = len(rounds) // 2 if len(rounds) >= ROUNDS_FOR_A_HALF_TIME else 0
    return Setup(
        rounds=rounds,
        is_match=isinstance(variant, Match),
        half_time=(variant.half_time or middle) if isinstance(variant, Match) else 0,
        language=options.get("language", "FR"),
        country=options.get("country", ""),
        narrowed=any(options.get(name) for name in ("themes", "category", "batch", "pack")),
        ranked=False,
        paid=False,
        needs_winner=False,
        referee=None,
        revision=REVISION,
    )


def needs_of(variant: Variant, options: Json) -> list[list[Need]]:
    """For each round, before the players are known."""
    setup = setup_of(variant, options)
    roster = [Player(id=0, side=side, country="", bot="", present=True) for side in sides_of(variant)]
    return [MODES[round_["mode"]].needs(Terms(setup, roster, round_["options"])) for round_ in setup["rounds"]]
