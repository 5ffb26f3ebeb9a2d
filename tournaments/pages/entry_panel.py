"""Where a reader stands in a tournament, for the head of its page."""

from typing import Any

from mindsoccer.accounts.models import User
from mindsoccer.hosting.prepared import Prepared
from tournaments.entrants import places, rosters, waiting_list
from tournaments.models import Registration, Status, Tournament
from tournaments.models.tournament import FINISHED
from wallet import ledger

_entries_of = Prepared(
    lambda pk, user: Registration.objects.filter(tournament=pk).entered().of(user).select_related("user")
)


def panel_of(tournament: Tournament, visitor: object) -> dict[str, Any]:
    context: dict[str, Any] = {
        "closed": places.why_closed_to(tournament, visitor),
        "may_wait": waiting_list.is_open(tournament),
        **place_of(tournament, visitor),
    }
    if not isinstance(visitor, User):
        return context
    balance = ledger.balances(visitor).available
    context |= {"balance": balance, "missing": max(0, places.fee_of(tournament) - balance)}
    if "entry" not in context and (reservation := tournament.reservations.filter(user=visitor).first()):
        line = waiting_list.line_of(tournament)
        turn = line.index(reservation) + 1 if reservation in line else None
        context |= {"reservation": reservation, "turn": turn, "obstacle": waiting_list.obstacle(reservation)}
    return context


def place_of(tournament: Tournament, visitor: object) -> dict[str, Any]:
    """The part of the panel that still shows once registration is over."""
    context: dict[str, Any] = {"fee": places.fee_of(tournament)}
    if isinstance(visitor, User) and (entry := entry_of(tournament, visitor)):
        leads = entry.user_id == visitor.pk
        runs = leads or bool(entry.team and entry.team.is_run_by(visitor.pk))
        context |= {"entry": entry, "leads": leads, "runs": runs}
        if entry.team and tournament.status not in (*FINISHED, Status.CANCELLED) and not entry.departure:
            context["roster"] = rosters.roster_of(entry)
    return context


def entry_of(tournament: Tournament, user: User) -> Registration | None:
    """A teacher may lead one entry and coach another."""
    own = _entries_of(tournament.pk, user.pk)
    for entry in own:
        entry.tournament = tournament
    return min(own, key=lambda entry: entry.user_id != user.pk, default=None)
