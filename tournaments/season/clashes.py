"""What the organiser should look at again. Nothing here stops them: a hall may well hold two matches."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from datetime import datetime, timedelta
from itertools import pairwise

from django.db.models import Q
from django.utils.translation import gettext as _

from tournaments.models import Match, Tournament
from tournaments.season import sealing
from tournaments.season.fixtures import CalendarRound, Fixture, all_in
from tournaments.season.referees import Stakes

# Matches further apart than this are not one sitting, and questions travel between them.
ONE_SITTING = timedelta(hours=4)


def flag(tournament: Tournament, rounds: list[CalendarRound]) -> list[CalendarRound]:
    """Fills in the `flags` of the rounds and their fixtures."""
    coming = [fixture for fixture in all_in(rounds) if not fixture.is_over]
    _flag_overlaps(tournament, coming)
    stakes = Stakes(tournament)
    for fixture in coming:
        players = [entry.user_id for entry in fixture.entries if entry]
        is_sealed = bool(fixture.arrangement.pack_id)
        if fixture.referee and (reason := stakes.objection(fixture.referee, players, is_sealed=is_sealed)):
            fixture.flags.append(reason)
    for round_ in rounds:
        if not round_.is_over:
            round_.flags += _round_flags(tournament, round_, rounds)
            _flag_known_questions(round_)
    return rounds


def _flag_overlaps(tournament: Tournament, fixtures: list[Fixture]) -> None:
    length = timedelta(minutes=tournament.match_minutes)
    diaries: dict[Hashable, list[tuple[datetime, Fixture | None]]] = defaultdict(list)
    sentences: dict[Hashable, str] = {}
    for fixture in fixtures:
        for resource, sentence in _resources(fixture):
            if fixture.starts_at:
                diaries[resource].append((fixture.starts_at, fixture))
                sentences[resource] = sentence
    people = [resource for resource in diaries if isinstance(resource, int)]
    theirs = Q(referee__in=people) | Q(player1__in=people) | Q(player2__in=people)
    for match in Match.objects.to_play().filter(theirs).exclude(tournament=tournament):
        for person in {*match.players, match.referee_id} & diaries.keys():
            diaries[person] += [(match.starts_at, None)] if match.starts_at else []
    for resource, diary in diaries.items():
        for (earlier, first), (later, second) in pairwise(sorted(diary, key=lambda slot: slot[0])):
            for each in filter(None, (first, second) if later - earlier < length else ()):
                if sentences[resource] not in each.flags:
                    each.flags.append(sentences[resource])


def _resources(fixture: Fixture) -> Iterator[tuple[Hashable, str]]:
    """People by their id and venues by their name, each with what to say of a clash."""
    busy = _("Clash: %(name)s has another match at this time.")
    for entry in filter(None, fixture.entries):
        yield entry.user_id, busy % {"name": entry}
    if fixture.referee:
        yield fixture.referee.pk, busy % {"name": fixture.referee}
    if fixture.venue:
        sentence = _("Clash: another match is played at “%(venue)s” at this time.")
        yield fixture.venue.casefold(), sentence % {"venue": fixture.venue}


def _round_flags(tournament: Tournament, round_: CalendarRound, rounds: list[CalendarRound]) -> Iterator[str]:
    earlier = [each for each in rounds if each.number < round_.number]
    if date := round_.starts_at:
        if date < tournament.start_date:
            yield _("This date is before the tournament's start date, and no deadline runs until then.")
        if any(each.starts_at and each.starts_at > date for each in earlier):
            yield _("This round is dated before an earlier one.")
    if round_.pack:
        if lacking := sealing.shortage(tournament, round_.pack):
            yield lacking
        if any(each.pack == round_.pack for each in earlier):
            yield _("An earlier round has the same quiz, so its questions will be known. Choose another.")
        if entrant := sealing.have_played(tournament, round_.pack).first():
            yield _("%(name)s has already played this quiz elsewhere. Choose another.") % {"name": entrant}


def _flag_known_questions(round_: CalendarRound) -> None:
    firsts: dict[int, datetime] = {}
    for fixture in round_.fixtures:
        match, pack = fixture.match, fixture.arrangement.pack_id
        played_at = (match and match.room and match.room.started_at) or fixture.starts_at
        if pack and played_at:
            firsts[pack] = min(played_at, firsts.get(pack, played_at))
    for fixture in round_.fixtures:
        first = firsts.get(fixture.arrangement.pack_id or 0)
        if first and fixture.starts_at and not fixture.has_begun and fixture.starts_at - first > ONE_SITTING:
            fixture.flags.append(
                _("It comes after the rest of its round, so its questions will be known. Give it another quiz.")
            )
