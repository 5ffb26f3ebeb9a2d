"""The one transaction in which a room changes: lock, settle what is overdue, apply, append events, then broadcast."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from django.conf import settings
from django.db import transaction

from mindsoccer import clock
from mindsoccer.errors import Refused
from mindsoccer.hosting import prepared
from mindsoccer.live import kinds
from mindsoccer.live.kinds import Command, Outcome, Share, Step
from mindsoccer.live.models import Event, Result, Room, Seat
from mindsoccer.live.people import notices
from mindsoccer.live.rooms import deadlines, loading, ranking, squads, waiting
from mindsoccer.live.rooms.events import StoredEvent, archive
from mindsoccer.live.rooms.snapshots import Snapshot, squads_of
from mindsoccer.live.runtime import heartbeat, timers
from mindsoccer.live.signals import room_cannot_start, room_changed, room_finished
from mindsoccer.realtime.loop import broadcast

# A kind whose `wake_at` never moves must fail its room, not hang the executor.
MOST_TICKS = 1000
MOVE_FIELDS = {"state", "schema", "version", "last_seq", "wake_at", "changed_at"}


def group_of(code: str) -> str:
    return f"room.{code}"


class Change:
    def __init__(self, room: Room, everyone: list[Seat] | None = None, *, is_counted: bool = False) -> None:
        self.room = room
        self.seats, self.bench = loading.by_bench(loading.seats_in(room.pk) if everyone is None else everyone)
        # Its lock has stored the next version, so the room needs no other write until one of its own fields changes.
        self.is_counted = is_counted
        self.squads = squads_of(room)
        self.kind = kinds.kind_of(room.kind)
        self.shape = self.kind.shape(room.variant)
        self.now = clock.now_ms()
        self.events: list[StoredEvent] = []
        self.touched: set[str] = set()
        # A deadline has come, and waits for a move that may have arrived before it.
        self.is_held = False
        self.situation = notices.ChatsAndTurns.of(self.snapshot())

    def update(self, **fields: Any) -> None:
        """Sets fields of the room. With none, says that its seats changed."""
        for name, value in fields.items():
            setattr(self.room, name, value)
            self.is_counted = False
        self.touched |= {*fields, *MOVE_FIELDS}

    def update_seat(self, seat: Seat, **fields: Any) -> None:
        for name, value in fields.items():
            setattr(seat, name, value)
        prepared.update(seat, fields)
        self.seats.sort(key=lambda seat: seat.rank)
        self.update()

    def free(self, seat: Seat) -> None:
        (self.bench if seat.benched else self.seats).remove(seat)
        seat.delete()
        self.update()

    def call_back(self) -> bool:
        """Returns whether there was anyone to call."""
        now = clock.to_datetime(self.now)
        if called := waiting.to_call_back(self.room, self.seats, now):
            self.update(wake_at=waiting.end_after_call(self.room, now))
        for seat in called:
            self.update_seat(seat, called_back=True)
        return bool(called)

    def set_referee(self, user_id: int | None) -> None:
        """They are away until one of their sockets sees this change, and takes the place."""
        away_since = clock.to_datetime(self.now) if user_id else None
        self.update(referee_id=user_id, referee_connection="", referee_away_since=away_since, volunteers=[])

    def seat(self, user_id: int | None) -> Seat | None:
        return next((seat for seat in self.seats if seat.user_id == user_id), None)

    @property
    def everyone(self) -> list[Seat]:
        """The line-ups, then the benches."""
        return [*self.seats, *self.bench]

    def player(self, user_id: int | None) -> Seat | None:
        return next((seat for seat in self.everyone if seat.user_id == user_id), None)

    def everyone_is_here(self) -> bool:
        teams_are = all(squads.is_ready(squad, self.team(side)) for side, squad in self.squads.items())
        return teams_are and waiting.everyone_is_here([seat for seat in self.seats if seat.side not in self.squads])

    def awaits_referee(self) -> bool:
        until = self.room.options.get(waiting.REFEREE_AWAITED_UNTIL, 0)
        return bool(self.room.referee_id) and not self.room.referee_connection and self.now < until

    def team(self, side: str) -> list[Seat]:
        return [seat for seat in self.seats if seat.side == side]

    def snapshot(self) -> Snapshot:
        return Snapshot.of(self.room, self.seats, self.bench, self.squads)

    def begin(self) -> None:
        started_at = clock.to_datetime(self.now)
        self.update(status=Room.Status.PLAYING, schema=self.kind.schema, started_at=started_at)
        step = self.kind.start(self.room, self.seats, self.now)
        # Absence counts from the start, not from a wait in the lobby.
        for seat in self.seats:
            if seat.away_since:
                self.update_seat(seat, away_since=started_at)
        if self.room.referee_away_since:
            self.update(referee_away_since=started_at)
        self._take(step)

    def begin_reserved(self) -> None:
        """Nobody asked for this start, so a refusal has nobody to go back to, and must undo nobody's arrival."""
        squads.bench_absentees(self)
        try:
            with transaction.atomic():
                self.begin()
        except Refused as refusal:
            self.update(status=Room.Status.LOBBY, started_at=None)
            self._hold_up(waiting.obstacle(self._rehearse_start) or {settings.LANGUAGE_CODE: str(refusal.cause)})
        else:
            self.update(obstacle={})

    def apply(self, type_: str, *, at: int | None = None, **fields: Any) -> None:
        command = Command(type_, self.room, self.seats, self.now if at is None else at, **fields)
        paused_at = self.kind.paused_at(self.room.state)
        self._take(self.kind.apply(self.room.state, command, self.now), forfeit=type_ == kinds.FORFEIT)
        if paused_at is not None and self.kind.paused_at(self.room.state) is None:
            self._excuse_players(self.now - paused_at)

    def settle(self, until: int) -> None:
        if self.room.status == Room.Status.LOBBY:
            self._settle_wait(until)
        for _ in range(MOST_TICKS):
            due = self.kind.wake_at(self.room.state) if self.room.status == Room.Status.PLAYING else None
            if due is None or due > until:
                return
            heard = deadlines.heard_until(self.room, self.seats, due, until, group_of(self.room.code))
            if heard < due:
                self.is_held = True
                return
            self.apply(kinds.TICK, at=heard)
        raise RuntimeError(f"Room {self.room.code} never stops waking")

    def make_up_for_outages(self) -> None:
        changed_at = clock.to_ms(self.room.changed_at)
        # A clock that was set back is an outage of negative length.
        lost = -heartbeat.step_back_since(changed_at, self.now) or heartbeat.downtime_since(changed_at)
        if lost and self.room.status == Room.Status.PLAYING:
            # The end of a pause excuses all of it, this outage included.
            if self.kind.paused_at(self.room.state) is None:
                self._excuse_players(lost)
            if self.room.referee_away_since:
                self.update(referee_away_since=self._excused(self.room.referee_away_since, lost))
            self.apply(kinds.OUTAGE, payload={"ms": lost})
        elif lost > 0 and self.room.status == Room.Status.LOBBY and self.room.wake_at:
            self.update(wake_at=self.room.wake_at + lost * clock.MILLISECOND)
            if self.room.arrive_by:
                self.update(arrive_by=self.room.arrive_by + lost * clock.MILLISECOND)

    def finish(self, outcome: Outcome, ending: str) -> None:
        """The only way in which a room ends."""
        finished_at = clock.to_datetime(self.now)
        self.update(status=Room.Status.FINISHED, ending=ending, winner=outcome.winner, finished_at=finished_at)
        ranks = ranking.ranks_of(outcome, self.shape.sides, ending)
        Result.objects.bulk_create(
            Result(
                room=self.room,
                user_id=seat.user_id,
                side=seat.side,
                score=outcome.scores.get(seat.side, 0),
                outcome=ranking.verdict(seat.side, ranks, outcome.winner, self.shape.sides),
                rank=ranks[seat.side],
                finished_at=finished_at,
                team=self.squads[seat.side].team if seat.side in self.squads else None,
                **outcome.shares.get(seat.user_id, Share())._asdict(),
            )
            for seat in self.everyone
            if seat.came_off or not seat.benched
        )
        self.room.seats.update(connection="")
        self.update(referee_connection="")
        transaction.on_commit(lambda: announce(self.room), robust=True)

    def save(self) -> None:
        room = self.room
        if room.status != Room.Status.LOBBY:
            due = self.kind.wake_at(room.state) if room.status == Room.Status.PLAYING else None
            thinking = self.kind.think_at(room.state) if room.state else None
            moments = [moment for moment in (due, thinking) if moment is not None]
            room.wake_at = clock.to_datetime(min(moments)) if moments else None
        room.version += 1
        room.changed_at = clock.to_datetime(self.now)
        if not self.is_counted:
            prepared.update(room, self.touched)
        rows = [(room.pk, room.changed_at, *event[:4]) for event in self.events]
        prepared.insert(Event, ("room", "at", "seq", "type", "payload", "audience"), rows)
        if "finished_at" in self.touched:
            archive(room.pk)
        snapshot = self.snapshot()
        notices.publish(room.code, self.situation, notices.ChatsAndTurns.of(snapshot))
        transaction.on_commit(lambda: room_changed.send(Room, room=snapshot, events=self.events), robust=True)
        broadcast(group_of(room.code), {"type": "room.changed", "room": snapshot, "events": self.events})
        transaction.on_commit(lambda: timers.schedule(room.code, snapshot.wake_at), robust=True)

    def _take(self, step: Step, *, forfeit: bool = False) -> None:
        self.update(state=step.state)
        for event in step.events:
            self.room.last_seq += 1
            self.events.append(StoredEvent(self.room.last_seq, event.type, event.payload, event.audience, self.now))
        if step.outcome:
            if step.outcome.forfeit and not forfeit:
                self.update(claimed=True)
            self.finish(step.outcome, Room.Ending.FORFEIT if forfeit or step.outcome.forfeit else Room.Ending.PLAYED)

    def _excuse_players(self, ms: int) -> None:
        """The last `ms` do not count as absence."""
        for seat in self.seats:
            if seat.away_since:
                self.update_seat(seat, away_since=self._excused(seat.away_since, ms))

    def _excused(self, away_since: datetime, ms: int) -> datetime:
        return clock.to_datetime(min(clock.to_ms(away_since) + ms, self.now))

    def _settle_wait(self, until: int) -> None:
        """A room with reserved seats stops waiting, unless its game could not have been played anyway."""
        if self.room.wake_at is None or clock.to_ms(self.room.wake_at) > until:
            return
        # Or a captain could hold up the start until the other team has stepped out, and win.
        if squads.stop_waiting(self) and self.call_back():
            return
        if self.everyone_is_here():
            self.begin_reserved()
        elif obstacle := waiting.obstacle(self._rehearse_start if self.room.obstacle else self._check_terms):
            self._hold_up(obstacle)
        elif self.room.obstacle:
            # Nobody can have known when it would clear, so no new deadline runs.
            self.update(obstacle={}, wake_at=None)
            for seat in self.seats:
                if not seat.connection:
                    self.update_seat(seat, called_back=True)
        else:
            self.finish(waiting.outcome(self.everyone, squads.needs(self.squads)), Room.Ending.NO_SHOW)

    def _check_terms(self) -> None:
        self.kind.require_playable(self.room.variant, self.room.options)

    def _rehearse_start(self) -> None:
        """Surer than checking the terms: a start can fail for these players alone."""
        self.kind.start(self.room, self.seats, self.now)

    def _hold_up(self, obstacle: dict[str, str]) -> None:
        room, is_news = self.room, not self.room.obstacle
        self.update(obstacle=obstacle, arrive_by=None, wake_at=clock.to_datetime(self.now) + waiting.RETRY_START_EVERY)
        for seat in self.seats:
            if seat.called_back:
                self.update_seat(seat, called_back=False)
        if room.is_quick:
            # Its players are better off choosing another game.
            self.update(status=Room.Status.CLOSED)
        if is_news:
            reason = obstacle[settings.LANGUAGE_CODE]
            transaction.on_commit(lambda: room_cannot_start.send_robust(Room, room=room, reason=reason))


@contextmanager
def changing(code: str, *, at: int | None = None, in_turn: bool = False, for_seats: bool = False) -> Iterator[Change]:
    """`at` is when the request reached the server: a deadline that fell after it is not held against it.

    With `in_turn`, nothing is done while a deadline that fell before it is still held: `NotYet` is raised.
    `for_seats` says that a lobby's seats will probably be all that changes, which can then take a statement less.
    """
    heartbeat.beat_if_stalled()
    with transaction.atomic():
        lobby = loading.lock_and_count(code, clock.now()) if for_seats else None
        change = Change(*lobby or loading.load(code, lock=True), is_counted=bool(lobby))
        change.make_up_for_outages()
        change.settle(change.now if at is None else min(at, change.now))
        if may_go := not (in_turn and change.is_held):
            yield change
        if change.touched:
            change.save()
        elif lobby:
            prepared.update(change.room, ["version"])
    # After the commit, which tells the other processes how far this one is.
    if not may_go:
        raise deadlines.NotYet


def announce(room: Room) -> None:
    # `send_robust` logs each listener's failure.
    if not any(isinstance(reply, Exception) for _, reply in room_finished.send_robust(Room, room=room)):
        Room.objects.filter(pk=room.pk).update(announced=True)
