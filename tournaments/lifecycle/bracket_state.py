"""Reads a tournament's rows into the pure `formats`."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cached_property

from mindsoccer.hosting.prepared import Prepared, PreparedIds
from tournaments import formats
from tournaments.formats import Draw
from tournaments.formats.fixtures import LATEST_RULES, NOBODY, RULES, Pair, Record
from tournaments.formats.prizes import may_win, prizes
from tournaments.formats.standings import standings
from tournaments.formats.tables import TableRow
from tournaments.models import Match, Matchday, Registration, Status, Tournament

entries_in = Prepared(
    lambda pk: Registration.objects.filter(tournament=pk).entered().select_related("user").order_by("seed")
)
_matches = Prepared(lambda pk: Match.objects.filter(tournament=pk).current().select_related("round"))
_dated_rounds = PreparedIds(
    lambda pk: Matchday.objects.filter(tournament=pk).exclude(starts_at=None).values("round_number")
)


@dataclass(frozen=True)
class Standing:
    line: TableRow
    entry: Registration
    prize: int
    # Neither disqualified nor absent from all their matches.
    may_win: bool = True
    # In a group's table: it goes through, or would if the groups ended now.
    qualifies: bool = False


@dataclass(frozen=True)
class GroupStandings:
    number: int
    rows: list[Standing]


class BracketState:
    """A started tournament as it stands, in three queries. Swiss rounds after `pair_after` are paired afresh."""

    def __init__(self, tournament: Tournament, *, pair_after: int | None = None) -> None:
        self.tournament = tournament
        self.pair_after = pair_after
        self.entries = {entry.user_id: entry for entry in entries_in.under("tournament", tournament)}
        self.matches = {match.key: match for match in _matches.under("tournament", tournament)}

    @cached_property
    def draw(self) -> Draw:
        gone = [entry for entry in self.entries.values() if entry.departure]
        groups = defaultdict(list)
        for player, entry in self.entries.items():
            if entry.group:
                groups[entry.group].append(player)
        record = replace(
            record_of(self.tournament, list(self.entries), [groups[number] for number in sorted(groups)]),
            results={key: result for key, match in self.matches.items() if (result := match.result)},
            left=[entry.user_id for entry in sorted(gone, key=lambda entry: entry.departure or 0)],
            disqualified=frozenset(entry.user_id for entry in gone if entry.status == Registration.Status.DISQUALIFIED),
            paired=self._paired()[: self.pair_after],
            is_over=self.tournament.status != Status.IN_PROGRESS,
            departures_at_draw=self.tournament.departures_at_draw,
            open_rounds=self._open_rounds(),
            opened=frozenset(self.matches),
        )
        return formats.draw(record)

    def prizes(self, draw: Draw | None = None) -> dict[int, int]:
        """Those of its own draw, unless another is given."""
        return prizes(draw or self.draw, self.tournament.pool_for(len(self.entries)), self.tournament.shares)

    def standings(self) -> list[Standing]:
        won = self.prizes() if self.tournament.is_finished else {}
        return [
            Standing(line, self.entries[line.player], won.get(line.player, 0), may_win(self.draw, line))
            for line in standings(self.draw)
        ]

    def groups(self) -> list[GroupStandings]:
        through = {player for table in self.draw.group_tables for player in table.through}

        def standing(row: TableRow) -> Standing:
            return Standing(row, self.entries[row.player], 0, qualifies=row.player in through)

        return [GroupStandings(table.number, list(map(standing, table.rows))) for table in self.draw.group_tables]

    def _open_rounds(self) -> frozenset[int]:
        """In a league, a round that has a date does not wait for a postponed match."""
        return frozenset(_dated_rounds(self.tournament.pk))

    def _paired(self) -> list[list[Pair]]:
        rounds = defaultdict(list)
        for match in self.matches.values():
            rounds[match.round].append(match.players)
        in_order = sorted(rounds, key=lambda round_: round_.round_number)
        return [[*rounds[round_], *((player, NOBODY) for player in round_.byes)] for round_ in in_order]


def record_of(tournament: Tournament, seeds: list[int], groups: list[list[int]]) -> Record:
    """Before any result."""
    layout = tournament.group_layout(len(seeds))
    return Record(
        tournament.format,
        seeds,
        third_place=tournament.has_third_place_match,
        rules=RULES[tournament.rules_version or LATEST_RULES],
        legs=tournament.legs,
        groups=groups,
        qualifiers=layout.qualifiers if layout else 0,
    )


def standings_of(tournament: Tournament) -> list[Standing]:
    return BracketState(tournament).standings() if tournament.actual_start_date else []


def podium_of(tournament: Tournament) -> list[Standing]:
    """The first three places, and whoever moves up to the prize of one of them."""
    rows = [row for row in standings_of(tournament) if row.may_win] if tournament.is_finished else []
    return [row for row in rows if row.line.place <= 3 or (row.prize and row.line.place <= rows[:3][-1].line.place)]
