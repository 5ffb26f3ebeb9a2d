"""What an organiser should know before starting, since a start can set forfeits running."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta

from mindsoccer import clock
from tournaments.entrants import rosters
from tournaments.lifecycle.planning import plan_of
from tournaments.models import Registration, Tournament
from tournaments.season.bookings import Bookings


@dataclass
class Readiness:
    first_date: datetime | None = None
    # The rest concerns games that are played in rooms. This one is when a first round with no date is forfeited.
    forfeits_at: datetime | None = None
    # Of a calendar, which was laid out for a full house: the names of the rounds that it misses.
    undated: list[str] = field(default_factory=list)
    unclaimed: list[Registration] = field(default_factory=list)
    short: list[Registration] = field(default_factory=list)


def readiness_of(tournament: Tournament) -> Readiness:
    bookings, plan = Bookings(tournament), plan_of(tournament)
    dates = {
        round_.number: [bookings.arrangement(round_.number, each.position).starts_at for each in round_.fixtures]
        or [bookings.matchday(round_.number).starts_at]
        for round_ in plan
    }
    found = Readiness(min(filter(None, dates[1]), default=None))
    if not tournament.is_hosted:
        return found
    if any(map(any, dates.values())):
        found.undated = [round_.name for round_ in plan if not all(dates[round_.number])]
    elif not tournament.would_start_late:
        found.forfeits_at = tournament.clock_start(clock.now()) + timedelta(minutes=tournament.no_show_minutes)
    entries = list(tournament.registrations.entered().select_related("user"))
    found.unclaimed = [entry for entry in entries if entry.claim_key]
    teams = rosters.rosters_of(entry for entry in entries if not entry.claim_key)
    found.short = [entry for entry in entries if entry.pk in teams and teams[entry.pk].missing]
    return found
