"""A room's page is made of parts. The first response and the socket render the same ones."""

from typing import Any

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe

from mindsoccer.accounts.models import BotLevel
from mindsoccer.hosting.addresses import shareable_origin
from mindsoccer.live.kinds import kind_of
from mindsoccer.live.models import Room
from mindsoccer.live.snapshots import Snapshot, Viewer


def room_context(room: Snapshot, viewer: Viewer, origin: str) -> dict[str, Any]:
    kind = kind_of(room.kind)
    shape = kind.shape(room.variant)
    teams = [
        {
            "side": side,
            "name": room.team_name(side),
            "given_name": room.team_names.get(side, ""),
            "seats": room.team(side),
            "captain": room.captain(side),
            "has_room": len(room.team(side)) < shape.most_per_side,
        }
        for side in shape.sides
    ]
    gone_since = room.gone_since("B" if viewer.side == "A" else "A") if viewer.side else None
    return {
        # Without its state, so that no template can reach past the view.
        "room": room._replace(state={}),
        "view": kind.view(room.state, viewer) if room.state else None,
        "viewer": viewer,
        "seat": room.seat(viewer.id),
        "is_captain": bool(viewer.side) and room.captain(viewer.side) == viewer.id,
        "kind": kind,
        "title": kind.title(room.variant),
        "shape": shape,
        "teams": teams,
        "has_room": any(team["has_room"] for team in teams),
        "can_start": all(team["seats"] for team in teams),
        "all_ready": all(seat.ready or seat.id == room.host for seat in room.seats),
        "absent": [seat for seat in room.seats if not seat.present and seat.id != viewer.id],
        "claim_at": gone_since + kind.claim_after_ms if gone_since and kind.claim_after_ms else None,
        "bot_levels": BotLevel.choices,
        "invitation": shareable_origin(origin) + reverse("live:room", args=[room.code]),
    }


def render_parts(room: Snapshot, viewer: Viewer, origin: str) -> dict[str, SafeString]:
    context = room_context(room, viewer, origin)
    kind = kind_of(room.kind)
    in_lobby = room.status == Room.Status.LOBBY
    templates = {
        "lobby": "live/parts/lobby.html" if in_lobby else "",
        "status": "" if in_lobby else "live/parts/status.html",
        **{name: template if room.state else "" for name, template in kind.parts.items()},
    }
    return {
        name: _tight(render_to_string(template, context) if template else "") for name, template in templates.items()
    }


def _tight(html: str) -> SafeString:
    """Indentation would be a third of every push."""
    return mark_safe("\n".join(stripped for line in html.split("\n") if (stripped := line.strip())))
