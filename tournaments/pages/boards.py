"""A tournament's bracket and tables. Each is rendered once for a version and a language, however many watch it."""

import threading
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from django.core.cache import caches
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

from mindsoccer.hosting.addresses import shareable_origin
from tournaments.entrants.places import why_closed
from tournaments.formats.fixtures import Bracket, Fixture
from tournaments.lifecycle import planning
from tournaments.lifecycle.bracket_state import BracketState, standings_of
from tournaments.models import Tournament
from tournaments.pages import bracket_layout, group_layout

Page = tuple[str, dict[str, Any]]
# The most players whose whole tree is shown unasked. With more, it starts at the round in play.
WHOLE_TREE, WHOLE_TREE_PROJECTED = 16, 64
# A player may change their name, which the tournament's version does not follow.
KEPT_SECONDS = 60

# Those who ask together wait for one rendering.
_rendering = threading.Lock()


class Board(NamedTuple):
    # That of its route too.
    name: str
    # As `?round=` gives it.
    round: str
    origin: str

    @classmethod
    def of(cls, name: str, round_: str, origin: str) -> "Board":
        return cls(name, round_ if round_.isascii() and round_.isdigit() and len(round_) <= 3 else "", origin)


def stamp_of(tournament: Tournament) -> str:
    # Registration and check-in follow the clock, not a change.
    return f"{tournament.version}-{bool(why_closed(tournament, 0))}-{tournament.is_checking_in}"


def rendered(tournament: Tournament, board: Board) -> str:
    """The same for every reader."""
    key = ":".join(map(str, ["board", tournament.pk, tournament.version, get_language(), *board]))
    return kept(key, lambda: _render(tournament, board))


def kept(key: str, render: Callable[[], str]) -> str:
    cache = caches["template_fragments"]
    if (html := cache.get(key)) is None:
        with _rendering:
            html = cache.get_or_set(key, render, KEPT_SECONDS)
    return str(html)


def marked(html: str, entry: int | None) -> SafeString:
    """Highlights the reader's own entry, as `static/tournaments/bracket.js` does on a board that is pushed."""
    seat, row = f'<span data-entry="{entry}" class="seat', f'<tr data-entry="{entry}" class="'
    return mark_safe(html.replace(seat, f"{seat} seat--mine").replace(row, f"{row}mine") if entry else html)


def _render(tournament: Tournament, board: Board) -> str:
    template, context = BOARDS[board.name](tournament, board.round)
    origin = shareable_origin(board.origin)
    # From its own address, which holds the secret of a private tournament however the page was reached.
    tab_link = origin + reverse(f"tournaments:{board.name}", args=[tournament.ref])
    links = {"link": origin + tournament.get_absolute_url(), "tab_link": tab_link}
    return render_to_string(f"tournaments/boards/{template}.html", {"tournament": tournament, **links, **context})


def _bracket(tournament: Tournament, round_: str, *, projector: bool = False) -> Page:
    template = "projector" if projector else "bracket"
    context: dict[str, Any] = {}
    if not tournament.matches.current().exists():
        return template, context
    state = BracketState(tournament)
    if projector and _is_in_groups(tournament):
        return template, {"screens": group_layout.screens(group_layout.group_cards(state))}
    rounds = _by_number(fixture for fixture in state.draw.fixtures if not fixture.spot.group)
    layout, first = tournament.group_layout(len(state.entries)), min(rounds.values())
    size = layout.places if layout else len(state.entries)
    whole = tournament.is_knock_out and size <= (WHOLE_TREE_PROJECTED if projector else WHOLE_TREE)
    shown = rounds.get(round_, first if whole else max(first, bracket_layout.current_round(state)))
    if tournament.is_knock_out:
        context["sections"] = bracket_layout.tree(state, shown)
    else:
        context["column"] = bracket_layout.columns_of(state, Bracket.MAIN)[shown - 1]
        context["standings"] = state.standings()[:WHOLE_TREE] if projector else []
    waits = any(match.needs_decisive_score for match in state.matches.values())
    return template, context | {"rounds": rounds.values(), "shown": shown, "waits": waits}


def _projector(tournament: Tournament, round_: str) -> Page:
    return _bracket(tournament, round_, projector=True)


def _standings(tournament: Tournament, round_: str) -> Page:
    if _is_in_groups(tournament):
        return "groups", {"groups": planning.groups_of(tournament)}
    return "standings", {"standings": standings_of(tournament)}


def _groups(tournament: Tournament, round_: str) -> Page:
    if not (tournament.draw_format.has_groups and (state := planning.state_of(tournament))):
        return "groups", {}
    rounds = _by_number(fixture for fixture in state.draw.fixtures if fixture.spot.group)
    shown = rounds.get(round_)
    return "groups", {"groups": group_layout.group_cards(state, shown), "rounds": rounds.values(), "shown": shown}


def _is_in_groups(tournament: Tournament) -> bool:
    return tournament.draw_format.has_groups and tournament.departures_at_draw is None


def _by_number(fixtures: Iterable[Fixture]) -> dict[str, int]:
    """Their rounds, as `?round=` names them."""
    return {str(number): number for number in sorted({fixture.spot.round for fixture in fixtures})}


BOARDS: dict[str, Callable[[Tournament, str], Page]] = {
    "bracket": _bracket,
    "projector": _projector,
    "standings": _standings,
    "groups": _groups,
}
