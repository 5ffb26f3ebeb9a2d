"""What a room costs the database: the statements that open it, and the room that it takes once finished."""

import pytest

from games.questions.models import Theme
from mindsoccer.live.kinds import NewEvent, Step
from mindsoccer.live.models import Event, EventArchive, Room
from mindsoccer.live.rooms import changes, events, moves, snapshots
from mindsoccer.live.rooms.changes import changing
from mindsoccer.live.rooms.events import events_of
from mindsoccer.live.runtime import heartbeat
from tests.games.support import add_questions, open_duel, started, wait_for_wake
from tests.support import browser_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def duel(awa, koffi, time):
    add_questions()
    return started("duel", awa, koffi, theme="all")


def play_out(code, time):
    while not (room := snapshots.snapshot(code)).is_over:
        wait_for_wake(code, time)
    return room


def test_a_duel_opens_in_few_statements(awa, koffi, time):
    theme, _ = Theme.objects.get_or_create(slug="langues")
    theme.questions.add(*add_questions())
    heartbeat.beat()
    assert len(open_duel(awa, koffi)) <= 24
    assert Room.objects.get().status == "playing"


def test_an_archive_gives_the_events_and_the_replay_that_the_rows_gave(duel, awa, time, monkeypatch):
    monkeypatch.setattr(changes, "archive", lambda room: None)
    room, browser = play_out(duel, time), browser_of(awa)

    def told():
        chapters = browser.get(f"/r/{duel}/replay").context["chapters"]
        return chapters, [events_of(room.id, after=after) for after in range(room.last_seq + 1)]

    from_rows = told()
    events.archive(room.id)
    assert not Event.objects.exists()
    assert told() == from_rows
    assert [event.seq for event in events_of(room.id)] == list(range(1, room.last_seq + 1))


def test_the_end_archives_every_event_and_a_later_one_follows_them(duel, awa, time):
    moves.resign(duel, awa)
    room = snapshots.snapshot(duel)
    assert (Event.objects.count(), EventArchive.objects.count(), events_of(room.id)[-1].type) == (0, 1, "GAME_END")
    with changing(duel) as change:
        change._take(Step(change.room.state, [NewEvent("REVIEW", {}, {"only": [awa.pk]})]))
    assert [event.type for event in events_of(room.id, after=room.last_seq - 1)] == ["GAME_END", "REVIEW"]
    assert [event.type for event in events_of(room.id, after=room.last_seq)] == ["REVIEW"]


def test_a_room_that_ends_while_its_events_are_read_loses_none(duel, awa, monkeypatch):
    room, read_archive = snapshots.snapshot(duel), events._in_archive

    def end_then_read(room_id):
        monkeypatch.setattr(events, "_in_archive", read_archive)
        moves.resign(duel, awa)
        return read_archive(room_id)

    monkeypatch.setattr(events, "_in_archive", end_then_read)
    news = events_of(room.id, after=room.last_seq)
    assert (news[0].seq, news[-1].type) == (room.last_seq + 1, "GAME_END")
