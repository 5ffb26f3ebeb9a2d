"""A match whose room cannot start, as when the bank has run short since the draw."""

from datetime import timedelta
from typing import Any

from django.db.models import QuerySet

from mindsoccer import clock
from mindsoccer.accounts.models import User
from mindsoccer.live.models import Room
from tournaments import notices
from tournaments.lifecycle import rooms
from tournaments.lifecycle.locking import changing_match, log
from tournaments.models import Match, Verb
from tournaments.models.tournament import NOTICE_HOURS


def report(room: Room, **_: Any) -> None:
    if stale := Match.objects.stuck().filter(room=room).first():
        with changing_match(stale) as match:
            tournament = match.tournament
            tournament.leave_schedule()
            # A room that has resumed can be held up again.
            spell = match.deeds.filter(verb=Verb.RESUMED).count()
            if match.deeds.filter(verb=Verb.STUCK).count() <= spell:
                log(tournament, Verb.STUCK, None, match=match)
            notices.tell_players(notices.POSTPONED, match, key=spell)
            # The organiser has no say over the bank.
            for person in {*tournament.organiser_ids, *User.objects.admins().values_list("pk", flat=True)}:
                notices.STUCK.send(person, tournament, match, key=spell)


def cleared() -> QuerySet[Match]:
    """Those whose room could start again, and still has no deadline."""
    return Match.objects.stuck().filter(room__wake_at=None)


def resume(pk: int) -> None:
    """Nobody knew when this would come, so the players get a day at least, in a free tournament too."""
    with changing_match(Match.objects.get(pk=pk)) as match:
        tournament = match.tournament
        deadline = tournament.clock_start(clock.now()) + timedelta(hours=max(tournament.round_hours, NOTICE_HOURS))
        if cleared().filter(pk=pk).exists() and rooms.wait_anew(match, deadline):
            tournament.leave_schedule()
            match.wait_until = match.due_at = deadline
            match.save()
            log(tournament, Verb.RESUMED, None, match=match)
            notices.tell_players(notices.NEXT_MATCH, match, key=tournament.version)
