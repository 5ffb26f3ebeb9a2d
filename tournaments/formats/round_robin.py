"""Everyone meets everyone, by the circle method. A round opens when the one before it is over."""

from tournaments.formats.fixtures import NOBODY, Fixture, Record, Spot, State, settle

MOST_PLAYERS = 33


def draw(record: Record) -> list[Fixture]:
    circle = [*record.seeds, *[NOBODY] * (len(record.seeds) % 2)]
    fixtures: list[Fixture] = []
    is_open = True
    for number in range(1, len(circle)):
        pairs = [(circle[index], circle[-1 - index]) for index in range(len(circle) // 2)]
        spots = [(Spot(f"{number}-{pair[0]}", number, stage=number), pair) for pair in pairs if NOBODY not in pair]
        stage = [settle(record, spot, *pair) if is_open else Fixture(spot, pair, State.WAITING) for spot, pair in spots]
        is_open = all(fixture.decided for fixture in stage)
        fixtures += stage
        circle.insert(1, circle.pop())
    return fixtures
