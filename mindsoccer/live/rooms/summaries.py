"""A room as a list shows it. It has no state, so no list's template can reach an answer."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from django.db.models import Prefetch, QuerySet, prefetch_related_objects
from django.urls import reverse

from mindsoccer.live.kinds import presentation_of
from mindsoccer.live.models import Room, Seat
from mindsoccer.live.rooms.names import told_apart


class RoomSummary(NamedTuple):
    code: str
    title: str
    status: str
    players: list[str]
    created_at: datetime
    occasion: str
    finished_at: datetime | None = None

    @classmethod
    def of(cls, room: Room, seats: Iterable[Seat]) -> "RoomSummary":
        teams = {squad.side: str(squad.team) for squad in room.squads.all()} if room.has_squads else {}
        players = told_apart(
            [seat.user.name for seat in sorted(seats, key=lambda seat: seat.pk) if seat.side not in teams]
        )
        players = [*teams.values(), *players]
        shown = presentation_of(room.kind)
        title, occasion = shown.title(room.variant), shown.occasion(room)
        return cls(room.code, title, room.status, players, room.created_at, occasion, room.finished_at)

    def get_absolute_url(self) -> str:
        return reverse("live:room", args=[self.code])


def summaries_of(rooms: QuerySet[Room]) -> list[RoomSummary]:
    seats = Prefetch("seats", Seat.objects.select_related("user"))
    listed = list(rooms.defer("state").prefetch_related(seats))
    prefetch_related_objects([room for room in listed if room.has_squads], "squads__team")
    return [RoomSummary.of(room, room.seats.all()) for room in listed]
