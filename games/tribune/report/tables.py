"""A report, from the questions that were asked and what each person gave."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from games.marking import standings, verdicts
from games.marking.standings import Scorer, Standing
from games.questions.cards import Card

# Under this share of right answers, in percent, a question is worth going over again.
HARD_UNDER = 35


class Asked(NamedTuple):
    number: int
    card: Card
    voided: bool = False


class Given(NamedTuple):
    text: str
    correct: bool
    points: int
    ms: int


class Entrant(NamedTuple):
    id: int
    name: str
    # By the question's number. One that they did not answer is left out.
    answers: Mapping[int, Given]
    table: str = ""


@dataclass(frozen=True)
class PlayerLine:
    id: int
    name: str
    table: str
    score: int
    rank: int
    right: int
    answers: Mapping[int, Given]


@dataclass(frozen=True)
class QuestionLine:
    number: int
    text: str
    answer: str
    voided: bool
    answered: int
    right: int
    # Of all the players, those who were silent included.
    percent_right: int
    mean_seconds: Decimal | None
    said: list[verdicts.Said]

    @property
    def is_hard(self) -> bool:
        return not self.voided and self.percent_right < HARD_UNDER


@dataclass(frozen=True)
class Report:
    # Best first.
    players: list[PlayerLine]
    questions: list[QuestionLine]
    tables: list[Standing]

    @property
    def counted(self) -> int:
        """How many questions count."""
        return sum(not question.voided for question in self.questions)

    @property
    def percent_right(self) -> int:
        return _percent(sum(player.right for player in self.players), len(self.players) * self.counted)

    def answers_of(self, player: PlayerLine) -> list[tuple[QuestionLine, Given | None]]:
        return [(question, player.answers.get(question.number)) for question in self.questions]


def build(questions: Sequence[Asked], entrants: Sequence[Entrant]) -> Report:
    counted = {asked.number for asked in questions if not asked.voided}
    by_id = {entrant.id: entrant for entrant in entrants}
    scoring = {each.id: [given for number, given in each.answers.items() if number in counted] for each in entrants}
    scorers = [Scorer(each.id, each.name, each.table, sum(g.points for g in scoring[each.id])) for each in entrants]
    players = [
        PlayerLine(
            pk, line.name, line.table, line.score, line.rank, sum(g.correct for g in scoring[pk]), by_id[pk].answers
        )
        for line in standings.of_players(scorers)
        if (pk := line.id) is not None
    ]
    return Report(players, [_question(asked, entrants) for asked in questions], standings.of_tables(scorers))


def _question(asked: Asked, entrants: Sequence[Entrant]) -> QuestionLine:
    given = [entrant.answers[asked.number] for entrant in entrants if asked.number in entrant.answers]
    right = sum(each.correct for each in given)
    return QuestionLine(
        number=asked.number,
        text=asked.card["text"],
        answer=asked.card["answer"],
        voided=asked.voided,
        answered=len(given),
        right=right,
        percent_right=_percent(right, len(entrants)),
        mean_seconds=round(Decimal(sum(each.ms for each in given)) / len(given) / 1000, 1) if given else None,
        said=verdicts.tally(asked.card, ((each.text, each.correct) for each in given)),
    )


def _percent(part: int, whole: int) -> int:
    return round(100 * part / whole) if whole else 0
