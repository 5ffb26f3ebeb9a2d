"""Joining a tournament, and leaving it."""

from django.utils.translation import gettext as _

from mindsoccer import clock
from mindsoccer.accounts.models import User
from mindsoccer.errors import Invalid, Refused
from mindsoccer.inputs.throttle import Limit
from tournaments import notices
from tournaments.lifecycle import advancing
from tournaments.lifecycle.locking import changing, log, require_status
from tournaments.models import GameAccount, Registration, Status, Tournament, Verb
from tournaments.money import escrow
from tournaments.people import access
from tournaments.wording import when

REGISTRATIONS = Limit("tournament-entry", 120, 600)


def why_closed(tournament: Tournament, taken: int) -> str:
    """Empty while registration is possible."""
    now = clock.now()
    if tournament.status != Status.OPEN or (tournament.registration_end and now > tournament.registration_end):
        return _("Registration for this tournament is closed.")
    if tournament.registration_start and now < tournament.registration_start:
        return _("Registration opens on %(date)s.") % {"date": when(tournament.registration_start)}
    if taken >= tournament.max_participants:
        return _("This tournament is full.")
    return ""


def register(
    stale: Tournament, user: User, game_account_id: int | None = None, *, agreed_fee: int | None = None
) -> Registration:
    access.require_account(user)
    REGISTRATIONS.spend(user.pk)
    with changing(stale.pk) as tournament:
        players = list(tournament.registrations.entered().values_list("user", flat=True))
        if user.pk in players:
            raise Refused(_("You are already registered for this tournament."), field="tournament")
        if closed := why_closed(tournament, len(players)):
            raise Refused(closed, field="tournament")
        # The terms are open to change until the first registration, even while this player is reading them.
        if agreed_fee not in (None, tournament.entry_fee):
            raise Refused(_("The entry fee has just changed. Go back to the tournament, and check it."))
        account = _game_account(tournament, user, game_account_id) if tournament.game.needs_account else None
        entry = tournament.registrations.create(user=user, game_account=account, fee=tournament.entry_fee)
        escrow.take_fee(entry)
        if len(players) + 1 == tournament.max_participants:
            tournament.full_since = clock.now()
        log(tournament, Verb.REGISTERED, user, amount=entry.fee)
        notices.REGISTERED.send(user.pk, tournament, key=entry.pk)
    return entry


def withdraw(stale: Tournament, user: User, *, only_if_refunded: bool = False) -> None:
    """Refunded before the start. After it, a forfeit of every match to come."""
    with changing(stale.pk) as tournament:
        entry = tournament.registrations.filter(user=user, status=Registration.Status.REGISTERED).first()
        if entry is None:
            raise Refused(_("You are not registered for this tournament."), field="tournament")
        require_status(tournament, Status.OPEN, Status.IN_PROGRESS)
        if only_if_refunded and tournament.status != Status.OPEN:
            raise Refused(_("The tournament has just started: withdrawing now would be a forfeit, with no refund."))
        log(tournament, Verb.WITHDREW, user)
        if tournament.status == Status.IN_PROGRESS:
            depart(tournament, entry, Registration.Status.WITHDRAWN)
            return
        entry.status, entry.seed = Registration.Status.WITHDRAWN, None
        entry.save()
        escrow.refund(tournament, entry)
        tournament.full_since = None


def depart(tournament: Tournament, entry: Registration, status: Registration.Status) -> None:
    entry.status = status
    entry.departure = entry.departure or tournament.registrations.exclude(departure=None).count() + 1
    entry.save()
    advancing.advance(tournament)


def _game_account(tournament: Tournament, user: User, pk: int | None) -> GameAccount:
    game = {"game": tournament.get_game_type_display()}
    account = GameAccount.objects.filter(pk=pk, user=user).first() if pk else None
    if account is None:
        raise Invalid(_("Choose one of your own %(game)s game accounts.") % game, field="game_account_id")
    if account.game_type != tournament.game_type:
        message = _("This game account is for another game. Choose one for %(game)s.") % game
        raise Invalid(message, field="game_account_id")
    return account
