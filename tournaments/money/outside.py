"""Tournaments in which no MLM moves: the organiser collects the fees, or the site has no money at all."""

from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.utils.translation import gettext as _

from mindsoccer.accounts.models import Badge, User
from mindsoccer.errors import Invalid, NotFound, Refused
from tournaments.lifecycle.locking import changing, log
from tournaments.models import Tournament, Verb
from tournaments.models.tournament import SETTLED
from tournaments.people import access

TRUSTED = (Badge.Kind.VERIFIED, Badge.Kind.PARTNER)


def check_terms(tournament: Tournament) -> None:
    """A badge that is taken back does not undo what players have signed up to."""
    if tournament.is_paid and not settings.MONEY:
        field = "entry_fee" if tournament.entry_fee else "prize_pool"
        raise Invalid(_("This site does not use money: a tournament has no fee and no prize pool."), field=field)
    if not tournament.fees_outside or (tournament.pk and tournament.registrations.exists()):
        return
    if not tournament.is_paid:
        raise Invalid(_("There is nothing to pay outside the site: set a fee or a prize pool."), field="fees_outside")
    if not tournament.organizer.badges.filter(kind__in=TRUSTED).exists():
        raise Invalid(_("Only a verified or partner organiser can collect the fees themselves."), field="fees_outside")


def tick(stale: Tournament, actor: User, entry_id: int, *, paid: bool) -> None:
    """Notes that the organiser has, or no longer has, this entry's fee."""
    with changing(stale.pk) as tournament:
        access.require_manager(tournament, actor)
        if not tournament.fees_outside:
            raise Refused(_("The site collects this tournament's fees itself."))
        entry = tournament.registrations.filter(pk=entry_id).first()
        if entry is None:
            raise NotFound(_("This no longer exists. It may have just been removed."))
        if entry.paid_outside != paid:
            entry.paid_outside = paid
            entry.save(update_fields=["paid_outside"])
            log(tournament, Verb.TICKED if paid else Verb.UNTICKED, actor, player=entry.user_id, entry=entry.pk)


def check_settings(**kwargs: Any) -> None:
    """Stops a start without money while a tournament still counts on it."""
    unsettled = Tournament.objects.exclude(status__in=SETTLED).exclude(entry_fee=0, prize_pool=0)
    if not settings.MONEY and (paid := unsettled.first()):
        raise CommandError(
            f"MINDSOCCER_MONEY=off is refused while tournament {paid.pk} ({paid}) has a fee or a prize pool. "
            "Start without it, and finish or cancel that tournament."
        )
