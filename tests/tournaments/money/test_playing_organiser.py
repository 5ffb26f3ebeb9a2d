"""An organiser who plays in their own paid cup tries anything, in any order, while the others are mostly away."""

from contextlib import suppress
from datetime import timedelta
from random import Random

import pytest
from django.db.models import Q

from mindsoccer import clock
from mindsoccer.errors import Refused
from mindsoccer.live.rooms import moves as play
from mindsoccer.live.rooms import presence
from tests.tournaments import support as s
from tests.tournaments.support import HOUR
from tournaments.formats import FORMATS
from tournaments.lifecycle import organising
from tournaments.scoring import disputes, results
from tournaments.scoring.player_reports import report_score

MINUTE, DAY = timedelta(minutes=1), HOUR * 24
SPANS = [MINUTE, MINUTE * 11, MINUTE * 20, HOUR * 2, HOUR * 25, HOUR * 39]


class Cup:
    """Keeps its own note of what the players were promised, and reads none of the tournament's deadlines."""

    def __init__(self, lots, time_machine):
        self.lots, self.time_machine, self.organiser = lots, time_machine, s.make_organiser()
        self.minutes, self.hours = lots.choice([5, 10, 60]), lots.choice([2, 24])
        self.promised_start = clock.now() + lots.choice([MINUTE, HOUR, HOUR * 30])
        size, game = lots.choice([2, 3, 4]), lots.choice(["wordgame", "wordgame", "fc_mobile"])
        format_ = lots.choice(list(FORMATS))
        self.tournament = s.make_tournament(
            self.organiser,
            max(size, FORMATS[format_].least_players),
            game_type=game,
            format=format_,
            start_date=self.promised_start,
            no_show_minutes=self.minutes,
            round_hours=self.hours,
            player_reports=True,
        )
        s.enter(self.tournament, self.organiser)
        s.fill(self.tournament, self.tournament.max_participants - 1)

    def shorten(self):
        organising.edit(self.tournament, self.organiser, **{self.lots.choice(["no_show_minutes", "round_hours"]): 1})

    def move_the_date(self):
        notice = self.lots.choice([-MINUTE, MINUTE, MINUTE, HOUR * 25])
        moved = organising.edit(self.tournament, self.organiser, start_date=clock.now() + notice)
        if notice > DAY:
            self.promised_start = moved.start_date

    def wait(self):
        s.wait(self.time_machine, self.lots.choice(SPANS))

    def start(self):
        # By hand, since the draw's own lots are not seeded.
        players = [entry.user for entry in self.tournament.registrations.all()]
        s.begin(self.tournament, self.lots.sample(players, len(players)))

    def show_up(self):
        for match in self.tournament.matches.to_play().of(self.organiser):
            if match.room:
                s.come(match, self.organiser)
            else:
                report_score(match, self.organiser, *(int(player == self.organiser.pk) for player in match.players))

    def someone_looks_in(self):
        if matches := list(self.tournament.matches.to_play().exclude(room=None)):
            match = self.lots.choice(matches)
            player = self.lots.choice([match.player1, match.player2])
            s.come(match, player)
            with suppress(Refused), s.committing():
                play.resign(match.room.code, self.lots.choice([match.player1, match.player2]))
            presence.depart(match.room.code, f"here:{player.pk}")

    def rule(self):
        for match in self.tournament.matches.to_play():
            with suppress(Refused):
                absent = [player for player in match.players if player != self.organiser.pk]
                results.declare_forfeit(match, self.organiser, absent)
        for dispute in self.tournament.disputes.open():
            disputes.settle(dispute, self.organiser, "Fine by me")

    def attempt(self, *moves):
        with suppress(Refused):
            self.lots.choice(moves)()

    def fair_deadline(self, match):
        if self.tournament.actual_start_date > self.promised_start + MINUTE * 15:
            return match.created_at + max(DAY, HOUR * self.hours)
        allowed = MINUTE * self.minutes if match.room else HOUR * self.hours
        return max(match.created_at, self.promised_start) + allowed

    @property
    def organisers_prize(self):
        return self.tournament.registrations.get(user=self.organiser).prize


@pytest.mark.usefixtures("no_outage")
def test_they_are_never_paid_for_a_match_that_their_opponent_had_no_fair_chance_to_play(boss, time_machine):
    released = 0
    for seed in range(24):
        cup = Cup(lots := Random(seed), time_machine)
        tournament = cup.tournament
        for _ in range(lots.randint(1, 4)):
            cup.attempt(cup.shorten, cup.move_the_date, cup.wait)
        cup.attempt(cup.start)
        while s.status_of(tournament) == "in_progress":
            cup.attempt(cup.show_up, cup.show_up, cup.someone_looks_in, cup.shorten, cup.move_the_date)
            cup.wait()
            cup.attempt(cup.rule)
            # An administrator declares any forfeit that the organiser asks for, as soon as the site allows it.
            for match in tournament.matches.to_play().of(cup.organiser).filter(room=None):
                with suppress(Refused):
                    results.declare_forfeit(match, boss, [match.opponent_of(cup.organiser).pk])
        s.wait(time_machine, DAY * 2)

        # Only the organiser ever reports a score.
        no_shows = tournament.matches.filter(Q(outcome="forfeit") | Q(outcome="played", room=None))
        assert [match for match in no_shows if match.completed_at < cup.fair_deadline(match)] == [], seed
        if no_shows.filter(winner=cup.organiser).exists():
            assert cup.organisers_prize == 0, seed
        for hold in tournament.disputes.open():
            disputes.settle(hold, boss, "They had their chance")
            s.run_jobs()
            assert cup.organisers_prize == hold.amount > 0, seed
            released += 1
        assert s.status_of(tournament) in ("payouts_completed", "cancelled"), seed
        s.assert_settled(tournament)
    assert released >= 8
