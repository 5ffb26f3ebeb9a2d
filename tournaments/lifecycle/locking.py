"""The one transaction in which a tournament changes, and the one place where its status does."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.dispatch import Signal
from django.utils.translation import gettext as _

from mindsoccer import clock
from mindsoccer.accounts.models import User
from mindsoccer.errors import Refused
from mindsoccer.hosting.prepared import Prepared
from mindsoccer.realtime.loop import broadcast
from tournaments.models import Deed, Match, Status, Tournament, Verb

# Sent with the tournament's `pk`, after a change that added to its errands.
errands_left = Signal()

NEXT = {
    Status.DRAFT: {Status.OPEN, Status.CANCELLED},
    Status.OPEN: {Status.IN_PROGRESS, Status.CANCELLED},
    Status.IN_PROGRESS: {Status.COMPLETED, Status.CANCELLED},
    # A correction reopens it.
    Status.COMPLETED: {Status.IN_PROGRESS, Status.PAYOUT_PENDING, Status.CANCELLED},
    Status.PAYOUT_PENDING: {Status.PAYOUTS_COMPLETED},
    Status.PAYOUTS_COMPLETED: set(),
    Status.CANCELLED: set(),
}

locked = Prepared(lambda pk: Tournament.objects.select_for_update(no_key=True).filter(pk=pk))
_match = Prepared(lambda pk: Match.objects.select_related("round", "room").filter(pk=pk))


def group_of(pk: int) -> str:
    return f"tournament.{pk}"


@contextmanager
def changing(pk: int) -> Iterator[Tournament]:
    """Gives the locked, fresh row, then saves it and tells open pages. Rooms and accounts are locked after it."""
    with transaction.atomic():
        tournament = locked.get(pk)
        left_by_others = len(tournament.errands)
        yield tournament
        save_and_tell(tournament)
    if len(tournament.errands) > left_by_others:
        errands_left.send(Tournament, pk=pk)


def save_and_tell(tournament: Tournament) -> None:
    tournament.version += 1
    tournament.updated_at = clock.now()
    tournament.save()
    broadcast(group_of(tournament.pk), {"type": "tournament.changed", "version": tournament.version})


@contextmanager
def changing_match(stale: Match) -> Iterator[Match]:
    with changing(stale.tournament_id) as tournament:
        match = _match.get(stale.pk)
        match.tournament = tournament
        yield match


def require_status(tournament: Tournament, *statuses: Status) -> None:
    if tournament.status not in statuses:
        message = _("This cannot be done now. The tournament's status is: %(status)s.")
        raise Refused(message % {"status": tournament.get_status_display()}, field="status")


def sources_of(status: Status) -> list[Status]:
    return [source for source, targets in NEXT.items() if status in targets]


def set_status(tournament: Tournament, status: Status, actor: User | None = None) -> None:
    require_status(tournament, *sources_of(status))
    tournament.status = status
    log(tournament, Verb.STATUS, actor, status=status)


def log(
    tournament: Tournament,
    verb: Verb,
    actor: User | None,
    *,
    match: Match | None = None,
    player: int | None = None,
    **data: Any,
) -> None:
    Deed.objects.create(tournament=tournament, verb=verb, actor=actor, match=match, player_id=player, data=data)
