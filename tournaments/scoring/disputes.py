"""Disputes and disqualifications."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from mindsoccer import clock
from mindsoccer.accounts.models import User
from mindsoccer.errors import Forbidden, Invalid, Refused
from tournaments import notices
from tournaments.formats.series import GameScore
from tournaments.lifecycle import entries
from tournaments.lifecycle.locking import changing, changing_match, log, require_status
from tournaments.models import Dispute, Match, Registration, Status, Tournament, Verb
from tournaments.money import payouts
from tournaments.people import access
from tournaments.scoring import results


def open_dispute(stale: Match, user: User, reason: str) -> Dispute:
    with changing_match(stale) as match:
        require_disputant(match, user)
        results.require_live(match)
        return raise_over(match, Dispute.Kind.COMPLAINT, user, reason)


def require_disputant(match: Match, user: User) -> None:
    access.require_captain(match, user)
    # Or a loser could hold the prizes back for ever.
    openers = match.disputes.filter(revision=match.revision).values_list("opened_by", flat=True)
    if match.side_of(user.pk) in map(match.side_of, openers):
        raise Refused(_("You have already disputed this result."), field="match")


def raise_over(match: Match, kind: Dispute.Kind, opener: User | None = None, reason: str = "") -> Dispute:
    tournament = match.tournament
    officials = (*tournament.interested_ids, match.referee_id or 0)
    had_a_hand = match.entered_by_id in officials or match.referee_id in tournament.interested_ids
    against_organizer = match.involves_organiser or had_a_hand
    dispute = match.disputes.create(
        tournament=tournament,
        kind=kind,
        revision=match.revision,
        opened_by=opener,
        reason=reason,
        needs_admin=(against_organizer and tournament.is_paid) or _is_ruled(match),
    )
    _announce(dispute)
    notices.tell_players(notices.DISPUTED, match, key=dispute.pk)
    return dispute


def settle(
    stale: Dispute,
    actor: User,
    decision: str,
    *,
    player1_score: int | None = None,
    player2_score: int | None = None,
    games: Sequence[GameScore] = (),
    disqualify: bool = False,
    seen_revision: int | None = None,
) -> Dispute:
    """Scores correct the match; without them its result stands.

    `disqualify` confirms a disqualification, or withholds the organiser's prize, which is otherwise released.
    """
    with changing(stale.tournament_id) as tournament:
        dispute = tournament.disputes.get(pk=stale.pk)
        access.require_manager(tournament, actor)
        if not access.may_settle(dispute, actor):
            raise Forbidden(_("Only an administrator who is not entered in this tournament can settle this."))
        if dispute.settled_at:
            raise Refused(_("This dispute is already settled."))
        dispute.decision, dispute.settled_by, dispute.settled_at = decision, actor, clock.now()
        dispute.save()
        log(tournament, Verb.SETTLED, actor, match=dispute.match, player=dispute.accused_id)
        if match := dispute.match:
            match.tournament = tournament
            results.require_unchanged(match, seen_revision)
            if dispute.kind == Dispute.Kind.REPORTS and (player1_score, player2_score) == (None, None) and not games:
                raise Invalid(_("The players disagree on the score: give the one that counts."), field="player1_score")
            _rescore(match, actor, player1_score, player2_score, games)
            if actor.is_admin and match.result and access.may_overrule(match, actor):
                Match.objects.filter(pk=match.pk).update(ruled_by=actor)
            notices.tell_players(notices.SETTLED, match, key=dispute.pk)
        elif disqualify and dispute.accused_id:
            _expel(tournament, _entry_of(tournament, dispute.accused_id), dispute)
        notices.tell_decision(dispute, expelled=disqualify)
        payouts.pay_after_commit(tournament)
    return dispute


def disqualify(stale: Tournament, actor: User, user_id: int, reason: str) -> Dispute:
    """The dispute that it returns is open if an administrator has yet to confirm."""
    with changing(stale.pk) as tournament:
        access.require_manager(tournament, actor)
        require_status(tournament, Status.IN_PROGRESS, Status.COMPLETED)
        entry = _entry_of(tournament, user_id)
        asked = tournament.disputes.open().filter(kind=Dispute.Kind.DISQUALIFICATION, accused=user_id).first()
        dispute = asked or tournament.disputes.create(
            kind=Dispute.Kind.DISQUALIFICATION, accused_id=user_id, opened_by=actor, reason=reason, needs_admin=True
        )
        if not access.is_entered(tournament, actor) and (actor.is_admin or not tournament.is_paid):
            dispute.settled_by, dispute.settled_at = actor, clock.now()
            dispute.decision = reason if asked else ""
            dispute.save()
            _expel(tournament, entry, dispute)
            notices.tell_decision(dispute, expelled=True)
            payouts.pay_after_commit(tournament)
        elif not asked:
            _announce(dispute)
    return dispute


def _is_ruled(match: Match) -> bool:
    """By an administrator other than the organiser."""
    return not match.is_open and match.ruled_by_id not in (None, *match.tournament.interested_ids)


def _announce(dispute: Dispute) -> None:
    log(dispute.tournament, Verb.DISPUTED, dispute.opened_by, match=dispute.match, player=dispute.accused_id)
    notices.ask_to_settle(dispute)


def _rescore(match: Match, actor: User, first: int | None, second: int | None, games: Sequence[GameScore]) -> None:
    if games or (first is not None and second is not None):
        results.require_scorer(match, actor)
        result, games = results.read_score(match, first, second, games)
        results.record(match, result, actor, games=games)
    elif first is not None or second is not None:
        raise Invalid(_("Give both scores, or neither."), field="player1_score" if first is None else "player2_score")


def _entry_of(tournament: Tournament, user_id: int) -> Registration:
    entry = tournament.registrations.eligible().filter(user=user_id).first()
    if entry is None:
        raise Invalid(_("This player is not in the tournament, or is already disqualified."), field="user_id")
    return entry


def _expel(tournament: Tournament, entry: Registration, verdict: Dispute) -> None:
    results.enter_before_leaving(tournament, entry.user_id)
    log(tournament, Verb.DISQUALIFIED, verdict.settled_by, player=entry.user_id, entry=entry.pk)
    notices.tell_entry(notices.DISQUALIFIED, entry, dispute=verdict.pk)
    entries.depart(tournament, entry, Registration.Status.DISQUALIFIED)
