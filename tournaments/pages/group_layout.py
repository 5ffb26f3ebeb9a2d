"""Groups, laid out for a page or shared among a projector's screens."""

from dataclasses import dataclass
from math import ceil

from tournaments.formats.fixtures import Fixture
from tournaments.lifecycle.bracket_state import BracketState, Standing
from tournaments.pages.bracket_layout import Column, column_of

# What a projector's screen holds, in groups side by side and in lines of text.
MOST_ACROSS, MOST_LINES = 3, 27
# The heights for which the style sheet has a size of text.
LINE_STEPS = (10, 14, 18, 22, 27, 36)
HEADING_LINES = 3


@dataclass(frozen=True)
class GroupCard:
    number: int
    rows: list[Standing]
    # None if the group, being smaller than others, does not play in the round that was asked for.
    matchday: Column | None


@dataclass(frozen=True)
class Screen:
    groups: list[GroupCard]
    across: int
    lines: int
    shows_matches: bool


def group_cards(state: BracketState, matchday: int | None = None) -> list[GroupCard]:
    """Unless a matchday is given, each group shows the one that it is playing."""
    fixtures: dict[int | None, list[Fixture]] = {}
    for fixture in state.draw.fixtures:
        fixtures.setdefault(fixture.spot.group, []).append(fixture)
    cards = []
    for group in state.groups():
        own = fixtures[group.number]
        number = matchday or next((each for each in own if not each.decided), own[-1]).spot.round
        shown = [each for each in own if each.spot.round == number]
        cards.append(GroupCard(group.number, group.rows, column_of(state, shown) if shown else None))
    return cards


def screens(cards: list[GroupCard]) -> list[Screen]:
    size = max(len(card.rows) for card in cards)
    shows_matches = HEADING_LINES + size + size // 2 <= MOST_LINES
    height = HEADING_LINES + size + (size // 2 if shows_matches else 0)
    capacity = MOST_ACROSS * max(1, MOST_LINES // height)
    each = ceil(len(cards) / ceil(len(cards) / capacity))
    down = ceil(each / MOST_ACROSS)
    lines = next(step for step in LINE_STEPS if step >= down * height)
    starts = range(0, len(cards), each)
    return [Screen(cards[start : start + each], ceil(each / down), lines, shows_matches) for start in starts]
