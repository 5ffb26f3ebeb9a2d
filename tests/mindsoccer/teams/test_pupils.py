"""Places opened by a personal code."""

from datetime import timedelta

import pytest
from django.test import Client
from rest_framework.test import APIClient

from mindsoccer.accounts.models import User
from mindsoccer.errors import Refused
from mindsoccer.tasks import clear_old_guests
from mindsoccer.teams.models import Member
from mindsoccer.teams.people import pupils, roles, roster
from tests.support import PASSWORD, api_of, browser_of


def signed_in(code):
    browser = Client()
    browser.post("/code", {"code": code})
    return browser


def who(browser):
    return browser.get("/").context["user"].pk


def token_for(code):
    return APIClient().post("/api/auth/code", {"code": code}, "json")


def test_a_pasted_list_makes_a_card_for_each_name(team, awa, ben):
    page = browser_of(awa).post(f"/teams/{team.pk}/pupils", {"names": "Inès K.\r\n\r\n Malik \r\n"}, follow=True)
    places = team.members.exclude(code=None)
    assert [place.user.name for place in places] == ["Inès K.", "Malik"]
    assert all(place.printed_code in page.text for place in places)
    assert page.text.count('class="qr"') == 2
    for shown in (browser_of(ben).get(f"/teams/{team.pk}"), api_of(ben).get(f"/api/teams/{team.pk}")):
        assert "Malik" in shown.text
        assert places[0].code[:5] not in shown.text


@pytest.mark.parametrize(
    ("names", "cause"),
    [("Zoé\nben", "in the team twice"), ("Zoé\n" + "x" * 41, "too long"), ("\n".join("abcdefghi"), "Places left: 8")],
)
def test_a_bad_list_adds_nobody_and_keeps_what_was_typed(team, awa, names, cause):
    page = browser_of(awa).post(f"/teams/{team.pk}/pupils", {"names": names})
    assert cause in page.text
    assert names in page.text
    assert User.objects.count() == 2


def test_a_pupil_finds_their_team_on_the_home_page(place, team):
    assert f'href="{team.get_absolute_url()}"' in signed_in(place.code).get("/").text


def test_a_code_signs_in_however_it_is_typed_and_again_after_logging_out(place):
    browser = signed_in(f" {place.printed_code.lower()} ")
    assert who(browser) == place.user_id
    assert "cannot get their games back" not in browser.get("/account").text
    assert "lose for good" not in browser.get("/login").text
    assert browser.get("/wallet").status_code == 302
    browser.post("/logout")
    assert who(signed_in(place.code)) == place.user_id


@pytest.mark.parametrize("how", ["renew", "remove", "disband"])
def test_a_code_that_is_taken_back_ends_its_sessions_and_tokens(team, awa, place, how):
    browser, token = signed_in(place.code), token_for(place.code).json()["data"]["token"]
    {
        "renew": lambda: pupils.renew_code(team.pk, awa, place.user_id),
        "remove": lambda: roster.remove_player(team.pk, awa, place.user_id),
        "disband": lambda: roles.disband(team.pk, awa),
    }[how]()
    assert who(browser) is None
    assert APIClient(headers={"Authorization": f"Bearer {token}"}).get("/api/auth/me").status_code == 401
    assert token_for(place.code).status_code == 401
    if how == "renew":
        assert who(signed_in(Member.objects.get(pk=place.pk).code)) == place.user_id


def test_wrong_codes_are_throttled_and_right_ones_are_not(place):
    most = pupils.WRONG_CODES.count
    assert {token_for(place.code).status_code for _ in range(most + 1)} == {200}
    assert {token_for("AAAAA-AAAAA").status_code for _ in range(most)} == {401}
    assert token_for(place.code).status_code == 429


def test_an_idle_pupil_is_kept_until_their_place_is_gone(time, team, awa, place):
    time.shift(timedelta(days=400))
    clear_old_guests()
    assert who(signed_in(place.code)) == place.user_id
    with pytest.raises(Refused) as refusal:
        roster.leave_team(team.pk, place.user)
    assert refusal.value.code == "pupil"
    roster.remove_player(team.pk, awa, place.user_id)
    time.shift(timedelta(days=400))
    clear_old_guests()
    assert not User.objects.filter(pk=place.user_id).exists()


def test_a_pupil_who_makes_an_account_keeps_their_place_and_shuts_the_coach_out(team, place):
    coachs, token = signed_in(place.code), token_for(place.code).json()["data"]["token"]
    own = signed_in(place.code)
    own.post("/signup", {"name": "Inès", "email": "ines@example.org", "password": PASSWORD})
    assert User.objects.get(pk=who(own)).has_account
    assert place.user_id in team.player_ids()
    assert (who(coachs), token_for(place.code).status_code) == (None, 401)
    assert APIClient(headers={"Authorization": f"Bearer {token}"}).get("/api/auth/me").status_code == 401


def test_a_guest_with_something_to_lose_is_asked_first(team, place):
    guest = Client()
    guest.post(f"/teams/join/{team.invite}", {"name": "Zoé"})
    assert "Lions" in guest.post("/code", {"code": place.code}).text
    assert who(guest) != place.user_id
    guest.post("/code", {"code": place.code, "leave_games": "on"})
    assert who(guest) == place.user_id
