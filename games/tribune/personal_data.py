"""What a person leaves in Tribunes: the names that they took, and what they answered."""

from collections import defaultdict
from functools import partial
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.tribune.models import KIND, Player
from mindsoccer.accounts.models import User
from mindsoccer.live.models import Room
from mindsoccer.live.rooms.changes import changing
from mindsoccer.live.rooms.opening import UNDER_WAY


def export(user: User) -> dict[str, Any]:
    """No verdict is in it, since a question may be open."""
    answers = defaultdict(list)
    rows = user.tribune_answers.order_by("pk").values_list("round__room", "round__number", "text", "ms")
    for room, number, text, ms in rows:
        answers[room].append({"question": number, "answer": text, "ms": ms})
    places = user.tribune_places.order_by("pk").values_list("room", "room__code", "room__created_at", "name", "table")
    return {
        "played": [
            {"code": code, "opened_at": at, "name": name, "table": table, "answers": answers[room]}
            for room, code, at, name, table in places
        ],
        "hosted": list(Room.objects.filter(host=user, kind=KIND).values("code", "created_at", "options")),
    }


def erase(user: User) -> None:
    """Their points stay, so that nobody's rank changes. A game that they host ends."""
    with translation.override(settings.LANGUAGE_CODE):
        name = _("Former player")
    for place in user.tribune_places.all():
        sat_alone = place.table == place.name
        Player.objects.filter(pk=place.pk).update(
            name=name, name_key=None, table=f"{name} {place.pk}" if sat_alone else place.table
        )
    user.tribune_answers.update(text="")
    joined = Room.objects.filter(tribune_players__user=user, status__in=UNDER_WAY)
    hosted = Room.objects.filter(host=user, kind=KIND, status=Room.Status.PLAYING)
    for room in (*joined, *hosted):
        # After the commit: the deletion holds the player's lock, and a join takes the room's first.
        transaction.on_commit(partial(_leave, room.code, user.pk), robust=True)


def at_stake(guest: User) -> list[str]:
    count = guest.tribune_places.filter(removed=False).count() + Room.objects.filter(host=guest, kind=KIND).count()
    return [ngettext("%d Tribune", "%d Tribunes", count) % count] if count else []


def _leave(code: str, user_id: int) -> None:
    with changing(code) as change:
        if change.room.status == Room.Status.PLAYING:
            change.apply("end" if change.room.host_id == user_id else "left", payload={"player": user_id})
        change.update()
