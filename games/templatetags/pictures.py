"""Each mode's picture: an SVG of 320 by 96, drawn from the round's board. With no board it shows the start."""

from dataclasses import dataclass
from string import ascii_uppercase
from typing import Any

from django import template
from django.template.loader import select_template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from games.engine.state import TWO_SIDES, Json, other
from games.modes import cime, estocade, self_paced

register = template.Library()

GLYPHS = {"right": "✓", "wrong": "✗", "silent": "–"}
SHARED_PICTURES = {"smash_a": "smash", "smash_b": "smash", "identification": "ladder", "estocade": "ladder"}
SHARED_PICTURES |= {mode.slug: "self_paced" for mode in self_paced.USES}


@dataclass(frozen=True)
class PictureStep:
    index: int
    x: int
    # right, wrong, silent, current, or empty while still to come.
    state: str
    # Being played, or being revealed.
    latest: bool


@register.simple_tag
def picture(mode: str, board: Json | None = None, *, revealed: object = False, rounds: object = None) -> SafeString:
    """While an answer is `revealed`, the board already holds its mark, but the next step has not begun.

    `rounds` is the room's option, for a picture that is shown before the board says how long the game is.
    """
    drawing = select_template([f"games/pictures/{name}.html" for name in (SHARED_PICTURES.get(mode, mode), "duel")])
    board = board or {}
    sides = sorted(board.get("marks") or TWO_SIDES)
    side = board.get("side") or sides[0]
    context = {
        "board": board,
        "sides": sides,
        "side": side,
        "rival": other(side),
        "marks": board.get("marks", {}).get(side, []),
        "mode": mode,
        "rounds": rounds,
        "active": not revealed,
        "ladder": estocade.VALUES,
    }
    # The same facts are on the page in words.
    frame = '<svg class="picture side-{}" viewBox="0 0 320 96" aria-hidden="true">{}</svg>'
    return format_html(frame, side, mark_safe(drawing.render(context)))


@register.simple_tag
def steps(marks: Any, count: int, first_x: int, last_x: int, *, active: Any = True) -> list[PictureStep]:
    """`count` places along a line. A mark is right, wrong or silent, or True or False for the first two."""
    states = [{True: "right", False: "wrong"}.get(mark, mark) for mark in marks or ()]
    latest = len(states) - (not active)
    states += ["current" if active else ""] + [""] * count
    gap = (last_x - first_x) / max(count - 1, 1)
    return [PictureStep(index, round(first_x + index * gap), states[index], index == latest) for index in range(count)]


@register.simple_tag
def marker(x: int, y: int, state: str, label: object = "", radius: int = 10) -> SafeString:
    shape = '<g class="mark {}" transform="translate({} {})"><circle r="{}"/><text>{}</text></g>'
    return format_html(shape, state, x, y, radius, GLYPHS.get(state, label))


@register.simple_tag
def mountain(board: Json) -> list[tuple[int, int, str, int]]:
    reached, trying = board.get("reached", 0), board.get("number", 1)
    return [
        (
            24 + 26 * index,
            83 - 15 * index // 2,
            "done" if index < reached else "current" * (index + 1 == trying),
            points,
        )
        for index, (points, _) in enumerate(cime.LEVELS)
    ]


@register.simple_tag
def trail(marks: list[str], active: bool) -> list[tuple[int, int, str, str]]:
    """A to M goes right, and N to Z comes back."""
    states = [
        *("done" if mark == "right" else "wrong" for mark in marks),
        "current" * (active and "wrong" not in marks),
    ]
    states += [""] * len(ascii_uppercase)
    return [
        (20 + 23 * min(index, 25 - index), 28 if index < 13 else 68, states[index], letter)
        for index, letter in enumerate(ascii_uppercase)
    ]


@register.simple_tag
def relay(board: Json, active: bool) -> list[tuple[PictureStep, str]]:
    sides = [leg["side"] for leg in board.get("legs", ())] or list(TWO_SIDES * 2)
    marks = board.get("marks", {})
    run = [marks[side][index // 2] for index, side in enumerate(sides) if len(marks.get(side, ())) > index // 2]
    return list(zip(steps(run, 4, 46, 262, active=active), sides, strict=True))


@register.simple_tag
def stretch_of(marks: list[str], board: Json, *, active: bool) -> list[PictureStep]:
    """The part of a long list that is being played, in the middle of the picture."""
    count = board.get("steps", 0)
    half = 15 * (count - 1)
    shown = marks[board.get("firstStep", 0) :]
    return steps(shown, count, 160 - half, 160 + half, active=active and len(marks) < board.get("number", 0))
