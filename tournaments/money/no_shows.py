"""The results that someone's absence gave, whether or not they are recorded as forfeits."""

from django.db.models import Q
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from mindsoccer.live.models import Room
from tournaments.models import Match, Tournament


def no_shows_of(tournament: Tournament) -> dict[Match, StrOrPromise]:
    """Each with what its score does not say. A score that an administrator entered or upheld is none."""
    matches = tournament.matches.current().select_related("player1", "player2", "winner")
    found: dict[Match, StrOrPromise] = dict.fromkeys(matches.filter(outcome=Match.Outcome.FORFEIT), "")
    scored = matches.filter(outcome=Match.Outcome.PLAYED, ruled_by=None)
    by_itself = scored.filter(entered_by=None)
    if not tournament.is_hosted:
        lone = filter(_stood_unanswered, by_itself.prefetch_related("reports"))
        return found | dict.fromkeys(lone, _("One player's report, which the other never answered."))
    found |= dict.fromkeys(scored.exclude(entered_by=None), _("Entered by the organiser, not by the room."))
    if tournament.off_schedule:
        # With a day in which to come, a game may begin on a page that was left open hours before.
        unconceded = by_itself.filter(Q(room__ending=Room.Ending.PLAYED) | Q(room__claimed=True)).exclude(winner=None)
        movers = dict(unconceded.values_list("pk", "room__move_ids"))
        for match in unconceded:
            if all(match.side_of(int(mover)) != 1 - match.players.index(match.winner_id) for mover in movers[match.pk]):
                found[match] = _("The loser never made a move.")
    return found


def _stood_unanswered(match: Match) -> bool:
    """Someone who reports their own defeat has missed nothing."""
    authors = [report.user_id for report in match.reports.all() if report.revision == match.revision - 1]
    return len(authors) == 1 and match.winner_id in (None, authors[0])
