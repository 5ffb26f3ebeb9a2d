"""Refuses the scores that no series and no shoot-out could have had."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from mindsoccer.errors import Invalid
from tournaments.formats.fixtures import Pair
from tournaments.formats.series import GameScore, games_won, is_decided
from tournaments.models import Match


def check_games_won(match: Match, scores: Pair) -> None:
    """For a score that comes without its games."""
    best_of = match.tournament.best_of
    needed = best_of // 2 + 1
    if best_of > 1 and not min(scores) < max(scores) == needed:
        message = _(
            "%(first)d–%(second)d cannot end a best of %(best_of)d: the score counts games won, "
            "and the winner stops at %(needed)d."
        ) % {"first": scores[0], "second": scores[1], "best_of": best_of, "needed": needed}
        advice = _("If a game was drawn, give the score of each game.") if match.allows_draw else ""
        raise Invalid(message, field="player1_score", advice=advice)


def check_games(match: Match, games: Sequence[GameScore]) -> None:
    best_of = match.tournament.best_of
    if best_of == 1 and len(games) > 1:
        raise Invalid(_("A match of this tournament is a single game."), field="games")
    for number, game in enumerate(games, 1):
        if is_decided(games[: number - 1], best_of):
            message = _("The series was over after game %(last)d. Remove the games that follow.")
            raise Invalid(message % {"last": number - 1}, field="games")
        if fault := _fault(match, game):
            in_series = _("Game %(number)d: %(fault)s") % {"number": number, "fault": fault}
            raise Invalid(in_series if best_of > 1 else fault, field="games")
    if not is_decided(games, best_of):
        message = _("At %(first)d–%(second)d, a best of %(best_of)d is not over. Add the score of game %(next)d.")
        first, second = games_won(games)
        words = {"first": first, "second": second, "best_of": best_of, "next": len(games) + 1}
        raise Invalid(message % words, field="games")


def _fault(match: Match, game: GameScore) -> str:
    is_level = game.player1_score == game.player2_score
    if (game.player1_shoot_out, game.player2_shoot_out) == (None, None):
        # A lone level game is recorded, and the bracket waits for a decisive score.
        needs_one = is_level and not match.allows_draw and match.tournament.best_of > 1
        return _("A level knock-out game needs the score of its shoot-out.") if needs_one else ""
    if match.allows_draw:
        return _("A draw stands in this match, so there is no shoot-out.")
    if not is_level:
        return _("Only a level game has a shoot-out.")
    if game.shoot_out is None:
        return _("Give both scores of the shoot-out.")
    return _("A shoot-out cannot end level.") if game.winner is None else ""
