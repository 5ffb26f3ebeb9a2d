"""What a room tells chats and inboxes: who may talk, whose turn it is, and how it ended."""

from datetime import timedelta
from operator import attrgetter
from typing import Any, NamedTuple

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from mindsoccer.accounts.models import User
from mindsoccer.live.kinds import presentation_of, rules_of
from mindsoccer.live.models import Result, Room
from mindsoccer.live.people import room_chat
from mindsoccer.live.rooms import ranking, snapshots
from mindsoccer.live.rooms.snapshots import Snapshot
from mindsoccer.live.signals import lobby_ended
from mindsoccer.social.notifications import inbox, pushes
from mindsoccer.social.notifications.inbox import Data, EntryAction, EntryCard

# Someone who leaves during their own turn has probably seen it, and may only be reloading the page.
PUSH_AFTER_LEAVING = timedelta(minutes=10)


class ChatsAndTurns(NamedTuple):
    """Most moves leave it as it was, and so cost the chats and inboxes nothing."""

    status: str
    people: set[int]
    # For each side of several people: who they are, and whether they may confer.
    teams: dict[str, tuple[set[int], bool]]
    awaited_but_away: set[int]
    called_back: frozenset[int] = frozenset()
    awaited: frozenset[int] = frozenset()

    @classmethod
    def of(cls, room: Snapshot) -> "ChatsAndTurns":
        mates = {side: room_chat.team_mates(room, side) for side in {seat.side for seat in room.seats}}
        teams = {side: (team, room_chat.may_confer(room, side)) for side, team in mates.items() if len(team) > 1}
        awaited = rules_of(room.kind).awaited(room.state) if room.status == Room.Status.PLAYING else ()
        away = {seat.id for seat in room.seats if seat.id in awaited and not seat.present}
        called = frozenset(seat.id for seat in room.seats if seat.called_back and room.status == Room.Status.LOBBY)
        return cls(room.status, room_chat.people_in(room), teams, away, called, frozenset(awaited))


def publish(code: str, before: ChatsAndTurns, after: ChatsAndTurns) -> None:
    if (before.status, before.people) != (after.status, after.people):
        pushes.chat_changed(room_chat.ROOM.key(code))
    if before.teams != after.teams:
        pushes.chat_changed(room_chat.TEAM.key(code))
    if before.status == Room.Status.LOBBY != after.status:
        lobby_ended.send(Room, code=code)
    for player in after.awaited_but_away - before.awaited_but_away:
        wait = PUSH_AFTER_LEAVING if player in before.awaited else timedelta(0)
        inbox.notify(player, YOUR_TURN, code, {"room": code}, renew=True, push_after=wait)
    for player in before.awaited_but_away - after.awaited_but_away:
        inbox.withdraw(YOUR_TURN, code, player)
    for player in after.called_back - before.called_back:
        inbox.notify(player, CALLED_BACK, code, {"room": code})
    for player in before.called_back - after.called_back:
        inbox.withdraw(CALLED_BACK, code, player)


def file_results(room: Room, **kwargs: Any) -> None:
    seats = snapshots.seats_of(room) + [seat for seat in snapshots.bench_of(room) if seat.came_off]
    if len({seat.side for seat in seats if not seat.user.is_bot}) > 1:
        for seat in seats:
            inbox.notify(seat.user_id, RESULT, room.code, {"room": room.code}, seen=seat.away_since is None)


def _names(room: Snapshot, user: User, rivals: list[str] | None = None) -> dict[str, str]:
    rivals = room.rivals_of(room.viewer(user.pk).side) if rivals is None else rivals
    return {"game": presentation_of(room.kind).title(room.variant), "rival": ", ".join(map(room.team_name, rivals))}


def _describe_turn(user: User, data: Data) -> EntryCard | None:
    room = Room.objects.filter(code=data["room"]).first()
    if room is None:
        return None
    names, url = _names(Snapshot.of(room, snapshots.seats_of(room)), user), room.get_absolute_url()
    return EntryCard(
        _("Your turn against %(rival)s.") % names, url, "hourglass", names["game"], [EntryAction(_("Play"), url)]
    )


def _describe_call(user: User, data: Data) -> EntryCard | None:
    room = Room.objects.filter(code=data["room"], status=Room.Status.LOBBY).first()
    if room is None:
        return None
    names, url = _names(Snapshot.of(room, snapshots.seats_of(room)), user), room.get_absolute_url()
    if room.arrive_by and room.wake_at:
        names["time"] = date_format(timezone.localtime(room.wake_at, user.zone), "H:i")
        text = _("%(rival)s has come to play. Be back in the room by %(time)s, or you forfeit.")
    else:
        text = _("Your game against %(rival)s can start. Come to the room.")
    return EntryCard(text % names, url, "bell-ring", names["game"], [EntryAction(_("Join the room"), url)])


def _describe_result(user: User, data: Data) -> EntryCard | None:
    results = list(Result.objects.filter(room__code=data["room"]).select_related("room"))
    own = next((result for result in results if result.user_id == user.pk), None)
    if own is None:
        return None
    rivals = {result.side: result for result in sorted(results, key=attrgetter("rank")) if result.side != own.side}
    # With more than two sides, the sentence names those of whom it is true.
    named = [side for side, rival in rivals.items() if ranking.against(own, rival) == own.outcome]
    names = _names(Snapshot.of(own.room, snapshots.seats_of(own.room)), user, named or list(rivals))
    verdicts: dict[str, str] = {
        Result.Outcome.WIN: _("You beat %(rival)s."),
        Result.Outcome.DRAW: _("You drew with %(rival)s."),
        Result.Outcome.LOSS: _("You lost to %(rival)s."),
    }
    scores = " – ".join(str(result.score) for result in (own, *rivals.values()))
    score = scores if own.room.ending == Room.Ending.PLAYED else _("by forfeit")
    return EntryCard(verdicts[own.outcome] % names, own.room.get_absolute_url(), "trophy", f"{names['game']} · {score}")


YOUR_TURN = inbox.EntryKind(
    "your-turn", inbox.TURNS, _describe_turn, mail_after=timedelta(minutes=30), push_for=timedelta(hours=12)
)
CALLED_BACK = inbox.EntryKind(
    "called-back", inbox.TURNS, _describe_call, mail_after=timedelta(0), push_for=timedelta(minutes=10)
)
RESULT = inbox.EntryKind("result", inbox.RESULTS, _describe_result)
