"""A federation's whole season, on an injected clock."""

import random

from mindsoccer.live.models import Room
from tests.mindsoccer.teams.support import make_team
from tests.support import api_of
from tests.tournaments import support as s
from tests.tournaments.season import support as season
from tests.tournaments.season.support import DAY, MINUTE, SATURDAY, WEEK, matches_of, patch_match, play, until
from tournaments.lifecycle import entries, organising
from tournaments.lifecycle.bracket_state import standings_of
from tournaments.season import layout


def test_twelve_teams_play_six_saturdays_and_nobody_forfeits(organiser, bank, time_machine):
    random.seed(16)
    terms = {"format": "groups_then_knock_out", "groups": 3, "qualifiers": 2, "team_size": 2}
    tournament = s.make_tournament(organiser, 12, **season.DUEL | terms)
    for number in range(1, 13):
        team = make_team(s.make_player(f"Captain {number}"), [s.make_player(f"Mate {number}", 0)], f"School {number}")
        entries.register(tournament, team.captain, team_id=team.pk)
    referees = [s.make_player(f"Referee {number}", 0) for number in range(6)]
    layout.lay_out(tournament, organiser, layout.Pattern(SATURDAY, referees=referees))
    season.patch_round(organiser, tournament, 1, pack=season.secret_pack(organiser).pk)
    organising.start(tournament, organiser)

    def saturday(week, *, but=None):
        """The teams come five minutes late."""
        for minutes in (-24 * 60, -15, 5):
            until(time_machine, SATURDAY + WEEK * (week - 1) + minutes * MINUTE)
        for match in matches_of(tournament, week):
            if match != but:
                play(match)

    moved, on_paper = matches_of(tournament, 1)[0], matches_of(tournament, 2)[0]
    wednesday = SATURDAY + WEEK + 4 * DAY
    patch_match(organiser, moved, scheduled_at=wednesday, pack=season.secret_pack(organiser, "Spare").pk)
    patch_match(organiser, on_paper, on_paper=True)
    saturday(1, but=moved)
    # The second round does not wait for the match that was moved past it.
    saturday(2, but=on_paper)
    s.wait(time_machine, 3 * s.HOUR)
    score = {"player1_score": 40, "player2_score": 30}
    assert api_of(on_paper.referee).post(f"/api/matches/{on_paper.pk}/enter-score", score).status_code == 200
    until(time_machine, wednesday - 15 * MINUTE)
    play(moved)

    # The server stops once the third Saturday's rooms are open. It is back on Sunday, and the teams that evening.
    until(time_machine, SATURDAY + 2 * WEEK - 5 * MINUTE)
    season.switch_off(time_machine, DAY)
    s.wait(time_machine, MINUTE)
    s.wait(time_machine, 9 * s.HOUR)
    for match in matches_of(tournament, 3):
        assert all(any("you have more time" in text for text in s.told(each.user)) for each in match.members)
        play(match)
    for week in (4, 5, 6):
        saturday(week)
    s.wait(time_machine, 2 * DAY)

    matches = tournament.matches.all()
    assert (len(matches), {match.outcome for match in matches}) == (18 + 6, {"played"})
    assert Room.objects.filter(ending="played").count() == Room.objects.count() == 23
    assert s.status_of(tournament) == "payouts_completed"
    assert [row.line.place for row in standings_of(tournament)][:4] == [1, 2, 3, 4]
    assert sum(row.prize for row in standings_of(tournament)) == 12 * s.FEE
    s.assert_settled(tournament)
