"""Quiz rooms in the test's own database."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.engine.state import waiting
from games.questions.models import Question
from games.rooms.services import create_game
from games.rooms.variants import VARIANTS
from mindsoccer import clock
from mindsoccer.live.rooms import lobby, moves, presence, snapshots
from mindsoccer.live.runtime import sweeper


def add_questions(count=20, **fields):
    return [
        Question.objects.create(text=f"Question {n} ?", answer=f"Réponse {n}", status="published", **fields)
        for n in range(count)
    ]


def started(variant, host, *others, bot_level="", **options):
    code = create_game(host, VARIANTS[variant], options).code
    for other in others:
        lobby.join(code, other)
    if bot_level:
        lobby.add_bots(code, host, bot_level)
    lobby.start(code, host)
    return code


def open_duel(host, guest):
    """Returns the statements that it took, BEGIN and COMMIT included. The bench counts them too."""
    with CaptureQueriesContext(connection) as made:
        code = create_game(host, VARIANTS["duel"], {}).code
        lobby.join(code, guest)
        for player in (host, guest):
            presence.arrive(code, player.pk, f"here:{player.pk}")
        lobby.start(code, host)
    return [each["sql"] for each in made]


def state_of(code):
    return snapshots.snapshot(code).state


def wait_for_wake(code, time_machine):
    time_machine.move_to(clock.to_datetime(snapshots.snapshot(code).wake_at), tick=False)
    sweeper.wake(code)


def next_prompt(code, time_machine):
    while (prompt := waiting(state_of(code))[0])["request"]["kind"] == "pause":
        wait_for_wake(code, time_machine)
    return prompt


def answer(code, user, time_machine, typed=None):
    """Rightly, unless something else is typed."""
    prompt = next_prompt(code, time_machine)
    card = state_of(code)["cards"][prompt["request"]["question"]]["card"]
    moves.move(code, user, "ANSWER_SUBMIT", {"answer": typed or card["answer"]}, prompt_id=prompt["id"])
    return card
