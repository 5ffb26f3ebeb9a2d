"""What each finished game teaches about what its players know."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction

from games.questions.cards import SECRET_WORD_CATEGORY, bank_id
from games.questions.models import Question
from games.rooms.kind import QuizRules
from games.selfpaced.models import Memory
from games.tribune import models as tribune
from games.tribune.report.stored import report_of
from mindsoccer.accounts.models import User
from mindsoccer.days import day_of
from mindsoccer.live.kinds import rules_of
from mindsoccer.live.models import Room
from mindsoccer.live.rooms.events import events_of

# A missed question is due at once. Each time it is found, it waits the next of these, and after the last it is known.
DAYS_BETWEEN = (1, 3, 7)

# A player's id, a question's id, and whether they were right.
Verdict = tuple[int, int | None, bool]


def remember_game(room: Room, **kwargs: Any) -> None:
    if room.kind == tribune.KIND:
        verdicts = list(_of_tribune(room))
    else:
        verdicts = list(_of_quiz(room)) if isinstance(rules_of(room.kind), QuizRules) else []
    if verdicts and room.finished_at:
        _remember(verdicts, room.finished_at)


@transaction.atomic
def _remember(verdicts: list[Verdict], at: datetime) -> None:
    """A game that is announced again changes nothing. Of several tries at a question, the last counts."""
    latest = {(user, question): right for user, question, right in verdicts if question}
    people = [pk for pk, user in User.objects.lock(*{user for user, _ in latest}).items() if not user.deleted_at]
    # `objects` leaves packs out, and a secret word is no question without its keeper's clues.
    of_the_bank = Question.objects.filter(pk__in={question for _, question in latest})
    questions = set(of_the_bank.exclude(categories__slug=SECRET_WORD_CATEGORY).values_list("pk", flat=True))
    held = Memory.objects.filter(user__in=people, question__in=questions)
    earlier = {(memory.user_id, memory.question_id): memory for memory in held}
    rows = []
    for (user, question), right in latest.items():
        before = earlier.get((user, question))
        if user in people and question in questions and (before is None or before.answered_at <= at):
            memory = Memory(user_id=user, question_id=question, right=right, answered_at=at)
            _schedule(memory, before)
            rows.append(memory)
    changing = ["right", "answered_at", "step", "due_on"]
    Memory.objects.bulk_create(rows, update_conflicts=True, unique_fields=["user", "question"], update_fields=changing)


def _schedule(memory: Memory, before: Memory | None) -> None:
    today = day_of(memory.answered_at)
    if not memory.right:
        memory.due_on = today
    elif before and before.due_on and before.due_on > today:
        memory.step, memory.due_on = before.step, before.due_on
    elif before and before.due_on and before.step < len(DAYS_BETWEEN):
        memory.step, memory.due_on = before.step + 1, today + timedelta(days=DAYS_BETWEEN[before.step])


def _of_quiz(room: Room) -> Iterator[Verdict]:
    """People's own answers, passes and silences, on the questions whose answer was then shown."""
    bots = {player["id"] for player in room.state.get("players", ()) if player["bot"] and not player.get("stand_in")}
    tries: list[tuple[int, int, bool]] = []
    questions: dict[int, int | None] = {}
    silent: list[int] = []
    number = 0
    for event in events_of(room.pk):
        facts = event.payload
        match event.type:
            case "QUESTION_DISPLAY":
                number = facts["questionNumber"]
            case "TIMER_END":
                # A team's silence is nobody's in particular.
                silent = facts["players"] if len(facts["players"]) == 1 else []
            case "ANSWER_RESULT" if not facts["byBot"]:
                players = [facts["playerId"]] if facts["playerId"] else silent
                tries += [(player, number, facts["correct"]) for player in players]
            case "ACTION_TAKEN" if facts["action"] == "pass" and not facts.get("byBot"):
                tries.append((facts["playerId"], number, False))
            case "ANSWER_REVEAL":
                questions[number] = facts["questionId"]
            case "REFEREE_ACT" if facts["act"] == "void":
                questions.pop(facts["questionNumber"], None)
    return ((player, questions.get(number), right) for player, number, right in tries if player not in bots)


def _of_tribune(room: Room) -> Iterator[Verdict]:
    """A silence is left out: its player may have come late, or gone home."""
    rounds = room.tribune_rounds.filter(voided=False)
    questions = {number: bank_id(card) for number, card in rounds.values_list("number", "card")}
    for player in report_of(room).players if any(questions.values()) else ():
        yield from ((player.id, questions.get(number), given.correct) for number, given in player.answers.items())
