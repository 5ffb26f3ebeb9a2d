"""Brings rounds and matches in line with the format, after anything that may have moved it on."""

from collections import defaultdict

from mindsoccer import clock
from tournaments import notices
from tournaments.formats import Draw
from tournaments.formats.fixtures import Bracket, Fixture, State
from tournaments.lifecycle import errands, match_rows, rooms
from tournaments.lifecycle.bracket_state import BracketState
from tournaments.lifecycle.locking import set_status
from tournaments.models import Match, Round, Status, Tournament
from tournaments.money import payouts, prize_checks
from tournaments.season.bookings import Bookings


def advance(tournament: Tournament, *, pair_after: int | None = None, announce: bool = True) -> Draw:
    state = BracketState(tournament, pair_after=pair_after)
    wanted = {fixture.spot.key: fixture for fixture in state.draw.fixtures if fixture.is_match}
    matches = {}
    for key, match in state.matches.items():
        if key in wanted and wanted[key].players == match.players:
            matches[key] = match
        else:
            match_rows.void(match)
            if announce:
                notices.tell_players(notices.MATCH_CANCELLED, match)
    for key, fixture in wanted.items():
        if key not in matches and (fixture.spot.bracket, fixture.spot.stage) == (Bracket.GRAND_FINAL, 2):
            _book_replay(tournament, fixture.spot.round, matches.get(fixture.spot.after[0]))
    bookings = Bookings(tournament)
    rounds, booked = _update_rounds(tournament, state.draw.fixtures, bookings), bookings.by_key(state.draw.fixtures)
    new = [(rounds[each.spot.round], each, booked[key]) for key, each in wanted.items() if key not in matches]
    is_large = len(new) > errands.SMALL_ROUND
    created = {match.key: match for match in match_rows.create_all(tournament, new, with_rooms=not is_large)}
    left_for_later = []
    for key, fixture in wanted.items():
        match = matches.get(key) or created[key]
        if fixture.state == State.WALKOVER and fixture.result and match.outcome != Match.Outcome.WALKOVER:
            match_rows.complete(match, fixture.result, Match.Outcome.WALKOVER)
            notices.tell_result(match)
        elif key not in matches and is_large:
            left_for_later.append(match)
        elif key not in matches and announce:
            notices.tell_players(notices.NEXT_MATCH, match)
    errands.add(tournament, errands.OPEN_ROOM, [match.pk for match in left_for_later if rooms.is_due(match)])
    errands.add(tournament, errands.CALL_TO_MATCH, [match.pk for match in left_for_later if announce])
    if tournament.departures_at_draw is None and state.draw.record.departures_at_draw is not None:
        _close_groups(state)
    if state.draw.finished and tournament.status == Status.IN_PROGRESS:
        set_status(tournament, Status.COMPLETED)
        payouts.open_window(tournament)
    prize_checks.hold_organisers_prize(tournament)
    return state.draw


def _book_replay(tournament: Tournament, number: int, final: Match | None) -> None:
    """No calendar has it, so it is played where and how the final was, without its date or its known questions."""
    if final and (final.venue or final.referee_id or final.on_paper):
        kept = {"venue": final.venue, "referee_id": final.referee_id, "on_paper": final.on_paper}
        tournament.bookings.get_or_create(round_number=number, position=1, defaults=kept)


def _close_groups(state: BracketState) -> None:
    tournament, qualified = state.tournament, set(state.draw.qualified)
    tournament.departures_at_draw = state.draw.record.departures_at_draw
    for player, entry in state.entries.items():
        if not entry.departure:
            notices.tell_fate(entry, is_through=player in qualified)


def _update_rounds(tournament: Tournament, fixtures: tuple[Fixture, ...], bookings: Bookings) -> dict[int, Round]:
    stages = defaultdict(list)
    for fixture in fixtures:
        stages[fixture.spot.round].append(fixture)
    rounds = {round_.round_number: round_ for round_ in tournament.rounds.all()}
    for number, stage in stages.items():
        if number in rounds or any(fixture.is_match for fixture in stage):
            round_ = rounds.setdefault(number, Round(tournament=tournament, round_number=number))
            byes = [fixture.winner for fixture in stage if fixture.state == State.BYE and fixture.winner]
            end = (round_.end_date or clock.now()) if all(fixture.decided for fixture in stage) else None
            start = bookings.matchday(number).starts_at or min(round_.start_date, clock.now())
            if round_.pk is None or (round_.byes, round_.start_date, round_.end_date) != (byes, start, end):
                round_.byes, round_.start_date, round_.end_date = byes, start, end
                round_.save()
    return rounds
