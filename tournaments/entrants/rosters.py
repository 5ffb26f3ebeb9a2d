"""An entry's copy of its team. Its players follow the team until the start, and then need the organiser's consent."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from django.utils.translation import gettext as _

from mindsoccer import clock
from mindsoccer.accounts.models import User
from mindsoccer.errors import Forbidden, Refused
from mindsoccer.teams.models import Member
from tournaments.entrants import eligibility, notices, seating
from tournaments.lifecycle.locking import changing, log, require_status
from tournaments.models import Registration, RosterMember, Status, Tournament, Verb
from tournaments.people import access


@dataclass(frozen=True)
class Roster:
    """The entry's players, and how its team differs from them."""

    players: list[User]
    joining: list[User]
    leaving: list[User]
    # Members of the team who cannot play here, with the reason.
    barred: dict[int, str]
    missing: int

    @property
    def has_changes(self) -> bool:
        return bool(self.joining or self.leaving)


def rosters_of(entries: Iterable[Registration]) -> dict[int, Roster]:
    """Of those that are teams, by their id."""
    entries = [entry for entry in entries if entry.team_id]
    listed, members = defaultdict(list), defaultdict(list)
    for row in RosterMember.objects.current().filter(entry__in=entries, plays=True).select_related("user"):
        listed[row.entry_id].append(row.user)
    for member in Member.objects.filter(team__in=[entry.team_id for entry in entries]).select_related("user"):
        members[member.team_id].append(member.user)
    return {entry.pk: _compare(entry, listed[entry.pk], members[entry.team_id or 0]) for entry in entries}


def roster_of(entry: Registration) -> Roster:
    return rosters_of([entry])[entry.pk]


def count_waiting(tournament: Tournament) -> int:
    """How many rosters wait for consent."""
    if tournament.status != Status.IN_PROGRESS:
        return 0
    still_in = tournament.registrations.filter(status=Registration.Status.REGISTERED).exclude(team=None)
    return sum(roster.has_changes for roster in rosters_of(still_in).values())


def follow(entry: Registration) -> None:
    """Copies the team as it is now. The caller holds the tournament's lock."""
    if entry.team_id is None:
        return
    roster, tournament = roster_of(entry), entry.tournament
    players = [user.pk for user in (*roster.players, *roster.joining) if user not in roster.leaving]
    _store(entry, players)
    for person in roster.barred:
        notices.LEFT_OFF.send(entry.user_id, tournament, key=f"{entry.pk}:{person}", member=person)
    if roster.leaving and len(players) < tournament.team_size:
        notices.ROSTER_SHORT.send(entry.user_id, tournament, key=tournament.version)
    offer_to_other_teams(entry, [user.pk for user in roster.leaving])


def follow_staff(entry: Registration, *, without: int | None = None) -> None:
    """The captain and the coach are never frozen. `without` is a player whose account is going."""
    players = entry.roster.current().filter(plays=True).exclude(user=without or 0)
    _store(entry, list(players.values_list("user", flat=True)))


def clear(entry: Registration) -> list[int]:
    """For a team that is gone before it has played. Returns its people, who are free to join another entry."""
    people = list(entry.roster.current().values_list("user", flat=True))
    entry.roster.all().delete()
    for person in set(people) - {entry.user_id}:
        notices.OFF_ROSTER.send(person, entry.tournament, key=entry.tournament.version)
    return people


def consent(stale: Registration, actor: User, *, seen: Collection[int] | None = None) -> None:
    """`seen` holds the newcomers whom the organiser was shown."""
    with changing(stale.tournament_id) as tournament:
        access.require_manager(tournament, actor)
        require_status(tournament, Status.IN_PROGRESS)
        entry = tournament.registrations.get(pk=stale.pk)
        roster = roster_of(entry)
        if not roster.has_changes:
            return
        if needs_admin(entry, roster) and not access.is_neutral_admin(tournament, actor):
            raise Forbidden(_("An organiser is in this team, so an administrator who is not entered must accept this."))
        if seen is not None and set(seen) != {user.pk for user in roster.joining}:
            raise Refused(_("This team has changed again since you opened the page. Check its roster."))
        follow(entry)
        log(tournament, Verb.ROSTER, actor, entry=entry.pk)
        notices.APPROVED.send(entry.user_id, tournament, key=tournament.version)


def needs_admin(entry: Registration, roster: Roster) -> bool:
    people = {entry.user_id, *entry.roster.values_list("user", flat=True), *(user.pk for user in roster.joining)}
    return entry.tournament.is_paid and not people.isdisjoint(entry.tournament.interested_ids)


def _compare(entry: Registration, listed: list[User], members: list[User]) -> Roster:
    new = [user for user in members if user not in listed]
    barred = eligibility.barred(entry.tournament, {user.pk: True for user in new}, entry) if new else {}
    joining, leaving = [user for user in new if user.pk not in barred], [user for user in listed if user not in members]
    return Roster(listed, joining, leaving, barred, max(0, entry.tournament.team_size - len(listed)))


def _store(entry: Registration, players: Collection[int]) -> None:
    assert entry.team
    tournament = entry.tournament
    staff = [person for person in (entry.user_id, entry.team.coach_id) if person]
    wanted = dict.fromkeys(players, True) | {person: False for person in staff if person not in players}
    rows = {row.user_id: row for row in entry.roster.all()}
    for person, plays in wanted.items():
        row = rows.get(person)
        if row and not row.left_at and row.plays == plays:
            continue
        entry.roster.update_or_create(user_id=person, defaults={"plays": plays, "left_at": None})
        if person != entry.user_id and (not row or row.left_at):
            notices.ON_ROSTER.send(person, tournament, key=entry.pk, entry=entry.pk)
    gone = entry.roster.current().exclude(user__in=wanted)
    if tournament.status == Status.OPEN:
        gone.delete()
    else:
        gone.update(left_at=clock.now())
        seating.follow(entry)


def offer_to_other_teams(entry: Registration, people: Collection[int]) -> None:
    """Someone who is in two teams was left off the second roster, and can now be on it."""
    tournament = entry.tournament
    if people and tournament.status == Status.OPEN:
        teams = Member.objects.filter(user__in=people).values("team")
        for other in tournament.registrations.entered().filter(team__in=teams).exclude(pk=entry.pk):
            follow(other)
