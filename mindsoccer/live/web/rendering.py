"""A room's page is made of parts. The first response and the socket render the same ones."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from mindsoccer.accounts.models import BotLevel
from mindsoccer.hosting.addresses import shareable_origin
from mindsoccer.live.kinds import Facts, kind_of, rules_of
from mindsoccer.live.models import Room
from mindsoccer.live.rooms import absence, refereeing
from mindsoccer.live.rooms.snapshots import Snapshot, Viewer
from mindsoccer.live.web import kept_parts

EMPTY = SafeString("")
BOT_LEVELS = BotLevel.choices
# One for each player of a full process.
SEATINGS_KEPT = 768


def room_context(room: Snapshot, viewer: Viewer, origin: str) -> dict[str, Any]:
    # Without its state, so that no template can reach past the view, and without what changes at every move.
    setting = room._replace(state={}, version=0, last_seq=0, move_ids={}, wake_at=None if room.state else room.wake_at)
    kept = _last_seating(room.id, viewer, origin, get_language())
    if (seating := kept[0]).get("room") != setting:
        seating = kept[0] = _seating(setting, viewer, origin)
    return seating | {
        "view": seating["kind"].view(room.state, viewer) if room.state else None,
        "substitutions": list(_substitutions(room, viewer)),
        "absences": [(seat, absence.stand_in_at(room, seat)) for seat in seating["absent"]],
        "claim_at": absence.claim_at(room, viewer.side) if viewer.side else None,
        "relief": _relief(room, viewer),
    }


def render_parts(room: Snapshot, viewer: Viewer, origin: str) -> dict[str, SafeString]:
    return parts_of(room_context(room, viewer, origin))


def parts_of(page: dict[str, Any]) -> dict[str, SafeString]:
    room, kind, language = page["room"], page["kind"], get_language()

    def part(template: str, facts_of: Facts | None) -> SafeString:
        if facts_of is None:
            return kept_parts.render(template, page)
        return EMPTY if (facts := facts_of(page)) is None else kept_parts.drawn(template, facts, language)

    parts = dict.fromkeys(["lobby", "status", *kind.parts], EMPTY)
    if room.status == Room.Status.LOBBY:
        parts["lobby"] = part("live/parts/lobby.html", None)
    else:
        parts["status"] = part("live/parts/status.html", None if room.is_over else _status_in_play)
    if page["view"] is not None:
        parts |= {name: part(template, kind.facts.get(name)) for name, template in kind.parts.items()}
    return parts


def _seating(room: Snapshot, viewer: Viewer, origin: str) -> dict[str, Any]:
    """The part of the context that no move changes."""
    kind = kind_of(room.kind)
    shape = kind.shape(room.variant)
    teams = [
        {
            "side": side,
            "name": room.team_name(side),
            "given_name": room.team_names.get(side, ""),
            "seats": room.team(side),
            "captain": room.captain(side),
            "has_room": len(room.team(side)) < shape.most_per_side and not room.squad(side),
            "squad": room.squad(side),
            "is_own": room.squad(side) in room.squads_run_by(viewer.id),
            "bench": room.substitutes(side),
        }
        for side in shape.sides
    ]
    return {
        "room": room,
        "viewer": viewer,
        "seat": room.seat(viewer.id),
        "is_captain": (bool(viewer.side) and room.captain(viewer.side) == viewer.id)
        or any(squad.captain == viewer.id for squad in room.squads),
        "on_bench": any(seat.id == viewer.id for seat in room.bench),
        "kind": kind,
        "title": kind.title(room.variant),
        "shape": shape,
        "teams": teams,
        "has_room": any(team["has_room"] for team in teams),
        "can_start": all(team["seats"] for team in teams),
        "all_ready": all(seat.ready or seat.id == room.host for seat in room.seats),
        "absent": [seat for seat in room.seats if not seat.present and seat.id != viewer.id],
        "bot_levels": BOT_LEVELS,
        "invitation": _invitation(origin, room.code),
    }


@lru_cache(maxsize=SEATINGS_KEPT)
def _last_seating(room_id: int, viewer: Viewer, origin: str, language: str | None) -> list[dict[str, Any]]:
    """One place, which the caller fills."""
    return [{}]


@lru_cache(maxsize=1024)
def _invitation(origin: str, code: str) -> str:
    return shareable_origin(origin) + reverse("live:room", args=[code])


def _relief(room: Snapshot, viewer: Viewer) -> dict[str, Any] | None:
    """What can be done about a referee who is away, and from when."""
    if room.status != Room.Status.PLAYING or viewer.is_referee or (at := absence.referee_gone_at(room)) is None:
        return None
    holds_up_play = rules_of(room.kind).waits_for_referee(room.state)
    return {"at": at, "decides": viewer.id in refereeing.deciders(room), "holds_up_play": holds_up_play}


def _substitutions(room: Snapshot, viewer: Viewer) -> Iterator[dict[str, Any]]:
    """What a captain or a coach can choose from at half-time."""
    for squad in room.squads_run_by(viewer.id):
        playing, bench = room.team(squad.side), room.substitutes(squad.side)
        if bench and room.status == Room.Status.PLAYING and rules_of(room.kind).may_substitute(room.state):
            here = [seat for seat in bench if seat.present]
            # In the fields' ids, so that a choice is kept across pushes only while it can still be made.
            key = "-".join(str(seat.id) for seat in (*playing, *here))
            choices = {"playing": playing, "here": here, "has_place": len(playing) < squad.size}
            yield {"side": squad.side, "team": squad.name, "key": key, **choices}


def _status_in_play(page: dict[str, Any]) -> dict[str, Any]:
    room, viewer = page["room"], page["viewer"]
    if not (page["relief"] or page["substitutions"]):
        # Only those two need the whole of them, and without it one drawing serves every room.
        room = {"status": room.status, "code": kept_parts.Blank(room.code)}
        viewer = {"id": bool(viewer.id), "is_host": viewer.is_host, "is_referee": viewer.is_referee}
    names = ("absences", "claim_at", "relief", "is_captain", "on_bench", "substitutions")
    kind = {"claim_after_ms": page["kind"].claim_after_ms, "resign_warning": page["kind"].resign_warning}
    return {name: page[name] for name in names} | {"room": room, "viewer": viewer, "kind": kind}
