"""Entries that the organiser of a free tournament adds by name, and that their owners claim.

Until then, such an entry has a stand-in for a user: a guest who can never sign in.
"""

import re
from collections import Counter
from collections.abc import Sequence

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from mindsoccer import clock
from mindsoccer.accounts.models import MAX_NAME_LENGTH, User
from mindsoccer.errors import Invalid, NotFound, Refused
from mindsoccer.inputs.text import one_line
from mindsoccer.inputs.throttle import Limit
from mindsoccer.teams.models import Team
from mindsoccer.teams.people import roster as team_roster
from tournaments.entrants import eligibility, notices, places, rosters, seating, succession, waiting_list
from tournaments.lifecycle.locking import changing, log, require_status
from tournaments.models import Registration, Report, Status, Tournament, Verb
from tournaments.models.tournament import new_secret
from tournaments.people import access

CHANGES = Limit("entries-by-name", 300, 3600)
LONGEST_LIST = 20_000
LIST_MARK = re.compile(r"(?:[0-9]{1,3}[.)]|[-–•*])\s+")


def read_names(text: str) -> list[str]:
    """One on each line. Numbers or bullets are dropped only if every line has one, since "1. FC Köln" is a name."""
    lines = {number: line.strip() for number, line in enumerate(text.splitlines(), 1) if one_line(line)}
    if len(lines) > 1 and all(LIST_MARK.match(line) for line in lines.values()):
        lines = {number: LIST_MARK.sub("", line, count=1) for number, line in lines.items()}
    for number, line in lines.items():
        if "\t" in line:
            message = _("Line %(number)d has several columns. Paste only the column of names.")
            raise Invalid(message % {"number": number}, field="names")
    return list(lines.values())


def add(stale: Tournament, actor: User, names: Sequence[str]) -> list[Registration]:
    """All of them, or none."""
    with changing(stale.pk) as tournament:
        _require_free_hand(tournament, actor)
        require_status(tournament, Status.OPEN)
        names = _clean(tournament, names, "names")
        free = tournament.max_participants - places.taken(tournament)
        if len(names) > free:
            message = _("Names in this list: %(count)d. Places left: %(free)d. Nobody was added.")
            raise Invalid(message % {"count": len(names), "free": free}, field="names")
        CHANGES.spend(actor.pk)
        added = []
        for name in names:
            user, team = _stand_in(tournament, name)
            added.append(tournament.registrations.create(user=user, team=team, fee=0, claim_key=new_secret()))
            log(tournament, Verb.ADDED, actor, entry=added[-1].pk)
        places.note_if_full(tournament)
    return added


def remove(stale: Registration, actor: User) -> None:
    """Before the start, and only while nobody has claimed it."""
    with changing(stale.tournament_id) as tournament:
        _require_free_hand(tournament, actor)
        require_status(tournament, Status.OPEN)
        entry = tournament.registrations.entered().filter(pk=stale.pk).exclude(claim_key="").first()
        if entry is None:
            raise Refused(_("This entry has been claimed or removed since you opened the page."))
        log(tournament, Verb.REMOVED, actor, entry=entry.pk)
        places.vacate(tournament, entry)
        _retire(entry.team)
        waiting_list.offer_places(tournament)


def replace(stale: Registration, actor: User, name: str) -> Registration:
    """The newcomer takes the seed, the group and the matches. The former link stops working."""
    with changing(stale.tournament_id) as tournament:
        _require_free_hand(tournament, actor)
        require_status(tournament, Status.OPEN, Status.IN_PROGRESS)
        entry = tournament.registrations.get(pk=stale.pk)
        if entry.user_id != stale.user_id:
            raise Refused(_("This entry has changed hands since you opened the page. Check it again."))
        if obstacle := _why_irreplaceable(entry):
            raise Refused(obstacle)
        (name,) = _clean(tournament, [name], "name", besides=entry)
        CHANGES.spend(actor.pk)
        log(tournament, Verb.REPLACED, actor, player=entry.user_id, entry=entry.pk)
        if entry.claim_key:
            _retire(entry.team)
        else:
            notices.OFF_ROSTER.send(entry.user_id, tournament, key=tournament.version)
        people = rosters.clear(entry)
        Report.objects.filter(match__tournament=tournament, user=entry.user_id).delete()
        entry.claim_key, entry.game_account, entry.checked_in_at = new_secret(), None, None
        succession.pass_on(entry, *_stand_in(tournament, name))
        rosters.offer_to_other_teams(entry, people)
        seating.follow(entry)
    return entry


def those_who_played(tournament: Tournament) -> set[int]:
    """A forfeit is not a match played."""
    begun = tournament.matches.current().filter(Q(player1_score__isnull=False) | Q(room__started_at__isnull=False))
    return {player for players in begun.values_list("player1", "player2") for player in players}


def _why_irreplaceable(entry: Registration) -> str:
    if entry.status != Registration.Status.REGISTERED:
        return _("%(name)s has left the tournament.") % {"name": entry}
    if entry.user_id in those_who_played(entry.tournament):
        return _("%(name)s has already played, and can no longer be replaced.") % {"name": entry}
    return ""


def find_unclaimed(key: str) -> Registration:
    entries = Registration.objects.entered().exclude(claim_key="").exclude(tournament__status=Status.CANCELLED)
    if entry := entries.filter(claim_key=key).select_related("tournament", "user").first():
        return entry
    raise NotFound(_("This link has already been used, or no longer works. Ask the organiser."))


@transaction.atomic
def claim(
    key: str, user: User, game_account_id: int | None = None, *, team_id: int | None = None, plays: bool = True
) -> Registration:
    """A captain brings a team of their own, or with no `team_id` takes over the one that the organiser named."""
    access.require_account(User.objects.lock(user.pk)[user.pk])
    with places.changing_with_team(find_unclaimed(key).tournament_id, team_id) as (tournament, team):
        entry = find_unclaimed(key)
        entry.tournament = tournament
        if team:
            eligibility.require_own_team(tournament, user, team)
        eligibility.require_free(tournament, user, team, entry)
        entry.game_account = eligibility.game_account(tournament, user, game_account_id)
        entry.claim_key = ""
        if named := entry.team:
            _retire(named)
            team = team or team_roster.create_team(user, named.name, plays=plays)
        log(tournament, Verb.CLAIMED, user, player=entry.user_id, entry=entry.pk)
        succession.pass_on(entry, user, team)
        tournament.reservations.filter(user=user).delete()
        if tournament.is_checking_in:
            entry.checked_in_at = clock.now()
            entry.save(update_fields=["checked_in_at"])
        if team:
            rosters.follow(entry)
        else:
            seating.follow(entry)
    return entry


def _require_free_hand(tournament: Tournament, actor: User) -> None:
    access.require_manager(tournament, actor)
    if tournament.is_paid:
        raise Refused(_("This tournament has a fee or a prize, so entrants register themselves."))


def _clean(tournament: Tournament, typed: Sequence[str], field: str, besides: Registration | None = None) -> list[str]:
    names = [one_line(name) for name in typed]
    if not names or not all(names):
        raise Invalid(_("Give a name of 1 to %(limit)d characters.") % {"limit": MAX_NAME_LENGTH}, field=field)
    others = tournament.registrations.entered().exclude(pk=besides.pk if besides else 0).select_related("user")
    entered, listed = {str(entry).casefold() for entry in others}, Counter(name.casefold() for name in names)
    for name in names:
        words = {"name": name[: 2 * MAX_NAME_LENGTH], "limit": MAX_NAME_LENGTH}
        if len(name) > MAX_NAME_LENGTH:
            raise Invalid(_("“%(name)s” is too long: a name has %(limit)d characters at most.") % words, field=field)
        if name.casefold() in entered:
            raise Invalid(_("“%(name)s” is already in this tournament.") % words, field=field)
        if listed[name.casefold()] > 1:
            raise Invalid(_("“%(name)s” is in the list twice. Tell namesakes apart.") % words, field=field)
    return names


def _stand_in(tournament: Tournament, name: str) -> tuple[User, Team | None]:
    user = User(name=name, is_guest=True, is_active=False)
    user.set_unusable_password()
    user.save()
    team = Team.objects.create(name=name, captain=user, created_at=clock.now()) if tournament.is_for_teams else None
    return user, team


def _retire(named: Team | None) -> None:
    """The team that only lent its name to an entry."""
    if named:
        Team.objects.filter(pk=named.pk).update(disbanded_at=clock.now())
