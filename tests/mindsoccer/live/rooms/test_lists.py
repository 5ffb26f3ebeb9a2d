"""Lists of rooms give their templates no state."""

import pytest
from django.urls import reverse

from mindsoccer.live.models import Room
from mindsoccer.live.rooms import moves, opening
from mindsoccer.live.rooms.snapshots import Snapshot
from tests.games.support import add_questions, started
from tests.support import browser_of
from wordgame.rooms import games


def holds_a_state(value):
    if isinstance(value, Room | Snapshot):
        return True
    inner = getattr(value, "__dict__", value) if hasattr(value, "__dataclass_fields__") else value
    items = inner.values() if isinstance(inner, dict) else inner if isinstance(inner, list | tuple) else ()
    return any(map(holds_a_state, items))


@pytest.mark.parametrize(
    ("page", "lists"), [("home", ["rooms", "to_do"]), ("wordgame:home", ["under_way", "finished", "lobbies"])]
)
def test_a_list_links_to_its_rooms_and_has_none_of_their_states(awa, ben, page, lists):
    add_questions()
    started("duel", awa, ben, theme="all")
    opening.create_room(ben, "quiz", "duel", {}, public=True)
    moves.resign(games.play_bot(awa, "easy").code, awa)
    shown = [games.play_bot(awa, "easy"), games.invite_by_link(awa)]
    response = browser_of(awa).get(reverse(page))
    assert all(room.get_absolute_url() in response.text for room in shown)
    for name in lists:
        given = [list(context[name]) for context in response.context if name in context]
        assert (bool(given and all(given)), holds_a_state(given)) == (True, False)
