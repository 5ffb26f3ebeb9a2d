"""Teams in rooms: line-ups, benches, starting short, substitutions and each player's points."""

from datetime import timedelta

import pytest
from django.urls import reverse

from games.engine.state import waiting
from mindsoccer import clock
from mindsoccer.errors import Forbidden, Refused
from mindsoccer.live.models import Result, Room, Standing
from mindsoccer.live.people import room_chat, team_games
from mindsoccer.live.ratings import counting, skill
from mindsoccer.live.rooms import lineups, lobby, moves, opening, presence, snapshots
from mindsoccer.live.rooms.changes import changing
from mindsoccer.live.rooms.events import events_of
from mindsoccer.live.rooms.squads import TeamSheet
from mindsoccer.live.web.rendering import render_parts
from tests.games.support import add_questions, answer, next_prompt, state_of, wait_for_wake
from tests.mindsoccer.teams.support import make_team
from tests.support import browser_of, cards_of, make_user

pytestmark = pytest.mark.usefixtures("db", "time", "no_outage")


class Cast:
    """Awa captains the Lions and plays. Prof runs the Eagles, and does not."""

    def __init__(self):
        for name in ("Awa", "Ben", "Cyr", "Prof", "Dan", "Eva", "Fay", "Ref"):
            setattr(self, name.lower(), make_user(name, language="en"))
        self.lions = make_team(self.awa, [self.ben, self.cyr], "Lions")
        self.eagles = make_team(self.prof, [self.dan, self.eva, self.fay], "Eagles", plays=False)

    def sheet(self, team):
        return TeamSheet(team, team.player_ids(), team.captain_id, 2)

    def open(self, variant="sprint_final", options=None):
        sides = {"A": self.sheet(self.lions), "B": self.sheet(self.eagles)}
        until = clock.now() + timedelta(minutes=10)
        self.code = opening.open_room(
            "match:1", "quiz", variant, options or {}, sides, ranked=True, wait_until=until
        ).code
        return self.code

    def come(self, *people):
        for user in people:
            presence.arrive(self.code, user.pk, f"here:{user.pk}")

    def go(self, *people):
        for user in people:
            presence.depart(self.code, f"here:{user.pk}")

    @property
    def room(self):
        return snapshots.snapshot(self.code)

    @property
    def playing(self):
        return [[seat.name for seat in self.room.team(side)] for side in "AB"]

    def page(self, user):
        return "".join(render_parts(self.room, self.room.viewer(user and user.pk), "http://localhost").values())


@pytest.fixture
def cast():
    add_questions(150)
    add_questions(30, type="ECLAIR")
    return Cast()


@pytest.fixture
def match(cast):
    cast.open()
    return cast


def past_deadline(match, time):
    wait_for_wake(match.code, time)
    return match.room


class TestLineUp:
    def test_with_no_word_from_the_captains_those_who_come_play(self, match):
        match.come(match.cyr, match.ben, match.fay)
        assert match.room.status == "lobby"
        match.come(match.dan)
        assert (match.room.status, match.playing) == ("playing", [["Ben", "Cyr"], ["Dan", "Fay"]])
        assert [match.room.team_name(side) for side in "AB"] == ["Lions", "Eagles"]

    def test_the_teams_captain_captains_though_last_on_the_roster_and_last_to_come(self, cast):
        cast.lions.captain = cast.cyr
        cast.open()
        cast.come(cast.awa, cast.dan, cast.eva, cast.cyr)
        assert cast.room.captain("A") == state_of(cast.code)["players"][0]["id"] == cast.cyr.pk

    def test_the_game_waits_for_a_captain_who_is_looking_at_the_line_up(self, match):
        lineups.begin_choosing(match.code, match.prof.pk)
        match.come(match.awa, match.ben, match.dan, match.eva, match.fay)
        assert match.room.status == "lobby"
        with pytest.raises(Refused, check=lambda refusal: refusal.code == "full"):
            lineups.line_up(match.code, match.prof, match.fay.pk)
        lineups.put_on_bench(match.code, match.prof, match.dan.pk)
        with pytest.raises(Refused) as refusal:
            lineups.confirm(match.code, match.prof, "B")
        assert refusal.value.code == "too_few"
        lineups.line_up(match.code, match.prof, match.fay.pk)
        lineups.confirm(match.code, match.prof, "B")
        assert (match.room.status, match.playing[1]) == ("playing", ["Eva", "Fay"])

    def test_only_its_captain_and_its_coach_pick_a_line_up(self, match):
        for other in (match.ben, match.prof, match.ref):
            with pytest.raises(Forbidden):
                lineups.put_on_bench(match.code, other, match.awa.pk)
            with pytest.raises(Forbidden):
                lineups.start_short(match.code, other, "A")
        match.lions.coach = match.ref
        match.lions.save()
        lineups.put_on_bench(match.code, match.ref, match.awa.pk)
        assert match.playing[0] == ["Ben"]

    @pytest.mark.parametrize("who", ["awa", "ref"])
    def test_a_team_starts_one_short_once_its_captain_or_the_referee_says_so(self, match, who):
        with changing(match.code) as change:
            change.set_referee(match.ref.pk)
        match.come(match.awa, match.dan, match.eva)
        assert match.room.status == "lobby"
        lineups.start_short(match.code, getattr(match, who), "A")
        assert (match.room.status, match.playing[0]) == ("playing", ["Awa"])

    def test_a_changed_roster_reaches_the_lobby(self, match):
        roster = [match.awa.pk, match.cyr.pk, match.ref.pk]
        lineups.update_sheet(match.code, "A", TeamSheet(match.lions, roster, match.cyr.pk, 2))
        assert match.room.player(match.ben.pk) is None
        match.come(match.ref, match.cyr)
        assert match.playing[0] == ["Cyr", "Ref"]


class TestDeadline:
    def test_a_team_that_came_short_with_no_word_forfeits(self, match, time):
        match.come(match.awa, match.eva, match.fay)
        room = past_deadline(match, time)
        assert (room.ending, room.winner, room.everyone_came) == ("no_show", "B", False)

    def test_a_team_that_may_start_short_has_come(self, match, time):
        match.come(match.awa)
        lineups.start_short(match.code, match.awa, "A")
        assert past_deadline(match, time).winner == "A"

    def test_a_team_with_enough_players_there_never_forfeits_for_its_line_up(self, match, time):
        lineups.confirm(match.code, match.awa, "A")
        lineups.begin_choosing(match.code, match.prof.pk)
        match.come(match.awa, match.cyr, match.dan, match.eva)
        assert past_deadline(match, time).status == "playing"
        assert match.playing[0] == ["Awa", "Cyr"]

    def test_a_captain_cannot_win_by_dawdling_until_the_others_step_out(self, match, time):
        lineups.begin_choosing(match.code, match.prof.pk)
        match.come(match.dan, match.eva, match.awa, match.ben)
        match.go(match.awa, match.ben)
        assert past_deadline(match, time).status == "lobby"
        assert "Eagles has come to play" in cards_of(match.awa)[0].text
        match.come(match.awa, match.ben)
        assert match.room.status == "playing"


@pytest.fixture
def half_time(cast, time):
    """Ben has answered once, rightly, in a match of which the first half is over."""
    cast.open("custom_match", {"modes": ["sprint_final"] * 2 + ["smash_b"] * 4})
    add_questions(60, type="ECLAIR")
    cast.come(cast.awa, cast.ben, cast.cyr, cast.dan, cast.eva)
    while cast.ben.pk not in next_prompt(cast.code, time)["players"]:
        wait_for_wake(cast.code, time)
    answer(cast.code, cast.ben, time)
    while waiting(state_of(cast.code))[0]["request"]["topic"] != "half_time":
        wait_for_wake(cast.code, time)
    return cast


class TestSubstitution:
    def test_the_game_the_secrets_and_the_results_follow(self, half_time, time):
        match, code = half_time, half_time.code
        assert 'id="substitution-A"' in match.page(match.awa)
        assert "substitution" not in match.page(match.ben)
        lineups.substitute(code, match.awa, match.cyr.pk, match.ben.pk)
        with pytest.raises(Refused):
            lineups.substitute(code, match.awa, match.cyr.pk, match.ben.pk)
        assert match.playing[0] == ["Awa", "Cyr"]
        assert room_chat.TEAM.access(code, match.ben) is None

        while (prompt := next_prompt(code, time))["players"] != [match.awa.pk, match.cyr.pk] or prompt["request"][
            "kind"
        ] != "choose":
            wait_for_wake(code, time)
        offers = [event for event in events_of(match.room.id) if "options" in event.payload and event.type == "PROMPT"]
        assert offers[-1].reaches(match.cyr.pk)
        assert not offers[-1].reaches(match.ben.pk)
        with pytest.raises(Forbidden) as refusal:
            moves.move(code, match.ben, "CHOICE_SUBMIT", {"choices": [0]}, prompt_id=prompt["id"])
        assert refusal.value.code == "benched"
        with pytest.raises(Refused) as refusal:
            lineups.substitute(code, match.awa, match.ben.pk, match.cyr.pk)
        assert refusal.value.code == "not_half_time"

        moves.resign(code, match.prof)
        results = {result.user.name: result for result in Result.objects.all()}
        assert sorted(results) == ["Awa", "Ben", "Cyr", "Dan", "Eva"]
        ben = results["Ben"]
        assert (ben.outcome, ben.team, ben.answers, ben.right_answers, ben.points) == ("win", match.lions, 1, 1, 2)
        assert (results["Cyr"].answers, results["Cyr"].points) == (0, 0)
        counting.count_room(Room.objects.get())
        assert Standing.objects.get(user=match.ben, season="all").points > skill.FIRST_RATING
        assert "Cyr comes on for Ben." in browser_of(match.ben).get(reverse("games:replay", args=[code])).text

    def test_it_takes_a_substitute_who_is_there_and_a_place_for_them(self, half_time):
        match = half_time
        with pytest.raises(Refused, match="Fay"):
            lineups.substitute(match.code, match.prof, match.fay.pk, match.dan.pk)
        with pytest.raises(Refused) as refusal:
            lineups.substitute(match.code, match.awa, match.cyr.pk)
        assert refusal.value.code == "full"
        with pytest.raises(Forbidden):
            lineups.substitute(match.code, match.awa, match.cyr.pk, match.dan.pk)

    def test_a_team_is_rated_as_no_stronger_for_having_used_more_players(self):
        def after(winners, losers):
            teams = [[Standing() for _ in range(size)] for size in (winners, losers)]
            skill.rate(teams, [0, 1])
            return teams[0][0].mu, teams[1][0].mu

        assert after(3, 2) == pytest.approx(after(3, 3))


def test_a_pupil_plays_on_ranked_terms_and_gets_no_rating(cast):
    cast.ben.is_guest = True
    cast.ben.save()
    cast.open()
    cast.come(cast.awa, cast.ben, cast.dan, cast.eva)
    assert (cast.room.ranked, snapshots.snapshot(cast.code).moves_ratings) == (True, False)
    moves.resign(cast.code, cast.prof)
    counting.count_room(Room.objects.get())
    assert Result.objects.count() == 4
    assert not Standing.objects.exists()


class TestFriendly:
    @pytest.fixture
    def friendly(self, cast):
        cast.code = opening.create_room(cast.awa, "quiz", "sprint_final", {}).code
        cast.come(cast.awa)
        team_games.bring_team(cast.code, cast.awa, cast.lions.pk)
        return cast

    def test_two_teams_meet_and_meet_again(self, friendly):
        game = friendly
        assert cards_of(game.ben)[0].text == "Lions is about to play: Final Sprint."
        page = browser_of(game.prof)
        assert "Bring Eagles" in page.get(f"/r/{game.code}").text
        for _twice in range(2):
            page.post(reverse("live:bring-team", args=[game.code, game.eagles.pk]))
        game.come(game.ben, game.eva)
        lobby.start(game.code, game.awa)
        assert game.playing == [["Awa", "Ben"], ["Eva"]]
        assert game.code in page.get("/").text
        moves.resign(game.code, game.prof)

        again = opening.rematch(game.code, game.prof)
        assert opening.rematch(game.code, game.cyr) == again
        game.code = again.code
        assert [squad.name for squad in game.room.squads] == ["Lions", "Eagles"]

    def test_its_side_is_its_own(self, friendly):
        lobby.join(friendly.code, friendly.ref)
        assert friendly.playing[1] == ["Ref"]
        for refused in (
            lambda: lobby.join(friendly.code, friendly.dan, "A"),
            lambda: lobby.join(friendly.code, friendly.ben, "B"),
            lambda: lobby.add_bots(friendly.code, friendly.awa, side="A"),
            lambda: lobby.name_team(friendly.code, friendly.awa, "A", "Tigers"),
            lambda: team_games.bring_team(friendly.code, friendly.prof, friendly.eagles.pk),
            lambda: team_games.bring_team(friendly.code, friendly.ref, friendly.eagles.pk),
            lambda: team_games.withdraw_team(friendly.code, friendly.ref, "A"),
        ):
            with pytest.raises(Refused):
                refused()

    def test_a_player_who_left_comes_back_to_the_team(self, friendly):
        lobby.leave(friendly.code, friendly.ben)
        lobby.join(friendly.code, friendly.ben)
        assert friendly.room.player(friendly.ben.pk).side == "A"

    def test_taken_out_it_leaves_those_who_are_there(self, friendly):
        team_games.withdraw_team(friendly.code, friendly.awa, "A")
        assert (friendly.playing[0], friendly.room.squads, friendly.room.bench) == (["Awa"], [], [])
