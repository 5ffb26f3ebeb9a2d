"""A room as it stood at one version. It holds secrets: what leaves the server is built from `Presentation.view`."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from mindsoccer import clock
from mindsoccer.accounts.profile.names import hides_any
from mindsoccer.hosting.prepared import Prepared
from mindsoccer.live.models import Room, Seat, Squad
from mindsoccer.live.models.rooms import in_readers_language
from mindsoccer.live.rooms import loading
from mindsoccer.live.rooms.names import default_team_name, told_apart

OVER = {Room.Status.FINISHED.value, Room.Status.CLOSED.value}

_room = Prepared(lambda code: Room.objects.filter(code=code))
_locked_room = Prepared(lambda code: Room.objects.select_for_update(no_key=True).filter(code=code))
_squads = Prepared(lambda room: Squad.objects.filter(room=room).select_related("team").order_by("side"))


class SeatView(NamedTuple):
    id: int
    name: str
    side: str
    bot_level: str
    ready: bool
    connection: str
    away_since: int | None
    stand_in: bool
    has_come: bool = False
    called_back: bool = False
    is_guest: bool = False

    @property
    def present(self) -> bool:
        return bool(self.bot_level or self.connection)


class SquadView(NamedTuple):
    side: str
    # The team's.
    pk: int
    name: str
    crest_url: str | None
    captain: int
    coach: int | None
    size: int
    needed: int
    lineup: str


class Viewer(NamedTuple):
    """Everyone without a part in a room is the same viewer, so they share one rendering."""

    id: int | None = None
    side: str = ""
    is_host: bool = False
    is_referee: bool = False


class Snapshot(NamedTuple):
    """A plain tuple, so that any channel layer can carry it."""

    id: int
    code: str
    kind: str
    variant: str
    options: dict[str, Any]
    status: str
    host: int | None
    referee: int | None
    public: bool
    ranked: bool
    team_names: dict[str, str]
    state: dict[str, Any]
    version: int
    last_seq: int
    wake_at: int | None
    ending: str
    winner: str
    has_rematch: bool
    seats: list[SeatView]
    obstacle: dict[str, str] = {}
    move_ids: dict[str, list[str]] = {}
    # The referee's name and presence, on no side.
    referee_place: SeatView | None = None
    volunteers: list[int] = []
    # Teams' substitutes, who are not among `seats`.
    bench: list[SeatView] = []
    squads: list[SquadView] = []

    @classmethod
    def of(
        cls,
        room: Room,
        seats: Sequence[Seat],
        bench: Sequence[Seat] | None = None,
        squads: Mapping[str, Squad] | None = None,
    ) -> "Snapshot":
        bench = bench_of(room) if bench is None else bench
        squads = squads_of(room) if squads is None else squads
        names = names_in(room, [*seats, *bench])
        # A host's start stands for everybody's word.
        all_ready = room.started_at is not None and not room.key
        return cls(
            id=room.pk,
            code=room.code,
            kind=room.kind,
            variant=room.variant,
            options=room.options,
            status=str(room.status),
            host=room.host_id,
            referee=room.referee_id,
            public=room.public,
            ranked=room.ranked,
            team_names=room.team_names,
            state=room.state,
            version=room.version,
            last_seq=room.last_seq,
            move_ids=room.move_ids,
            wake_at=clock.to_ms(room.wake_at) if room.wake_at else None,
            ending=str(room.ending),
            winner=room.winner,
            has_rematch=room.rematch_id is not None,
            seats=[_seat_view(seat, names[seat.user_id], all_ready) for seat in seats],
            obstacle=room.obstacle,
            referee_place=_referee_view(room, names),
            volunteers=room.volunteers,
            bench=[_seat_view(seat, names[seat.user_id]) for seat in bench],
            squads=[_squad_view(squad) for squad in squads.values()],
        )

    @classmethod
    def received(cls, fields: Sequence[Any]) -> "Snapshot":
        if isinstance(fields, cls):
            return fields
        room = cls(*fields)
        place = SeatView(*room.referee_place) if room.referee_place else None
        return room._replace(
            seats=[SeatView(*seat) for seat in room.seats],
            referee_place=place,
            bench=[SeatView(*seat) for seat in room.bench],
            squads=[SquadView(*squad) for squad in room.squads],
        )

    @property
    def sides(self) -> list[str]:
        """Those that have a player."""
        return sorted({seat.side for seat in self.seats} | {squad.side for squad in self.squads})

    @property
    def obstacle_text(self) -> str:
        return in_readers_language(self.obstacle)

    @property
    def everyone_came(self) -> bool:
        came = Counter(seat.side for seat in (*self.seats, *self.bench) if seat.has_come)
        needed = {squad.side: squad.needed for squad in self.squads}
        return all(came[side] >= needed.get(side, len(self.team(side))) for side in self.sides)

    @property
    def is_over(self) -> bool:
        return self.status in OVER

    @property
    def moves_ratings(self) -> bool:
        """A game with a pupil or a referee is played on ranked terms, and is not rated."""
        return self.ranked and not self.referee and not any(seat.is_guest for seat in (*self.seats, *self.bench))

    def seat(self, user_id: int | None) -> SeatView | None:
        for seat in self.seats:
            if seat.id == user_id:
                return seat
        return None

    def player(self, user_id: int | None) -> SeatView | None:
        """In the line-up or on the bench."""
        return self.seat(user_id) or next((seat for seat in self.bench if seat.id == user_id), None)

    def squad(self, side: str) -> SquadView | None:
        return next((squad for squad in self.squads if squad.side == side), None)

    def substitutes(self, side: str) -> list[SeatView]:
        return [seat for seat in self.bench if seat.side == side]

    def lineups_to_offer(self, user_id: int | None) -> list[str]:
        """The sides for which this person has a line-up to pick, and has not been asked yet."""
        if self.status != Room.Status.LOBBY or self.host is not None:
            return []
        unasked = [squad.side for squad in self.squads_run_by(user_id) if squad.lineup == Squad.Lineup.AUTOMATIC]
        return [side for side in unasked if self.substitutes(side)]

    def squads_run_by(self, user_id: int | None) -> list[SquadView]:
        """A teacher may run both teams of a friendly game."""
        return [squad for squad in self.squads if user_id and user_id in (squad.captain, squad.coach)]

    def place(self, user_id: int | None) -> SeatView | None:
        """What this person's connection holds: a seat, or the referee's place."""
        return self.player(user_id) or (self.referee_place if user_id == self.referee else None)

    def rivals_of(self, side: str) -> list[str]:
        return [rival for rival in self.sides if rival != side]

    def team(self, side: str) -> list[SeatView]:
        return [seat for seat in self.seats if seat.side == side]

    def captain(self, side: str) -> int | None:
        """The first person to have joined; in play, the first who is still there."""
        playing = self.status == Room.Status.PLAYING
        team = sorted(self.team(side), key=lambda seat: (bool(seat.bot_level), playing and not seat.present))
        return team[0].id if team else None

    def team_name(self, side: str) -> str:
        if squad := self.squad(side):
            return default_team_name(side) if hides_any([squad.captain, squad.coach]) else squad.name
        team = self.team(side)
        default = team[0].name if len(team) == 1 else default_team_name(side)
        chosen = self.team_names.get(side)
        # The host may name any team.
        return chosen if chosen and not hides_any([self.host, *(seat.id for seat in team)]) else default

    def gone_since(self, side: str) -> int | None:
        """When the last player of a side left, if all have and no bot stands in."""
        people = [seat for seat in self.team(side) if not seat.bot_level]
        if not people or any(seat.present or seat.stand_in for seat in people):
            return None
        return max(seat.away_since or 0 for seat in people)

    def viewer(self, user_id: int | None) -> Viewer:
        """While the game lasts, a substitute is on no side, and so is shown nothing that a spectator is not."""
        seat = self.player(user_id) if self.is_over else self.seat(user_id)
        has_part = seat or user_id in (self.host, self.referee) or self.player(user_id) or self.squads_run_by(user_id)
        if user_id is None or not has_part:
            return Viewer()
        return Viewer(user_id, seat.side if seat else "", user_id == self.host, user_id == self.referee)


def find_room(code: str, *, lock: bool = False) -> Room:
    return loading.one(_locked_room if lock else _room, code)


def seats_of(room: Room) -> list[Seat]:
    """Those who play: a team's bench is left out."""
    return [seat for seat in loading.seats_in(room.pk) if not seat.benched]


def bench_of(room: Room) -> list[Seat]:
    return [seat for seat in loading.seats_in(room.pk) if seat.benched] if room.has_squads else []


def squads_of(room: Room) -> dict[str, Squad]:
    return {squad.side: squad for squad in _squads(room.pk)} if room.has_squads else {}


def snapshot(code: str) -> Snapshot:
    room, everyone = loading.load(code)
    return Snapshot.of(room, *loading.by_bench(everyone))


def names_in(room: Room, seats: Sequence[Seat]) -> dict[int, str]:
    """By user id. No two read alike."""
    people = [seat.user for seat in sorted(seats, key=lambda seat: seat.pk or 0)]
    if room.referee and room.referee not in people:
        people.append(room.referee)
    return dict(zip([user.pk for user in people], told_apart([user.name for user in people]), strict=True))


def _referee_view(room: Room, names: dict[int, str]) -> SeatView | None:
    if (referee := room.referee_id) is None:
        return None
    away_since = clock.to_ms(room.referee_away_since) if room.referee_away_since else None
    return SeatView(referee, names[referee], "", "", True, room.referee_connection, away_since, False)


def _squad_view(squad: Squad) -> SquadView:
    team = squad.team
    people = squad.captain_id, team.coach_id
    return SquadView(
        squad.side, team.pk, team.name, team.crest_url, *people, squad.size, squad.needed, str(squad.lineup)
    )


def _seat_view(seat: Seat, name: str, ready: bool = False) -> SeatView:
    return SeatView(
        id=seat.user_id,
        name=name,
        side=seat.side,
        bot_level=str(seat.user.bot_level),
        ready=ready or seat.ready,
        connection=seat.connection,
        away_since=clock.to_ms(seat.away_since) if seat.away_since else None,
        stand_in=seat.stand_in,
        has_come=seat.has_come,
        called_back=seat.called_back,
        is_guest=seat.user.is_guest,
    )
