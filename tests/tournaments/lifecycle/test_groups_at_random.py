"""Seeded groups and knock-outs, with departures and corrections, from the first fee to the last prize."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from mindsoccer.errors import Refused
from tests.mindsoccer.teams.support import make_team
from tests.support import make_user
from tests.tournaments import support as s
from tournaments.formats.series import GameScore, is_decided
from tournaments.lifecycle import entries
from tournaments.lifecycle.bracket_state import BracketState
from tournaments.scoring import disputes, results

# The formats' own test plays every size from 4 to 33.
SIZES = [4, 5, 6, 7, 9, 12, 17, 33]


class Season:
    def __init__(self, size, team_size, boss):
        self.lots, self.boss, self.seen = Random(f"{size} {team_size}"), boss, Counter()
        lots, organiser = self.lots, s.make_organiser(cents=100_000)
        terms = {"groups": max(2, size // 3), "qualifiers": lots.choice([1, 2, 2]), "best_of": lots.choice([1, 3])}
        terms |= {"legs": 2 if size == 5 else 1, "prize_pool": lots.randrange(1, 20_000), "team_size": team_size}
        self.cup = s.make_tournament(
            organiser, size, format="groups_then_knock_out", game_type="other", game_name="Ludo", **terms
        )
        self.captains = [s.make_player(f"P{number}") for number in range(size)]
        self.people = [organiser, *self.captains]
        self.total = sum(s.wallets(*self.people)) + self.cup.cover
        for captain in self.captains:
            team = make_team(captain, [make_user()], f"Team {captain}") if team_size > 1 else None
            entries.register(self.cup, captain, team_id=team and team.pk)
        self.cup = s.begin(self.cup, lots.sample(self.captains, size))

    def state(self):
        self.cup.refresh_from_db()
        return BracketState(self.cup)

    def score(self, match):
        games = []
        while not is_decided(games, self.cup.best_of):
            first, second = self.lots.choices(range(4), k=2)
            shoot_out = self.lots.sample(range(6), 2) if first == second and not match.allows_draw else []
            games.append(GameScore(first, second, *shoot_out))
        results.enter_score(match, self.boss, games=games)

    def correct(self, **which):
        """No result of the knock-out is ever lost to a correction, or handed to other players."""
        played = self.cup.matches.filter(outcome="played")
        if candidates := list(played.filter(**which)):
            match = self.lots.choice(candidates)
            others = played.exclude(pk=match.pk).values_list("key", "player1", "player2", "winner")
            before, seats = set(others), self.state().draw.qualified
            with suppress(Refused):
                self.score(match)
            assert set(others.all()) == before
            self.seen["redrawn"] += self.state().draw.qualified != seats

    def lose_someone(self):
        """After the draw, it changes neither the groups' tables nor the seats."""
        before, someone = self.state().draw, self.lots.choice(self.captains)
        with suppress(Refused):
            if self.lots.random() < 0.6:
                entries.withdraw(self.cup, someone)
            else:
                disputes.disqualify(self.cup, self.boss, someone.pk, "Cheating")
        if any(before.qualified):
            after = self.state().draw
            assert (after.group_tables, after.qualified) == (before.group_tables, before.qualified)

    def play(self, **which):
        while waiting := list(self.cup.matches.to_play().filter(**which)):
            self.score(self.lots.choice(waiting))
            if (roll := self.lots.random()) < 0.06:
                self.lose_someone()
            elif roll < 0.2:
                self.correct()


@pytest.mark.parametrize(("size", "team_size"), [(size, 1 + number % 2) for number, size in enumerate(SIZES)])
def test_whatever_happens_everyone_is_ranked_and_the_escrow_ends_empty(boss, time_machine, size, team_size):
    season = Season(size, team_size, boss)
    cup = season.cup
    season.play(group__isnull=False)
    for _ in range(12):
        if not season.seen["redrawn"]:
            season.correct(group__isnull=False)
    state = season.state()
    assert {player for player, entry in state.entries.items() if entry.departure}.isdisjoint(
        set(state.draw.qualified) - set(state.draw.record.left[cup.departures_at_draw :])
    )
    season.lose_someone()
    season.play()
    for _ in range(3):
        season.correct(group__isnull=False)
    season.play()

    state = season.state()
    ranking = state.standings()
    assert sorted(row.entry.user_id for row in ranking) == [each.pk for each in season.captains]
    assert all(row.line.place in (index + 1, ranking[index - 1].line.place, 2) for index, row in enumerate(ranking))
    assert {key: match.players for key, match in state.matches.items()} == {
        each.spot.key: each.players for each in state.draw.fixtures if each.is_match
    }
    s.wait(time_machine, s.HOUR * 25)
    assert s.status_of(cup) == "payouts_completed"
    assert s.wallets(*(row.entry.user for row in ranking)) == [row.prize for row in ranking]
    assert (sum(row.prize for row in ranking), sum(s.wallets(*season.people))) == (cup.prize_pool, season.total)
    s.assert_settled(cup)
