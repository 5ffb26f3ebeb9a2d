"""A person's or a team's fixtures in all their tournaments, for « My matches » and for calendar apps."""

from collections.abc import Callable
from datetime import UTC, timedelta
from typing import NamedTuple
from urllib.parse import urlsplit

import icalendar
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

from mindsoccer import clock
from mindsoccer.accounts.models import User
from mindsoccer.social.people import blocks
from mindsoccer.teams.models import Team
from tournaments.models import Booking, Feed, Match, Registration, Status, Tournament
from tournaments.models.tournament import new_secret
from tournaments.season.fixtures import Fixture, all_in, rounds_of

KEPT_FOR = timedelta(days=180)
REFRESH_EVERY = timedelta(hours=1)


class Appointment(NamedTuple):
    tournament: Tournament
    fixture: Fixture
    referees: bool = False

    def get_absolute_url(self) -> str:
        match = self.fixture.match
        return match.get_absolute_url() if match else reverse("tournaments:calendar", args=[self.tournament.ref])


def agenda_of(user: User) -> list[Appointment]:
    """What they play and what they referee, by date."""
    booked = Q(pk__in=Booking.objects.filter(referee=user).values("tournament"))
    booked |= Q(pk__in=Match.objects.filter(referee=user).values("tournament"))
    return _agenda(Registration.objects.entered().of(user), booked, lambda fixture: fixture.referee == user)


def agenda_of_team(team: Team) -> list[Appointment]:
    return _agenda(Registration.objects.entered().filter(team=team), Q(pk=None), lambda fixture: False)


def renew(feed: Feed) -> None:
    """The former address stops working."""
    feed.secret = new_secret()
    feed.save(update_fields=["secret"])


def as_icalendar(feed: Feed, origin: str) -> bytes:
    reader = feed.team.captain if feed.team else feed.user
    assert reader
    with translation.override(reader.language), blocks.names_hidden_from(reader.pk):
        calendar = icalendar.Calendar()
        calendar.add("prodid", "-//MindSoccer//Matches//EN")
        calendar.add("version", "2.0")
        calendar.add("x-wr-calname", f"MindSoccer · {feed}")
        calendar.add("refresh-interval", REFRESH_EVERY, {"VALUE": "DURATION"})
        for appointment in agenda_of_team(feed.team) if feed.team else agenda_of(reader):
            if appointment.fixture.starts_at:
                calendar.add_component(_event(appointment, origin))
        return bytes(calendar.to_ical())


def _agenda(entries: QuerySet[Registration], others: Q, referees: Callable[[Fixture], bool]) -> list[Appointment]:
    own = set(entries.values_list("pk", flat=True))
    recent = Q(status__in=[Status.OPEN, Status.IN_PROGRESS]) | Q(last_result_at__gt=clock.now() - KEPT_FOR)
    concerned = Tournament.objects.filter(Q(pk__in=entries.values("tournament")) | others)
    found = [
        Appointment(tournament, fixture, referees(fixture))
        for tournament in concerned.filter(recent).exclude(status=Status.CANCELLED)
        for fixture in all_in(rounds_of(tournament))
        if referees(fixture) or any(entry and entry.pk in own for entry in fixture.entries)
    ]
    return sorted(found, key=lambda each: each.fixture.starts_at or clock.now())


def _event(appointment: Appointment, origin: str) -> icalendar.Event:
    tournament, fixture, referees = appointment
    assert fixture.starts_at
    begins, link = fixture.starts_at.astimezone(UTC), origin + appointment.get_absolute_url()
    title = str(fixture) if any(fixture.entries) else fixture.name
    title = _("Referee: %(name)s") % {"name": title} if referees else title
    referee = _("Referee: %(name)s") % {"name": fixture.referee} if fixture.referee else ""
    event = icalendar.Event()
    # The same from before the draw to the result, so that an app moves the event and does not add another.
    event.add("uid", f"{tournament.pk}-{fixture.round_number}-{fixture.position}@{urlsplit(origin).hostname}")
    event.add("sequence", tournament.version)
    event.add("dtstamp", tournament.updated_at)
    event.add("dtstart", begins)
    event.add("dtend", begins + timedelta(minutes=tournament.match_minutes))
    event.add("summary", f"{title} ({tournament})")
    event.add("description", "\n".join(filter(None, [fixture.name, referee, link])))
    event.add("url", link)
    if fixture.venue:
        event.add("location", fixture.venue)
    if fixture.match and fixture.match.outcome == Match.Outcome.WALKOVER:
        event.add("status", "CANCELLED")
    return event
