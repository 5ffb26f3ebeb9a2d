"""Lays out a whole calendar from a few choices: "every Saturday at 10:00, from…"."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from itertools import count
from typing import TypeVar

from django.utils.translation import gettext as _

from mindsoccer.accounts.models import User
from mindsoccer.errors import Invalid, Refused
from mindsoccer.inputs.text import one_line
from tournaments.lifecycle.locking import log
from tournaments.models import Official, Tournament, Verb
from tournaments.people import officials
from tournaments.season.arranging import Rearrangement, rearranging, require_future
from tournaments.season.fixtures import CalendarRound, Fixture
from tournaments.wording import when

T = TypeVar("T")


@dataclass(frozen=True)
class Pattern:
    first: datetime
    # 0 plays the rounds one after another, on the same day.
    every_days: int = 7
    match_minutes: int = 60
    days_off: Collection[date] = ()
    # With none, the venues or the referees that are already booked stay.
    venues: Sequence[str] = ()
    referees: Sequence[User] = ()


def lay_out(stale: Tournament, actor: User, pattern: Pattern) -> None:
    """Dates every round that has not begun. Matches that outnumber the venues follow one another."""
    with rearranging(stale.pk, actor, in_detail=False) as change:
        tournament = change.tournament
        rounds = [round_ for round_ in change.rounds if not (round_.has_begun or round_.is_over)]
        if not rounds:
            raise Refused(_("Every round has begun. Move the matches that are left one by one."))
        require_future(pattern.first, "first")
        if pattern.first < tournament.start_date:
            message = _("The tournament starts on %(date)s. Begin then or later, or change its start date.")
            raise Invalid(message % {"date": when(tournament.start_date)}, field="first")
        for referee in pattern.referees:
            officials.enlist(tournament, actor, referee, Official.Role.REFEREE)
        tournament.match_minutes = pattern.match_minutes
        days, free_at = _matchdays(tournament, pattern), pattern.first.astimezone(UTC)
        for round_ in rounds:
            begins = next(days) if pattern.every_days else free_at
            free_at = _book(change, round_, begins, pattern)
        log(tournament, Verb.PLANNED, actor)


def _matchdays(tournament: Tournament, pattern: Pattern) -> Iterator[datetime]:
    """Days are added on the organiser's wall clock, so 10:00 stays 10:00 when the clocks change."""
    first = pattern.first.astimezone(tournament.organizer.zone)
    days = (first + timedelta(days=days) for days in count(0, pattern.every_days))
    return (day.astimezone(UTC) for day in days if day.date() not in pattern.days_off)


def _book(change: Rearrangement, round_: CalendarRound, begins: datetime, pattern: Pattern) -> datetime:
    """Returns the end of the round's last match."""
    change.tournament.matchdays.update_or_create(round_number=round_.number, defaults={"starts_at": begins})
    fixtures, length = [each for each in round_.fixtures if not each.is_over], timedelta(minutes=pattern.match_minutes)
    venues = _turned(list(dict.fromkeys(filter(None, map(one_line, pattern.venues)))), round_.number - 1)
    at_once = len(venues) or len(fixtures)
    waves = [fixtures[index : index + at_once] for index in range(0, len(fixtures), at_once)]
    for number, wave in enumerate(waves):
        free = _turned(list(pattern.referees), (round_.number - 1) + number * at_once)
        for place, fixture in enumerate(wave):
            values: dict[str, object] = {"starts_at": begins + number * length if number else None}
            if venues:
                values["venue"] = venues[place]
            if pattern.referees:
                values["referee_id"] = _take_referee(change, fixture, free)
            change.write(fixture, **values)
    return begins + len(waves) * length


def _take_referee(change: Rearrangement, fixture: Fixture, free: list[User]) -> int | None:
    players, is_sealed = [entry.user_id for entry in fixture.entries if entry], bool(fixture.arrangement.pack_id)
    for referee in free:
        if not change.stakes.objection(referee, players, is_sealed=is_sealed):
            free.remove(referee)
            return referee.pk
    return None


def _turned(items: list[T], by: int) -> list[T]:
    """So that nobody has the same venue or referee every week."""
    by %= len(items) or 1
    return items[by:] + items[:by]
