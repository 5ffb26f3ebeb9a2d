"""Scores as the players tell them."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from mindsoccer import clock
from mindsoccer.accounts.models import User
from mindsoccer.errors import Refused
from mindsoccer.inputs.throttle import Limit
from tournaments import notices
from tournaments.formats.series import GameScore
from tournaments.lifecycle.locking import changing_match, log
from tournaments.models import Dispute, Match, Report, Verb
from tournaments.people import access
from tournaments.scoring import disputes, results

REPORTS = Limit("score-report", 10, 3600)


def report_score(
    stale: Match,
    user: User,
    player1_score: int | None = None,
    player2_score: int | None = None,
    *,
    games: Sequence[GameScore] = (),
) -> Report:
    """A player's second report replaces their first."""
    with changing_match(stale) as match:
        tournament = match.tournament
        access.require_captain(match, user)
        result, games = results.read_score(match, player1_score, player2_score, games)
        require_reportable(match)
        current = match.reports.filter(revision=match.revision)
        own, theirs = current.filter(user=user).first(), current.exclude(user=user).first()
        if own and (own.result, own.game_scores) == (result, games):
            return own
        REPORTS.spend((user.pk, match.pk))
        current.filter(user=user).delete()
        assert result.scores
        first, second = result.scores
        report = match.reports.create(
            user=user, revision=match.revision, player1_score=first, player2_score=second, games=games
        )
        details: dict[str, Any] = {"games": games} if games else {}
        log(tournament, Verb.REPORTED, user, match=match, result=result, **details)
        if theirs:
            _compare(match, report, theirs)
        else:
            _tell_opponent(match, report)
    return report


def require_reportable(match: Match) -> None:
    results.require_live(match)
    if match.tournament.is_hosted:
        raise Refused(_("This match's room enters its result: there is nothing to report."), field="match")
    if not match.is_open:
        raise Refused(_("This match already has its result. If it is wrong, dispute it."), field="match")


def ripe() -> QuerySet[Report]:
    """Lone reports that the opponent has left unanswered for long enough."""
    disputed = Dispute.objects.open().exclude(match=None).values("match")
    return Report.objects.filter(stands_at__lte=clock.now()).exclude(match__in=disputed)


def let_stand(pk: int) -> None:
    if report := ripe().filter(pk=pk).first():
        with changing_match(report.match) as match:
            if ripe().filter(pk=pk).exists():
                match.reports.update(stands_at=None)
                results.record(match, report.result, None, games=report.game_scores)


def _tell_opponent(match: Match, report: Report) -> None:
    tournament = match.tournament
    if tournament.player_reports:
        # Or a whole season could be claimed on its first day, from opponents who have yet to look.
        begins = tournament.clock_start(max(clock.now(), match.starts_at or clock.now()))
        report.stands_at = begins + timedelta(hours=tournament.hours_to_play)
        report.save(update_fields=["stands_at"])
    else:
        notices.ask_organizer(match)
    notices.REPORTED.send(match.opponent_of(report.user).pk, tournament, match, key=report.pk)


def _compare(match: Match, report: Report, theirs: Report) -> None:
    match.reports.update(stands_at=None)
    # An organiser cannot score their own match, so there the reports always count.
    if not (match.tournament.player_reports or match.involves_organiser):
        notices.ask_organizer(match)
    elif _agree(report, theirs):
        results.record(match, report.result, None, games=report.game_scores or theirs.game_scores)
    elif not match.disputes.open().filter(kind=Dispute.Kind.REPORTS).exists():
        disputes.raise_over(match, Dispute.Kind.REPORTS)


def _agree(one: Report, other: Report) -> bool:
    """A report that gives only the games won does not contradict one that gives each game."""
    return one.result == other.result and (one.game_scores == other.game_scores or not (one.games and other.games))
