"""How a match, and its room if it has one, follow a change of the calendar. Callers hold the tournament's lock."""

from collections.abc import Mapping
from copy import copy
from datetime import datetime, timedelta
from typing import Any

from mindsoccer import clock
from tournaments.lifecycle import match_rows, rooms
from tournaments.models import Match
from tournaments.season import notices

NEEDS_CONSENT_WITHIN = timedelta(hours=12)


def follow(match: Match, changed: Mapping[str, Any], *, announce: bool) -> None:
    tournament, former_referee = match.tournament, match.referee_id
    for name, value in changed.items():
        setattr(match, name, value)
    if "starts_at" in changed:
        match.proposed_at, match.agreed_by, match.reminded_at = None, [], None
    if changed.keys() & {"starts_at", "on_paper"}:
        is_near = match.starts_at is None or match.starts_at < clock.now() + NEEDS_CONSENT_WITHIN
        # Those who expected to play on paper are not at hand for a room.
        match_rows.set_deadlines(match, clock.now(), unexpected=is_near and changed.get("on_paper") is False)
        match.reports.filter(stands_at__lt=match.due_at).update(stands_at=match.due_at)
    rooms.follow(match, is_moved="starts_at" in changed)
    match.save()

    key = tournament.version
    if former_referee and former_referee != match.referee_id:
        notices.RELIEVED.send(former_referee, tournament, match, key=key)
    if "on_paper" in changed:
        notices.tell_all(notices.ON_PAPER if match.on_paper else notices.IN_ROOM, match, key=key)
    if announce and match.referee_id and "referee_id" in changed:
        notices.REFEREEING.send(match.referee_id, tournament, match, key=key)
    if announce and changed.keys() & {"starts_at", "venue"}:
        notices.tell_all(notices.MOVED, match, key=key)


def is_hastened(match: Match, date: datetime) -> bool:
    """Whether this date would have it begin sooner, or be forfeited sooner."""
    trial = copy(match)
    trial.starts_at = date
    match_rows.set_deadlines(trial, clock.now())
    if match.scheduled_at and date < match.scheduled_at:
        return True
    return trial.join_by < match.join_by if match.tournament.is_hosted else trial.due_at < match.due_at


def propose(match: Match, date: datetime) -> None:
    if match.proposed_at != date:
        match.proposed_at, match.agreed_by = date, []
        match.save()
        for captain in match.players:
            notices.PROPOSED.send(captain, match.tournament, match, key=match.tournament.version)
