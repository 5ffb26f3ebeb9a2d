"""Asking a friend into a lobby. A challenge is a new room and an invitation to its other side.

An invitation is nothing but its entry in the friend's inbox: whoever has a room's code may join it anyway.
"""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _

from mindsoccer.accounts.models import User
from mindsoccer.errors import Forbidden, Invalid, Refused
from mindsoccer.inputs.throttle import Limit
from mindsoccer.live.kinds import all_kinds, matchmaking_of, presentation_of, rules_of
from mindsoccer.live.models import Room
from mindsoccer.live.people import room_chat
from mindsoccer.live.rooms import lobby, opening, snapshots
from mindsoccer.live.rooms.changes import changing
from mindsoccer.live.rooms.snapshots import Snapshot
from mindsoccer.social.models import Notification
from mindsoccer.social.notifications import inbox
from mindsoccer.social.notifications.inbox import Data, EntryAction, EntryCard
from mindsoccer.social.people import friends

INVITATIONS = Limit("invitation", 60, 600)
INVITATIONS_TO_ONE_FRIEND = Limit("invitation-to", 10, 600)


@transaction.atomic
def challenge(user: User, friend: User, kind: str, variant: str) -> Room:
    """While a challenge to the same game is unanswered, asking again leads back to its room."""
    friends.require_friend(user, friend)
    if kind not in all_kinds() or variant not in matchmaking_of(kind).challenge_variants():
        raise Invalid(_("Choose one of the games in the list."))
    sent = inbox.entries_of(friend).filter(kind=INVITED.slug, data__player=user.pk, data__challenge=True)
    lobbies = Room.objects.filter(host=user, kind=kind, variant=variant, status=Room.Status.LOBBY)
    if pending := lobbies.filter(code__in=[entry.key for entry in sent]).first():
        return pending
    room = opening.create_room(user, kind, variant, matchmaking_of(kind).quick_options(variant, user.language))
    invite(room.code, user, friend, as_challenge=True)
    return room


def invite(code: str, user: User, friend: User, *, as_challenge: bool = False) -> None:
    friends.require_friend(user, friend)
    with changing(code) as change:
        room = change.snapshot()
        if user.pk not in room_chat.people_in(room):
            raise Forbidden(_("Join the game before inviting others to it."))
        if room.status != Room.Status.LOBBY or room.host is None:
            raise Refused(_("This game takes no more players."))
        INVITATIONS.spend(user.pk)
        INVITATIONS_TO_ONE_FRIEND.spend((user.pk, friend.pk))
        inbox.notify(friend.pk, INVITED, room.code, {"room": room.code, "player": user.pk, "challenge": as_challenge})


def accept(code: str, user: User) -> Room:
    """A challenge to a game that lasts days starts at once. Other games wait for their host."""
    with transaction.atomic():
        room = snapshots.find_room(code, lock=True)
        invitation = inbox.entries_of(user).filter(kind=INVITED.slug, key=room.code).first()
        if invitation is None:
            if room.seats.filter(user=user).exists():
                return room
            raise Refused(_("This invitation is no longer open."))
        lobby.join(room.code, user)
        lobby.mark_ready(room.code, user, True)
        inbox.withdraw(INVITED, room.code, user.pk)
        asker = snapshots.snapshot(room.code).seat(invitation.data["player"])
        if asker and not asker.present:
            inbox.notify(
                asker.id, ANSWERED, f"{room.code}:{user.pk}", _answer(room.code, user, accepted=True), renew=True
            )
        if invitation.data["challenge"] and rules_of(room.kind).lasts_days and room.host and asker:
            lobby.start(room.code, room.host)
    return room


@transaction.atomic
def decline(code: str, user: User) -> None:
    """The room of a refused challenge closes, unless its host is there or has other company."""
    room = snapshots.find_room(code, lock=True)
    for invitation in inbox.entries_of(user).filter(kind=INVITED.slug, key=room.code):
        inbox.withdraw(INVITED, room.code, user.pk)
        asker = invitation.data["player"]
        inbox.notify(asker, ANSWERED, f"{room.code}:{user.pk}", _answer(room.code, user, accepted=False), renew=True)
        deserted = [(seat.user_id, seat.connection) for seat in room.seats.all()] == [(asker, "")]
        if invitation.data["challenge"] and room.host and deserted:
            lobby.leave(room.code, room.host)
        elif invitation.data["challenge"]:
            with changing(room.code) as change:
                change.update()  # The lobby no longer awaits them.


def invited_to(code: str) -> set[int]:
    return set(Notification.objects.filter(kind=INVITED.slug, key=code).values_list("user", flat=True))


def awaited_by(user_id: int, room: Snapshot) -> list[str]:
    """The names of the friends whom this player has challenged here, and who have not answered."""
    asked = Notification.objects.filter(kind=INVITED.slug, key=room.code, data__player=user_id, data__challenge=True)
    return list(asked.exclude(user__in=room_chat.people_in(room)).order_by("pk").values_list("user__name", flat=True))


def withdraw_from_room(code: str, **kwargs: Any) -> None:
    inbox.withdraw(INVITED, code)


def withdraw_between(one: int, other: int, **kwargs: Any) -> None:
    for asker, asked in ((one, other), (other, one)):
        for invitation in Notification.objects.filter(kind=INVITED.slug, user=asked, data__player=asker):
            inbox.withdraw(INVITED, invitation.key, asked)


def _answer(code: str, user: User, *, accepted: bool) -> Data:
    return {"room": code, "player": user.pk, "accepted": accepted}


def _describe_invitation(user: User, data: Data) -> EntryCard | None:
    room = Room.objects.filter(code=data["room"], status=Room.Status.LOBBY).exclude(seats__user=user).first()
    friend = friends.friends_of(user).filter(pk=data["player"]).first()
    if room is None or friend is None:
        return None
    text = (
        _("%(name)s challenges you: %(game)s.") if data["challenge"] else _("%(name)s invites you to play: %(game)s.")
    )
    actions = [
        EntryAction(_("Accept"), reverse("live:accept-invitation", args=[room.code]), post=True),
        EntryAction(_("Decline"), reverse("live:decline-invitation", args=[room.code]), post=True),
    ]
    names = {"name": friend.name, "game": presentation_of(room.kind).title(room.variant)}
    return EntryCard(text % names, reverse("social:inbox"), "swords", actions=actions)


def _describe_answer(user: User, data: Data) -> EntryCard | None:
    room = Room.objects.filter(code=data["room"]).first()
    friend = friends.friends_of(user).filter(pk=data["player"]).first()
    if room is None or friend is None:
        return None
    names = {"name": friend.name, "game": presentation_of(room.kind).title(room.variant)}
    if data["accepted"]:
        return EntryCard(_("%(name)s accepted your invitation: %(game)s.") % names, room.get_absolute_url(), "swords")
    return EntryCard(_("%(name)s declined your invitation: %(game)s.") % names, icon="swords")


INVITED = inbox.EntryKind("invitation", inbox.CHALLENGES, _describe_invitation, push_for=timedelta(minutes=30))
ANSWERED = inbox.EntryKind("invitation-answered", inbox.CHALLENGES, _describe_answer, mail_after=None)
