"""Scores, forfeits and corrections."""

from collections.abc import Collection, Sequence
from typing import Any

from django.db.models import Q
from django.utils.translation import gettext as _

from mindsoccer import clock
from mindsoccer.accounts.models import User
from mindsoccer.celery import soon
from mindsoccer.errors import Forbidden, Invalid, Refused
from mindsoccer.live.models import Room
from mindsoccer.realtime import turns
from tournaments import notices
from tournaments.formats.fixtures import Result
from tournaments.formats.series import GameScore, result_of
from tournaments.lifecycle import advancing, match_rows, rooms
from tournaments.lifecycle.bracket_state import BracketState
from tournaments.lifecycle.locking import changing_match, log, require_status, set_status
from tournaments.models import Match, Status, Tournament, Verb
from tournaments.models.matches import FORGIVEN_DELAY, Matches
from tournaments.people import access
from tournaments.scoring import series
from tournaments.season import timekeeping
from tournaments.wording import outcome_words, result_words, when

HIGHEST_SCORE = 9999
# With more entries, a result takes too long for the thread that plays moves, and games end by the dozen.
LARGE_FIELD = 32


def enter_score(
    stale: Match,
    actor: User,
    player1_score: int | None = None,
    player2_score: int | None = None,
    *,
    games: Sequence[GameScore] = (),
    seen_revision: int | None = None,
) -> Match:
    with changing_match(stale) as match:
        require_scorer(match, actor)
        result, games = read_score(match, player1_score, player2_score, games)
        record(match, result, actor, games=games, seen_revision=seen_revision)
    return match


def declare_forfeit(stale: Match, actor: User, absent: Collection[int], *, seen_revision: int | None = None) -> Match:
    """`absent` holds the id of one of the players, or of both."""
    with changing_match(stale) as match:
        require_scorer(match, actor)
        if not absent or not set(absent) <= set(match.players):
            raise Invalid(_("Name one of the two players, or both."), field="absent")
        require_overdue(match)
        winner = None if len(set(absent)) == 2 else int(match.player1_id in absent)
        record(match, Result(winner), actor, seen_revision=seen_revision)
    return match


def enter_room_result(room: Room, **_: Any) -> None:
    waiting = Match.objects.filter(room=room, status=Match.Status.SCHEDULED).select_related("tournament")
    if not (room.key and (stale := waiting.first())):
        return
    if turns.this_thread.serves_sockets and stale.tournament.max_participants > LARGE_FIELD:
        soon("tournaments.tasks.enter_room_results")
    else:
        enter_result_of(stale.pk)


def played_but_not_entered() -> Matches:
    return Match.objects.to_play().filter(status=Match.Status.SCHEDULED, room__status=Room.Status.FINISHED)


def enter_result_of(pk: int) -> None:
    with changing_match(Match.objects.get(pk=pk)) as match:
        if match.status == Match.Status.SCHEDULED and match.room:
            _enter_from(match.room, match)


def enter_before_leaving(tournament: Tournament, player: int) -> None:
    """Or a game that is over, and waits for the job, would become a walkover. The caller holds the lock."""
    for match in played_but_not_entered().filter(Q(player1=player) | Q(player2=player), tournament=tournament):
        match.tournament = tournament
        assert match.room
        _enter_from(match.room, match)


def _enter_from(room: Room, match: Match) -> None:
    if room.finished_at and clock.now() > room.finished_at + FORGIVEN_DELAY:
        # The rooms that this opens come at a time that nobody expects.
        match.tournament.leave_schedule()
    record(match, rooms.result_of(room), None)


def scored(player1_score: int, player2_score: int) -> Result:
    for field, score in (("player1_score", player1_score), ("player2_score", player2_score)):
        if not 0 <= score <= HIGHEST_SCORE:
            raise Invalid(_("A score is a whole number from 0 to %(most)d.") % {"most": HIGHEST_SCORE}, field=field)
    return Result.of(player1_score, player2_score)


def read_score(
    match: Match, player1_score: int | None, player2_score: int | None, games: Sequence[GameScore] = ()
) -> tuple[Result, list[GameScore]]:
    """From the match's score, its games, or both. It returns the games only if they tell more than the result."""
    if not games:
        if player1_score is None or player2_score is None:
            raise Invalid(_("Give both scores."), field="player1_score" if player1_score is None else "player2_score")
        result = scored(player1_score, player2_score)
        series.check_games_won(match, (player1_score, player2_score))
        return result, []
    series.check_games(match, games)
    result = result_of(games)
    if (player1_score, player2_score) not in ((None, None), result.scores):
        message = _("These games make the score %(score)s. Correct them, or leave the match's score out.")
        raise Invalid(message % {"score": result_words(match, result)}, field="player1_score")
    return result, list(games) if len(games) > 1 or games[0].shoot_out else []


def require_scorer(match: Match, actor: User) -> None:
    tournament = match.tournament
    access.require_official(match, actor)
    if match.involves(actor.pk):
        raise Forbidden(_("Nobody scores their own match. Report the score like your opponent, or ask an admin."))
    if tournament.is_paid and match.involves_organiser and not actor.is_admin:
        raise Forbidden(_("An organiser plays in this paid match, so only an administrator can enter its result."))
    if not access.may_overrule(match, actor):
        raise Forbidden(
            _("An administrator ruled on this match. Only an administrator who is not entered can change it.")
        )
    # These pay at once, so nobody would have time to dispute a score that was made up.
    is_abandoned = match.is_overdue and not rooms.will_decide(match)
    if tournament.is_hosted and tournament.is_paid and not (actor.is_admin or is_abandoned or match.on_paper):
        raise Forbidden(_("This match's room enters its result. Only an administrator can overrule it."))
    if match.is_ahead and match.is_open and tournament.is_hosted and tournament.is_paid and not actor.is_admin:
        raise Forbidden(_("This match's date has not come. Enter its result once it is played."))


def require_live(match: Match) -> None:
    require_status(match.tournament, Status.IN_PROGRESS, Status.COMPLETED)
    if match.status == Match.Status.CANCELLED:
        raise Refused(_("This match was cancelled when an earlier result was corrected."), field="match")


def require_unchanged(match: Match, seen_revision: int | None) -> None:
    """For a form that was drawn at `seen_revision`. It comes back at the present one, so a second try is accepted."""
    if seen_revision not in (None, match.revision):
        message = _("While this page was open, %(name)s entered a result: %(result)s. Check it before you send again.")
        raise Refused(message % {"name": match.entered_by or "MindSoccer", "result": outcome_words(match)})


def require_scorable(match: Match) -> None:
    """Whether any score at all could be entered."""
    require_correctable(match, keeps_winner=match.winner_id is not None)


def require_correctable(match: Match, *, keeps_winner: bool = False) -> None:
    require_live(match)
    if match.outcome == Match.Outcome.WALKOVER:
        raise Refused(_("One of these players has left the tournament, so this match has no score."), field="match")
    if match.is_open or (keeps_winner and match.is_knock_out):
        return
    draw = BracketState(match.tournament).draw
    dependants = match.tournament.matches.current().filter(key__in=draw.dependants(match.key))
    begun = dependants.filter(room__status__in=[Room.Status.PLAYING, Room.Status.FINISHED])
    if not draw.may_correct(match.key) or begun.exists():
        if match.is_knock_out and match.winner_id:
            message = _("The winner is final: a match that depends on it has been played. Only the score can change.")
        else:
            message = _("This result is final: a match that depends on it has been played.")
        raise Refused(message, field="match")


def require_overdue(match: Match) -> None:
    if match.is_stuck:
        raise Refused(_("This match's room could not start, so nobody forfeits."), field="absent")
    if match.starts_at and timekeeping.is_owed_time(match):
        raise Refused(_("The site was unavailable at this match's date, so its players get more time."), field="absent")
    if clock.now() < match.due_at:
        message = _("The players have until %(date)s. No forfeit can be declared before.")
        raise Refused(message % {"date": when(match.due_at)}, field="absent")
    require_correctable(match)


def record(
    match: Match,
    result: Result,
    actor: User | None,
    *,
    games: Sequence[GameScore] = (),
    seen_revision: int | None = None,
) -> None:
    """Entering the result that a match already has changes nothing, except that an administrator upholds it."""
    tournament, before, was_open = match.tournament, match.result, match.is_open
    require_live(match)
    if result == before and (not games or list(games) == match.game_scores):
        if actor and actor.is_admin:
            match.ruled_by = actor
            match.save(update_fields=["ruled_by"])
        return
    require_unchanged(match, seen_revision)
    same_winner = before is not None and before.winner == result.winner
    require_correctable(match, keeps_winner=same_winner and None not in result)
    if result.scores is None:
        outcome = Match.Outcome.FORFEIT
    else:
        is_decided = result.winner is not None or match.allows_draw
        outcome = Match.Outcome.PLAYED if is_decided else Match.Outcome.LEVEL
    details: dict[str, Any] = {name: each for name, each in (("games_before", match.games), ("games", games)) if each}
    qualified = _qualified(match)
    match_rows.complete(match, result, outcome, actor, games)
    if is_redrawn := _qualified(match) != qualified:
        tournament.departures_at_draw = None
    verb = Verb.CORRECTED if before else Verb.SCORED
    log(tournament, verb, actor, match=match, before=before, result=result, **details)
    notices.tell_result(match, is_correction=not was_open)
    if before and (is_redrawn or not same_winner) and tournament.is_hosted:
        # The rooms that this opens come at a time that nobody expects.
        tournament.leave_schedule()
    tournament.last_result_at = clock.now()
    if tournament.status == Status.COMPLETED:
        set_status(tournament, Status.IN_PROGRESS, actor)
    same_points = before is None or (before.winner, before.scores is None) == (result.winner, result.scores is None)
    draw = advancing.advance(tournament, pair_after=None if same_points else match.round.round_number)
    for player in match.players:
        for person in match.people_with(player):
            if draw.knocks_out(match.key, player):
                notices.ELIMINATED.send(person, tournament, match)
            elif before:
                notices.ELIMINATED.withdraw(person, tournament, match)


def _qualified(match: Match) -> list[int | None]:
    """The knock-out's draw, if it has been made and this match has a say in it."""
    is_drawn = match.group and match.tournament.departures_at_draw is not None
    return BracketState(match.tournament).draw.qualified if is_drawn else []
