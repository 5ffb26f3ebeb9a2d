"""What the end of a game says to one viewer, whatever its kind."""

from dataclasses import dataclass

from mindsoccer.live.rooms.snapshots import Snapshot, SquadView, Viewer


@dataclass(frozen=True)
class Ending:
    # win, loss, draw or solo; or watched, for someone who saw others win.
    outcome: str
    is_celebrated: bool
    own_name: str
    # The side in the spotlight, with its players unless it is known by the name of its only one.
    side: str
    squad: SquadView | None
    name: str
    players: list[str]
    rivals: list[str]


def result_for(room: Snapshot, viewer: Viewer, scores: dict[str, int]) -> Ending:
    side = room.winner or room.sides[0]
    if len(room.sides) == 1:
        outcome = "solo"
    elif not room.winner:
        outcome = "draw"
    else:
        outcome = "watched" if not viewer.side else "win" if viewer.side == side else "loss"
    own, name = room.seat(viewer.id), room.team_name(side)
    players = [seat.name for seat in room.team(side)]
    return Ending(
        outcome=outcome,
        is_celebrated=outcome in ("win", "watched")
        or ((outcome, room.ending) == ("solo", "played") and scores[side] > 0),
        own_name=own.name if own else "",
        side="" if outcome == "draw" else side,
        squad=None if outcome == "draw" else room.squad(side),
        name=name,
        players=[] if outcome == "draw" or players == [name] else players,
        rivals=[room.team_name(other) for other in room.sides if other != side],
    )
