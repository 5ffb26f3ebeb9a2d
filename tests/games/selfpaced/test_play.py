"""What all four uses share: one try, the points, and a player who comes and goes."""

from datetime import timedelta

import pytest

from games.selfpaced.links import challenges
from games.selfpaced.models import Attempt
from games.selfpaced.play import attempts
from mindsoccer.errors import Refused
from mindsoccer.live.rooms import lobby, moves, opening, presence
from mindsoccer.live.rooms.events import events_of
from tests.games.selfpaced.support import LINE, Sitting


@pytest.fixture
def challenge(bank, awa):
    return challenges.create(awa, "EN", tap_to_answer=True)


@pytest.fixture
def sitting(challenge, awa, time):
    return Sitting.at(challenge, awa, time)


def told(sitting, type_):
    return [event.payload for event in events_of(sitting.room.id) if event.type == type_]


def test_a_room_starts_when_its_player_comes_and_is_nobody_elses(challenge, awa, ben, time):
    room = attempts.room_for(challenge, awa)
    presence.arrive(room.code, ben.pk, "other:1")
    with pytest.raises(Refused):
        lobby.join(room.code, ben)
    room.refresh_from_db()
    assert room.status == "lobby"
    sitting = Sitting(room, awa, time)
    sitting.asked()
    assert [(p["kind"], p["players"], p["side"]) for p in told(sitting, "PROMPT")] == [("ask", [awa.pk], "A")]


def test_points_fall_from_1000_to_500_net_of_lag(sitting):
    sitting.answer()
    sitting.answer(after=10)
    sitting.answer(after=19.999)
    sitting.answer(False)
    presence.record_lag(LINE, 5000)
    sitting.answer(after=2.2)
    sitting.finish(misses=range(7))
    assert [verdict["points"] for verdict in told(sitting, "ANSWER_RESULT")] == [1000, 750, 500, 0, 950, 0, 0]
    assert told(sitting, "GAME_END")[0]["scores"]["A"] == Attempt.objects.get().score == 3200


def test_leaving_does_not_stop_a_clock_and_the_next_question_waits(sitting):
    sitting.asked()
    sitting.leave()
    sitting.wait(seconds=20)
    assert [verdict["timedOut"] for verdict in told(sitting, "ANSWER_RESULT")] == [True]
    sitting.wait(days=3)
    assert len(told(sitting, "PROMPT")) == 1
    sitting.come()
    sitting.wait(seconds=4)
    assert len(told(sitting, "PROMPT")) == 1
    sitting.wait(seconds=1)
    assert len(told(sitting, "PROMPT")) == 2


def test_coming_back_gives_a_question_no_more_time(sitting):
    sitting.asked()
    deadline = sitting.room.wake_at
    sitting.leave()
    sitting.wait(seconds=12)
    sitting.come()
    assert sitting.room.wake_at == deadline


def test_a_game_ends_though_its_player_leaves_after_the_last_answer(sitting):
    for _ in range(7):
        sitting.answer()
    sitting.leave()
    sitting.wait(seconds=5)
    assert Attempt.objects.values_list("score", "complete").get() == (7000, True)


def test_there_is_no_second_try(challenge, sitting, awa):
    sitting.answer()
    assert attempts.room_for(challenge, awa).code == sitting.code
    moves.resign(sitting.code, awa)
    assert attempts.room_for(challenge, awa).code == sitting.code
    with pytest.raises(Refused):
        opening.rematch(sitting.code, awa)
    assert Attempt.objects.values_list("score", "complete").get() == (1000, False)


def test_a_list_closes_on_those_who_left_it_and_to_those_who_come_late(challenge, sitting, ben, time):
    sitting.answer()
    sitting.leave()
    time.move_to(challenge.closes_at + attempts.GRACE - timedelta(seconds=1), tick=False)
    with pytest.raises(Refused, match="has closed"):
        attempts.room_for(challenge, ben)
    sitting.wait(seconds=0)
    assert not sitting.room.is_over
    sitting.wait(seconds=1)
    assert Attempt.objects.values_list("score", "complete").get() == (1000, False)


def test_a_room_opened_in_time_cannot_be_started_late(challenge, awa, time):
    room = attempts.room_for(challenge, awa)
    time.shift(timedelta(days=8))
    sitting = Sitting(room, awa, time)
    assert (sitting.room.is_over, sitting.room.state) == (True, {})


def test_editing_or_deleting_a_question_changes_no_list(challenge, bank, sitting):
    for question in bank:
        question.delete()
    assert [card["answer"] for card in sitting.finish()] == [card["answer"] for card in challenge.cards]
