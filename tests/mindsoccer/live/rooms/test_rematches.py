import pytest

from mindsoccer.errors import Refused
from mindsoccer.live.models import Room
from mindsoccer.live.rooms import lobby, moves, opening
from tests.games.support import add_questions
from tests.support import browser_of

UNRANKED = "it is not ranked"


def finished(awa, ben, key="quick:1", kind="quiz", variant="duel", options=None, ranked=True):
    add_questions()
    sides = {"A": [awa], "B": [ben]}
    room = opening.open_room(key, kind, variant, options or {"theme": "all"}, sides, ranked=ranked, start_now=True)
    moves.resign(room.code, awa)
    return room


def play_again(room, awa, ben):
    again = opening.rematch(room.code, awa)
    assert opening.rematch(room.code, ben) == again
    lobby.start(again.code, awa)
    return again


def page(room, user):
    return browser_of(user).get(room.get_absolute_url()).text


def test_once_a_rematch_is_over_any_game_of_the_series_leads_to_the_same_new_one(awa, ben):
    first = finished(awa, ben)
    second = play_again(first, awa, ben)
    assert ("Join the rematch" in page(first, ben), opening.rematch(first.code, ben)) == (True, second)
    moves.resign(second.code, ben)
    assert ("Join the rematch" in page(first, ben), 'id="rematch"' in page(first, ben)) == (False, True)
    third = opening.rematch(first.code, ben)
    assert opening.rematch(second.code, awa) == third
    assert (third.status, third.seats.count(), Room.objects.count()) == ("lobby", 2, 3)


def test_someone_who_missed_the_rematch_can_watch_it_and_then_ask_for_their_own(awa, ben):
    first = finished(awa, ben)
    second = opening.rematch(first.code, awa)
    lobby.add_bots(second.code, awa)
    lobby.start(second.code, awa)
    assert opening.rematch(first.code, ben) == second
    moves.resign(second.code, awa)
    assert opening.rematch(first.code, ben).host == ben


@pytest.mark.parametrize(
    ("terms", "said"),
    [
        ({"key": "match:1"}, "tournoi"),
        ({"kind": "wordgame", "variant": "classic", "options": {"bracket": True}}, "ne peut pas être rejouée"),
    ],
)
def test_a_bracket_game_has_no_rematch(awa, ben, terms, said):
    room = finished(awa, ben, **terms)
    with pytest.raises(Refused, match=said):
        opening.rematch(room.code, awa)
    assert 'id="rematch"' not in page(room, awa)


@pytest.mark.parametrize("ranked", [True, False])
def test_the_rematch_of_a_ranked_game_says_that_it_is_not(awa, ben, ranked):
    room = finished(awa, ben, ranked=ranked)
    again = opening.rematch(room.code, awa)
    assert [UNRANKED in page(each, awa) for each in (room, again)] == [ranked, ranked]
    assert not again.ranked
