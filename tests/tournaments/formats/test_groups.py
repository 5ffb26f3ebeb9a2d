"""Groups, then a knock-out, without a database. Players are numbered by seed."""

from collections import Counter
from random import Random

import pytest

from tests.tournaments.formats.test_formats import PODIUM, Event, play_at_random
from tournaments.formats.fixtures import NOBODY, Result
from tournaments.formats.group_draw import deal, layout_for, letter
from tournaments.formats.prizes import prizes
from tournaments.formats.standings import standings


def groups_event(size, groups, qualifiers, **options):
    return Event(
        "groups_then_knock_out", size, groups=deal(range(1, size + 1), groups), qualifiers=qualifiers, **options
    )


def play_groups(event, score=lambda first, second: (1, 0) if first < second else (0, 1)):
    while matches := [each for each in event.playable if each.spot.group]:
        event.enter({each.spot.key: Result.of(*score(*each.players)) for each in matches})
    return event


def orders(event):
    return [[row.player for row in table.rows] for table in event.draw.group_tables]


def test_seeds_are_dealt_in_a_snake():
    assert deal(range(1, 11), 3) == [[1, 6, 7], [2, 5, 8], [3, 4, 9, 10]]
    assert [letter(number) for number in (1, 26, 27, 128)] == ["A", "Z", "AA", "DX"]


def test_pinned_players_keep_their_group_while_groups_stay_even():
    assert deal(range(1, 8), 2, {1: 1, 2: 1, 3: 1, 4: 1}) == [[1, 2, 3, 4], [5, 6, 7]]
    lots = Random(1)
    for size in range(4, 34):
        count = lots.randint(1, size // 2)
        dealt = deal(range(1, size + 1), count, {lots.randint(1, 40): lots.randint(1, 5) for _ in range(size)})
        assert sorted(each for group in dealt for each in group) == list(range(1, size + 1))
        assert max(map(len, dealt)) - min(map(len, dealt)) <= 1
        assert deal(range(1, size + 1), count, {each: n for n, group in enumerate(dealt, 1) for each in group}) == dealt


@pytest.mark.parametrize(
    ("entries", "announced", "layout"),
    [
        (16, (16, 4, 2), (4, 2)),
        (12, (16, 4, 2), (4, 2)),
        (11, (16, 4, 2), (3, 2)),
        (5, (16, 4, 2), (1, 2)),
        (8, (8, 4, 2), (4, 2)),
        (3, (16, 4, 1), (1, 2)),
        (2, (16, 2, 4), (1, 2)),
        (40, (66, 2, 32), (2, 20)),
    ],
)
def test_too_few_entries_make_fewer_groups(entries, announced, layout):
    assert layout_for(entries, *announced) == layout


def test_winners_meet_runners_up_and_the_others_share_places_by_their_rank():
    event = play_groups(groups_event(8, 2, 2))
    assert event.pairs == [(1, 3), (2, 4)]
    assert event.favourites_win().places == {1: 1, 2: 2, 3: 3, 4: 3, 5: 5, 6: 5, 7: 7, 8: 7}


def test_a_tie_for_a_qualifying_place_goes_to_the_better_seed():
    event = play_groups(groups_event(8, 2, 2), lambda *pair: (0, 0))
    assert [table.through for table in event.draw.group_tables] == [[1, 4], [2, 3]]
    assert [row.place for row in event.draw.group_tables[0].rows] == [1, 2, 3, 3]


def test_byes_go_by_points_a_match_then_goal_difference_a_match():
    # Group C has four members, so its winner has the most points, but the fewest goals a match.
    margins = {1: 2, 2: 3, 3: 1}
    event = groups_event(10, 3, 1)
    play_groups(event, lambda one, two: (margins.get(one, 1), 0) if one < two else (0, margins.get(two, 1)))
    assert event.draw.qualified == [2, NOBODY, 1, 3]
    event = play_groups(groups_event(10, 3, 1), lambda one, two: (9, 9) if {one, two} == {3, 10} else (two, one))
    assert event.draw.qualified == [1, NOBODY, 2, 3]


def test_a_leaver_gives_way_before_the_draw_and_gives_a_walkover_after_it():
    early = groups_event(8, 2, 2)
    early.enter({each.spot.key: Result.of(9, 0) for each in early.playable})
    early.leave(1)
    assert orders(play_groups(early))[0] == [4, 5, 8, 1]
    assert early.draw.group_tables[0].rows[2].goals_against == 2

    late = play_groups(groups_event(8, 2, 2))
    tables = late.draw.group_tables
    late.leave(1)
    assert (late.draw.group_tables, late.draw.qualified, late.pairs) == (tables, [1, 3, 2, 4], [(2, 4)])


def test_a_group_result_is_final_once_the_knock_out_has_a_result():
    event = play_groups(groups_event(8, 2, 2))
    key = event.draw.fixtures[0].spot.key
    assert event.draw.may_correct(key)
    event.play(2, 4, Result.of(1, 0))
    assert not event.draw.may_correct(key)


@pytest.mark.parametrize("size", [2, 5, 6])
def test_two_legs_meet_each_opponent_at_home_and_away(size):
    event = Event("round_robin", size, legs=2).favourites_win()
    pairs = [each.players for each in event.draw.fixtures]
    assert len(pairs) == len(set(pairs)) == size * (size - 1)
    assert standings(event.draw)[0].points == 6 * (size - 1)


def test_a_dated_round_does_not_wait_for_the_one_before():
    event = Event("round_robin", 4, open_rounds=frozenset({2}))
    event.enter({each.spot.key: Result.of(1, 0) for each in event.playable if each.spot.round == 2})
    assert {each.spot.round for each in event.playable} == {1}


def test_256_entries():
    places = groups_event(256, 64, 2).favourites_win().places
    assert (places[1], Counter(places.values())[129], places[256]) == (1, 64, 193)


@pytest.mark.parametrize("mishaps", [0, 0.3])
def test_any_groups_end_with_the_right_qualifiers_a_full_ranking_and_an_exact_payout(mishaps):
    for size in range(4, 34):
        lots = Random(f"groups {size} {mishaps}")
        count = lots.randint(max(1, size // 8), size // 2)
        qualifiers = lots.randint(2 if count == 1 else 1, size // count)
        event = groups_event(size, count, qualifiers, legs=lots.choice([1, 2]), third_place=size % 2 == 0)
        play_at_random(event, lots, mishaps)
        record, seats = event.draw.record, event.draw.qualified
        gone = set(record.left[: record.departures_at_draw])

        assert event.draw.finished
        for table, members in zip(event.draw.group_tables, record.groups, strict=True):
            assert {row.matches for row in table.rows} == {record.legs * (len(members) - 1)}
            stayed = [row for row in table.rows if row.player not in gone]
            assert [row.points for row in stayed] == sorted((row.points for row in stayed), reverse=True)
            assert {row.player for row in stayed[:qualifiers]} == set(members) & set(seats)
            halves = [seats.index(player) < len(seats) / 2 for player in table.through[:2]]
            assert len(set(halves)) == len(halves)
        ranking = standings(event.draw)
        assert sorted(row.player for row in ranking) == list(range(1, size + 1))
        went_through = [row.player in seats for row in ranking if row.player not in record.disqualified]
        assert went_through == sorted(went_through, reverse=True)
        paid = prizes(event.draw, 1001, PODIUM)
        assert sum(paid.values()) == (1001 if paid else 0)
