"""The games in which a tournament can be held."""

from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from mindsoccer.errors import Invalid, Refused
from mindsoccer.live.kinds import kind_of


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
    # The terms that mean something for this game, and not for every other.
    own_terms: ClassVar[tuple[str, ...]] = ("player_reports", "best_of")

    def modes(self) -> dict[str, str]:
        """The titles of those among which an organiser chooses, by slug."""
        return {}

    def title(self, mode: str) -> str:
        return str(self.label)

    def check(self, mode: str, language: str) -> None:
        """Raises `Invalid` if no match could be played on these terms."""

    def room_terms(self, mode: str, language: str) -> RoomTerms | None:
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

    def room_terms(self, mode: str, language: str) -> RoomTerms:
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

    def check(self, mode: str, language: str) -> None:
        if mode not in self.modes():
            message = gettext("Choose a quiz mode for two sides: %(modes)s.") % {"modes": ", ".join(self.modes())}
            raise Invalid(message, field="quiz_mode")
        try:
            kind_of(self.slug).require_playable(mode, self.room_terms(mode, language).options)
        except Refused as refusal:
            raise Invalid(refusal.message, field="quiz_mode") from refusal


# Every game, in the order in which forms offer them.
GAME_TYPES = {
    each.slug: each
    for each in (
        GameType("efootball", "eFootball"),
        GameType("fc_mobile", "FC Mobile"),
        GameType("dream_league_soccer", "Dream League Soccer"),
        HostedGameWithModes("quiz", _("Quiz")),
        HostedGame("wordgame", _("Word game")),
        OtherGame("other", _("Other game")),
    )
}
GAME_CHOICES = [(slug, game.label) for slug, game in GAME_TYPES.items()]
