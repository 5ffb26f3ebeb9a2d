"""The ranking. Places are shared (1, 2, 3, 3, 5), equals are listed by seed, and the disqualified come last."""

from itertools import groupby

from tournaments.formats import Draw
from tournaments.formats.tables import TableRow, tally


def standings(draw: Draw) -> list[TableRow]:
    record = draw.record
    rows = tally(record.seeds, draw.fixtures, goalless=draw.format.goalless(record))
    merit = draw.format.merit(record, draw.fixtures, rows)

    def rank(row: TableRow) -> tuple[int, ...]:
        return (0,) if row.player in record.disqualified else (1, *merit[row.player])

    best_place = draw.format.best_place(draw.fixtures) if draw.finished else 1
    ranked: list[TableRow] = []
    for _, equals in groupby(sorted(rows.values(), key=rank, reverse=True), key=rank):
        place = max(best_place, len(ranked) + 1)
        for row in equals:
            row.place = place
            ranked.append(row)
    return ranked
