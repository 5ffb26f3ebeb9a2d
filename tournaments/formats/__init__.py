"""Who meets whom, who finishes where and who wins what. Everything is derived from a `Record`; nothing is stored."""

from tournaments.formats import elimination, round_robin, swiss
from tournaments.formats.fixtures import Draw, Record

DRAWS = {
    "single_elimination": elimination.single,
    "double_elimination": elimination.double,
    "round_robin": round_robin.draw,
    "swiss": swiss.draw,
}


def draw(record: Record) -> Draw:
    return Draw(record, tuple(DRAWS[record.format](record)))
