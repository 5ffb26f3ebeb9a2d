"""What each part of a quiz's page is drawn from. None leaves the part empty.

A template gets nothing else, so a part whose facts are unchanged, or the same for another viewer or room, is not
drawn again. The fewer facts a part has, and the more of them are a `Blank`, the more often that is so.
"""

from games.engine.prompts.requests import GET_READY
from games.engine.state import Json
from games.modes import ROUNDS
from games.questions.cards import PROJECTOR_SOUND, SOUND
from games.web import labels, verdicts
from mindsoccer.live.kinds import TAP_TO_ANSWER, Facts
from mindsoccer.live.rooms.snapshots import Snapshot, Viewer
from mindsoccer.live.web.kept_parts import Blank

NO_PROMPT: Json = {"kind": "", "topic": "", "side": "", "deadline": None, "timeoutMs": None}
# What the controls do not show of a prompt.
ELSEWHERE = {"players", "side", "deadline", "timeoutMs", "readingMs", "question"}
NOT_ON_STAGE = {"difficulty", "choices"}
# Rounds in which a buzz, a bid or a choice comes between a pause and the next answer.
TAPPED_FIRST = {"duel", "sudden_death", "jackpot", "smash_a", "smash_b"}
# A longer clock ticks for its last five seconds, and this one for three.
SHORT_CLOCK_MS = 10_000


def scoreboard(page: Json) -> Json:
    view, prompt = page["view"], _first_prompt(page["view"])
    idle = prompt["kind"] == "pause"
    scores = [
        {
            "side": team["side"],
            "name": Blank(team["name"]),
            "squad": team["squad"],
            "points": Blank(view["scores"][team["side"]]),
            "run": 0 if view["ending"] else verdicts.run_of(view["board"], team["side"]),
            "active": prompt["side"] == team["side"] and not idle,
            "is_bot": len(team["seats"]) == 1 and bool(team["seats"][0].bot_level or team["seats"][0].stand_in),
        }
        for team in page["teams"]
    ]
    return {
        "scores": scores,
        "idle": idle,
        "deadline": Blank(None if view["pausedAt"] else prompt["deadline"]),
        "timeout": prompt["timeoutMs"],
        "warns": 0 if idle else 5 if (prompt["timeoutMs"] or 0) > SHORT_CLOCK_MS else 3,
        "reading": Blank(reading := prompt.get("readingMs", 0)),
        "clock_starts": Blank(reading and prompt["deadline"] - prompt["timeoutMs"]),
        "stopped": "pause" if view["pausedAt"] else "flag" if view["ending"] else "infinity",
    }


def picture(page: Json) -> Json | None:
    view = page["view"]
    if view["ending"] or _first_prompt(view)["topic"] == "half_time":
        return None
    # Without players' ids, which no picture shows.
    board = {name: fact for name, fact in view["board"].items() if name != "champions"}
    rounds = None if view["isMatch"] else page["room"].options.get("rounds")
    return {"mode": view["mode"], "board": board, "rounds": rounds, "revealed": "solution" in view}


def stage(page: Json) -> Json | None:
    view = page["view"]
    if view["ending"]:
        return None
    if (topic := _first_prompt(view)["topic"]) == "half_time":
        return {"topic": topic, "view": view, "teams": page["teams"]}
    if topic == "intro":
        place = {name: view[name] for name in ("isMatch", "round", "rounds")}
        return {"topic": topic, "mode": ROUNDS[view["mode"]], "view": place}
    question, mine = view["question"], _own_prompt(view, page["viewer"])
    silent = bool(page["room"].options.get(PROJECTOR_SOUND))
    # Whoever must answer has the choices as buttons.
    listed = question and "solution" not in view and not (mine and mine["kind"] == "ask")
    solution = view.get("solution")
    return {
        "topic": "",
        "name": ROUNDS[view["mode"]].name,
        "number": Blank(view["board"].get("number")),
        "total": Blank(view["board"].get("total")),
        "question": question and _question(question),
        "choices": [*map(Blank, question.get("choices", ()))] if listed else (),
        "solution": solution and {"answer": Blank(solution["answer"]), "explanation": _text(solution["explanation"])},
        "get_ready": _get_ready(view, mine, silent) if topic == GET_READY else None,
        "showing": question and "media" in question and {"number": view["questionNumber"], "silent": silent},
    }


def _question(question: Json) -> Json:
    shown = {"letter": "", "length": 0} | {name: question[name] for name in question if name not in NOT_ON_STAGE}
    return shown | {"text": _text(question["text"]), "clues": [*map(_text, question.get("clues", ()))]}


def _text(text: str) -> Blank:
    return Blank(labels.typeset(text))


def _get_ready(view: Json, mine: Json | None, silent: bool) -> Json:
    """A projector cannot say that it has a sound, so the phones leave it the whole wait."""
    media = _first_prompt(view).get("media")
    is_awaited = mine and media and not mine["handRaised"] and not (silent and media["kind"] == SOUND)
    return {"media": media, "silent": silent, "signals": mine["promptId"] if mine and is_awaited else None}


def controls(page: Json) -> Json | None:
    view, viewer, room = page["view"], page["viewer"], page["room"]
    if (mine := _own_prompt(view, viewer)) is None or mine["topic"] == GET_READY:
        if view["pausedAt"]:
            return {"paused": True}
        waits = [_wait(prompt, room) for prompt in view["prompts"] if prompt["kind"] != "pause" or "held" in prompt]
        return {"paused": False, "prompt": None, "waits": waits, "is_referee": viewer.is_referee} if waits else None
    choices = (view["question"] or {}).get("choices", ())
    refused = view.get("refusedAnswers", ())
    return {
        "paused": False,
        "prompt": {"actions": (), "suggestion": "", "sendsDraft": False}
        | {name: mine[name] for name in mine if name not in ELSEWHERE}
        | {"promptId": Blank(mine["promptId"])},
        "template": f"games/prompts/{mine['kind']}.html",
        "number": Blank(view["questionNumber"] or ""),
        "choices": [*map(Blank, choices)] if mine["kind"] != "pause" else (),
        "typing_follows": not room.options.get(TAP_TO_ANSWER) and _typing_follows(view["mode"], mine["topic"]),
        "refused": [_refusal(each, several=len(refused) > 1) for each in refused],
        "code": Blank(room.code),
        "room": room if "options" in mine else None,
    }


def _refusal(refusal: Json, *, several: bool) -> Json:
    """An answer that is quoted is also cut short, which a blank cannot be."""
    return refusal if several or refusal["disputed"] else refusal | {"answer": Blank(refusal["answer"])}


def _typing_follows(mode: str, topic: str) -> bool:
    """Whether this player's next move is likely a typed answer, for which an iPhone must open its keyboard now."""
    return topic != "half_time" if mode not in TAPPED_FIRST else topic == "contest"


def feed(page: Json) -> Json | None:
    view = page["view"]
    if view["ending"]:
        return None
    verdict, rest = verdicts.split_feed(view)
    return {"feed": rest, "verdict": verdict, "room": page["room"]} if verdict or rest else None


def referee(page: Json) -> Json | None:
    shown = page["viewer"].is_referee and not page["view"]["ending"]
    return {name: page[name] for name in ("view", "teams", "room")} if shown else None


def results(page: Json) -> Json | None:
    return {name: page[name] for name in ("view", "teams", "room", "viewer")} if page["view"]["ending"] else None


def statistics(page: Json) -> Json | None:
    if not (ending := page["view"]["ending"]):
        return None
    had_stand_in = any("standInAsked" in stats for stats in ending["stats"].values())
    # Where each side is one player, their lines would repeat the sides' own.
    scorers = ending.get("players", ())
    facts = {
        "had_stand_in": had_stand_in,
        "scorers": scorers if len(scorers) > len(page["teams"]) or page["room"].squads else (),
    }
    return {name: page[name] for name in ("view", "teams", "room")} | facts


FACTS: dict[str, Facts] = {
    facts.__name__: facts for facts in (scoreboard, picture, stage, controls, feed, referee, results, statistics)
}


def _first_prompt(view: Json) -> Json:
    return next(iter(view["prompts"]), NO_PROMPT)


def _own_prompt(view: Json, viewer: Viewer) -> Json | None:
    """The prompt that this viewer can reply to just now."""
    prompts = [] if view["pausedAt"] and not viewer.is_referee else view["prompts"]
    return next((prompt for prompt in prompts if viewer.id in prompt["players"] and "held" not in prompt), None)


def _wait(prompt: Json, room: Snapshot) -> Json:
    players, side = prompt["players"], prompt["side"]
    who = room.team_name(side) if len(players) > 1 and side else labels.player_name(players[0], room)
    if len(players) == 1 and (seat := room.seat(players[0])) and seat.stand_in:
        who = labels.stand_in_name(who)
    options = [option for option in prompt.get("options", ()) if "text" in option]
    return {"held": "held" in prompt, "side": side, "topic": prompt["topic"], "who": Blank(who), "options": options}
