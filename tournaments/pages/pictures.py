"""Draws a whole bracket, or a tournament's tables, as one picture."""

from itertools import pairwise
from math import ceil, sqrt

from django.utils.translation import gettext as _

from mindsoccer.sharing.posters import ACCENT, BANNER, CARD, CHALK, LINE, MARGIN, MUTED, PITCH, Poster
from mindsoccer.templatetags.ui import signed
from tournaments.lifecycle.bracket_state import BracketState, Standing
from tournaments.pages import bracket_layout
from tournaments.pages.bracket_layout import Column, FixtureCard
from tournaments.wording import group_name

CARD_WIDTH, SEAT, GAP, HEADING = 230, 28, 24, 40
CARD_PITCH = 2 * SEAT + 10
# With more first matches than this, a tree is folded into two wings, as on the projector.
MOST_UNFOLDED = 16
TABLE_WIDTH, ROW, MOST_ROWS = 700, 36, 64


def bracket(state: BracketState) -> bytes:
    trees = []
    for section in bracket_layout.tree(state, 1):
        if section.slug == "main" and section.rows > MOST_UNFOLDED:
            left, right = section.wings
            trees += [(section.title, left + right), ("", section.grand_finals)]
        else:
            trees.append((section.title, section.columns))
    trees = [(title, columns) for title, columns in trees if columns]
    heights = [HEADING * (1 + bool(title)) + _tallest(columns) + GAP for title, columns in trees]
    width = max(len(columns) for _title, columns in trees) * (CARD_WIDTH + GAP) - GAP
    poster, top = _poster(state, width, sum(heights) - GAP), BANNER + MARGIN
    for (title, columns), height in zip(trees, heights, strict=True):
        poster.write(MARGIN, top + 14, title, width, size=26, bold=True)
        _tree(poster, columns, top + HEADING * bool(title))
        top += height
    return poster.png()


def tables(state: BracketState) -> bytes:
    """The groups while they last, then the ranking. A long table goes on in further columns."""
    tournament = state.tournament
    groups = state.groups() if tournament.departures_at_draw is None else []
    whole = [(group_name(group.number), group.rows) for group in groups] or [("", state.standings())]
    parts = [(title, rows[at : at + MOST_ROWS]) for title, rows in whole for at in range(0, len(rows), MOST_ROWS)]
    height = ROW * (1 + max(len(rows) for _title, rows in parts)) + GAP
    across = min(len(parts), max(1, round(sqrt(len(parts) * height / TABLE_WIDTH))))
    down = ceil(len(parts) / across)
    poster = _poster(state, across * (TABLE_WIDTH + GAP) - GAP, down * height - GAP)
    for index, (title, rows) in enumerate(parts):
        left, top = MARGIN + index % across * (TABLE_WIDTH + GAP), BANNER + MARGIN + index // across * height
        _table(poster, title, rows, left, top, with_points=bool(groups) or not tournament.is_knock_out)
    return poster.png()


def _poster(state: BracketState, width: int, height: int) -> Poster:
    tournament = state.tournament
    return Poster(width, height, str(tournament), f"{tournament.game_title} · {tournament.get_status_display()}")


def _tallest(columns: list[Column]) -> int:
    return max(len(column.cards) for column in columns) * CARD_PITCH


def _tree(poster: Poster, columns: list[Column], top: int) -> None:
    height = _tallest(columns)
    lefts = [MARGIN + index * (CARD_WIDTH + GAP) for index in range(len(columns))]
    middles = [
        [top + HEADING + height * (2 * row + 1) // (2 * len(column.cards)) for row in range(len(column.cards))]
        for column in columns
    ]
    for left, (before, after) in zip(lefts[1:], pairwise(middles), strict=True):
        count, elbow = max(len(before), len(after)), left - GAP // 2
        for row in range(count):
            start, end = before[row * len(before) // count], after[row * len(after) // count]
            poster.pen.line([(left - GAP, start), (elbow, start), (elbow, end), (left, end)], LINE, 2)
    for column, left, places in zip(columns, lefts, middles, strict=True):
        poster.write(left, top + 18, column.name.upper(), CARD_WIDTH, size=15, ink=MUTED, bold=True)
        for card, middle in zip(column.cards, places, strict=True):
            _card(poster, card, left, middle)


def _card(poster: Poster, card: FixtureCard, left: int, middle: int) -> None:
    for seat, top in zip(card.seats, (middle - SEAT, middle), strict=True):
        ink, line = ACCENT if seat.won else CHALK if seat.user_id else MUTED, top + SEAT / 2
        poster.pen.rectangle((left, top, left + CARD_WIDTH, top + SEAT), PITCH if seat.won else CARD, LINE)
        room = CARD_WIDTH - 20 - 10 * len(seat.score)
        poster.write(left + 8, line, seat.name, room, size=16, ink=ink, bold=seat.won)
        poster.write(left + CARD_WIDTH - 8, line, seat.score, CARD_WIDTH, size=16, ink=ink, bold=True, anchor="rm")


def _table(poster: Poster, title: str, rows: list[Standing], left: int, top: int, *, with_points: bool) -> None:
    def write_figures(figures: list[str], middle: float, ink: int) -> None:
        for text, right in zip(figures, (540, 610, 690) if with_points else (690,), strict=False):
            poster.write(left + right, middle, text, 110, ink=ink, bold=right == 610, anchor="rm")

    poster.write(left, top + ROW / 2, title, 400, size=22, bold=True)
    write_figures([_("W-D-L"), _("Pts"), _("Diff.")], top + ROW / 2, MUTED)
    for index, row in enumerate(rows, 1):
        line, upper = row.line, top + index * ROW
        leads = row.qualifies or (line.place == 1 and line.wins > 0)
        ink, middle = ACCENT if leads else CHALK, upper + ROW / 2
        poster.pen.rectangle((left, upper, left + TABLE_WIDTH, upper + ROW - 3), PITCH if leads else CARD)
        poster.write(left + 44, middle, str(line.place), 44, ink=ink, bold=True, anchor="rm")
        poster.write(left + 60, middle, str(row.entry), 380 if with_points else 520, ink=ink, bold=leads)
        record = f"{line.wins}-{line.draws}-{line.losses}"
        write_figures([record, str(line.points), signed(line.goal_difference)], middle, ink)
