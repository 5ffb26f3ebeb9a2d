"""Tournaments' part in the download of a player's data, and in the deletion of their account."""

from typing import Any

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from mindsoccer import clock
from mindsoccer.accounts.models import User
from tournaments.models import (
    BadgeApplication,
    Dispute,
    Evidence,
    GameAccount,
    Match,
    Registration,
    Report,
    Reservation,
    RosterMember,
    Tournament,
)
from tournaments.models.tournament import SETTLED
from wallet.amounts import to_decimal


def export(user: User) -> dict[str, Any]:
    entries = Registration.objects.filter(user=user).values("tournament__name", "status", "fee", "prize")
    rosters, waiting = RosterMember.objects.filter(user=user), Reservation.objects.filter(user=user)
    scores = ["player1_score", "player2_score"]
    return {
        "game_accounts": list(GameAccount.objects.filter(user=user).values("game_type", "game_username")),
        "registrations": [{**row, "fee": to_decimal(row["fee"]), "prize": to_decimal(row["prize"])} for row in entries],
        "rosters": list(rosters.values("entry__tournament__name", "entry__team__name", "plays", "left_at")),
        "waiting_lists": list(waiting.values("tournament__name", "team__name", "created_at", "checked_in_at")),
        "matches": list(Match.objects.of(user).values("id", "player1", "player2", *scores, "winner", "completed_at")),
        "reports": list(Report.objects.filter(user=user).values("match", *scores, "created_at")),
        "evidence": list(Evidence.objects.filter(user=user).values("match", "file", "description", "created_at")),
        "disputes": list(Dispute.objects.filter(opened_by=user).values("match", "reason", "decision", "created_at")),
        "organised": list(Tournament.objects.filter(organizer=user).values("name", "description", "rules", "status")),
        "badge_applications": list(BadgeApplication.objects.filter(user=user).values("motivation", "status", "reply")),
    }


def veto(user: User) -> str | None:
    """A refund or a prize needs a wallet to go to."""
    unsettled = Tournament.objects.exclude(status__in=SETTLED)
    if tournament := unsettled.filter(organizer=user).first():
        return _("You organise “%(name)s”. Finish or cancel it first.") % {"name": tournament}
    entries = Registration.objects.entered()
    # The stand-in of an unclaimed entry is kept for good, since results show its name.
    if entry := entries.filter(Q(tournament__in=unsettled) | ~Q(claim_key=""), user=user).first():
        if entry.team:
            message = _("You are captain of %(team)s in “%(name)s”. Hand over the captaincy, or wait until it is over.")
        else:
            message = _("You are entered in “%(name)s”. Withdraw before it starts, or wait until it is over.")
        return message % {"name": entry.tournament, "team": entry.team}
    if entry := entries.filter(paid_by=user, tournament__in=unsettled).first():
        message = _("You paid for %(team)s in “%(name)s”, and a refund would come to you. Wait until it is over.")
        return message % {"name": entry.tournament, "team": entry.team}
    return None


def erase(user: User) -> None:
    GameAccount.objects.filter(user=user).delete()
    BadgeApplication.objects.filter(user=user).delete()
    Reservation.objects.filter(user=user).delete()
    RosterMember.objects.current().filter(user=user).update(left_at=clock.now())
    Dispute.objects.filter(opened_by=user).update(reason="")
    files = [evidence.file for evidence in Evidence.objects.filter(user=user)]
    Evidence.objects.filter(user=user).delete()

    def delete_files() -> None:
        for file in files:
            file.delete(save=False)

    transaction.on_commit(delete_files, robust=True)
