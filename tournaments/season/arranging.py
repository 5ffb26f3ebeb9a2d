"""Changes to the calendar. Each is written to the bookings, and `rearranging` then makes the matches follow."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from mindsoccer import clock
from mindsoccer.accounts.models import User
from mindsoccer.errors import Invalid, Refused
from mindsoccer.inputs.text import one_line
from mindsoccer.inputs.throttle import Limit
from tournaments.lifecycle import advancing
from tournaments.lifecycle.locking import changing, log, require_status
from tournaments.lifecycle.terms import YEARS
from tournaments.models import Booking, Match, Official, Tournament, Verb
from tournaments.people import access, officials
from tournaments.season import following, notices, sealing
from tournaments.season.bookings import Arrangement, Bookings
from tournaments.season.fixtures import CalendarRound, Fixture, all_in, find_round, rounds_of
from tournaments.season.referees import Stakes

# Each change can mail every entrant.
CHANGES = Limit("calendar-change", 600, 3600)


class TooSudden(Refused):
    code = "consent_needed"


class Rearrangement:
    """One change to a locked tournament's calendar."""

    def __init__(self, tournament: Tournament, actor: User) -> None:
        self.tournament, self.actor = tournament, actor
        self.rounds = rounds_of(tournament)
        self.before = Bookings(tournament)
        self.stakes = Stakes(tournament)
        # The matches whose captains have both agreed to a near date.
        self.agreed: set[int] = set()
        self.sealable: set[int] = set()
        self.given_a_referee: set[tuple[int, int]] = set()

    def fixture_of(self, match: Match) -> Fixture:
        for fixture in all_in(self.rounds):
            if fixture.match == match:
                return fixture
        raise Refused(_("This match was cancelled when an earlier result was corrected."), field="match")

    def book_round(self, round_: CalendarRound, **chosen: Any) -> None:
        """Takes `starts_at` and `pack_id`."""
        day = self.before.matchday(round_.number)
        changed = {name: value for name, value in chosen.items() if getattr(day, name) != value}
        if changed and round_.is_over:
            raise Refused(_("This round is over."))
        if "pack_id" in changed and round_.has_begun:
            raise Refused(_("This round has begun, and all its matches must get the same questions."), field="pack")
        self._check(changed, "starts_at")
        if changed.get("starts_at") and day.starts_at:
            self._shift(round_, day.starts_at, changed["starts_at"])
        self.tournament.matchdays.update_or_create(round_number=round_.number, defaults=changed)

    def book(self, fixture: Fixture, **chosen: Any) -> None:
        """Takes the fields of an `Arrangement`."""
        if "venue" in chosen:
            chosen["venue"] = one_line(chosen["venue"] or "")
        changed = {name: value for name, value in chosen.items() if getattr(fixture.arrangement, name) != value}
        if not changed:
            return
        if fixture.is_over:
            raise Refused(_("%(match)s already has its result.") % {"match": fixture})
        if fixture.has_begun:
            _require_only_relief(fixture, changed)
        self._check(changed, "scheduled_at")
        if changed.get("on_paper") and not self.tournament.is_hosted:
            raise Invalid(_("This game has no rooms: every score is entered by hand."), field="on_paper")
        if referee_id := changed.get("referee_id"):
            officials.enlist(self.tournament, self.actor, officials.find(referee_id), Official.Role.REFEREE)
        self.write(fixture, **changed)

    def write(self, fixture: Fixture, **values: Any) -> None:
        place: dict[str, Any] = {"round_number": fixture.round_number, "position": fixture.position}
        Booking.objects.update_or_create(tournament=self.tournament, **place, defaults=values)
        if "referee_id" in values:
            self.given_a_referee.add((fixture.round_number, fixture.position))

    def is_sudden(self, fixture: Fixture, date: datetime | None) -> bool:
        """Whether this date would bring the fixture forward, to a time that its players cannot be counted on for."""
        tournament, match, now = self.tournament, fixture.match, clock.now()
        if (date and date >= now + following.NEEDS_CONSENT_WITHIN) or (match and match.pk in self.agreed):
            return False
        if match and match.is_open:
            return following.is_hastened(match, date or now)
        # Until the start, anyone can still leave; but it may come before those who paid have heard of the change.
        is_owed = tournament.actual_start_date or (tournament.is_paid and tournament.registrations.entered().exists())
        # With no date, a fixture waits for the rounds before it. With one, it opens if its opponents are known.
        turn = self._turns[fixture.round_number]
        was, new = fixture.starts_at or (turn if all(fixture.entries) else now), date or turn
        return bool(is_owed) and new < min(was, now + following.NEEDS_CONSENT_WITHIN)

    @cached_property
    def _turns(self) -> dict[int, datetime]:
        """By round number, the soonest that the rounds before it can have been played."""
        turns, turn = {}, self.tournament.clock_start(clock.now())
        for round_ in self.rounds:
            turns[round_.number] = turn
            turn = max([turn, *(each.starts_at for each in round_.fixtures if each.starts_at and not each.is_over)])
        return turns

    def carry_out(self, *, in_detail: bool) -> None:
        """Without `in_detail`, everyone gets one notice about the whole calendar, and not one for each match."""
        tournament, after = self.tournament, Bookings(self.tournament)
        is_news = False
        for fixture in all_in(self.rounds):
            place = fixture.round_number, fixture.position
            was, new = self.before.arrangement(*place), after.arrangement(*place)
            changed = {name: value for name, value in new._asdict().items() if getattr(was, name) != value}
            # A match lets go of a referee who turns out to be unfit, so it can differ from its booking.
            if new.referee_id != fixture.arrangement.referee_id and place in self.given_a_referee:
                changed["referee_id"] = new.referee_id
            if fixture.has_begun:
                changed = {name: changed[name] for name in changed if name in ("venue", "referee_id")}
            if changed and not fixture.is_over:
                self._allow(fixture, fixture.arrangement._replace(**changed))
                if fixture.match:
                    fixture.match.tournament = tournament
                    following.follow(fixture.match, changed, announce=in_detail)
                is_news |= bool(changed.keys() & {"starts_at", "venue"}) and not (in_detail and fixture.match)
        if tournament.actual_start_date:
            # A round of a league is drawn as soon as it has a date.
            advancing.advance(tournament, announce=False)
        if is_news:
            self._tell_everyone()

    def _allow(self, fixture: Fixture, new: Arrangement) -> None:
        old = fixture.arrangement
        if new.starts_at != old.starts_at and self.is_sudden(fixture, new.starts_at):
            message = _("%(match)s cannot be brought within 12 hours without both captains' consent.")
            raise TooSudden(message % {"match": fixture}, field="scheduled_at")
        if new.starts_at != old.starts_at and self._spares_the_actor(fixture):
            message = _("%(match)s is due, and an organiser plays in it. Only an administrator can now move it.")
            raise Refused(message % {"match": fixture}, field="scheduled_at")
        if new.referee_id and (new.referee_id, new.pack_id) != (old.referee_id, old.pack_id):
            players = [entry.user_id for entry in fixture.entries if entry]
            referee = User.objects.get(pk=new.referee_id)
            if reason := self.stakes.objection(referee, players, is_sealed=bool(new.pack_id)):
                raise Invalid(f"{fixture} · {reason}", field="referee_id")

    def _spares_the_actor(self, fixture: Fixture) -> bool:
        """An organiser who plays for money could otherwise put off their own no-show, which nobody else can."""
        match = fixture.match
        if not (match and match.is_open and self.tournament.is_paid) or match.pk in self.agreed:
            return False
        is_due = fixture.starts_at is not None and fixture.starts_at <= clock.now()
        return is_due and (match.involves(self.actor.pk) or (match.involves_organiser and not self.actor.is_admin))

    def _check(self, changed: Mapping[str, Any], date_field: str) -> None:
        if date := changed.get("starts_at"):
            require_future(date, date_field)
        if (pack_id := changed.get("pack_id")) and pack_id not in self.sealable:
            sealing.require_sealable(self.tournament, self.actor, pack_id)
            self.sealable.add(pack_id)

    def _shift(self, round_: CalendarRound, old: datetime, new: datetime) -> None:
        """Matches at their own hour of the round's day go with it. One that was moved to another day stays there."""
        zone = self.tournament.organizer.zone
        for fixture in round_.fixtures:
            own = self.before.bookings.get((round_.number, fixture.position))
            if own and own.starts_at and timezone.localdate(own.starts_at, zone) == timezone.localdate(old, zone):
                self.write(fixture, starts_at=new + max(own.starts_at - old, timedelta()))

    def _tell_everyone(self) -> None:
        tournament = self.tournament
        referees = tournament.bookings.exclude(referee=None).values_list("referee", flat=True)
        for person in sorted({*tournament.registrations.eligible().people(), *referees}):
            notices.tell_planned(person, tournament)


@contextmanager
def rearranging(pk: int, actor: User, *, in_detail: bool = True) -> Iterator[Rearrangement]:
    with changing(pk) as tournament:
        access.require_manager(tournament, actor)
        require_status(tournament, *sealing.UNFINISHED)
        CHANGES.spend(actor.pk)
        change = Rearrangement(tournament, actor)
        yield change
        change.carry_out(in_detail=in_detail)


def arrange_round(
    stale: Tournament, actor: User, number: int, fixtures: Mapping[int, Mapping[str, Any]] | None = None, **chosen: Any
) -> None:
    """`fixtures` holds what changes in each one, by its position."""
    with rearranging(stale.pk, actor) as change:
        round_ = find_round(change.rounds, number)
        change.book_round(round_, **chosen)
        for fixture in round_.fixtures:
            change.book(fixture, **(fixtures or {}).get(fixture.position, {}))
        log(change.tournament, Verb.PLANNED, actor, round=number)


def arrange_match(stale: Match, actor: User, *, ask_captains: bool = False, **chosen: Any) -> Match:
    """With `ask_captains`, a date that needs their consent is put to them instead of being refused."""
    with rearranging(stale.tournament_id, actor) as change:
        fixture, date = change.fixture_of(stale), chosen.get("starts_at")
        assert fixture.match
        if ask_captains and date and date != fixture.starts_at and change.is_sudden(fixture, date):
            require_future(date, "scheduled_at")
            if fixture.has_begun:
                raise Refused(_("%(match)s has begun.") % {"match": fixture})
            following.propose(fixture.match, chosen.pop("starts_at"))
        change.book(fixture, **chosen)
        log(change.tournament, Verb.MOVED, actor, match=fixture.match)
    return fixture.match


def answer_proposal(stale: Match, captain: User, agrees: bool, *, date: datetime | None = None) -> Match:
    """`date` is the one that the captain was shown. The match moves when the second of them agrees."""
    with changing(stale.tournament_id) as tournament:
        change = Rearrangement(tournament, captain)
        fixture = change.fixture_of(stale)
        match = fixture.match
        assert match
        access.require_captain(match, captain)
        require_proposal(match)
        if date not in (None, match.proposed_at):
            raise Refused(_("The organiser has just proposed another date. Check it, then answer again."))
        match.agreed_by = sorted({*match.agreed_by, match.side_of(captain.pk)})
        if not agrees:
            match.proposed_at, match.agreed_by = None, []
            notices.tell_organisers(notices.DECLINED, tournament, match, key=tournament.version)
        match.save()
        if len(match.agreed_by) == 2:
            change.agreed.add(match.pk)
            change.book(fixture, starts_at=match.proposed_at)
            change.carry_out(in_detail=True)
            log(tournament, Verb.MOVED, captain, match=match)
    return match


def require_proposal(match: Match) -> None:
    if not match.awaits_consent:
        raise Refused(_("No new date is waiting for your answer."))


def require_future(date: datetime, field: str) -> None:
    if date.year not in YEARS:
        raise Invalid(_("Check the year of this date."), field=field)
    if date < clock.now():
        raise Invalid(_("This date is in the past. Choose one in the future."), field=field)


def _require_only_relief(fixture: Fixture, changed: Mapping[str, Any]) -> None:
    """Once a game has begun, one referee can still take over from another."""
    is_relief = fixture.arrangement.referee_id and changed.get("referee_id")
    if changed.keys() - {"venue", "referee_id" if is_relief else ""}:
        raise Refused(_("%(match)s has begun.") % {"match": fixture})
