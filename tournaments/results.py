"""Scores, forfeits and corrections."""

from collections.abc import Collection
from typing import Any

from django.dispatch import receiver
from django.utils.translation import gettext as _

from mindsoccer import clock
from mindsoccer.accounts.models import User
from mindsoccer.errors import Forbidden, Invalid, Refused
from mindsoccer.live.models import Room
from mindsoccer.live.signals import room_finished
from tournaments import access, match_rows, notices, progress, rooms
from tournaments.changes import changing_match, log, require_status, set_status
from tournaments.draws import Sheet
from tournaments.formats.fixtures import Result
from tournaments.models import Match, Status, Verb
from tournaments.wording import when

HIGHEST_SCORE = 9999


def enter_score(stale: Match, actor: User, player1_score: int, player2_score: int) -> Match:
    with changing_match(stale) as match:
        require_scorer(match, actor)
        record(match, scored(player1_score, player2_score), actor)
    return match


def declare_forfeit(stale: Match, actor: User, absent: Collection[int]) -> Match:
    """`absent` holds the id of one of the players, or of both."""
    with changing_match(stale) as match:
        require_scorer(match, actor)
        if not absent or not set(absent) <= set(match.players):
            raise Invalid(_("Name one of the two players, or both."), field="absent")
        require_overdue(match)
        record(match, Result(None if len(set(absent)) == 2 else int(match.player1_id in absent)), actor)
    return match


@receiver(room_finished)
def enter_room_result(room: Room, **_: Any) -> None:
    if room.key and (stale := Match.objects.filter(room=room, status=Match.Status.SCHEDULED).first()):
        with changing_match(stale) as match:
            if match.status == Match.Status.SCHEDULED:
                record(match, rooms.result_of(room), None)


def scored(player1_score: int, player2_score: int) -> Result:
    for field, score in (("player1_score", player1_score), ("player2_score", player2_score)):
        if not 0 <= score <= HIGHEST_SCORE:
            raise Invalid(_("A score is a whole number from 0 to %(most)d.") % {"most": HIGHEST_SCORE}, field=field)
    return Result.of(player1_score, player2_score)


def require_scorer(match: Match, actor: User) -> None:
    tournament = match.tournament
    access.require_manager(tournament, actor)
    if actor.pk in match.players:
        raise Forbidden(_("Nobody scores their own match. Report the score like your opponent, or ask an admin."))
    # These pay at once, so nobody would have time to dispute a score that was made up.
    if tournament.is_hosted and tournament.is_paid and not (actor.is_admin or match.is_overdue):
        raise Forbidden(_("This match's room enters its result. Only an administrator can overrule it."))


def require_live(match: Match) -> None:
    require_status(match.tournament, Status.IN_PROGRESS, Status.COMPLETED)
    if match.status == Match.Status.CANCELLED:
        raise Refused(_("This match was cancelled when an earlier result was corrected."), field="match")


def require_correctable(match: Match) -> None:
    require_live(match)
    if match.outcome == Match.Outcome.WALKOVER:
        raise Refused(_("One of these players has left the tournament, so this match has no score."), field="match")
    if match.is_open:
        return
    draw = Sheet(match.tournament).draw
    dependants = match.tournament.matches.current().filter(key__in=draw.dependants(match.key))
    begun = dependants.filter(room__status__in=[Room.Status.PLAYING, Room.Status.FINISHED])
    if not draw.may_correct(match.key) or begun.exists():
        raise Refused(_("This result is final: a match that depends on it has been played."), field="match")


def require_overdue(match: Match) -> None:
    if clock.now() < match.due_at:
        message = _("The players have until %(date)s. No forfeit can be declared before.")
        raise Refused(message % {"date": when(match.due_at)}, field="absent")
    require_correctable(match)


def record(match: Match, result: Result, actor: User | None) -> None:
    """Entering the result that a match already has changes nothing."""
    tournament, before = match.tournament, match.result
    require_live(match)
    if result == before:
        return
    require_correctable(match)
    if result.scores is None:
        outcome = Match.Outcome.FORFEIT
    else:
        outcome = Match.Outcome.LEVEL if result.winner is None and tournament.is_knock_out else Match.Outcome.PLAYED
    match_rows.complete(match, result, outcome, actor)
    log(tournament, Verb.CORRECTED if before else Verb.SCORED, actor, match=match, before=before, result=result)
    if not tournament.is_hosted or actor:
        notices.tell_players(notices.RESULT, match, key=match.revision)
    tournament.last_result_at = clock.now()
    if tournament.status == Status.COMPLETED:
        set_status(tournament, Status.IN_PROGRESS, actor)
    same_points = before is None or (before.winner, before.scores is None) == (result.winner, result.scores is None)
    progress.advance(tournament, pair_after=None if same_points else match.round.round_number)
