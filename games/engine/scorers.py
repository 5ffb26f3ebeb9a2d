"""Each player's own answers and points. What a stand-in bot does is not theirs."""

from games.engine.state import Json, PlayerTally, State


def count_round(state: State) -> None:
    """From the journal, which has lost whatever the referee voided."""
    tallies = state.setdefault("player_tallies", {})
    for player in state["players"]:
        tallies.setdefault(str(player["id"]), PlayerTally(side=player["side"], answers=0, right=0, points=0))
    for entry in state["journal"]:
        for reply in entry["outcome"] if "question" in entry else ():
            if "correct" in reply and "text" in reply and reply["player"] and not reply.get("stand_in"):
                tally = tallies[str(reply["player"])]
                tally["answers"] += 1
                tally["right"] += bool(reply["correct"] or reply.get("granted"))
    for player_id, points in state.pop("player_points", {}).items():
        tallies[player_id]["points"] += points


def table_of(state: State) -> list[Json]:
    """Side by side, the best first."""
    rows: list[Json] = [{"playerId": int(key), **tally} for key, tally in state.get("player_tallies", {}).items()]
    return sorted(rows, key=lambda row: (row["side"], -row["points"], -row["right"], row["playerId"]))
