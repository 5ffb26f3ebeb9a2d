"""No answer of a self-paced quiz reaches someone who has not played it, by any page, route or socket."""

import re
from datetime import timedelta

import pytest

from games.packs import from_bank
from games.selfpaced.daily.selection import todays_quiz
from games.selfpaced.links import challenges, homework
from games.selfpaced.models import Memory
from games.selfpaced.revision import sessions
from mindsoccer import clock
from mindsoccer.live.rooms import moves
from tests.games.packs.support import make_pack
from tests.games.selfpaced.support import Sitting, stock
from tests.safety.wire import talk

OUTSIDERS = ("visitor", "guest", "stranger", "editor", "insider")
SECRETS = r"Secret \d+|Because \d+|Riddle \d+|Red herring"


@pytest.fixture
def time(time_machine, no_outage, world):
    """The day after the world's own daily quiz."""
    time_machine.move_to(clock.now() + timedelta(days=1), tick=False)
    stock(30, "sciences")
    return time_machine


def told_to(world, role, questions, code):
    page, room = questions.get_absolute_url(), f"/r/{code}"
    paths = [f"{page}{end}" for end in ("", f"?with={world.rival.pk}", "/report?by=question", "/report.csv")]
    paths += [f"{room}{end}" for end in ("", "/projector", "/summary", "/replay", "/report")]
    paths += [f"/api/games/{code}", f"/api/self-paced/{questions.key}", "/api/daily?language=en", "/revision", "/inbox"]
    told = [world.client(role).get(path).content.decode() for path in paths]
    told.append(world.client(role).post(f"{room}/questions/1/report", {"kind": "mistake", "comment": "?"}).text)
    for socket in ("page", "page?projector=1", "events"):
        told += talk(f"/ws/games/{code}/{socket}", world.client(role)).frames
    return set(re.findall(SECRETS, "\n".join(told)))


@pytest.mark.parametrize("use", ["daily", "challenge"])
def test_a_game_is_told_to_its_player_alone(world, sockets, time, use):
    questions = todays_quiz("EN") if use == "daily" else challenges.create(world.insider, "EN")
    sitting = Sitting.at(questions, world.rival, time)
    sitting.answer(False)
    assert told_to(world, "guest", questions, sitting.code) == set()
    sitting.finish()
    assert [role for role in OUTSIDERS if told_to(world, role, questions, sitting.code)] == []
    assert len(told_to(world, "rival", questions, sitting.code)) == 3 * questions.length + 1


def test_giving_up_shows_only_what_was_asked(world, sockets, time):
    quiz = todays_quiz("EN")
    finished = Sitting.at(quiz, world.rival, time)
    finished.finish()
    quitter = Sitting.at(quiz, world.people["guest"], time)
    number = quitter.answer()["answer"].removeprefix("Secret ")
    assert told_to(world, "guest", quiz, finished.code) == set()
    moves.resign(quitter.code, quitter.user)
    told = told_to(world, "guest", quiz, finished.code)
    assert told == {f"{word} {number}" for word in ("Secret", "Because", "Riddle")}


def test_homework_keeps_its_answers_until_it_closes(world, sockets, time):
    written = [{"text": f"Task {n}?", "answer": f"Secret {n}", "explanation": f"Because {n}"} for n in (1, 2)]
    work = homework.create(world.insider, make_pack(world.insider, written).pk)
    Sitting.at(work, world.rival, time).finish()
    pupil = Sitting.at(work, world.people["guest"], time)
    pupil.finish(misses=[0, 1])
    assert told_to(world, "guest", work, pupil.code) == {"Red herring"}
    homework.close(work)
    assert told_to(world, "guest", work, pupil.code) == {
        "Red herring",
        "Secret 1",
        "Secret 2",
        "Because 1",
        "Because 2",
    }
    assert told_to(world, "stranger", work, pupil.code) == set()


def test_the_banks_search_revision_and_challenges_leave_out_what_is_still_to_play(world, time):
    user, quiz = world.people["stranger"], todays_quiz("EN")
    todays, pack = {card["id"] for card in quiz.cards}, make_pack(user, 1)
    pack.language = "EN"

    def found():
        return set(from_bank.search(user, pack).values_list("pk", flat=True))

    def dealt(cards):
        return {card["id"] for card in cards}

    assert (len(found()), found() & todays) == (20, set())
    for pk in todays:
        Memory.objects.create(user=user, question_id=pk, right=False, answered_at=clock.now(), due_on=quiz.day)
    assert not sessions.due(user.pk).exists()
    assert dealt(Sitting(sessions.room_for(user, "EN", "sciences"), user, time).finish()).isdisjoint(todays)

    Sitting.at(quiz, user, time).finish()
    assert len(found()) == 30
    challenge = challenges.create(user, "EN")
    assert dealt(challenge.cards).isdisjoint(todays)
    Sitting.at(challenge, user, time)
    assert (len(found()), found() & dealt(challenge.cards)) == (23, set())
