"""Teams and claimed entries in the quiz's rooms, and the top scorers."""

import pytest
from django.test import Client

from mindsoccer.errors import Invalid
from mindsoccer.live.kinds import Outcome, Share
from mindsoccer.live.models import Room
from mindsoccer.live.rooms import changes
from mindsoccer.teams.people.pupils import add_pupils
from mindsoccer.teams.people.roster import join_team
from tests.games.support import add_questions, answer, next_prompt, wait_for_wake
from tests.support import api_of, browser_of
from tests.tournaments import support as s
from tests.tournaments.entrants import support as e
from tournaments.entrants import by_name, rosters
from tournaments.entrants.scorers import scorers_of
from tournaments.lifecycle import entries, organising
from tournaments.season.arranging import arrange_match

SPRINT = {"game_type": "quiz", "quiz_mode": "sprint_final"}


@pytest.fixture(autouse=True)
def _small_bank(db, monkeypatch, no_outage):
    """Only the Sprint is started here."""
    monkeypatch.setattr("games.rooms.supply.missing", lambda *args, **options: "")
    add_questions(70, type="ECLAIR")


def seated(tournament):
    room = tournament.matches.to_play().get().room
    return sorted(room.seats.values_list("side", "user__name", "benched"))


@pytest.mark.parametrize(("mode", "size"), [("smash_b", 2), ("short_match", 2), ("full_match", 2), ("duel", 1)])
def test_a_room_opens_with_both_teams(organiser, mode, size):
    tournament, teams, _ = e.team_cup(organiser, roster=3, game_type="quiz", quiz_mode=mode)
    room = tournament.matches.get().room
    assert [(each.team, each.size) for each in room.squads.order_by("side")] == [(team, size) for team in teams]
    assert seated(tournament) == [(side, f"Team{side} {n}", n > size) for side in "AB" for n in (1, 2, 3)]


def test_a_custom_match_plays_the_organisers_rounds_in_order(organiser):
    custom = {"game_type": "quiz", "quiz_mode": "custom_match"}
    for rounds in ([], ["duel", "chess"]):
        with pytest.raises(Invalid) as refusal:
            s.make_tournament(organiser, **custom, quiz_rounds=rounds)
        assert refusal.value.field == "quiz_rounds"
    tournament, _, _ = e.team_cup(organiser, **custom, quiz_rounds=["relais", "duel", "relais"])
    assert tournament.matches.get().room.options["modes"] == ["relais", "duel", "relais"]
    assert "each match: Relay, Duel, Relay." in Client().get(tournament.get_absolute_url()).text


def test_a_new_roster_reaches_the_open_room(organiser):
    tournament, (team, _), ((_, mate), _) = e.team_cup(organiser, **SPRINT)
    join_team(s.make_player("Zoé"), team.invite)
    e.leave(team, mate)
    rosters.consent(tournament.registrations.get(team=team), organiser)
    assert seated(tournament)[:2] == [("A", "TeamA 1", False), ("A", "Zoé", False)]


def test_a_player_who_claims_an_entry_takes_its_seat(organiser):
    tournament = s.make_tournament(organiser, **SPRINT, **e.FREE)
    first, second = by_name.add(tournament, organiser, ["A", "B"])
    s.begin(tournament, [first.user, second.user])
    by_name.claim(second.claim_key, s.make_player("Owner"))
    assert seated(tournament) == [("A", "A", False), ("B", "Owner", False)]
    by_name.claim(first.claim_key, s.make_player())
    assert Room.objects.get().ranked


def test_a_team_that_claims_an_entry_takes_its_side_and_wins_if_the_other_never_comes(organiser, time_machine):
    tournament = s.make_tournament(organiser, **SPRINT, **e.FREE, team_size=2)
    first, _ = by_name.add(tournament, organiser, ["A", "B"])
    organising.start(tournament, organiser)
    team, people = e.squad("Lions")
    by_name.claim(first.claim_key, people[0], team_id=team.pk)
    assert tournament.matches.get().room.squads.filter(team=team, captain=people[0]).exists()
    s.come(tournament.matches.get(), *people)
    s.wait(time_machine, s.HOUR)
    assert str(tournament.matches.get().winning_entrant) == "Lions"


def test_a_team_that_withdraws_in_play_loses_though_its_captain_has_no_seat(organiser):
    tournament = s.make_tournament(organiser, 2, **SPRINT, team_size=2, prize_distribution={"1": 100})
    (first, _), (second, _) = (e.squad(name, 3, plays=False) for name in "AB")
    e.enter_team(tournament, first), e.enter_team(tournament, second)
    match = s.begin(tournament, [first.captain, second.captain]).matches.get()
    s.come(match, *(seat.user for seat in match.room.seats.all()))
    assert Room.objects.get().status == "playing"
    entries.withdraw(tournament, second.captain)
    assert Room.objects.get().winner == "A"


def test_top_scorers_add_up_each_players_share_over_the_matches(organiser):
    tournament, _, people = e.team_cup(organiser, 4, **SPRINT, **e.FREE)
    url = f"/api/tournaments/{tournament.pk}/scorers"
    assert Client().get(url).json()["data"] == []
    while match := tournament.matches.to_play().first():
        players = [seat.user for seat in match.room.seats.order_by("side", "rank")]
        s.come(match, *players)
        shares = {user.pk: Share(4, right, 10 * right) for user, right in zip(players, (1, 3, 2, 0), strict=True)}
        with s.committing(), changes.changing(match.room.code) as change:
            change.finish(Outcome({"A": 40, "B": 20}, "A", shares=shares), Room.Ending.PLAYED)
    data = api_of(people[0][0]).get(url).data["data"]
    assert [(each["rank"], each["user"]["name"], each["points"]) for each in data[:4]] == [
        (1, "TeamA 2", 60),
        (2, "TeamB 1", 30),
        (2, "TeamB 2", 30),
        (4, "TeamC 1", 20),
    ]
    assert (data[0]["team"]["name"], data[0]["right_answers"], data[0]["answers"], data[0]["matches"]) == (
        "TeamA",
        6,
        8,
        2,
    )
    assert "6/8" in Client().get(url.removeprefix("/api")).text


def test_a_match_played_to_its_end_enters_its_result_and_its_scorer(organiser, time_machine):
    tournament, (team, _), people = e.team_cup(organiser, **SPRINT, **e.FREE)
    match, star = tournament.matches.get(), people[0][1]
    s.come(match, *people[0], *people[1])
    code = match.room.code
    while star.pk not in next_prompt(code, time_machine)["players"]:
        wait_for_wake(code, time_machine)
    time_machine.shift(s.HOUR / 3600)
    answer(code, star, time_machine)
    with s.committing():
        while Room.objects.get().status == "playing":
            wait_for_wake(code, time_machine)
    first = scorers_of(tournament)[0]
    assert (first.user, first.team, first.right_answers, first.points > 0) == (star, team, 1, True)
    assert tournament.matches.get().winning_entrant.team == team


@pytest.mark.parametrize("twist", ["", "pupil", "referee"])
def test_a_room_says_ranked_only_if_it_can_move_a_rating(organiser, twist):
    tournament, (team, _), _ = e.team_cup(organiser, **SPRINT, **e.FREE)
    match = tournament.matches.get()
    if twist == "pupil":
        add_pupils(team.pk, team.captain, ["Inès"])
        rosters.consent(tournament.registrations.get(team=team), organiser)
    elif twist == "referee":
        arrange_match(match, organiser, referee_id=organiser.pk)
    assert (">Ranked<" in browser_of(team.captain).get(match.room.get_absolute_url()).text) == (not twist)
