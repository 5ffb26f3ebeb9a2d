"""A draw, laid out for the eye: sections of columns of cards."""

from collections import defaultdict
from dataclasses import dataclass, replace
from itertools import pairwise

from django.utils.translation import gettext as _

from mindsoccer.teams.models import Team
from tournaments.formats.fixtures import NOBODY, Bracket, Fixture, State
from tournaments.lifecycle.bracket_state import BracketState
from tournaments.models import Match
from tournaments.wording import stage_title

# However late the view starts, a section keeps this many columns.
LEAST_COLUMNS = 3
# What a sheet of A4 holds.
COLUMNS_A_LEAF, CARDS_A_COLUMN = 5, 16


@dataclass(frozen=True)
class CardSeat:
    name: str
    user_id: int | None = None
    seed: int | None = None
    score: str = ""
    won: bool = False
    team: Team | None = None


@dataclass(frozen=True)
class FixtureCard:
    seats: list[CardSeat]
    state: str
    match: Match | None


@dataclass(frozen=True)
class Column:
    name: str
    round: int
    cards: list[FixtureCard]
    # How the lines from the column before arrive: "fork" for two cards into one, "line" for one into one.
    join: str = ""


@dataclass(frozen=True)
class Leaf:
    """As much of a tree as fits on paper: one of `parts` slices of some of its columns."""

    columns: list[Column]
    part: int
    parts: int


@dataclass(frozen=True)
class Section:
    slug: str
    title: str
    columns: list[Column]

    @property
    def wings(self) -> list[list[Column]]:
        """For a projector: each half of the tree, with its last match between the two."""
        outer = [column for column in self.columns if len(column.cards) > 1]
        left = [replace(column, cards=column.cards[: len(column.cards) // 2]) for column in outer]
        right = [replace(column, cards=column.cards[len(column.cards) // 2 :]) for column in outer]
        summit = self.columns[len(outer)]
        return [[*left, replace(summit, join=summit.join and "line")], right[::-1]]

    @property
    def leaves(self) -> list[Leaf]:
        leaves, done = [], 0
        while done < len(self.columns):
            # The last few rounds come with those that lead to them, so that they make a tree.
            start = max(0, min(done, len(self.columns) - LEAST_COLUMNS))
            first, *later = self.columns[start : start + COLUMNS_A_LEAF]
            parts = max(1, len(first.cards) // CARDS_A_COLUMN)
            for part in range(parts):
                columns = [_slice(column, part, parts) for column in (replace(first, join=""), *later)]
                leaves.append(Leaf(columns, part + 1, parts))
            done = start + COLUMNS_A_LEAF
        return leaves

    @property
    def grand_finals(self) -> list[Column]:
        return [replace(column, join="") for column in self.columns if len(column.cards) == 1][1:]

    @property
    def rows(self) -> int:
        return len(self.columns[0].cards)


def current_round(sheet: BracketState) -> int:
    fixtures = sheet.draw.fixtures
    undecided = [fixture.spot.round for fixture in fixtures if not fixture.decided]
    return min(undecided, default=max(fixture.spot.round for fixture in fixtures))


def columns_of(sheet: BracketState, *brackets: Bracket) -> list[Column]:
    stages = defaultdict(list)
    for fixture in sheet.draw.fixtures:
        if fixture.spot.bracket in brackets:
            stages[fixture.spot.bracket, fixture.spot.stage].append(fixture)
    return [column_of(sheet, fixtures) for fixtures in stages.values()]


def column_of(sheet: BracketState, fixtures: list[Fixture]) -> Column:
    spot = fixtures[0].spot
    name = stage_title(sheet.tournament, len(sheet.entries), spot.bracket, spot.stage)
    return Column(name, spot.round, [_card(sheet, fixture) for fixture in fixtures])


def tree(sheet: BracketState, first_round: int) -> list[Section]:
    title = sheet.draw.format.main_title
    main = _(title) if title else ""
    sections = [
        ("main", main, columns_of(sheet, Bracket.MAIN, Bracket.GRAND_FINAL)),
        ("losers", _("Losers' bracket"), columns_of(sheet, Bracket.LOSERS)),
        ("third", "", columns_of(sheet, Bracket.THIRD_PLACE)),
    ]
    return [Section(slug, title, _joined(columns, first_round)) for slug, title, columns in sections if columns]


def _slice(column: Column, part: int, parts: int) -> Column:
    size = len(column.cards) // parts
    return replace(column, cards=column.cards[part * size : (part + 1) * size])


def _joined(columns: list[Column], first_round: int) -> list[Column]:
    kept = columns[-max(LEAST_COLUMNS, sum(column.round >= first_round for column in columns)) :]
    return kept[:1] + [
        replace(column, join="fork" if len(column.cards) < len(before.cards) else "line")
        for before, column in pairwise(kept)
    ]


def _card(sheet: BracketState, fixture: Fixture) -> FixtureCard:
    seats = [_seat(sheet, fixture, index) for index in (0, 1)]
    state = "empty" if fixture.players == (NOBODY, NOBODY) else fixture.state
    return FixtureCard(seats, state, sheet.matches.get(fixture.spot.key))


def _seat(sheet: BracketState, fixture: Fixture, index: int) -> CardSeat:
    player, result = fixture.players[index], fixture.result
    if not player:
        return CardSeat(_("Bye") if player == NOBODY else _("To be decided"))
    won = fixture.winner == player
    if result and result.scores:
        match = sheet.matches.get(fixture.spot.key)
        shoot_out = match.game_scores[0].shoot_out if match and len(match.games) == 1 else None
        score = f"{result.scores[index]} ({shoot_out[index]})" if shoot_out else str(result.scores[index])
    else:
        score = _("WO") if fixture.state in (State.ENTERED, State.WALKOVER) and not won else ""
    entry = sheet.entries[player]
    return CardSeat(str(entry), player, entry.seed, score, won, entry.team)
