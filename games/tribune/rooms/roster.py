"""Who plays, under which name and at which table. The room is locked in all of this, and a join does not change it."""

from itertools import count

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.tribune.models import KIND, MAX_TABLE_LENGTH, Answer, Player
from mindsoccer.accounts.models import User
from mindsoccer.accounts.signing_in.services import clean_name
from mindsoccer.errors import Forbidden, Invalid, NotFound, Refused
from mindsoccer.inputs.text import one_line
from mindsoccer.live.models import Pulse, Room
from mindsoccer.live.rooms.changes import changing, group_of
from mindsoccer.live.rooms.names import as_read
from mindsoccer.realtime.loop import broadcast

MOST_PLAYERS = 500
ROSTER_CHANGED = "tribune.roster"


def players_of(room: Room) -> QuerySet[Player]:
    return Player.objects.filter(room=room, removed=False)


def require_tribune(room: Room) -> Room:
    if room.kind != KIND:
        raise NotFound(_("This game is not a Tribune."))
    return room


def join(code: str, user: User, *, name: str, table: str = "") -> None:
    """For someone who has just typed a name, and can type another."""
    with changing(code) as change:
        admit(require_tribune(change.room), user, name=name, table=table)


def admit(room: Room, user: User, *, name: str | None = None, table: str = "") -> None:
    """With no `name` they take their account's, and a number if it is taken. Coming twice changes nothing."""
    known = Player.objects.filter(room=room, user=user).first()
    if known and known.removed:
        raise Forbidden(why_out(moved=known.may_return))
    if known and room.status != Room.Status.FINISHED:
        return
    if user.pk == room.host_id:
        raise Refused(_("You host this game, so you do not play in it."), code="host")
    if place := open_places(room).filter(name_key=as_read(user.name if name is None else name)).first():
        _hand_over(room, place, user)
        return
    if refusal := why_closed(room):
        raise refusal
    name = _numbered(room, user.name) if name is None else _free_name(room, name)
    Player.objects.create(room=room, user=user, name=name, name_key=as_read(name), table=_table(room, table, name))
    announce(room)


def why_out(*, moved: bool) -> str:
    return _("This game goes on from your other phone.") if moved else _("The host has removed you from this game.")


def why_closed(room: Room) -> Refused | None:
    if room.status not in (Room.Status.LOBBY, Room.Status.PLAYING):
        return Refused(_("This game is over."), code="finished")
    if room.options.get("locked"):
        return Refused(_("The host has locked this game. Ask them to let you in."), code="locked")
    if players_of(room).count() >= MOST_PLAYERS:
        message = _("This game is full: it takes %(most)d players. You can still watch it.")
        return Refused(message % {"most": MOST_PLAYERS}, code="full")
    return None


def rename(room: Room, user_id: int | None, name: str, table: str = "") -> None:
    """With no `table` they stay at theirs."""
    player = _find(room, user_id)
    if name != player.name:
        player.name = _free_name(room, name, but=player)
        player.name_key = as_read(player.name)
    player.table = _table(room, table or player.table, player.name)
    player.save(update_fields=["name", "name_key", "table"])
    announce(room)


def remove(room: Room, user_id: int | None) -> None:
    """For good. Their answers count no more."""
    Player.objects.filter(pk=_find(room, user_id).pk).update(removed=True, name_key=None, may_return=False)
    announce(room)


def readmit(room: Room, user_id: int | None) -> None:
    """Whoever next joins under this guest's name gets their place, though the game be locked or full."""
    player = _find(room, user_id)
    if not player.user.is_guest:
        raise Refused(_("This player has an account: they get their place back by logging in."))
    Player.objects.filter(pk=player.pk).update(may_return=True)


def open_places(room: Room) -> QuerySet[Player]:
    """Not that of someone who has meanwhile come back by themselves."""
    offered = players_of(room).filter(may_return=True, room__status__in=(Room.Status.LOBBY, Room.Status.PLAYING))
    return offered.exclude(process__in=Pulse.objects.values("process"))


def tables_of(room: Room) -> list[str]:
    return list(players_of(room).exclude(table="").order_by("table").values_list("table", flat=True).distinct())


def announce(room: Room) -> None:
    broadcast(group_of(room.code), {"type": ROSTER_CHANGED})


def _hand_over(room: Room, place: Player, user: User) -> None:
    """The answers and the points follow. The old browser is treated as removed, so that only one of them plays."""
    Player.objects.filter(pk=place.pk).update(removed=True, name_key=None)
    Player.objects.create(room=room, user=user, name=place.name, name_key=place.name_key, table=place.table)
    rounds = list(room.tribune_rounds.select_for_update(no_key=True).filter(opened_at__isnull=False).defer("card"))
    for round_ in rounds:
        round_.awaited = [user.pk if each == place.user_id else each for each in round_.awaited]
        if round_.results and str(place.user_id) in round_.results:
            round_.results[str(user.pk)] = round_.results.pop(str(place.user_id))
        round_.save(update_fields=["awaited", "results"])
    Answer.objects.filter(round__in=rounds, user=place.user_id).update(user=user)
    announce(room)


def _find(room: Room, user_id: int | None) -> Player:
    if player := user_id and players_of(room).filter(user=user_id).first():
        return player
    raise Refused(_("This player is not in the game."))


def _is_taken(room: Room, name: str, but: Player | None = None) -> bool:
    bearers = Player.objects.filter(room=room, name_key=as_read(name))
    return (bearers.exclude(pk=but.pk) if but else bearers).exists()


def _free_name(room: Room, name: str, but: Player | None = None) -> str:
    if _is_taken(room, name := clean_name(name), but):
        message = _("Someone in this game already has this name. Add an initial, or choose another.")
        if not but:
            message = _("This name is taken: add an initial. If it was you, ask the host to let you back in.")
        raise Invalid(message, field="name", code="name_taken")
    return name


def _numbered(room: Room, name: str) -> str:
    if not _is_taken(room, name):
        return name
    taken = set(players_of(room).values_list("name_key", flat=True))
    return next(numbered for number in count(2) if as_read(numbered := f"{name} ({number})") not in taken)


def _table(room: Room, table: str, name: str) -> str:
    """Names that read alike are one table. Someone who names none sits alone."""
    if not room.options.get("tables"):
        return ""
    tables, table = tables_of(room), one_line(table)
    if len(table) > MAX_TABLE_LENGTH and table not in tables:
        message = _("A table's name has %(limit)d characters at most.")
        raise Invalid(message % {"limit": MAX_TABLE_LENGTH}, field="table")
    table = table or name
    return next((known for known in tables if as_read(known) == as_read(table)), table)
