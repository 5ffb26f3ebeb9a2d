"""What an organiser does to a tournament as a whole."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from mindsoccer import clock
from mindsoccer.accounts.models import User
from mindsoccer.errors import Forbidden, Invalid, Refused
from mindsoccer.inputs.throttle import Limit
from tournaments import notices
from tournaments.entrants import check_in, waiting_list
from tournaments.formats.fixtures import LATEST_RULES
from tournaments.lifecycle import advancing, cancelling, draw_making, errands, terms
from tournaments.lifecycle.locking import changing, log, require_status, set_status
from tournaments.models import Registration, Status, Tournament, Verb
from tournaments.models.tournament import NOTICE_HOURS
from tournaments.money import escrow, outside
from tournaments.people import access, badges
from tournaments.season import refitting, sealing

CREATIONS = Limit("new-tournament", 120, 3600)


@transaction.atomic
def create(organizer: User, *, draft: bool = False, **chosen: Any) -> Tournament:
    badges.require_organiser(organizer)
    tournament = Tournament(organizer=organizer, **chosen)
    terms.check(tournament)
    terms.check_not_past(tournament)
    CREATIONS.spend(organizer.pk)
    tournament.save()
    log(tournament, Verb.CREATED, organizer)
    return tournament if draft else publish(tournament, organizer)


def publish(stale: Tournament, actor: User, *, agreed_price: int | None = None) -> Tournament:
    with changing(stale.pk) as tournament:
        access.require_manager(tournament, actor)
        badges.require_organiser(actor if access.holds_purse(tournament, actor) else tournament.organizer)
        price = escrow.quote(tournament)
        if price.due:
            access.require_purse(tournament, actor)
        set_status(tournament, Status.OPEN, actor)
        terms.check_not_past(tournament)
        outside.check_terms(tournament)
        if agreed_price is not None and price.due > agreed_price:
            raise Refused(_("Opening now costs more than you were shown. Check the new amount, then open again."))
        escrow.charge_organizer(tournament, price)
    return tournament


def amend(tournament: Tournament, chosen: Mapping[str, Any]) -> list[str]:
    """Checks new terms and puts them on the object, without storing them. Returns those that changed."""
    changed = [term for term, value in chosen.items() if getattr(tournament, term) != value]
    terms.check_change(tournament, {term: chosen[term] for term in changed})
    announced = tournament.start_date
    for term in changed:
        setattr(tournament, term, chosen[term])
    terms.drop_pointless(tournament, keep=chosen)
    terms.check(tournament)
    if "start_date" in changed:
        terms.check_not_past(tournament)
        terms.check_notice(tournament, announced)
        # Or a late start could be made punctual by moving its date to this very minute.
        is_sudden = tournament.start_date < clock.now() + timedelta(hours=NOTICE_HOURS)
        has_players = tournament.registrations.entered().exists()
        tournament.expected_start = (tournament.expected_start or announced) if is_sudden and has_players else None
    return changed


def edit(stale: Tournament, actor: User, **chosen: Any) -> Tournament:
    with changing(stale.pk) as tournament:
        require_editor(tournament, actor, chosen)
        require_status(tournament, Status.DRAFT, Status.OPEN, Status.IN_PROGRESS, Status.COMPLETED)
        if changed := amend(tournament, chosen):
            log(tournament, Verb.EDITED, actor, terms=changed)
        if "waiting_list" in changed:
            waiting_list.offer_places(tournament)
        if "game_type" in changed:
            sealing.drop_if_pointless(tournament)
        if "start_date" in changed:
            for person in sorted(tournament.registrations.entered().people()):
                notices.RESCHEDULED.send(person, tournament, key=tournament.version)
        if tournament.status == Status.OPEN:
            escrow.charge_organizer(tournament, escrow.quote(tournament))
    return tournament


def require_editor(tournament: Tournament, actor: User, chosen: Mapping[str, Any]) -> None:
    """Where there is money, the number of places and the way it starts also decide what the organiser must cover."""
    access.require_manager(tournament, actor)
    guarded = [*terms.MONEY, *(terms.BEARING_ON_COVER if tournament.is_paid else ())]
    if any(term in guarded and getattr(tournament, term) != value for term, value in chosen.items()):
        access.require_purse(tournament, actor)


def set_seeds(stale: Tournament, actor: User, seeds: Mapping[int, int], *, seen_version: int | None = None) -> None:
    """Pins these players, by user id, to these seeds. The others are seeded, and any groups dealt anew, later."""
    with changing(stale.pk) as tournament:
        access.require_manager(tournament, actor)
        require_status(tournament, Status.OPEN)
        entries = list(tournament.registrations.entered())
        if not seeds.keys() <= {entry.user_id for entry in entries}:
            raise Invalid(_("Only registered players can be seeded."), field="seeds")
        if len({*seeds.values()} & {*range(1, len(entries) + 1)}) < len(seeds):
            message = _("Seeds are different numbers from 1 to %(count)d.") % {"count": len(entries)}
            raise Invalid(message, field="seeds")
        if seen_version is not None:
            _require_seeds_seen(tournament, [entry for entry in entries if entry.seed], seeds, seen_version)
        if any(entry.seed != seeds.get(entry.user_id) for entry in entries):
            for entry in entries:
                entry.seed, entry.group = seeds.get(entry.user_id), None
            Registration.objects.bulk_update(entries, ["seed", "group"])
        log(tournament, Verb.SEEDED, actor, version=tournament.version)


def _require_seeds_seen(
    tournament: Tournament, pinned: list[Registration], seeds: Mapping[int, int], seen: int
) -> None:
    since = tournament.deeds.filter(verb=Verb.SEEDED, data__version__gte=seen).first()
    if since and seeds != {entry.user_id: entry.seed for entry in pinned}:
        message = _("%(name)s set the seeds while this page was open: %(seeds)s. Save again to replace them.")
        listed = ", ".join(f"{entry} ({entry.seed})" for entry in pinned) or "—"
        raise Refused(message % {"name": since.actor, "seeds": listed})


def start(stale: Tournament, actor: User, *, agreed_cover: int | None = None, by_stage: bool = False) -> Tournament:
    """With `by_stage`, a knock-out round keeps its own bookings when fewer entries change its number."""
    with changing(stale.pk) as tournament:
        access.require_manager(tournament, actor)
        require_status(tournament, Status.OPEN)
        check_in.close_entries(tournament)
        # Players may withdraw while the organiser reads what the empty places cost.
        cover = escrow.shortfall(tournament, tournament.registrations.entered().count())
        if cover:
            access.require_purse(tournament, actor)
        if agreed_cover is not None and cover > agreed_cover:
            raise Refused(_("Starting now costs more than you were shown. Check the new amount, then start again."))
        kick_off(tournament, actor, by_stage=by_stage)
    return tournament


def kick_off(tournament: Tournament, actor: User | None, *, by_stage: bool = False) -> None:
    require_status(tournament, Status.OPEN)
    if actor is None:  # A start by hand has done it, to know its cost.
        check_in.close_entries(tournament)
    entries = list(tournament.registrations.entered().select_related("user"))
    if len(entries) < 2:
        raise Refused(_("A tournament needs two players to start."), field="registrations")
    set_status(tournament, Status.IN_PROGRESS, actor)
    tournament.actual_start_date = tournament.last_result_at = clock.now()
    tournament.rules_version, tournament.off_schedule = LATEST_RULES, tournament.would_start_late
    escrow.lock_funds(tournament, len(entries))

    if refit := refitting.Refit.of(tournament, len(entries)):
        refit.carry_out(actor, by_stage=by_stage)
    draw_making.draw_lots(tournament, entries)
    advancing.advance(tournament, announce=False)
    errands.add(tournament, errands.TELL_START, [entry.pk for entry in entries])


def cancel(stale: Tournament, actor: User) -> Tournament:
    with changing(stale.pk) as tournament:
        require_canceller(tournament, actor)
        cancelling.call_off(tournament, Tournament.Cancellation.DECIDED, actor)
    return tournament


def require_canceller(tournament: Tournament, actor: User) -> None:
    (access.require_purse if tournament.is_paid else access.require_manager)(tournament, actor)
    if tournament.takes_results and tournament.is_paid and not actor.is_admin:
        raise Forbidden(_("Once a paid tournament has started, only an administrator can cancel it."))
