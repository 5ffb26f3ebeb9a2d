"""How many groups there are, and who is in which."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import ceil
from string import ascii_uppercase
from typing import NamedTuple

from tournaments.formats import round_robin

LARGEST_GROUP = round_robin.MOST_PLAYERS
USUAL_SIZE, USUAL_QUALIFIERS = 4, 2


class GroupLayout(NamedTuple):
    groups: int
    # From each group.
    qualifiers: int

    @property
    def places(self) -> int:
        """In the knock-out."""
        return self.groups * self.qualifiers


def usual_groups(places: int) -> int:
    return max(1, places // USUAL_SIZE)


def layout_for(entries: int, places: int, groups: int | None = None, qualifiers: int | None = None) -> GroupLayout:
    """What was announced for a full house of `places`, with fewer groups if some would have nobody to send home."""
    groups, qualifiers = groups or usual_groups(places), qualifiers or USUAL_QUALIFIERS
    least = max(2, min(qualifiers + 1, places // groups))
    count = max(min(groups, entries // least), ceil(entries / LARGEST_GROUP), 1)
    # A lone group still leads to a final.
    return GroupLayout(count, max(min(qualifiers, entries // count), 2 if count == 1 else 1))


def deal(seeds: Sequence[int], count: int, pinned: Mapping[int, int] | None = None) -> list[list[int]]:
    """In a snake (A B C C B A A…), each group in seed order. A player pinned to a group goes there if it has room."""
    wishes = {player: group for player, group in (pinned or {}).items() if player in seeds and group <= count}
    size, extra = divmod(len(seeds), count)
    turns = [range(1, count + 1), range(count, 0, -1)]
    asked = Counter(wishes.values())
    larger = sorted(turns[size % 2], key=lambda group: asked[group] <= size)[:extra]
    snake = [group for row in range(size + 1) for group in turns[row % 2] if row < size or group in larger]
    free, group_of = dict(enumerate(snake)), {}
    for index, player in enumerate(seeds):
        if spots := [spot for spot, group in free.items() if group == wishes.get(player)]:
            group_of[player] = free.pop(min(spots, key=lambda spot: abs(spot - index)))
    group_of |= zip([player for player in seeds if player not in group_of], free.values(), strict=True)
    return [[player for player in seeds if group_of[player] == group] for group in turns[0]]


def letter(group: int) -> str:
    """A for 1, and AA after Z."""
    before, last = divmod(group - 1, len(ascii_uppercase))
    return (letter(before) if before else "") + ascii_uppercase[last]
