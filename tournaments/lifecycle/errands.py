"""What a large round leaves to do after its own transaction: opening its rooms, and telling its players.

The list is kept in the tournament's row, so a job finishes it if the process dies.
"""

import logging
from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from django.db import OperationalError, transaction

from mindsoccer import clock
from mindsoccer.celery import soon
from mindsoccer.hosting import prepared
from mindsoccer.realtime import turns
from tournaments import notices
from tournaments.lifecycle import match_rows, rooms
from tournaments.lifecycle.locking import locked, save_and_tell
from tournaments.models import Match, Registration, Tournament
from tournaments.models.matches import FORGIVEN_DELAY

logger = logging.getLogger(__name__)

# In the order in which they are done. The first two name a match, and the last an entry.
OPEN_ROOM, CALL_TO_MATCH, TELL_START = VERBS = ("room", "call", "start")
# Moves may have to wait for each transaction, so it must be short.
AT_ONCE = 2
# A round with more matches than this leaves errands.
SMALL_ROUND = 4
ON_TIME = timedelta(minutes=1)

# A whole cup's rooms open while its players come.
_staying = prepared.Prepared(lambda pk: Registration.objects.entered().filter(pk=pk, departure=None))
_scheduled = prepared.Prepared(
    lambda pk: Match.objects.filter(pk=pk, status=Match.Status.SCHEDULED).select_related("player1", "player2")
)


def add(tournament: Tournament, verb: str, ids: Iterable[int]) -> None:
    """The caller holds the lock."""
    added = [*tournament.errands, *([verb, pk] for pk in ids)]
    tournament.errands = sorted(added, key=lambda errand: VERBS.index(errand[0]))


def begin(pk: int, **signal: Any) -> None:
    """A request opens the rooms, which its answer lists. A job then tells the players, while they begin to come."""
    if turns.this_thread.serves_a_request:
        while _opens_rooms(_run_a_few(pk)):
            turns.queue_again()
        soon("tournaments.tasks.finish_errands")
    elif turns.this_thread.serves_sockets:
        # The last game of a round has just ended, in a thread that other games need.
        soon("tournaments.tasks.finish_errands")
    else:
        run(pk)


def run(pk: int) -> None:
    """A few in each transaction."""
    while _run_a_few(pk):
        pass


def open_rooms_now(matches: Iterable[Match]) -> bool:
    """For a player who has come before their room's turn. Returns whether the matches must be read again."""
    early = [match for match in matches if [OPEN_ROOM, match.pk] in match.tournament.errands]
    for match in early:
        _run_a_few(match.tournament_id, only=[OPEN_ROOM, match.pk])
    return bool(early)


def _run_a_few(pk: int, only: list[Any] | None = None) -> list[list[Any]]:
    """Returns those that are left. Open pages are told once, after the last room."""
    with transaction.atomic():
        tournament = locked.get(pk)
        chosen = [errand for errand in tournament.errands if only in (None, errand)][:AT_ONCE]
        for errand in chosen:
            try:
                with transaction.atomic():
                    _do(tournament, *errand)
            except OperationalError:
                raise  # The database's fault: the job tries again.
            except Exception:
                logger.exception("Tournament %s gives up its errand %s, so as to do the others", pk, errand)
            tournament.errands.remove(errand)
        if _opens_rooms(chosen) and not _opens_rooms(tournament.errands):
            save_and_tell(tournament)
        elif chosen:
            prepared.update(tournament, ["errands"])
    left: list[list[Any]] = tournament.errands
    return left


def _opens_rooms(errands: Iterable[list[Any]]) -> bool:
    return any(verb == OPEN_ROOM for verb, _pk in errands)


def _do(tournament: Tournament, verb: str, pk: int) -> None:
    """Does nothing about what has been played, cancelled or left since."""
    if verb == TELL_START:
        for entry in _staying(pk) if tournament.takes_results else ():
            for person in sorted(Registration.objects.filter(pk=pk).people()) if entry.team_id else [entry.user_id]:
                notices.STARTED.send(person, tournament, late=tournament.off_schedule)
    elif match := next(iter(_scheduled(pk)), None):
        match.tournament = tournament
        if verb == CALL_TO_MATCH and tournament.takes_results:
            notices.tell_players(notices.NEXT_MATCH, match)
        elif verb == OPEN_ROOM and tournament.takes_results and match.room_id is None and rooms.is_due(match):
            _open_room(match)


def _open_room(match: Match) -> None:
    """Its players lose none of their time to a room that comes late."""
    if (delay := clock.now() - match.created_at) > ON_TIME:
        match_rows.set_deadlines(match, clock.now(), unexpected=delay > FORGIVEN_DELAY)
    match.room = rooms.open_for(match)
    prepared.update(match, ["room", "scheduled_at", "due_at", "wait_until"])
