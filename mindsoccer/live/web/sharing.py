"""What a room says of itself when its link is shared: names and scores, never a question."""

from typing import Any

from django.template import Context
from django.utils.translation import gettext as _

from mindsoccer.live.kinds import presentation_of
from mindsoccer.live.models import Result, Room
from mindsoccer.live.rooms import seals
from mindsoccer.live.rooms.snapshots import Snapshot
from mindsoccer.sharing.previews import Preview


def preview_of(room: Snapshot) -> Preview:
    title = presentation_of(room.kind).title(room.variant)
    sides = " – ".join(room.team_name(side) for side in room.sides)
    if room.status == Room.Status.LOBBY and room.host:
        return Preview(_("Come and play!"), title, _("Open the link, type your name, and you are in."), room.code)
    if room.status != Room.Status.FINISHED:
        return Preview(sides or title, title, str(Room.Status(room.status).label))
    scores = dict(Result.objects.filter(room=room.id).values_list("side", "score"))
    figure = " – ".join(str(scores.get(side, 0)) for side in room.sides) if room.ending == Room.Ending.PLAYED else ""
    verdict = _("%(name)s won.") % {"name": room.team_name(room.winner)} if room.winner else _("Can you do better?")
    return Preview(sides, title, verdict, figure)


def result_button(context: Context) -> dict[str, Any] | None:
    """Not for a room whose link would give away questions that others have yet to play."""
    room = context["room"]
    if not context["viewer"].id or room.status != Room.Status.FINISHED or seals.holds(room):
        return None
    words = preview_of(room)
    return {"message": " · ".join(filter(None, (words.kicker, words.title, words.figure, words.detail)))}
