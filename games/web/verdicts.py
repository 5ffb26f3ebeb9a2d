"""The verdict that the screen shouts, and runs of right answers. Both are read from a view, and nothing is stored."""

from functools import lru_cache

from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.engine.mode import N_
from games.engine.state import Json, Side
from games.web import commentary
from mindsoccer.live.rooms.snapshots import Snapshot

SHORTEST_RUN = 2
# What led up to an answer, and is old news once it is judged.
PRELUDES = {"CHOICE_MADE", "NOTE"}
# Each has its own shape and word, so that colour is never needed.
CALLS = {
    "right": ("right", "check", N_("Correct!")),
    "goal": ("right", "check", N_("Goal!")),
    "granted": ("right", "check", N_("Granted!")),
    "wrong": ("wrong", "x", N_("Wrong!")),
    "save": ("wrong", "hand", N_("Saved!")),
    "late": ("late", "timer-off", N_("Time is up")),
    "none": ("none", "minus", N_("No answer")),
}
BANNER = (
    '<div id="verdict" class="verdict verdict--{0} tone-{0} side-{1}" data-cue="{2}">'
    '{3}<p class="verdict-detail">{4}</p></div>'
)


def run_of(board: Json, side: Side) -> int:
    """How many of its latest answers in this round a side got right, or 0 if that is no run yet."""
    marks = board.get("marks", {}).get(side, ())
    run = next((count for count, mark in enumerate(reversed(marks)) if mark != "right"), len(marks))
    return run if run >= SHORTEST_RUN else 0


def split_feed(view: Json) -> tuple[Json | None, list[Json]]:
    """The latest verdict on the question that is shown, and the other events."""
    feed = view["feed"]
    for index, event in reversed(list(enumerate(feed))):
        if event["type"] == "ANSWER_RESULT" and event["payload"]["questionNumber"] == view["questionNumber"]:
            before, since = [each for each in feed[:index] if each["type"] not in PRELUDES], feed[index + 1 :]
            verdict = _called(event["payload"], since, view["board"])
            return verdict, before + [each for each in since if each["payload"].get("reason") != verdict["call"]]
    return ({"call": "none", "side": "", "points": 0, "run": 0} if "solution" in view else None), feed


def banner(verdict: Json, room: Snapshot) -> SafeString:
    """Every answer draws one, so it skips the template engine."""
    call, detail = verdict["call"], commentary.who_did(verdict, room)
    if verdict.get("answer"):
        detail = _("“%(answer)s” · %(who)s") % {"who": detail, "answer": verdict["answer"]}
    shout = _shout(call, verdict["points"], verdict["run"], get_language())
    return format_html(BANNER, CALLS[call][0], verdict["side"], f"{call} {verdict.get('promptId')}", shout, detail)


@lru_cache(maxsize=1024)
def _shout(call: str, points: int, run: int, language: str) -> SafeString:
    _tone, mark, word = CALLS[call]
    return render_to_string("games/verdict.html", {"mark": mark, "word": _(word), "points": points, "run": run})


def _called(verdict: Json, since: list[Json], board: Json) -> Json:
    awards = {event["payload"]["reason"]: event["payload"] for event in since if event["type"] == "SCORE_UPDATE"}
    usual = "late" if verdict["timedOut"] else "right" if verdict["correct"] else "wrong"
    call = next((reason for reason in ("granted", "goal", "save") if reason in awards), usual)
    points = awards[call]["points"] if call == "granted" else verdict["points"]
    return verdict | {"call": call, "points": points, "run": run_of(board, verdict["side"])}
