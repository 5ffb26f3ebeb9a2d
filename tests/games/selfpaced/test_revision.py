from datetime import timedelta

import pytest

from games.questions.models import Question
from games.selfpaced import overview
from games.selfpaced.models import Memory, QuestionList
from games.selfpaced.revision import memory, sessions
from games.tribune.rooms import hosting
from games.tribune.rooms.answering import AnswerBox, Sent
from games.tribune.rooms.opening import open_tribune
from games.tribune.rooms.scene import read_scene
from mindsoccer.errors import Refused
from mindsoccer.live.models import Room
from mindsoccer.live.rooms import lobby, moves
from tests.games import support
from tests.games.packs.support import make_pack
from tests.games.selfpaced.support import Sitting, play_daily, stock
from tests.support import browser_of


def revise(user, time, misses=(), theme=""):
    return Sitting(sessions.room_for(user, "EN", theme), user, time).finish(misses)


def days_until_due(user, time):
    for days in range(30):
        if overview.due_count(user):
            return days
        time.shift(timedelta(days=1))
    return None


def test_a_missed_question_comes_back_at_growing_intervals_until_it_is_known(bank, awa, time):
    missed, waits = play_daily(awa, time, misses=[4]).cards[4], []
    while (days := days_until_due(awa, time)) is not None:
        waits.append(days)
        assert [card["id"] for card in revise(awa, time)] == [missed["id"]]
    assert waits == [0, 1, 3, 7]
    with pytest.raises(Refused, match="nothing to revise"):
        sessions.room_for(awa, "EN")
    assert not QuestionList.objects.filter(use="revision").exists()


def test_missing_it_again_starts_over(bank, awa, time):
    play_daily(awa, time, misses=[4])
    waits = []
    for misses in ([], [], [0], [], []):
        waits.append(days_until_due(awa, time))
        revise(awa, time, misses)
    assert waits == [0, 1, 3, 0, 1]


def test_a_game_announced_again_changes_nothing(bank, awa, time):
    sitting = play_daily(awa, time, misses=[4])
    revise(awa, time)
    for room in Room.objects.order_by("-pk"):
        memory.remember_game(room)
    assert Memory.objects.values_list("step", "right").get(question=sitting.cards[4]["id"]) == (1, True)


def test_every_mode_feeds_it_and_no_pack_does(bank, awa, time):
    for options in ({"language": "EN"}, {"pack": make_pack(awa, 10).pk}):
        code = support.started("marathon", awa, **options)
        support.answer(code, awa, time, "No idea")
        support.answer(code, awa, time)
        support.next_prompt(code, time)
        moves.move(code, awa, "ACTION_SUBMIT", {"action": "pass"})
        moves.resign(code, awa)
    assert (overview.due_count(awa), sessions.mastery(awa.pk)) == (2, [("sciences", 3, 1)])


def test_a_tribune_feeds_it(bank, awa, ben, time):
    code = open_tribune(awa, {"language": "EN", "questions": 1, "paced": "host"}).code
    lobby.join(code, ben)
    lobby.start(code, awa)
    hosting.act(code, awa, {"action": "next"})
    asked = read_scene(code).round
    AnswerBox(code).store([Sent(asked.pk, ben.pk, "No idea", asked.opened_at)])
    while Room.objects.get(code=code).status == "playing":
        time.shift(timedelta(seconds=30))
        hosting.act(code, awa, {"action": "next"})
    assert [each.question_id for each in sessions.due(ben.pk)] == [asked.card["id"]]


def test_a_retired_question_is_no_longer_due(bank, awa, time):
    missed = play_daily(awa, time, misses=[0, 1]).cards[0]
    Question.objects.filter(pk=missed["id"]).update(status="retired")
    assert overview.due_count(awa) == len(revise(awa, time)) == 1


def test_the_profile_shows_its_owner_alone_a_weak_theme_and_a_tap_practises_it(bank, awa, ben, time):
    play_daily(awa, time)
    stock(15, "sport", first=100)
    missed = revise(awa, time, misses=range(6), theme="sport")[:6]
    assert sessions.mastery(awa.pk) == [("sport", 10, 4), ("sciences", 10, 10)]
    phone = browser_of(awa)
    assert 'mastery--weak" name="theme" value="sport"' in phone.get(awa.get_absolute_url()).text
    seen_by_ben = browser_of(ben).get(awa.get_absolute_url()).text
    assert ("1 day in a row" in seen_by_ben, 'id="mastery"' in seen_by_ben) == (True, False)

    address = phone.post("/revision/play", {"theme": "sport"}).url
    assert phone.post("/revision/play", {"theme": "sport"}).url == address
    met = set(awa.memories.values_list("question", flat=True))
    asked = [card["id"] for card in Sitting(Room.objects.get(code=address[-6:]), awa, time).finish()]
    assert (set(asked[:6]), met & set(asked[6:]), len(asked)) == ({card["id"] for card in missed}, set(), 10)
