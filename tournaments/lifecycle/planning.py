"""A tournament's whole course, which can be read before it starts."""

from dataclasses import dataclass
from random import Random

from tournaments import formats, wording
from tournaments.formats import Draw, seeding
from tournaments.formats.fixtures import NOBODY, Bracket, Fixture, Record
from tournaments.formats.group_draw import deal
from tournaments.lifecycle.bracket_state import BracketState, GroupStandings, record_of
from tournaments.models import Registration, Status, Tournament


@dataclass(frozen=True)
class PlannedFixture:
    round: int
    # From 1, in the order of `Draw.fixtures`. Byes have one too, so a round's positions may have gaps.
    position: int
    # Such as "Group A · Matchday 2".
    name: str
    group: int | None
    # The `key` of its match. None before the draw is made.
    key: str | None
    # User ids, or None for a seat that a result or the draw has yet to fill.
    players: tuple[int | None, int | None]


@dataclass(frozen=True)
class PlannedRound:
    number: int
    name: str
    # Empty for a Swiss round that is not paired yet.
    fixtures: list[PlannedFixture]


def plan_of(tournament: Tournament, *, full_house: bool = False) -> list[PlannedRound]:
    """Before the start, for the present entries; or for a full house, if that is asked or there are not two."""
    if tournament.actual_start_date:
        return _plan(tournament, BracketState(tournament).draw, is_known=True)
    entries = list(tournament.registrations.entered())
    is_partial = len(entries) < 2 or (full_house and len(entries) < tournament.max_participants)
    if not is_partial and (drawn := provisional_draw(tournament, entries)):
        return _plan(tournament, drawn, is_known=True)
    return plan_for(tournament, tournament.max_participants if is_partial else len(entries))


def plan_for(tournament: Tournament, entries: int) -> list[PlannedRound]:
    """For that many entries, whoever they are."""
    return _plan(tournament, formats.draw(_unplayed(tournament, list(range(1, entries + 1)), {})), is_known=False)


def provisional_draw(tournament: Tournament, entries: list[Registration]) -> Draw | None:
    """What starting now would give, if the organiser has left nothing to chance."""
    pinned = {entry.user_id: entry.seed for entry in entries if entry.seed}
    if len(pinned) < max(2, len(entries) - 1):
        return None
    order = seeding.seed([entry.user_id for entry in entries], pinned, {}, Random())
    return formats.draw(_unplayed(tournament, order, {entry.user_id: entry.group for entry in entries if entry.group}))


def state_of(tournament: Tournament) -> BracketState | None:
    """Before the start, with the draw that the organiser has made. None if there is no draw."""
    state = BracketState(tournament)
    if tournament.actual_start_date:
        return state
    if tournament.status == Status.OPEN and (drawn := provisional_draw(tournament, list(state.entries.values()))):
        state.draw = drawn
        return state
    return None


def groups_of(tournament: Tournament) -> list[GroupStandings]:
    state = state_of(tournament) if tournament.draw_format.has_groups else None
    return state.groups() if state else []


def _unplayed(tournament: Tournament, seeds: list[int], pinned_groups: dict[int, int]) -> Record:
    layout = tournament.group_layout(len(seeds))
    return record_of(tournament, seeds, deal(seeds, layout.groups, pinned_groups) if layout else [])


def _plan(tournament: Tournament, draw: Draw, *, is_known: bool) -> list[PlannedRound]:
    count = len(draw.record.seeds)
    stages: dict[int, list[Fixture]] = {
        number: [] for number in range(1, draw.format.round_count(count, draw.fixtures) + 1)
    }
    for fixture in draw.fixtures:
        stages[fixture.spot.round].append(fixture)

    def planned(position: int, fixture: Fixture) -> PlannedFixture:
        spot = fixture.spot
        name = wording.stage_title(tournament, count, spot.bracket, spot.stage, spot.group)
        known = (spot.key, fixture.players) if is_known else (None, (None, None))
        return PlannedFixture(spot.round, position, name, spot.group, *known)

    rounds = []
    for number, fixtures in stages.items():
        parts = dict.fromkeys((each.spot.bracket, each.spot.stage) for each in fixtures) or [(Bracket.MAIN, number)]
        name = " · ".join(wording.stage_title(tournament, count, *part) for part in parts)
        to_play = [planned(position, each) for position, each in enumerate(fixtures, 1) if NOBODY not in each.players]
        rounds.append(PlannedRound(number, name, to_play))
    return rounds
