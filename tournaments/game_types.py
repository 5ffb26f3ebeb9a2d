"""The games in which a tournament can be held."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.modes import MODES
from games.rooms.variants import MATCHES, MOST_ROUNDS
from mindsoccer.errors import Invalid, Refused
from mindsoccer.live.kinds import kind_of

CUSTOM_MATCH = "custom_match"


class RoomTerms(NamedTuple):
    kind: str
    variant: str
    options: dict[str, Any]


@dataclass(frozen=True)
class GameType:
    """As it stands, a game that is played elsewhere: players give their name in it, and people enter the scores."""

    # Stored with each tournament, and shown by the API.
    slug: str
    label: StrOrPromise
    is_hosted: ClassVar[bool] = False
    # Whether players register with a `GameAccount`.
    needs_account: ClassVar[bool] = True
    # Whether its rooms count each player's own points.
    counts_scorers: ClassVar[bool] = False
    # The terms that mean something for this game, and not for every other.
    own_terms: ClassVar[tuple[str, ...]] = ("player_reports", "best_of", "team_size")

    def modes(self) -> dict[str, str]:
        """The titles of those among which an organiser chooses, by slug."""
        return {}

    def rounds(self, mode: str) -> dict[str, str]:
        """The titles of those that an organiser can line up, if this mode is a list of their own."""
        return {}

    def parts(self, mode: str, rounds: Sequence[str]) -> list[str]:
        """The titles of a match's rounds, in order. Empty if it is not made of several."""
        return []

    def most_per_side(self, mode: str) -> int | None:
        return None

    def title(self, mode: str) -> str:
        return str(self.label)

    def check(self, mode: str, language: str, rounds: Sequence[str] = ()) -> None:
        """Raises `Invalid` if no match could be played on these terms."""

    def room_terms(self, mode: str, language: str, rounds: Sequence[str] = ()) -> RoomTerms | None:
        return None


class OtherGame(GameType):
    """Whatever the organiser names, from chess to table football."""

    needs_account = False
    own_terms = (*GameType.own_terms, "game_name")


class HostedGame(GameType):
    """Played in this site's rooms, of the kind that has the same slug."""

    is_hosted = True
    needs_account = False
    own_terms: ClassVar[tuple[str, ...]] = ("no_show_minutes",)

    def most_per_side(self, mode: str) -> int:
        kind = kind_of(self.slug)
        return kind.shape(mode or kind.bracket_variants()[0]).most_per_side

    def room_terms(self, mode: str, language: str, rounds: Sequence[str] = ()) -> RoomTerms:
        kind = kind_of(self.slug)
        variant = mode or kind.bracket_variants()[0]
        return RoomTerms(self.slug, variant, kind.bracket_options(variant, language))


class HostedGameWithModes(HostedGame):
    own_terms = (*HostedGame.own_terms, "quiz_mode", "quiz_language")

    def modes(self) -> dict[str, str]:
        kind = kind_of(self.slug)
        return {mode: kind.title(mode) for mode in kind.bracket_variants()}

    def title(self, mode: str) -> str:
        return f"{self.label} · {kind_of(self.slug).title(mode)}" if mode else str(self.label)

    def check(self, mode: str, language: str, rounds: Sequence[str] = ()) -> None:
        if mode not in self.modes():
            message = gettext("Choose a quiz mode for two sides: %(modes)s.") % {"modes": ", ".join(self.modes())}
            raise Invalid(message, field="quiz_mode")
        try:
            kind_of(self.slug).require_playable(mode, self.room_terms(mode, language, rounds).options)
        except Refused as refusal:
            raise Invalid(refusal.message, field="quiz_mode") from refusal


class Quiz(HostedGameWithModes):
    counts_scorers = True
    own_terms = (*HostedGameWithModes.own_terms, "quiz_rounds", "team_size")

    def modes(self) -> dict[str, str]:
        return super().modes() | {CUSTOM_MATCH: kind_of(self.slug).title(CUSTOM_MATCH)}

    def rounds(self, mode: str) -> dict[str, str]:
        return {slug: gettext(each.name) for slug, each in MODES.items()} if mode == CUSTOM_MATCH else {}

    def parts(self, mode: str, rounds: Sequence[str]) -> list[str]:
        return [gettext(MODES[slug].name) for slug in MATCHES[mode].modes or rounds] if mode in MATCHES else []

    def room_terms(self, mode: str, language: str, rounds: Sequence[str] = ()) -> RoomTerms:
        terms = super().room_terms(mode, language)
        return terms._replace(options=terms.options | {"modes": list(rounds)}) if rounds else terms

    def check(self, mode: str, language: str, rounds: Sequence[str] = ()) -> None:
        if known := self.rounds(mode):
            if not 0 < len(rounds) <= MOST_ROUNDS:
                raise Invalid(gettext("A match has 1 to %(most)d rounds.") % {"most": MOST_ROUNDS}, field="quiz_rounds")
            if not set(rounds) <= known.keys():
                message = gettext("Choose each round among: %(modes)s.") % {"modes": ", ".join(known)}
                raise Invalid(message, field="quiz_rounds")
        super().check(mode, language, rounds)


# Every game, in the order in which forms offer them.
GAME_TYPES = {
    each.slug: each
    for each in (
        GameType("efootball", "eFootball"),
        GameType("fc_mobile", "FC Mobile"),
        GameType("dream_league_soccer", "Dream League Soccer"),
        Quiz("quiz", _("Quiz")),
        HostedGame("wordgame", _("Word game")),
        OtherGame("other", _("Other game")),
    )
}
GAME_CHOICES = [(slug, game.label) for slug, game in GAME_TYPES.items()]
