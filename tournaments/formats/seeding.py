from collections.abc import Mapping, Sequence
from random import Random


def seed(players: Sequence[int], pinned: Mapping[int, int], ratings: Mapping[int, float], lots: Random) -> list[int]:
    """Rated players come first, best first, then the rest by lot. A pinned player takes the seed asked for."""
    order = lots.sample([player for player in players if player not in pinned], len(players) - len(pinned))
    order.sort(key=lambda player: (player not in ratings, -ratings.get(player, 0)))
    for player in sorted(pinned, key=pinned.__getitem__):
        order.insert(pinned[player] - 1, player)
    return order


def bracket_order(size: int) -> list[int]:
    """Seeds from the top of a bracket to its foot: 1 8 4 5 2 7 3 6 for eight. `size` is a power of two."""
    order = [1]
    while len(order) < size:
        order = [number for top in order for number in (top, 2 * len(order) + 1 - top)]
    return order


def rounds_for(players: int) -> int:
    """ceil(log2(players))."""
    return (players - 1).bit_length()
