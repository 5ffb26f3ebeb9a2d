"""One line of commentary for an event. The live feed, the results and the replay all use it."""

from dataclasses import dataclass

from django.utils.formats import number_format
from django.utils.translation import gettext as _

from games.engine.mode import N_
from games.engine.state import Json
from games.web import labels, wording
from mindsoccer.live.rooms.snapshots import Snapshot


@dataclass(frozen=True)
class CommentaryLine:
    icon: str
    text: str
    side: str = ""
    tone: str = ""
    points: int = 0


NOTES = {
    "sudden_death": ("skull", N_("Sudden death!")),
    "bank_exhausted": ("circle-alert", N_("The bank has run out of questions, so this round ends here.")),
    "question_replaced": ("replace", N_("A question from the bank replaces the contested one.")),
    "relay_order": ("list-ordered", N_("Running order: %(order)s")),
    "chain_broken": ("unlink", N_("The chain is broken: there will be no bonus.")),
    "relay_times": ("timer", N_("Times: %(times)s")),
    "country": ("flag", N_("Country of the questions: %(country)s")),
    "country_short": ("flag", N_("%(country)s has too few questions. Instead: %(fallback)s")),
    "dead_heat": ("equal", N_("Dead heat: no points.")),
    "bids": ("coins", N_("Bids: %(stakes)s")),
    "flash": ("zap", N_("Flash question! To be won: %(prizes)s")),
    "stakes_returned": ("undo-2", N_("Nobody found it: the stakes go back.")),
    "suggestion": ("lightbulb", N_("The joker suggests: %(suggestion)s")),
    "quit": ("tent", N_("%(who)s: the climb stops at %(height)s points.")),
    "summit": ("mountain-snow", N_("%(who)s: the summit!")),
}
ACTIONS = {
    "pass": N_("%(who)s passes."),
    "clue": N_("%(who)s asks for another clue."),
    "joker": N_("%(who)s uses a joker."),
}
REFEREE_ACTS = {
    "pause": N_("The referee pauses the game."),
    "resume": N_("The referee resumes the game."),
    "pace": N_("The referee sets the pace: clocks ×%(stretch)s."),
    "confirm": N_("The referee confirms the verdict."),
    "overturn": N_("The referee overturns the verdict."),
    "void": N_("The referee voids the question, and its points."),
    "adjust": N_("The referee adjusts the score of %(who)s: %(reason)s"),
    "carry_on": N_("The referee is gone, and play goes on with the judge's verdicts."),
    "replace": N_("A new referee takes over."),
}


def describe(type_: str, payload: Json, room: Snapshot) -> CommentaryLine | None:
    side = payload.get("side", "")
    who = who_did(payload, room)
    match type_:
        case "ANSWER_RESULT":
            return _verdict(payload, who)
        case "SCORE_UPDATE" if payload["reason"] in wording.REASONS:
            text = _("%(who)s: %(what)s") % {"who": who, "what": _(wording.REASONS[payload["reason"]])}
            return CommentaryLine(
                "sparkles" if payload["points"] > 0 else "trending-down", text, side, points=payload["points"]
            )
        case "BUZZ_CONFIRMED":
            return CommentaryLine(
                "bell-ring", _("%(who)s buzzes (%(time)s).") % {"who": who, "time": seconds(payload["timeMs"])}, side
            )
        case "FALSE_START":
            return CommentaryLine("ban", _("%(who)s: false start!") % {"who": who}, side, "bad")
        case "ACTION_TAKEN" if payload["action"] in ACTIONS:
            return CommentaryLine("chevrons-right", _(ACTIONS[payload["action"]]) % {"who": who}, side)
        case "CHOICE_MADE":
            return CommentaryLine("pointer", _choice(payload, who, room), side)
        case "NOTE" if payload["note"] == "flash" and "prizes" not in payload:
            # Format 1 stored only the sum of the stakes, which nobody could win.
            return CommentaryLine("zap", _("Flash question!"), side)
        case "NOTE" if payload["note"] in NOTES:
            icon, sentence = NOTES[payload["note"]]
            return CommentaryLine(icon, _(sentence) % _note_facts(payload, who, room), side)
        case "REFEREE_ACT":
            facts = {"who": who, "reason": payload.get("reason"), "stretch": number_format(payload.get("stretch", 1))}
            return CommentaryLine(
                "flag", _(REFEREE_ACTS[payload["act"]]) % facts, side, points=payload.get("points", 0)
            )
        case "SUBSTITUTION":
            facts = {"who": who, "replaced": labels.player_name(payload["replacedId"], room)}
            text = _("%(who)s comes on for %(replaced)s.") if payload["replacedId"] else _("%(who)s comes on.")
            return CommentaryLine("arrow-left-right", text % facts, side)
        case "ROUND_RESTARTED":
            return CommentaryLine(
                "refresh-cw", _("An update changed the rules, so this round starts again with new questions.")
            )
    return None


def seconds(ms: int) -> str:
    return f"{number_format(round(ms / 1000, 1), 1)}\N{NO-BREAK SPACE}s"


def who_did(payload: Json, room: Snapshot) -> str:
    seat, side = room.player(payload.get("playerId")), payload.get("side")
    name = seat.name if seat else room.team_name(side) if side else ""
    seats = [seat] if seat else room.team(side or "")
    # A silence has no player. In a team that has a bot of its own, it may be that bot's.
    stood_in = payload.get("byBot") and not any(seat.bot_level for seat in seats)
    return labels.stand_in_name(name) if stood_in else name


def _choice(choice: Json, who: str, room: Snapshot) -> str:
    chosen = ", ".join(labels.option_label(option, room) for option in choice["chosen"])
    if choice["topic"] == "helper":
        return _("Joker: %(player)s") % {"player": chosen}
    if "player" in choice["chosen"][0]:
        return _("Playing for %(team)s: %(players)s") % {"team": room.team_name(choice["side"]), "players": chosen}
    return f"{_('Referee') if choice['topic'] == 'ruling' else who} → {chosen}"


def _verdict(verdict: Json, who: str) -> CommentaryLine:
    points = sum(award["points"] for award in verdict["awards"] if award["reason"] not in wording.REASONS)
    facts = {"who": who, "answer": verdict["answer"]}
    if verdict["timedOut"]:
        return CommentaryLine("timer-off", _("%(who)s: time is up.") % facts, verdict["side"], "bad", points)
    if verdict["correct"]:
        return CommentaryLine(
            "circle-check", _("%(who)s: “%(answer)s”, right!") % facts, verdict["side"], "good", points
        )
    return CommentaryLine("circle-x", _("%(who)s: “%(answer)s”, wrong.") % facts, verdict["side"], "bad", points)


def _note_facts(note: Json, who: str, room: Snapshot) -> Json:
    return {
        **note,
        "who": who,
        "country": labels.country_name(note.get("country", "")),
        "fallback": labels.country_name(note.get("fallback", "")),
        "suggestion": note.get("suggestion") or "…",
        "order": " → ".join(labels.player_name(leg["id"], room) for leg in note.get("order", ())),
        "times": " · ".join(f"{room.team_name(side)} {seconds(ms)}" for side, ms in note.get("times", {}).items()),
        "stakes": _by_team(note.get("stakes", {}), room),
        "prizes": _by_team(note.get("prizes", {}), room),
    }


def _by_team(points: Json, room: Snapshot) -> str:
    return " · ".join(f"{room.team_name(side)} {amount}" for side, amount in points.items())
