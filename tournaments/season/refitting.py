"""A calendar is laid out for a full house. At the start, it is fitted to the rounds that the entries make."""

from datetime import datetime
from typing import NamedTuple

from games.packs.models import Pack
from tournaments.lifecycle.planning import PlannedRound, plan_for
from tournaments.models import Tournament
from tournaments.season import notices
from tournaments.season.bookings import Bookings


class Outlook(NamedTuple):
    """What one round would get."""

    name: str
    starts_at: datetime | None
    venues: list[str]
    pack: Pack | None


class Choice(NamedTuple):
    by_number: list[Outlook]
    by_stage: list[Outlook]

    @property
    def has_undated(self) -> bool:
        return not all(round_.starts_at for round_ in (*self.by_number, *self.by_stage))


def choice_for(tournament: Tournament, entries: int) -> Choice | None:
    """None unless the final has a booking of its own, which it would lose to a change of number."""
    if not tournament.draw_format.is_knock_out or not 2 <= entries < tournament.max_participants:
        return None
    bookings, plan, last = Bookings(tournament), plan_for(tournament, entries), _rounds_laid_out(tournament)
    if len(plan) == last or last not in {*bookings.matchdays, *(number for number, _position in bookings.bookings)}:
        return None

    def outlook(round_: PlannedRound, source: int) -> Outlook:
        booked = [bookings.arrangement(source, fixture.position) for fixture in round_.fixtures]
        first = min((each.starts_at for each in booked if each.starts_at), default=None)
        venues = list(dict.fromkeys(each.venue for each in booked if each.venue))
        return Outlook(round_.name, first, venues, bookings.matchday(source).pack)

    sources = _by_stage(plan, last)
    return Choice([outlook(each, each.number) for each in plan], [outlook(each, sources[each.number]) for each in plan])


def refit(tournament: Tournament, entries: int, *, by_stage: bool) -> None:
    """Drops what no round takes, which frees its quiz and its referees. The caller holds the lock."""
    tables = (tournament.matchdays, tournament.bookings)
    if entries == tournament.max_participants or not any(table.exists() for table in tables):
        return
    plan, last = plan_for(tournament, entries), _rounds_laid_out(tournament)
    if len(plan) == last:
        return
    referees = set(tournament.bookings.exclude(referee=None).values_list("referee", flat=True))
    is_by_stage = by_stage and tournament.draw_format.is_knock_out
    sources = _by_stage(plan, last) if is_by_stage else {round_.number: round_.number for round_ in plan}
    for table in tables:
        table.exclude(round_number__in=sources.values()).delete()
        # In the order in which each number has just been given up.
        for number, source in sorted(sources.items(), reverse=len(plan) > last):
            if source != number:
                table.filter(round_number=source).update(round_number=number)
    for referee in sorted(referees):
        notices.tell_planned(referee, tournament)


def _rounds_laid_out(tournament: Tournament) -> int:
    return len(plan_for(tournament, tournament.max_participants))


def _by_stage(plan: list[PlannedRound], last: int) -> dict[int, int]:
    """For each round, the number of the one whose bookings it takes, or 0. The knock-out counts from the final."""
    shift = last - len(plan)
    in_groups = sum(any(fixture.group for fixture in round_.fixtures) for round_ in plan)
    groups = {number: number if number <= in_groups + shift else 0 for number in range(1, in_groups + 1)}
    return groups | {round_.number: round_.number + shift for round_ in plan[in_groups:]}
