import random

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from mindsoccer.accounts.privacy import leaving
from mindsoccer.errors import Forbidden, Refused
from mindsoccer.social.conversations import chat
from mindsoccer.teams.people.roster import join_team
from tests.mindsoccer.teams.support import make_team
from tests.support import api_of, browser_of, make_user, mentions
from tests.tournaments import support as s
from tests.tournaments.entrants import support as e
from tournaments.entrants import rosters
from tournaments.formats import FORMATS
from tournaments.lifecycle import entries, organising
from tournaments.lifecycle.bracket_state import standings_of
from tournaments.models import Dispute, Match
from tournaments.people import access
from tournaments.people.chat import MATCH_CHAT
from tournaments.scoring import disputes, player_reports, results


def register(tournament, user, **body):
    body["game_account_id"] = s.account_of(user)
    return api_of(user).post(f"/api/tournaments/{tournament.pk}/register", body, format="json")


class TestRegistering:
    def test_the_captain_pays_and_the_api_shows_the_teams_beside_their_captains(self, organiser):
        tournament = s.make_tournament(organiser, 2, team_size=2)
        (lions, people), (eagles, _) = e.squad("Lions", 3), e.squad("Eagles")
        answer = register(tournament, people[0], team_id=lions.pk)
        assert (answer.status_code, answer.data["data"]["team_id"], s.wallets(*people)) == (
            201,
            lions.pk,
            [0, 500, 500],
        )
        e.enter_team(tournament, eagles)
        s.begin(tournament, [lions.captain, eagles.captain])
        mate = api_of(people[1])
        (match,) = mate.get("/api/matches/my/matches").data["data"]
        assert (match["team1"]["name"], match["team2"]["name"]) == ("Lions", "Eagles")
        assert (match["player1"]["id"], match["opponent"]["id"]) == (lions.captain_id, eagles.captain_id)
        listed = mate.get(f"/api/tournaments/{tournament.pk}/participants").data["data"][0]["roster"]
        assert [each["user"]["id"] for each in listed] == [each.pk for each in people]

    def test_each_refusal_names_its_cause_and_moves_no_money(self, organiser):
        tournament, singles = s.make_tournament(organiser, team_size=2), s.make_tournament(organiser)
        (lions, (_, mate)), (short, (lone,)) = e.squad("Lions"), e.squad("Short", 1)
        e.enter_team(tournament, lions)
        poacher = s.make_player()
        poachers, reserves = make_team(poacher, [mate]), make_team(lions.captain, [lone], "Reserves")
        for cup, user, team, status, cause in [
            (tournament, lone, None, 422, "is for teams"),
            (tournament, lone, short.pk, 422, "2 players are needed, and it has 1"),
            (tournament, lone, poachers.pk, 403, "Only its captain"),
            (tournament, lone, 10**9, 404, "no such team"),
            (tournament, poacher, poachers.pk, 409, "Lions 2 is already in this tournament with Lions"),
            (tournament, lions.captain, reserves.pk, 409, "needs another captain"),
            (singles, poacher, poachers.pk, 422, "single players"),
        ]:
            answer = register(cup, user, team_id=team)
            assert (answer.status_code, cause in answer.data["message"]) == (status, True), answer.data
        assert (e.entered(tournament), s.wallets(lone, poacher)) == (["Lions"], [500, 500])

    def test_the_word_game_takes_no_teams(self, organiser):
        with pytest.raises(Refused) as refusal:
            s.make_tournament(organiser, game_type="wordgame", team_size=2)
        assert refusal.value.field == "team_size"

    def test_the_page_offers_ones_teams_or_says_how_to_get_one(self, organiser):
        tournament, (team, (captain, mate)) = s.make_tournament(organiser, team_size=2), e.squad("<i>Lions")
        url = f"{tournament.get_absolute_url()}/register"
        assert "not the captain of a team" in browser_of(mate).get(url).text
        assert "&lt;i&gt;Lions (2 players)" in browser_of(captain).get(url).text
        browser_of(captain).post(url, {"entry_fee": s.FEE, "team_id": team.pk, "game_username": "Us"})
        page = browser_of(mate).get(tournament.get_absolute_url()).text
        assert ("Your team is registered" in page, "/withdraw" in page, "<i>Lions" in page) == (True, False, False)
        with pytest.raises(Forbidden, match="captain"):
            entries.withdraw(tournament, mate)


class TestRosters:
    def test_it_follows_the_team_until_the_start(self, organiser):
        tournament, (team, (captain, mate)) = s.make_tournament(organiser, team_size=2), e.squad("Lions")
        e.enter_team(tournament, team)
        e.leave(team, mate)
        assert (e.roster(tournament, team), access.is_entered(tournament, mate)) == ([captain], False)
        assert any("too short" in text for text in s.told(captain))
        join_team(newcomer := s.make_player(), team.invite)
        assert e.roster(tournament, team) == [captain, newcomer]
        assert s.told(newcomer)[-1] == "You are on the roster of a team in this tournament. Team: Lions."

    @pytest.mark.parametrize("how", ["leaves", "withdraws"])
    def test_someone_in_two_teams_is_on_the_first_roster_until_they_are_free(self, organiser, how):
        tournament = s.make_tournament(organiser, team_size=2)
        (lions, (_, both)), (eagles, people) = e.squad("Lions"), e.squad("Eagles")
        e.enter_team(tournament, lions), e.enter_team(tournament, eagles)
        join_team(both, eagles.invite)
        assert e.roster(tournament, eagles) == people
        assert "Nobody can be in two entries" in browser_of(people[0]).get(tournament.get_absolute_url()).text
        e.leave(lions, both) if how == "leaves" else entries.withdraw(tournament, lions.captain)
        assert e.roster(tournament, eagles) == [*people, both]

    def test_after_the_start_a_change_needs_consent_and_nobody_changes_sides(self, organiser):
        tournament, (team, rivals), ((captain, mate), _) = e.team_cup(organiser)
        join_team(newcomer := s.make_player("New"), team.invite)
        e.leave(team, mate)
        assert e.roster(tournament, team) == [captain, mate]
        assert s.told(organiser) == ["A team has changed its roster, which needs your consent. Team: TeamA."]
        assert f"Leaving: {mate}." in browser_of(captain).get(reverse("teams:manage", args=[team.pk])).text
        desk, url = browser_of(organiser), f"/admin/tournaments/tournament/{tournament.pk}/entrants/"
        assert "1 roster waits" in desk.get(url.replace("entrants", "change")).text
        assert "changed again" in desk.post(url, {"do": "consent", "entrant": captain.pk}, follow=True).text
        desk.post(url, {"do": "consent", "entrant": captain.pk, "joining": newcomer.pk})
        assert e.roster(tournament, team) == [captain, newcomer]
        join_team(mate, rivals.invite)
        rosters.consent(tournament.registrations.get(team=rivals), organiser)
        assert mate not in e.roster(tournament, rivals)
        match = Match.objects.get()
        assert (mate.pk in match.people, match.involves(mate.pk)) == (False, True)

    def test_a_player_who_deletes_their_account_leaves_the_roster(self, organiser):
        tournament, (team, _), ((captain, mate), _) = e.team_cup(organiser, **e.FREE)
        assert leaving.export_data(mate)["tournaments"]["rosters"][0]["entry__team__name"] == "TeamA"
        leaving.delete_account(mate)
        assert e.roster(tournament, team) == [captain]

    def test_an_entered_team_cannot_disband(self, organiser):
        tournament, (team, _), _ = e.team_cup(organiser)
        with pytest.raises(Refused, match="entered in “Cup”"):
            e.disband(team)
        entries.withdraw(tournament, team.captain)
        e.disband(team)


class TestTheWholeRoster:
    def test_it_sees_a_private_tournament_is_told_and_chats_but_only_the_captain_reports(self, organiser):
        tournament, _, ((captain, mate), (rival, rival_mate)) = e.team_cup(organiser, visibility="private")
        match = tournament.matches.get()
        assert browser_of(mate).get(f"/tournaments/{tournament.pk}").status_code == 200
        assert browser_of(make_user()).get(match.get_absolute_url()).status_code == 404
        assert "Your opponent: TeamB" in s.letters(mate)[-1].body
        chat.post(MATCH_CHAT.key(match.pk), mate, "At eight?")
        assert [line.text for line in chat.history(MATCH_CHAT.key(match.pk), rival_mate)] == ["At eight?"]
        assert (s.told(rival)[-1], s.told(captain)[-1]) == (
            "TeamA wrote about your match.",
            "Your tournament has started.",
        )
        with pytest.raises(Forbidden, match="captain"):
            player_reports.report_score(match, mate, 1, 0)
        results.enter_score(match, organiser, 1, 0)
        assert s.told(rival_mate)[-1] == "Your tournament ends with your match against TeamA."

    def test_an_organiser_on_a_roster_never_rules_on_that_team_even_after_leaving_it(self, organiser, boss):
        tournament = s.make_tournament(organiser, 2, team_size=2, prize_distribution={"1": 100})
        (own, _), (other, _) = e.squad("Own"), e.squad("Other")
        join_team(organiser, own.invite)
        entry, _ = e.enter_team(tournament, own), e.enter_team(tournament, other)
        match = s.begin(tournament, [own.captain, other.captain]).matches.get()
        e.leave(own, organiser)
        with pytest.raises(Forbidden, match="administrator"):
            rosters.consent(entry, organiser)
        rosters.consent(entry, boss)
        with pytest.raises(Forbidden, match="own match"):
            results.enter_score(match, organiser, 1, 0)
        assert (list(Match.objects.to_score(organiser)), list(Match.objects.of_organiser())) == ([], [match])
        dispute = disputes.open_dispute(match, other.captain, "Unfair")
        assert (access.may_settle(dispute, organiser), list(Dispute.objects.for_admins())) == (False, [dispute])

    def test_every_page_names_the_teams(self, organiser):
        tournament, _, _ = e.team_cup(organiser)
        s.play_out(tournament)
        desk, url = browser_of(organiser), tournament.get_absolute_url()
        admin = f"/admin/tournaments/tournament/{tournament.pk}"
        pages = [url, f"{url}/bracket", f"{url}/standings", f"{url}/projector", f"/matches/{Match.objects.get().pk}"]
        for page in [*pages, f"{admin}/export/?sheet=matches", f"{admin}/disqualify/", "/admin/tournaments/match/"]:
            text = desk.get(page).text
            assert ("TeamB" in text, "TeamB 1" in text) == (True, False), page

    def test_a_team_mate_finds_their_team_marked_in_the_bracket_and_the_table(self, organiser):
        tournament, _, ((_, mate), _) = e.team_cup(organiser)
        client, url = browser_of(mate), tournament.get_absolute_url()
        bracket = client.get(f"{url}/bracket").text
        assert (bracket.count("seat--mine"), bracket.count(" crest")) == (1, 2)
        assert client.get(f"{url}/standings").text.count('class="mine') == 1

    def test_a_teams_page_has_its_fixtures_and_record_but_keeps_private_tournaments_private(self, organiser):
        tournament, teams, people = e.team_cup(organiser, 4, format="round_robin", visibility="private")
        for scores in [(2, 0), (1, 1)]:
            match = tournament.matches.to_play().of(teams[0].captain).first()
            results.enter_score(match, organiser, *scores[:: 1 if match.team1 == teams[0] else -1])
            for other in tournament.matches.to_play().filter(round=match.round):
                results.enter_score(other, organiser, 0, 0)
        page = browser_of(people[0][1]).get(teams[0].get_absolute_url()).text
        assert all(words in page for words in ("1 win<", "1 draw<", "0 defeats", "Matches to play"))
        assert not mentions(Client().get(teams[0].get_absolute_url()).text, "Cup")


@pytest.mark.parametrize("path", ["", "/rounds", "/participants", "/standings"])
def test_lists_of_teams_take_no_more_queries_as_they_grow(organiser, path):
    counts, client = [], api_of(organiser)
    for size in (2, 2, 8):
        tournament, _, _ = e.team_cup(organiser, size, **e.FREE)
        with CaptureQueriesContext(connection) as queries:
            assert client.get(f"/api/tournaments/{tournament.pk}{path}").status_code == 200
        counts.append(len(queries))
    assert counts[1] == counts[2]


def test_a_teams_list_of_matches_takes_no_more_queries_as_it_grows(organiser):
    counts = []
    for size in (2, 6):
        tournament, _, people = e.team_cup(organiser, size, format="round_robin", **e.FREE)
        s.play_out(tournament)
        client = api_of(people[0][1])
        with CaptureQueriesContext(connection) as queries:
            rows = client.get("/api/matches/my/matches").data["data"]
        assert [row["is_winner"] for row in rows] == [row["team1"]["name"] == "TeamA" for row in rows]
        counts.append((len(rows), len(queries)))
    assert counts == [(1, counts[0][1]), (5, counts[0][1])]


class TestHandingOver:
    @pytest.mark.parametrize("format_", FORMATS)
    @pytest.mark.parametrize("count", [5, 8])
    def test_it_changes_no_result_and_the_prize_follows_it(self, organiser, time_machine, format_, count):
        tournament, teams, people = e.team_cup(organiser, count, format=format_)
        lots = random.Random(count)

        def table():
            tournament.refresh_from_db()
            rows = [(row.entry.team_id, row.line.place, row.line.points) for row in standings_of(tournament)]
            return rows, list(tournament.matches.current().values_list("pk", "team1", "team2"))

        while match := tournament.matches.to_play().first():
            results.enter_score(match, organiser, *lots.sample(range(4), 2))
            before, index = table(), lots.randrange(count)
            e.hand_over(teams[index], next(each for each in people[index] if each != teams[index].captain))
            assert table() == before
        assert not tournament.matches.filter(status="cancelled").exists()
        winner = standings_of(tournament)[0].entry.team
        (purse,) = s.wallets(winner.captain)
        time_machine.shift(s.HOUR * 25)
        s.run_jobs()
        assert s.wallets(winner.captain) == [purse + count * s.FEE]
        s.assert_settled(tournament)

    @pytest.mark.parametrize("end", ["withdrawal", "cancellation"])
    def test_a_refund_goes_to_whoever_paid(self, organiser, end):
        tournament, (team, people) = s.make_tournament(organiser, team_size=2), e.squad("Lions", 3)
        e.enter_team(tournament, team)
        e.hand_over(team, people[1])
        e.hand_over(team, people[2])
        e.leave(team, people[0])
        with pytest.raises(Refused, match="You paid for Lions in “Cup”"):
            leaving.delete_account(people[0])
        entries.withdraw(tournament, people[2]) if end == "withdrawal" else organising.cancel(tournament, organiser)
        assert s.wallets(*people) == [500, 500, 500]
        if end == "cancellation":
            assert ["back in your wallet" in s.letters(each)[-1].body for each in people] == [True, False, False]

    def test_a_captain_hands_over_before_deleting_their_account(self, organiser):
        tournament, (team, _), ((captain, mate), _) = e.team_cup(organiser, **e.FREE)
        with pytest.raises(Refused, match="captain of TeamA in “Cup”"):
            leaving.delete_account(captain)
        e.hand_over(team, mate)
        leaving.delete_account(captain)
        assert (tournament.matches.get().player1, e.roster(tournament, team)) == (mate, [mate])

    def test_it_is_refused_to_someone_from_another_entry(self, organiser):
        tournament, (team, _), ((captain, _), (_, rival)) = e.team_cup(organiser)
        join_team(rival, team.invite)
        with pytest.raises(Refused, match="In “Cup”: TeamB 2 is already"):
            e.hand_over(team, rival)
        team.refresh_from_db()
        assert (team.captain, tournament.matches.get().player1) == (captain, captain)

    def test_two_captains_of_one_team_neither_agree_on_a_score_nor_dispute_twice(self, organiser):
        tournament, (team, _), ((captain, mate), _) = e.team_cup(organiser, player_reports=True)
        match = tournament.matches.get()
        player_reports.report_score(match, captain, 9, 0)
        disputes.open_dispute(match, captain, "Late")
        e.hand_over(team, mate)
        player_reports.report_score(match, mate, 9, 0)
        assert tournament.matches.get().is_open
        with pytest.raises(Refused, match="already disputed"):
            disputes.open_dispute(match, mate, "Late again")
