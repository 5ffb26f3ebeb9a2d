"""Self-paced quizzes in the test's own database."""

from datetime import timedelta

from games.engine.state import waiting
from games.questions.models import Question, Theme
from games.selfpaced.daily.selection import todays_quiz
from games.selfpaced.play import attempts
from mindsoccer.live.rooms import moves, presence, snapshots
from mindsoccer.live.runtime import sweeper
from tests.games.support import state_of, wait_for_wake

LINE = "test:1"


def stock(count, theme=None, language="EN", first=0):
    """As many easy, medium and hard questions. Each answer holds "Secret", and each explanation "Because"."""
    questions = [
        Question.objects.create(
            text=f"Riddle {n} in {language}?",
            answer=f"Secret {n}",
            wrong_choices=["Red herring", "Blind alley"],
            explanation=f"Because {n}",
            difficulty=("EASY", "MEDIUM", "HARD")[n % 3],
            language=language,
            status="published",
        )
        for n in range(first, first + count)
    ]
    if theme:
        Theme.objects.get(slug=theme).questions.add(*questions)
    return questions


class Sitting:
    """One person at their room, with their socket open. With no `time` to move, they tap past each pause."""

    def __init__(self, room, user, time):
        self.code, self.user, self.time = room.code, user, time
        self.come()

    @classmethod
    def at(cls, questions, user, time):
        return cls(attempts.room_for(questions, user), user, time)

    @property
    def room(self):
        return snapshots.snapshot(self.code)

    @property
    def prompt(self):
        return waiting(state_of(self.code))[0]

    def come(self):
        presence.arrive(self.code, self.user.pk, LINE)

    def leave(self):
        presence.depart(self.code, LINE)

    def wait(self, **span):
        self.time.shift(timedelta(**span))
        sweeper.wake(self.code)

    def asked(self):
        """Waits for the next question, and returns its card."""
        while (request := self.prompt["request"])["kind"] == "pause":
            self.pass_pause()
        return state_of(self.code)["cards"][request["question"]]["card"]

    def pass_pause(self):
        if self.time:
            wait_for_wake(self.code, self.time)
        else:
            moves.move(self.code, self.user, "ACTION_SUBMIT", {"action": "continue"})

    def answer(self, right=True, *, after=0):
        card = self.asked()
        if after:
            self.time.shift(timedelta(seconds=after))
        moves.move(self.code, self.user, "ANSWER_SUBMIT", {"answer": card["answer"] if right else "Red herring"})
        return card

    def finish(self, misses=()):
        """Answers what is left, wrongly where `misses` holds the question's index. Returns the cards."""
        board, cards = state_of(self.code), []
        for index in range(len(board["board"]["marks"]["A"]), len(board["setup"]["rounds"][0]["options"]["seconds"])):
            cards.append(self.answer(index not in misses))
        self.pass_pause()
        assert self.room.is_over
        return cards


def play_daily(user, time, misses=(), language="EN"):
    sitting = Sitting.at(todays_quiz(language), user, time)
    sitting.cards = sitting.finish(misses)
    return sitting
