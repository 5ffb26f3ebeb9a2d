"""What a change in a team does to its entries. Each receiver runs inside the team's own transaction."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _

from mindsoccer.accounts.models import User
from mindsoccer.errors import Refused
from mindsoccer.teams.models import Team
from tournaments.entrants import eligibility, notices, rosters, succession, waiting_list
from tournaments.lifecycle.locking import changing, log
from tournaments.models import GameAccount, Registration, Reservation, Status, Verb
from tournaments.models.tournament import SETTLED
from tournaments.money import prize_checks


def roster_changed(team: Team, user: User, joined: bool, by: User | None, **signal: Any) -> None:
    with _entries_of(team) as entries:
        for entry in entries:
            if entry.tournament.status == Status.OPEN:
                rosters.follow(entry)
            elif by is None:
                rosters.follow_staff(entry, without=user.pk)
            elif entry.tournament.status == Status.IN_PROGRESS and not entry.departure:
                _ask_for_consent(entry)


def coach_changed(team: Team, **signal: Any) -> None:
    with _entries_of(team) as entries:
        for entry in entries:
            if team.coach_id:
                _require_welcome(entry, {team.coach_id: False})
            rosters.follow_staff(entry)
            prize_checks.hold_organisers_prize(entry.tournament)


def captain_changed(team: Team, **signal: Any) -> None:
    """The prize follows the captaincy. A refund still goes to whoever paid."""
    captain = team.captain
    with _entries_of(team) as entries:
        for entry in entries:
            tournament = entry.tournament
            if entry.user_id == captain.pk or entry.prize_paid:
                continue
            _require_welcome(entry, {captain.pk: True})
            own = GameAccount.objects.filter(user=captain, game_type=tournament.game_type)
            entry.game_account, entry.claim_key = own.first(), ""
            succession.pass_on(entry, captain, team)
            rosters.follow_staff(entry)
            log(tournament, Verb.HANDED_OVER, None, player=captain.pk, entry=entry.pk)
            notices.NEW_CAPTAIN.send(captain.pk, tournament, key=tournament.version, entry=entry.pk)
            prize_checks.hold_organisers_prize(tournament)
    for pk in _waited_for(team):
        with changing(pk) as tournament:
            if tournament.reservations.filter(user=captain).exclude(team=team).exists():
                message = _("%(name)s already waits for a place in “%(tournament)s” with another team.")
                raise Refused(message % {"name": captain, "tournament": tournament})
            # A check-in agrees to a fee, which the new captain has not done.
            tournament.reservations.filter(team=team).update(user=captain, game_account=None, checked_in_at=None)
            tournament.admitted.add(captain)


def disbanded(team: Team, **signal: Any) -> None:
    with _entries_of(team) as entries:
        for entry in entries:
            if entry.status == Registration.Status.REGISTERED:
                message = _("This team is entered in “%(name)s”. Withdraw it first, or wait until that is over.")
                raise Refused(message % {"name": entry.tournament})
    for pk in _waited_for(team):
        with changing(pk) as tournament:
            tournament.reservations.filter(team=team).delete()
            waiting_list.lock_wallets(tournament)
            waiting_list.offer_places(tournament)


@contextmanager
def _entries_of(team: Team) -> Iterator[list[Registration]]:
    """Those of tournaments that are not over, whose locks it holds."""
    live = Registration.objects.entered().filter(team=team).exclude(tournament__status__in=SETTLED)
    with ExitStack() as locks:
        ids = sorted(live.values_list("tournament", flat=True))
        tournaments = {pk: locks.enter_context(changing(pk)) for pk in ids}
        entries = list(live.filter(tournament__in=ids))
        for entry in entries:
            entry.tournament, entry.team = tournaments[entry.tournament_id], team
        yield entries


def _waited_for(team: Team) -> list[int]:
    return sorted(Reservation.objects.filter(team=team).values_list("tournament", flat=True))


def _require_welcome(entry: Registration, people: dict[int, bool]) -> None:
    if reasons := eligibility.barred(entry.tournament, people, entry):
        message = _("In “%(name)s”: %(reason)s")
        raise Refused(message % {"name": entry.tournament, "reason": " ".join(reasons.values())})


def _ask_for_consent(entry: Registration) -> None:
    tournament, roster = entry.tournament, rosters.roster_of(entry)
    if not roster.has_changes:
        return
    admins = User.objects.admins().values_list("pk", flat=True)
    url = reverse("admin:tournaments_step", args=[tournament.pk, "entrants"])
    # Several changes make one request, until it is answered.
    key = f"{entry.pk}:{tournament.deeds.filter(verb=Verb.ROSTER, data__entry=entry.pk).count()}"
    for judge in admins if rosters.needs_admin(entry, roster) else tournament.organiser_ids:
        notices.TO_APPROVE.send(judge, tournament, key=key, entry=entry.pk, url=url)
