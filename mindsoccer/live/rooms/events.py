"""A room's stored events: rows while it is played, and one compressed value once it has finished."""

import zlib
from typing import Any, NamedTuple

import orjson

from mindsoccer import clock
from mindsoccer.hosting.prepared import Prepared
from mindsoccer.live.models import Event, EventArchive

_rows = Prepared(lambda room, after: Event.objects.filter(room=room, seq__gt=after))


class StoredEvent(NamedTuple):
    # Archives hold these fields in this order.
    seq: int
    type: str
    payload: dict[str, Any]
    audience: dict[str, list[int]] | None
    at: int

    def reaches(self, user_id: int | None) -> bool:
        if self.audience is None:
            return True
        return user_id in self.audience["only"] if "only" in self.audience else user_id not in self.audience["except"]


def events_of(room_id: int, *, after: int = 0) -> list[StoredEvent]:
    """Whatever their audience: filter with `reaches` before showing any."""
    # The rows come first, so that a room which finishes between the two reads loses no event.
    events = _in_rows(room_id, after)
    if events and events[0].seq == after + 1:
        return events
    return [*(event for event in _in_archive(room_id) if event.seq > after), *events]


def archive(room_id: int) -> None:
    """In the transaction that finishes the room. Any later event, such as a word game's review, is a row again."""
    if events := _in_rows(room_id, 0):
        EventArchive.objects.create(room_id=room_id, content=zlib.compress(orjson.dumps(events, tuple)))
        Event.objects.filter(room=room_id).delete()


def _in_rows(room_id: int, after: int) -> list[StoredEvent]:
    rows = _rows(room_id, after)
    return [StoredEvent(row.seq, row.type, row.payload, row.audience, clock.to_ms(row.at)) for row in rows]


def _in_archive(room_id: int) -> list[StoredEvent]:
    contents = EventArchive.objects.filter(room=room_id).values_list("content", flat=True)
    return [StoredEvent(*fields) for content in contents for fields in orjson.loads(zlib.decompress(content))]
