"""Making a team, joining it, running it and leaving it."""

import pytest
from django.core.files.storage import default_storage
from django.test import Client
from django.urls import reverse
from django.utils import translation

from mindsoccer import clock
from mindsoccer.accounts.privacy import leaving
from mindsoccer.errors import Forbidden, NotFound, Refused
from mindsoccer.live.people import team_games
from mindsoccer.live.rooms import opening, snapshots
from mindsoccer.social.models import Block
from mindsoccer.teams import identity, signals
from mindsoccer.teams.models import MOST_PLAYERS, Team
from mindsoccer.teams.people import links, roles, roster
from tests.mindsoccer.teams.support import make_team
from tests.support import api_of, browser_of, cards_of, make_user, race
from tests.tournaments.support import picture


@pytest.fixture(autouse=True)
def _in_english():
    with translation.override("en"):
        yield


def news_of(user):
    return [card.text for card in cards_of(user)]


class TestMaking:
    @pytest.mark.parametrize("plays", [True, False])
    def test_by_the_api_its_creator_is_captain_and_others_join_by_its_invite(self, awa, ben, plays):
        made = api_of(awa).post("/api/teams", {"name": " Les  Lions "} | ({} if plays else {"plays": False}), "json")
        team = made.json()["data"]
        assert (made.status_code, team["name"], team["captain"]["id"]) == (201, "Les Lions", awa.pk)
        for _twice in range(2):
            joined = api_of(ben).post("/api/teams/join", {"invite": team["invite"]}, "json").json()["data"]
        assert [player["name"] for player in joined["roster"]] == ["Awa"] * plays + ["Ben"]
        assert joined["invite"] is None
        assert news_of(awa) == ["Ben has joined Les Lions."]
        assert [own["id"] for own in api_of(awa).get("/api/teams").json()["data"]] == [team["id"]]

    def test_a_request_sent_twice_makes_one_team(self, awa, ben, time_machine):
        def make(captain, name):
            return api_of(captain).post("/api/teams", {"name": name}, "json").json()["data"]["id"]

        first = make(awa, "Lions")
        assert make(awa, " Lions") == first
        others = {make(awa, "Lions B"), make(ben, "Lions")}
        time_machine.move_to(clock.now() + roster.REPEAT_WITHIN)
        assert len({first, *others, make(awa, "Lions")}) == 4

    def test_a_guest_cannot_run_one(self, db):
        assert api_of(make_user(is_guest=True)).post("/api/teams", {"name": "Lions"}, "json").status_code == 403

    def test_a_bad_crest_keeps_the_form_and_makes_no_team(self, awa):
        upload = picture()
        upload.file.truncate(20)
        page = browser_of(awa).post("/teams/new", {"name": "Lions", "crest": upload})
        assert "not a picture" in page.text
        assert 'value="Lions"' in page.text
        assert not Team.objects.exists()

    def test_a_crest_is_served_and_its_former_file_goes(self, team, awa, django_capture_on_commit_callbacks):
        identity.set_crest(team.pk, awa, picture())
        team.refresh_from_db()
        assert Client().get(team.crest_url)["Content-Type"] == "image/png"
        with django_capture_on_commit_callbacks(execute=True):
            identity.set_crest(team.pk, awa, picture())
        assert not default_storage.exists(team.crest.name)


class TestJoining:
    def test_a_visitor_joins_as_a_guest(self, team):
        visitor = Client()
        assert "Lions" in visitor.get(f"/teams/join/{team.invite}").text
        visitor.post(f"/teams/join/{team.invite}", {"name": "Zoé"})
        assert "Lions" in visitor.get("/teams").text
        assert team.members.last().user.is_guest

    @pytest.mark.parametrize("revoke", [links.renew_link, links.close_link, roles.disband])
    def test_a_revoked_link_admits_nobody(self, team, awa, cyr, revoke):
        revoke(team.pk, awa)
        with pytest.raises(NotFound, match="no longer works"):
            roster.join_team(cyr, team.invite)

    def test_someone_removed_stays_out_until_there_is_a_new_link(self, team, awa, ben):
        roster.remove_player(team.pk, awa, ben.pk)
        assert news_of(ben) == ["You are no longer on the roster of Lions."]
        with pytest.raises(NotFound):
            roster.join_team(ben, team.invite)
        links.renew_link(team.pk, awa)
        assert roster.join_team(ben, Team.objects.get().invite) == team

    def test_a_block_closes_the_link_without_saying_so_and_hides_names(self, team, awa, ben, cyr):
        Block.objects.create(blocker=awa, blocked=cyr)
        with pytest.raises(NotFound, match="no longer works"):
            roster.join_team(cyr, team.invite)
        roster.remove_player(team.pk, awa, ben.pk)
        Block.objects.create(blocker=ben, blocked=awa)
        assert "Lions" not in news_of(ben)[0]

    @pytest.mark.django_db(transaction=True)
    def test_the_last_place_goes_to_one_player(self, postgresql, awa):
        team = make_team(awa, [make_user() for _ in range(MOST_PLAYERS - 2)])
        late = [make_user() for _ in range(3)]
        outcomes = race(*(lambda user=user: roster.join_team(user, team.invite) for user in late))
        assert sorted(getattr(outcome, "code", "in") for outcome in outcomes) == ["full", "full", "in"]

    def test_a_higher_app_can_veto_a_change(self, team, cyr):
        def veto(**kwargs):
            raise Refused("Frozen.")

        signals.roster_changed.connect(veto)
        try:
            with pytest.raises(Refused, match="Frozen"):
                roster.join_team(cyr, team.invite)
        finally:
            signals.roster_changed.disconnect(veto)
        assert cyr.pk not in team.player_ids()


class TestRoles:
    def test_the_coachs_link_works_once_for_an_account_and_gives_no_place(self, team, awa, ben, cyr):
        links.invite_coach(team.pk, awa)
        link = Team.objects.get().coach_invite
        with pytest.raises(Forbidden):
            roster.join_team(make_user(is_guest=True), link)
        roster.join_team(cyr, link)
        with pytest.raises(NotFound):
            roster.join_team(ben, link)
        team.refresh_from_db()
        assert (team.coach, team.player_ids()) == (cyr, [awa.pk, ben.pk])
        assert news_of(awa)[0] == "Cyr now coaches Lions."

    def test_a_captain_hands_over_before_leaving(self, team, awa, ben, cyr, place):
        with pytest.raises(Refused, match="Hand the captaincy over"):
            roster.leave_team(team.pk, awa)
        with pytest.raises(NotFound):
            roles.hand_over(team.pk, awa, cyr.pk)
        with pytest.raises(Refused, match="needs an account"):
            roles.hand_over(team.pk, awa, place.user_id)
        roles.hand_over(team.pk, awa, ben.pk)
        roster.leave_team(team.pk, awa)
        assert set(news_of(ben)) == {"Awa has left Lions.", "You are now captain of Lions."}

    @pytest.mark.parametrize("plays", [True, False])
    def test_a_captain_who_does_not_play_is_warned_that_handing_over_is_leaving(self, awa, ben, plays):
        page = browser_of(awa).get(reverse("teams:manage", args=[make_team(awa, [ben], plays=plays).pk])).text
        assert (page.count("Hand over?"), "you will leave the team" in page) == (1, not plays)

    def test_a_coach_who_becomes_captain_is_coach_no_more(self, team, awa, ben):
        roles.name_coach(team.pk, awa, ben.pk)
        with pytest.raises(Refused):
            roster.remove_player(team.pk, ben, awa.pk)
        roles.hand_over(team.pk, awa, ben.pk)
        team.refresh_from_db()
        assert (team.captain, team.coach) == (ben, None)

    def test_a_disbanded_team_keeps_its_page_and_nothing_else(self, team, awa, ben):
        roles.disband(team.pk, awa)
        assert news_of(ben) == ["The team Lions has been disbanded."]
        assert not Team.objects.of(awa).exists()
        assert "disbanded" in browser_of(ben).get(team.get_absolute_url()).text
        with pytest.raises(Refused, match="dissoute"):
            links.renew_link(team.pk, awa)

    def test_an_open_lobby_follows_its_team(self, team, awa, ben, cyr, django_capture_on_commit_callbacks):
        code = opening.create_room(awa, "quiz", "sprint_final", {}).code
        team_games.bring_team(code, awa, team.pk)
        with django_capture_on_commit_callbacks(execute=True):
            roster.join_team(cyr, team.invite)
            roster.remove_player(team.pk, awa, ben.pk)
            roles.hand_over(team.pk, awa, cyr.pk)
        assert [seat.name for seat in snapshots.snapshot(code).seats] == ["Cyr", "Awa"]
        with django_capture_on_commit_callbacks(execute=True):
            roles.disband(team.pk, cyr)
        assert snapshots.snapshot(code).squads == []


class TestPersonalData:
    def test_the_download_lists_ones_teams(self, team, ben):
        [listed] = leaving.export_data(ben)["teams"]
        assert (listed["name"], listed["is_captain"]) == ("Lions", False)

    def test_a_captain_cannot_delete_their_account_while_others_need_them(self, team, awa, ben):
        with pytest.raises(Refused, match="You are captain of Lions"):
            leaving.delete_account(awa)
        roles.name_coach(team.pk, awa, ben.pk)
        leaving.delete_account(ben)
        team.refresh_from_db()
        assert team.people() == {awa.pk}
        identity.set_crest(team.pk, awa, picture())
        leaving.delete_account(awa)
        team.refresh_from_db()
        assert team.disbanded_at
        assert not team.crest
