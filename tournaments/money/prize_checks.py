"""Prizes that were not won in play are not paid unchecked. Callers hold the tournament's lock."""

from mindsoccer import clock
from tournaments import notices
from tournaments.formats.absences import had_they_come
from tournaments.lifecycle.bracket_state import BracketState
from tournaments.lifecycle.locking import log
from tournaments.models import Dispute, Match, Status, Tournament, Verb
from tournaments.money.no_shows import no_shows_of


def absence_decided_a_prize(tournament: Tournament) -> bool:
    """For a tournament played in rooms. An absence is a no-show, or a loser who stopped playing."""
    if not tournament.prize_pool:
        return False
    state = BracketState(tournament)
    claimed = tournament.matches.filter(entered_by=None, outcome=Match.Outcome.PLAYED, room__claimed=True)
    keys = {match.key for match in (*claimed, *no_shows_of(tournament))}
    won = _paid(state.prizes())
    return any(_paid(state.prizes(other)) != won for other in had_they_come(state.draw, keys))


def hold_organisers_prize(tournament: Tournament) -> bool:
    """Keeps a dispute open for as long as a prize that a no-show helped an organiser to has not been released."""
    if not tournament.prize_pool:
        return False
    entered = tournament.registrations.entered()
    own = {entry.user_id for person in tournament.interested_ids for entry in entered.involving(person)}
    held = [entrant for entrant in sorted(own) if _hold(tournament, entrant)]
    return bool(held)


def _hold(tournament: Tournament, organiser: int) -> bool:
    amount = _helped_prize(tournament, organiser) if tournament.status == Status.COMPLETED else 0
    holds = tournament.disputes.filter(kind=Dispute.Kind.PRIZE, accused=organiser)
    # An administrator answers for the amount that they were shown.
    holds.open().exclude(amount=amount).update(settled_at=clock.now())
    if not amount or holds.filter(amount__gte=amount).exclude(settled_by=None).exists():
        return False
    if not holds.open().exists():
        hold = tournament.disputes.create(
            kind=Dispute.Kind.PRIZE, accused_id=organiser, amount=amount, needs_admin=True
        )
        log(tournament, Verb.DISPUTED, None, player=organiser, amount=amount)
        notices.ask_to_settle(hold)
        notices.PRIZE_HELD.send(organiser, tournament, key=hold.pk)
    return True


def _helped_prize(tournament: Tournament, organiser: int) -> int:
    state = BracketState(tournament)
    prize, no_shows = state.prizes().get(organiser, 0), {match.key for match in no_shows_of(tournament)}
    if not prize or any(state.matches[key].winner_id == organiser for key in no_shows):
        return prize
    others = had_they_come(state.draw, no_shows)
    return prize if any(state.prizes(other).get(organiser, 0) < prize for other in others) else 0


def _paid(prizes: dict[int, int]) -> dict[int, int]:
    return {player: prize for player, prize in prizes.items() if prize}
