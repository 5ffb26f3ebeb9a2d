"""A game told question by question, from its stored events. No rule is run again."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from games.engine.state import Json, Scores
from games.modes import ROUNDS
from games.questions.models import Report
from games.web.commentary import CommentaryLine, describe
from mindsoccer.live.rooms.events import StoredEvent
from mindsoccer.live.rooms.snapshots import Snapshot


@dataclass
class Passage:
    """One question and what happened to it, or something between two questions."""

    elapsed_ms: int
    number: int = 0
    question: Json | None = None
    solution: Json | None = None
    lines: list[CommentaryLine] = field(default_factory=list)
    scores: Scores | None = None
    voided: bool = False
    # Each answer of the reader's that was refused, with the status of their claim that it was right, if they made one.
    refused: dict[str, str] = field(default_factory=dict)
    # The reader has reported a mistake in the question, and no editor has answered yet.
    mistake_reported: bool = False

    @property
    def disputable(self) -> bool:
        return bool(self.refused)


@dataclass
class Chapter:
    name: str
    passages: list[Passage] = field(default_factory=list)
    points: Scores | None = None


def tell(events: Sequence[StoredEvent], room: Snapshot, reader: int | None) -> list[Chapter]:
    chapters: list[Chapter] = []
    current: Passage | None = None
    for event in (event for event in events if event.reaches(reader)):
        payload, elapsed = event.payload, event.at - events[0].at
        if event.type == "ROUND_START":
            chapters.append(Chapter(ROUNDS[payload["mode"]].name))
            current = None
        elif event.type == "ROUND_END":
            chapters[-1].points = payload["points"]
        elif event.type == "QUESTION_DISPLAY":
            current = Passage(elapsed, payload["questionNumber"], payload["question"])
            chapters[-1].passages.append(current)
        elif event.type == "ANSWER_REVEAL" and current:
            # A replay shows the question before its answer, so its picture keeps what it first said.
            first = {name: fact for name, fact in (current.question or {}).items() if name == "media"}
            current.question, current.solution, current.scores = payload["question"] | first, payload, payload["scores"]
        elif line := describe(event.type, payload, room):
            voiding = payload.get("act") == "void"
            if current is None or (current.solution and not voiding and event.type != "REFEREE_ACT"):
                current = Passage(elapsed)
                chapters[-1].passages.append(current)
            current.lines.append(line)
            current.scores = payload.get("scores", current.scores)
            current.voided |= voiding
            if is_refused_answer(event, reader):
                current.refused[payload["answer"]] = ""
    return chapters


def have_media(chapters: Sequence[Chapter]) -> bool:
    return any("media" in (passage.question or ()) for chapter in chapters for passage in chapter.passages)


def add_reports(chapters: Sequence[Chapter], reader: int) -> None:
    """Marks what the reader has already said to the editors."""
    passages = {p.solution["questionId"]: p for chapter in chapters for p in chapter.passages if p.solution}
    for report in Report.objects.filter(user=reader, question__in=passages.keys() - {None}).order_by("pk"):
        passage = passages[report.question_id]
        if report.kind == Report.Kind.MISTAKE:
            passage.mistake_reported = report.status == Report.Status.OPEN
        elif report.typed in passage.refused:
            passage.refused[report.typed] = report.status


def is_refused_answer(event: StoredEvent, player: int | None) -> bool:
    verdict = event.payload
    if event.type != "ANSWER_RESULT" or player is None:
        return False
    return verdict["playerId"] == player and not (verdict["correct"] or verdict["byBot"])


def verdicts(events: Sequence[tuple[str, Json]]) -> Iterator[tuple[int | None, str, bool]]:
    """People's answers to bank questions that were revealed and not voided: question id, text, verdict."""
    revealed = {p["questionNumber"]: p["questionId"] for type_, p in events if type_ == "ANSWER_REVEAL"}
    voided = {p["questionNumber"] for type_, p in events if type_ == "REFEREE_ACT" and p["act"] == "void"}
    for type_, verdict in events:
        if type_ == "ANSWER_RESULT" and not verdict["byBot"] and verdict["questionNumber"] not in voided:
            yield revealed.get(verdict["questionNumber"]), verdict["answer"], verdict["correct"]
