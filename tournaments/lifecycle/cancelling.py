from mindsoccer import clock
from mindsoccer.accounts.models import User
from tournaments import notices
from tournaments.entrants import waiting_list
from tournaments.lifecycle import match_rows
from tournaments.lifecycle.locking import set_status
from tournaments.models import Status, Tournament
from tournaments.money import escrow


def call_off(tournament: Tournament, why: Tournament.Cancellation, actor: User | None = None) -> None:
    """Fees go back to whoever paid them, those who had left included, and the cover to the organiser."""
    for match in tournament.matches.to_play().select_related("room"):
        match_rows.void(match)
    tournament.cancelled_as_draft = tournament.status == Status.DRAFT
    set_status(tournament, Status.CANCELLED, actor)
    tournament.cancellation = why
    tournament.disputes.open().update(settled_at=clock.now(), settled_by=actor)
    is_plain = why == Tournament.Cancellation.DECIDED or tournament.fees_outside
    notice = notices.CANCELLED if is_plain else notices.REFUNDED
    refunded = escrow.refund_everyone(tournament)
    told = tournament.registrations.entered().people() | {entry.payer_id for entry in refunded}
    waiting_list.close(tournament)
    for player in sorted(told):
        notice.send(player, tournament)
    escrow.release(tournament)
    officials = tournament.officials.filter(has_left=False).values_list("user", flat=True)
    for person in sorted({tournament.organizer_id, *officials} - {*told, actor.pk if actor else 0}):
        notices.CANCELLED.send(person, tournament)
