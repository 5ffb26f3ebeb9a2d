"""The parts of a Tribune's pages. All phones share theirs, and get what is their own as a few attributes."""

from enum import StrEnum
from html import escape
from typing import Any, NamedTuple

from django.template import Context, Engine
from django.urls import reverse
from django.utils import translation
from django.utils.safestring import mark_safe

from games.marking import verdicts
from games.marking.standings import Standing
from games.questions.cards import PROJECTOR_SOUND, SOUND
from games.tribune.rooms.scene import Reply, Scene
from games.tribune.rooms.state import game_view
from mindsoccer import clock
from mindsoccer.hosting.addresses import shareable_origin
from mindsoccer.live.models import Room

LEADERS = 5
PODIUM = 3
TYPED_SHOWN = 6
ARRIVALS_SHOWN = 48
LETTERS = "ABCDEFGH"


class Role(StrEnum):
    PHONE = "phone"
    # A projector, or anyone who watches.
    SCREEN = "screen"
    # A screen with controls. It is often the projector too, so it knows no more than the hall does.
    HOST = "host"


class Look(NamedTuple):
    role: Role
    language: str
    origin: str


def role_of(scene: Scene, user_id: int | None) -> Role:
    if user_id in scene.people:
        return Role.PHONE
    return Role.HOST if user_id and user_id == scene.room.host_id else Role.SCREEN


def is_kept_to_projector(scene: Scene) -> bool:
    media = scene.round.card.get("media") if scene.number else None
    return bool(media and media["kind"] == SOUND and scene.room.options.get(PROJECTOR_SOUND))


def invitation(room: Room, look: Look) -> dict[str, str]:
    """The link in the QR code, and the address at which the short code is typed."""
    origin = shareable_origin(look.origin)
    return {"link": origin + room.get_absolute_url(), "address": origin.partition("://")[2] + reverse("live:find")}


def stage_parts(scene: Scene, look: Look) -> dict[str, str]:
    """Those that change only with the room."""
    facts = _facts(scene, look)
    family = "phone" if look.role == Role.PHONE else "screen"
    stage = {"stage": _render(f"{family}/{scene.phase}", facts, look)}
    return stage | ({"controls": _render("controls", facts, look)} if look.role == Role.HOST else {})


def murmur_parts(scene: Scene, look: Look, answers: int) -> dict[str, str]:
    """Those that change as people come and answer. They need no database."""
    if look.role == Role.PHONE:
        return {}
    # The count still holds the answer of someone who has just been removed.
    answers -= sum(user not in scene.players for user in scene.replies)
    facts: dict[str, Any] = {"phase": scene.phase, "players": len(scene.players), "answers": answers}
    if scene.phase == "lobby":
        latest = list(scene.players.values())[: -ARRIVALS_SHOWN - 1 : -1]
        facts |= {"latest": latest, "more": len(scene.players) - len(latest), "tables": len(scene.tables)}
    return {"murmur": _render("murmur", facts, look)}


def own_facts(scene: Scene, user_id: int | None, reply: Reply | None) -> str:
    """As HTML attributes. No verdict and no point is among them before the question has closed."""
    phase, person = scene.phase, scene.people.get(user_id or 0)
    facts = f'data-status="{scene.room.status}" data-side="" data-phase="{phase}" data-number="{scene.number}"'
    if person is None:
        return facts
    if person.removed:
        return facts + f' data-verdict="{"moved" if person.may_return else "removed"}"'
    line = scene.standings[person.id]
    facts += f' data-name="{escape(person.name)}" data-score="{line.score}" data-rank="{line.rank}"'
    facts += f' data-players="{len(scene.players)}"'
    if table := scene.tables.get(person.table):
        facts += f' data-table="{escape(table.name)}" data-table-rank="{table.rank}" data-table-score="{table.score}"'
    if reply:
        facts += f' data-answer="{escape(reply.text)}" data-played="{reply.move_id}"'
    if phase == "reveal":
        facts += f' data-verdict="{_verdict(scene, line, reply)}" data-points="{line.points}"'
        if ahead := scene.ahead.get(line.rank):
            facts += f' data-ahead="{escape(ahead.name)}" data-gap="{ahead.score - line.score}"'
    return facts


def sync(own: str) -> str:
    """The element that ends every push: see `static/live/room.js`."""
    return mark_safe(f'<div id="sync" hidden data-now="{clock.now_ms()}" {own}></div>')


def swap(name: str, html: str) -> str:
    return f'<div id="part-{name}" hx-swap-oob="innerHTML">{html}</div>'


def said_rows(scene: Scene) -> list[dict[str, Any]]:
    """What people chose or typed, once the question has closed."""
    round_, rows = scene.round, []
    for place, said in enumerate(scene.tally):
        is_choice = bool(round_.card["choices"])
        accepted = not is_choice and said.correct and verdicts.wording(round_.card, said.text) in round_.accepted
        can_rule = not (is_choice or round_.voided) and (accepted or not said.correct)
        rows.append(said._asdict() | {"letter": LETTERS[place] if is_choice else "", "can_rule": can_rule})
    return rows


def _verdict(scene: Scene, line: Standing, reply: Reply | None) -> str:
    if scene.result(line.id, scene.number) is None:
        return "newcomer"
    if scene.state["solution"] and scene.state["solution"]["voided"]:
        return "void"
    return "right" if line.points else "wrong" if reply else "silent"


def _facts(scene: Scene, look: Look) -> dict[str, Any]:
    room = scene.room
    facts: dict[str, Any] = {"code": room.code, "options": room.options, "phase": scene.phase}
    facts["is_host"] = look.role == Role.HOST
    if look.role != Role.PHONE:
        facts["invitation"] = invitation(room, look)
    if not room.state:
        return facts | {"questions": room.tribune_rounds.count()}
    view, state = game_view(scene.state), scene.state
    facts |= view | {"length_ms": (state["until"] or 0) - state["since"]}
    facts["silent"] = look.role == Role.PHONE and is_kept_to_projector(scene)
    facts["choices"] = list(zip(LETTERS, (view["question"] or {}).get("choices", ()), strict=False))
    leaders = list((scene.tables or scene.standings).values())
    facts["also_tied"] = sum(0 < line.score == leaders[LEADERS - 1].score for line in leaders[LEADERS:])
    if scene.phase == "reveal" and look.role != Role.PHONE:
        said = said_rows(scene)
        typed = [row for row in said if row["correct"] or not room.options.get("discreet")]
        shown = said if facts["choices"] else typed[:TYPED_SHOWN]
        facts |= {"said": shown, "other_answers": len(said) - len(shown), "leaders": leaders[:LEADERS]}
        facts["most_said"] = max((row["times"] for row in said), default=0) or 1
        facts |= {"right": sum(row["times"] for row in said if row["correct"]), "players": len(scene.players)}
    if scene.phase == "over":
        best = next(iter(scene.standings.values())) if scene.tables else None
        facts |= {"podium": leaders[:PODIUM], "runners_up": leaders[PODIUM:LEADERS], "best_player": best}
    return facts


def _render(name: str, facts: dict[str, Any], look: Look) -> str:
    with translation.override(look.language):
        template = Engine.get_default().get_template(f"tribune/{name}.html")
        html = template.render(Context(facts, use_l10n=False))
    return mark_safe("\n".join(stripped for line in html.split("\n") if (stripped := line.strip())))
