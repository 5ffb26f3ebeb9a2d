import pytest

from mindsoccer.errors import NotFound, Refused
from mindsoccer.live import tasks
from mindsoccer.live.models import Room, Search, Seat
from mindsoccer.live.quick.searching import accept_bot, begin_search, cancel_search, renew_search
from mindsoccer.live.rooms import presence
from mindsoccer.social.models import Block
from tests.mindsoccer.live.ratings.darts import end, give_rating
from tests.support import api_of, browser_of, make_user, race


@pytest.fixture
def wait(time):
    """Lets seconds pass, then renews each search in turn. Returns the room that each has."""

    def wait(*searches, seconds=1):
        time.shift(seconds)
        for search in searches:
            renew_search(search.user, search.pk)
        return [Search.objects.get(pk=search.pk).room for search in searches]

    return wait


def look(user, variant="501", language="fr"):
    return begin_search(user, "darts", variant, language)


def seated(room):
    return {seat.user for seat in room.seats.all()}


def test_two_searchers_get_one_ranked_room_that_starts_when_both_arrive(awa, ben, wait):
    room, same = wait(look(awa), look(ben))
    assert room == same
    assert (room.ranked, room.status, room.options, seated(room)) == (True, "lobby", {"language": "fr"}, {awa, ben})
    for user in (awa, ben):
        presence.arrive(room.code, user.pk, f"process:{user.pk}")
    assert Room.objects.get().status == "playing"


def test_a_game_that_lasts_days_starts_at_once(awa, ben, wait, darts):
    darts.claim_after_ms = None
    assert wait(look(awa), look(ben))[0].status == "playing"


@pytest.mark.parametrize("other", [{"variant": "301"}, {"language": "en"}])
def test_modes_and_languages_do_not_mix(awa, ben, wait, other):
    assert wait(look(awa), look(ben, **other)) == [None, None]


def test_the_nearest_rating_is_chosen(awa, ben, wait):
    cleo = make_user("Cléo")
    give_rating(ben, 1090)
    give_rating(cleo, 980)
    far, near, mine = look(ben), look(cleo), look(awa)
    Search.objects.update(seen_at=mine.began_at.replace(second=1))
    assert seated(wait(mine)[0]) == {awa, cleo}
    assert wait(far, near)[0] is None


def test_the_reach_widens_with_the_wait(awa, ben, wait):
    give_rating(ben, 1500)
    searches = look(awa), look(ben)
    assert wait(*searches, seconds=9) == [None, None]
    assert all(wait(*searches))


def test_an_account_prefers_an_account_and_a_guest_plays_unranked(awa, ben, wait):
    give_rating(ben, 1050)
    guest, _, mine = look(make_user(is_guest=True)), look(ben), look(awa)
    Search.objects.update(seen_at=mine.began_at.replace(second=1))
    assert seated(wait(mine)[0]) == {awa, ben}
    assert wait(look(make_user()), guest)[0].ranked is False


def test_a_block_keeps_two_players_apart_whoever_asks(awa, ben, wait):
    Block.objects.create(blocker=awa, blocked=ben)
    searches = look(awa), look(ben)
    assert wait(*searches, seconds=60) == wait(*searches) == [None, None]
    assert all(wait(look(make_user()), searches[1]))


def test_someone_who_cancelled_is_not_paired(awa, ben, wait):
    mine, theirs = look(awa), look(ben)
    wait(theirs)
    cancel_search(ben, theirs.pk)
    assert wait(mine) == [None]


def test_someone_silent_for_five_seconds_is_not_paired_until_they_return(awa, ben, wait):
    mine, theirs = look(awa), look(ben)
    wait(theirs)
    assert wait(mine, seconds=6) == [None]
    assert all(wait(theirs, mine))


def test_someone_whose_line_dropped_just_before_is_not_paired(awa, ben, wait):
    wait(look(ben))
    assert wait(look(awa)) == [None]


def test_a_newer_search_replaces_the_older(awa, wait):
    older, newer = look(awa), look(awa)
    with pytest.raises(NotFound):
        wait(older)
    cancel_search(awa, older.pk)
    assert wait(newer) == [None]


def test_searching_again_leads_to_the_opponent_who_waits_but_not_to_an_old_game(awa, ben, wait, time):
    mine = look(awa)
    room, _ = wait(mine, look(ben))
    cancel_search(awa, mine.pk)
    assert look(awa, "301").room == room
    time.shift(31)
    assert look(awa).room is None


def test_a_bot_is_offered_after_fifteen_seconds(awa, time):
    search = look(awa)
    time.shift(14)
    with pytest.raises(Refused, match="15"):
        accept_bot(awa, search.pk, "hard")
    time.shift(1)
    room = accept_bot(awa, search.pk, "hard").room
    assert (room.ranked, {user.bot_level for user in seated(room)}) == (False, {"", "hard"})
    assert accept_bot(awa, search.pk, "easy").room == room


def test_a_person_found_meanwhile_comes_before_the_bot(awa, ben, wait):
    mine = look(awa)
    wait(mine, look(ben), seconds=20)
    assert seated(accept_bot(awa, mine.pk, "easy").room) == {awa, ben}


def test_racing_searches_seat_each_player_once(transactional_db, time):
    searches = [look(make_user()) for _ in range(8)]
    time.shift(20)
    Search.objects.update(seen_at=searches[0].began_at.replace(second=19))
    calls = [lambda search=search: renew_search(search.user, search.pk) for search in searches]
    calls += [lambda search=search: accept_bot(search.user, search.pk, "easy") for search in searches[:2]]
    for _ in range(4):
        assert [reply for reply in race(*calls) if not isinstance(reply, Search)] == []
    seats = Seat.objects.filter(user__bot_level="").values_list("user", "room")
    assert sorted(seats) == sorted(Search.objects.exclude(room=None).values_list("user", "room"))
    assert len(seats) >= 7


def test_racing_starts_leave_one_search(transactional_db):
    awa = make_user()
    assert all(isinstance(reply, Search) for reply in race(*[lambda: look(awa)] * 4))
    assert Search.objects.count() == 1


def test_old_searches_are_forgotten(awa, ben, time):
    look(awa)
    time.shift(3601)
    look(ben)
    tasks.forget_old_searches()
    assert Search.objects.get().user == ben


def test_the_api_runs_a_search_for_its_owner_only(awa, ben, time):
    api = api_of(awa)
    reply = api.post("/api/quick-play", {"kind": "darts", "mode": "501"})
    url = f"/api/quick-play/{reply.json()['data']['id']}"
    assert (reply.status_code, reply.json()["data"]["code"], reply.json()["data"]["bot_offered"]) == (201, None, False)
    assert api.post(f"{url}/bot").status_code == 409
    time.shift(15)
    assert api_of(ben).post(url).status_code == api_of(ben).post(f"{url}/bot").status_code == 404
    api_of(ben).delete(url)
    assert api.post(url).json()["data"]["bot_offered"] is True
    assert api.post(f"{url}/bot", {"level": "god"}).status_code == 422
    assert api.post(f"{url}/bot").json()["data"]["url"] == Room.objects.get().get_absolute_url()


@pytest.mark.parametrize(
    ("body", "field"),
    [({"kind": "chess", "mode": "501"}, "kind"), ({"kind": "darts", "mode": "solo"}, "mode"), ({}, "mode")],
)
def test_the_api_names_what_is_wrong(awa, body, field):
    reply = api_of(awa).post("/api/quick-play", body)
    assert (reply.status_code, list(reply.json()["errors"])) == (422, [field])


def test_the_page_asks_a_visitor_for_a_name_and_starts_nothing_by_itself(awa, client):
    assert "/quick/darts/301" in client.get("/quick").text
    assert client.get("/quick/darts/501").url == "/guest?next=%2Fquick%2Fdarts%2F501"
    assert [browser_of(awa).get(f"/quick/darts/{mode}").status_code for mode in ("501", "solo")] == [200, 404]
    assert not Search.objects.exists()


def test_the_end_of_a_quick_game_shows_the_new_rating_and_offers_another(awa, ben, wait, darts):
    darts.claim_after_ms = None
    room = end(wait(look(awa), look(ben))[0])
    page = browser_of(room.results.get(outcome="win").user).get(room.get_absolute_url()).text
    assert "<b>+138</b>" in page
    assert "Cote, désormais à 1138" in page
    assert "/quick/darts/501" in page


def test_the_page_searches_in_the_players_language_and_a_program_in_the_one_it_asks_for(awa, ben):
    wanted, phone = {"kind": "darts", "mode": "501"}, {"HTTP_ACCEPT_LANGUAGE": "en-US"}
    browser_of(awa).post("/api/quick-play", wanted, content_type="application/json", **phone)
    api_of(ben).post("/api/quick-play", wanted, **phone)
    assert [Search.objects.get(user=user).options["language"] for user in (awa, ben)] == ["fr", "en"]
