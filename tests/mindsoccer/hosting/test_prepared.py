"""Prepared SQL reads and writes what the ORM would."""

from datetime import datetime

import pytest
from django.db.models import Count, Max, OuterRef, Q

from mindsoccer import clock
from mindsoccer.hosting import prepared
from mindsoccer.hosting.prepared import Packed, Prepared
from mindsoccer.live.models import Event, Room, Seat
from mindsoccer.live.rooms import opening
from mindsoccer.live.rooms.snapshots import Viewer
from tests.support import make_user

pytestmark = pytest.mark.django_db
AWKWARD = {"text": "l'œuf « %s » \"\\ 🎉", "big": 2**62, "ratio": 1.5, "none": None, "deep": [[{}]]}


@pytest.fixture
def room():
    opening.create_room(make_user("Koffi"), "quiz", "duel", {})
    return opening.create_room(make_user("Awa"), "quiz", "duel", {"theme": "all"})


def values_of(instance):
    return {field.attname: getattr(instance, field.attname) for field in instance._meta.concrete_fields}


def test_a_query_gives_the_orms_objects_in_one_statement(room, django_assert_num_queries):
    Room.objects.filter(pk=room.pk).update(state=AWKWARD, wake_at=clock.now())

    def seats(pk):
        return Seat.objects.filter(room=pk, side="A").select_related("user", "room").annotate(n=Count("pk"))

    expected = seats(room.pk).get()
    with django_assert_num_queries(1):
        [seat] = Prepared(seats)(room.pk)
        found = [values_of(seat), values_of(seat.user), values_of(seat.room), seat.n]
    assert found == [values_of(expected), values_of(expected.user), values_of(expected.room), 1]


def test_a_deferred_field_is_read_only_when_it_is_asked_for(room, django_assert_num_queries):
    [seat] = Prepared(lambda pk: Seat.objects.filter(room=pk).select_related("user").defer("user__password"))(room.pk)
    assert seat.user.get_deferred_fields() == {"password"}
    password = room.host.password
    with django_assert_num_queries(1):
        assert (seat.user.name, seat.user.password) == ("Awa", password)


@pytest.mark.parametrize("moment", ["2030-01-02T03:04:05Z", "2030-01-02T03:04:05.006Z", "2030-01-02T00:04:05+01:00"])
def test_the_orm_finds_a_moment_as_it_was_written(room, moment):
    room.wake_at = datetime.fromisoformat(moment)
    prepared.update(room, ["wake_at"])
    assert Room.objects.get(wake_at=room.wake_at) == room


def test_an_annotation_has_its_type(room):
    annotated = Room.objects.annotate(at=Max("created_at"), new=Q(version__lt=9))
    [found] = Prepared(lambda pk: annotated.filter(pk=pk))(room.pk)
    assert found.at == room.created_at
    assert found.new is True


def test_the_argument_is_data_and_never_sql(room):
    by_code = Prepared(lambda code: Room.objects.filter(code=code))
    assert (by_code("' OR ''='"), by_code(room.code)) == ([], [room])


def test_an_update_writes_the_named_fields_of_one_row(room):
    room.state, room.wake_at, room.winner = {**AWKWARD, 7: Viewer(1)}, clock.now(), "A"
    prepared.update(room, ["state", "wake_at"])
    other, stored = Room.objects.order_by("pk")
    assert stored.state == {**AWKWARD, "7": [1, "", False, False]}
    assert (stored.wake_at, stored.winner, other.state) == (room.wake_at, "", {})


def test_an_insert_keeps_a_missing_json_value_null(room):
    now, names = clock.now(), ("room", "at", "seq", "type", "payload", "audience")
    rows = [(room.pk, now, 1, "NOTE", AWKWARD, None), (room.pk, now, 2, "NOTE", {}, {"only": [1]})]
    prepared.insert(Event, names, rows)
    assert list(Event.objects.order_by("seq").values_list(*names)) == rows
    assert Event.objects.filter(audience__isnull=True).count() == 1


def test_children_come_with_their_row_as_the_orm_reads_them(room, django_assert_num_queries):
    packed = Packed(lambda: Seat.objects.filter(room=OuterRef("pk")).select_related("user"))
    rooms = Prepared(lambda pk: Room.objects.filter(pk=pk).annotate(children=packed.annotation()))
    room.seats.create(user=make_user(AWKWARD["text"], country="BJ"), side="B", rank=-2, ready=True)
    expected = [(values_of(seat), values_of(seat.user)) for seat in room.seats.order_by("pk")]
    with django_assert_num_queries(1):
        seats = sorted(packed.objects(rooms(room.pk)[0].children), key=lambda seat: seat.pk)
        assert [(values_of(seat), values_of(seat.user)) for seat in seats] == expected
    room.seats.all().delete()
    assert packed.objects(rooms(room.pk)[0].children) == []


def test_counting_writes_the_rows_that_it_finds_and_gives_them(room):
    now = clock.now()
    query = Prepared(lambda code: Room.objects.filter(code=code, status="lobby").annotate(new=Q(last_seq__lt=9)))
    assert query.counting("version", "ABSENT", wake_at=now) == []
    [found] = query.counting("version", room.code, wake_at=now)
    assert (values_of(found), found.new) == (values_of(Room.objects.get(version=1, wake_at=now)), True)


def test_a_new_object_is_stored_whole_unless_its_value_is_taken(room):
    def new(code):
        return Room(code=code, state=AWKWARD, host=room.host, created_at=clock.now(), changed_at=clock.now())

    assert not prepared.create(new(room.code), unless_taken=("code",))
    assert prepared.create(made := new("ABCDEF"), unless_taken=("code",))
    assert (values_of(Room.objects.get(code="ABCDEF")), Room.objects.count()) == (values_of(made), 3)


@pytest.mark.parametrize("name", ["Awa", "N'Golo", "100%", "%s", "é_1", ""])
def test_a_constant_is_matched_whether_or_not_it_is_written_into_the_statement(room, name):
    Room.objects.filter(pk=room.pk).update(key=name)
    assert Prepared(lambda kind: Room.objects.filter(key=name, kind=kind, status="lobby"))("quiz") == [room]


def test_a_query_that_can_have_no_row_runs_no_statement(room, django_assert_num_queries):
    with django_assert_num_queries(0):
        assert prepared.PreparedIds(lambda kind: Room.objects.none().filter(kind=kind).values("pk"))("quiz") == []


def test_rows_are_inserted_beyond_what_one_statement_holds(room, django_assert_num_queries):
    rows = [(room.pk, clock.now(), 1000 + number, "NOTE", {}) for number in range(450)]
    with django_assert_num_queries(3):
        prepared.insert(Event, ("room", "at", "seq", "type", "payload"), rows)
    assert list(room.events.filter(seq__gte=1000).values_list("seq", flat=True)) == list(range(1000, 1450))


def test_a_value_can_be_taken_over_several_columns(room):
    def new(seq):
        return Event(room=room, at=clock.now(), seq=seq, type="NOTE", payload={})

    assert [prepared.create(new(seq), unless_taken=("room_id", "seq")) for seq in (900, 900, 901)] == [
        True,
        False,
        True,
    ]


def test_a_missing_row_raises_as_with_the_orm(room):
    by_code = Prepared(lambda code: Room.objects.filter(code=code))
    assert by_code.get(room.code) == room
    with pytest.raises(Room.DoesNotExist):
        by_code.get("NONE")


def test_a_parents_rows_hold_that_very_object(room, django_assert_num_queries):
    with django_assert_num_queries(1):
        [seat] = Prepared(lambda pk: Seat.objects.filter(room=pk)).under("room", room)
        assert seat.room is room
