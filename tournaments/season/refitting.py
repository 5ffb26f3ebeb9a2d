"""A calendar is laid out for a full house. At the start, it is fitted to the rounds that the entries make."""

from datetime import datetime
from typing import NamedTuple

from games.packs.models import Pack
from mindsoccer.accounts.models import User
from tournaments.lifecycle.planning import PlannedRound, plan_for
from tournaments.models import Tournament
from tournaments.season import notices, sealing
from tournaments.season.bookings import Bookings


class FittedRound(NamedTuple):
    name: str
    # The number of the round whose bookings it takes, or 0.
    source: int
    starts_at: datetime | None
    venues: list[str]
    pack: Pack | None
    # The positions of its fixtures that the calendar did not have, and whether those around them are all on paper.
    unbooked: list[int]
    on_paper: bool


class Refit:
    """For that many entries. Rounds take the calendar's places in order, or `by_stage`, counted back from the final."""

    def __init__(self, tournament: Tournament, entries: int, bookings: Bookings) -> None:
        self.tournament, self.bookings = tournament, bookings
        self.plan = plan_for(tournament, entries)
        self.laid_out = {round_.number: round_ for round_ in plan_for(tournament, tournament.max_participants)}
        self.by_number = [self._fit(round_, round_.number) for round_ in self.plan]
        self.by_stage = self._counted_from_the_final()

    @classmethod
    def of(cls, tournament: Tournament, entries: int) -> "Refit | None":
        """None if there is no calendar, or if these entries can play it as it is."""
        if not 2 <= entries < tournament.max_participants:
            return None
        if not ((bookings := Bookings(tournament)).matchdays or bookings.bookings):
            return None
        refit = cls(tournament, entries, bookings)
        is_renamed = [each.name for each in refit.plan] != [each.name for each in refit.laid_out.values()]
        return refit if is_renamed or any(round_.unbooked for round_ in refit.by_number) else None

    @property
    def has_undated(self) -> bool:
        return not all(round_.starts_at for round_ in (*self.by_number, *self.by_stage))

    def carry_out(self, actor: User | None, *, by_stage: bool) -> None:
        """Drops what no round takes, which frees its quiz and its referees. The caller holds the lock."""
        tournament, rounds = self.tournament, dict(enumerate((by_stage and self.by_stage) or self.by_number, 1))
        for table in (tournament.matchdays, tournament.bookings):
            table.exclude(round_number__in=[round_.source for round_ in rounds.values()]).delete()
            # In the order in which each number has just been given up.
            for number in sorted(rounds, reverse=len(rounds) > len(self.laid_out)):
                table.filter(round_number=rounds[number].source).update(round_number=number)
        for number, round_ in rounds.items():
            # Or a room would open for players who expect to play on paper, and both would forfeit.
            for position in round_.unbooked if round_.on_paper else ():
                tournament.bookings.update_or_create(
                    round_number=number, position=position, defaults={"on_paper": True}
                )
        for referee in sorted({each.referee_id for each in self.bookings.bookings.values() if each.referee_id}):
            notices.tell_planned(referee, tournament)
        for organiser in sorted(set(tournament.organiser_ids) - {actor.pk if actor else 0}):
            notices.REFITTED.send(organiser, tournament, url=sealing.desk_of(tournament))

    def _counted_from_the_final(self) -> list[FittedRound]:
        """Empty unless the final has a booking of its own, which it would lose to a change of number."""
        last, bookings = len(self.laid_out), self.bookings
        is_booked = last in {*bookings.matchdays, *(number for number, _position in bookings.bookings)}
        if not ((shift := last - len(self.plan)) and is_booked and self.tournament.draw_format.is_knock_out):
            return []
        in_groups = sum(any(fixture.group for fixture in round_.fixtures) for round_ in self.plan)
        groups = [self._fit(each, each.number * (each.number <= in_groups + shift)) for each in self.plan[:in_groups]]
        return groups + [self._fit(each, each.number + shift) for each in self.plan[in_groups:]]

    def _fit(self, round_: PlannedRound, source: int) -> FittedRound:
        bookings, source = self.bookings, source if source in self.laid_out else 0
        booked = [bookings.arrangement(source, fixture.position) for fixture in round_.fixtures]
        day = bookings.matchday(source)
        first = min((each.starts_at for each in booked if each.starts_at), default=day.starts_at)
        venues = list(dict.fromkeys(each.venue for each in booked if each.venue))
        around = [self.laid_out[source]] if source else self.laid_out.values()
        places = [(each.number, fixture.position) for each in around for fixture in each.fixtures]
        old = [bookings.arrangement(*place) for place in places]
        is_detailed = any(each.venue or each.referee_id or each.on_paper for each in old)
        unbooked = [each.position for each in round_.fixtures if is_detailed and (source, each.position) not in places]
        return FittedRound(round_.name, source, first, venues, day.pack, unbooked, all(each.on_paper for each in old))
