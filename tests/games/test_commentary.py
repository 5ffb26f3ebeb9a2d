import pytest

from games import story
from games.services import create_game
from games.variants import VARIANTS
from mindsoccer.live import lobby, play, snapshots
from mindsoccer.live.events import events_of
from tests.games.rooms import add_questions, next_prompt
from tests.support import make_user

pytestmark = pytest.mark.django_db


def test_naming_a_climber_and_a_joker_is_told_in_words(time_machine):
    for difficulty in ("EASY", "MEDIUM", "HARD"):
        add_questions(4, difficulty=difficulty)
    awa = make_user("Awa")
    code = create_game(awa, VARIANTS["cime"], {}).code
    for name in ("Koffi", "Sena"):
        lobby.join(code, make_user(name))
    lobby.start(code, awa)
    for type_, payload in (
        ("CHOICE_SUBMIT", {"choices": [0]}),
        ("ACTION_SUBMIT", {"action": "joker"}),
        ("CHOICE_SUBMIT", {"choices": [1]}),
    ):
        play.move(code, awa, type_, payload, prompt_id=next_prompt(code, time_machine)["id"])

    room = snapshots.snapshot(code)
    [chapter] = story.tell(events_of(room.id), room, None)
    told = [" ".join(line.text.split()) for passage in chapter.passages for line in passage.lines]
    assert told == ["En jeu pour Les Bleus : Awa", "Awa prend un joker.", "Joker : Sena"]
