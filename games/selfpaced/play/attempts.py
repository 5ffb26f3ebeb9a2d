"""A person's one try at a list: opening its room, and keeping what they did there."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from functools import partial

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.engine.state import Json
from games.selfpaced import notices
from games.selfpaced.models import KIND, Attempt, GivenAnswer, QuestionList, new_key
from mindsoccer import clock
from mindsoccer.accounts.models import User
from mindsoccer.errors import Refused
from mindsoccer.live.kinds import TAP_TO_ANSWER
from mindsoccer.live.models import Room
from mindsoccer.live.rooms import opening, seals
from mindsoccer.live.rooms.changes import changing

SIDE = "A"
# The room's option that names its list.
LIST = "list"
# The command that gives a game under way its new end, `payload["at"]`.
NEW_END = "new_end"
# Someone who starts just before midnight can finish.
GRACE = timedelta(minutes=10)


def ends_at(questions: QuestionList) -> datetime:
    """When a game under way is stopped. Homework gets no grace, since its answers come out when it closes."""
    return questions.closes_at + (timedelta() if questions.use == QuestionList.Use.HOMEWORK else GRACE)


@transaction.atomic
def room_for(questions: QuestionList, user: User) -> Room:
    """The same room however often it is asked for, even once it is over. It starts when its player's socket opens."""
    User.objects.lock(user.pk)
    attempt = questions.attempts.filter(user=user).select_related("room").first()
    # One who never came to their room saw no question, and may still play if the closing date is put back.
    if attempt and attempt.room.ending != Room.Ending.NO_SHOW:
        return attempt.room
    if not questions.is_open:
        raise Refused(_("This quiz has closed, and can no longer be played."), code="closed")
    opening.require_capacity()
    opening.NEW_ROOMS.spend(user.pk)
    options: Json = {LIST: questions.pk, seals.SEALED: True, "language": questions.language}
    options |= {TAP_TO_ANSWER: questions.tapped} | ({"pack": questions.pack_id} if questions.pack_id else {})
    key, until = f"{KIND}:{new_key()}", ends_at(questions)
    room = opening.open_room(key, KIND, questions.use, options, {SIDE: [user]}, wait_until=until)
    Attempt.objects.update_or_create(question_list=questions, user=user, defaults={"room": room})
    return room


def unfinished(user_id: int) -> QuerySet[Attempt]:
    return Attempt.objects.filter(user=user_id, room__status__in=opening.UNDER_WAY)


def record(room: Room, events: Iterable[tuple[str, Json]]) -> None:
    """In the transaction that ends the room. The attempt is gone if its list or its player has been deleted."""
    tries = Attempt.objects.filter(room=room).select_related("question_list").defer("question_list__cards")
    if (attempt := tries.first()) is None:
        return
    questions = attempt.question_list
    if questions.use == QuestionList.Use.REVISION:
        # It has no table, and the room keeps its story.
        questions.delete()
        return
    attempt.answers = [answer for type_, payload in events if (answer := _answer(type_, payload))]
    attempt.score = sum(answer["points"] for answer in attempt.answers)
    attempt.complete, attempt.finished_at = len(attempt.answers) == questions.length, clock.now()
    tries.update(**{name: getattr(attempt, name) for name in ("answers", "score", "complete", "finished_at")})
    notices.tell_challenger(attempt)


def move_end(questions: QuestionList, end: datetime) -> None:
    """For the rooms under way. After the commit, since a room that ends holds its own lock first."""
    rooms = questions.attempts.filter(room__status__in=opening.UNDER_WAY).values_list("room__code", flat=True)
    for code in rooms:
        transaction.on_commit(partial(_move_end, code, end), robust=True)


def holds_seal(room_id: int) -> bool:
    """For ever: others read a person's answers on the list's page, which knows who has played."""
    return Room.objects.filter(pk=room_id, kind=KIND).exists()


def _move_end(code: str, end: datetime) -> None:
    with changing(code) as change:
        if change.room.status == Room.Status.LOBBY:
            change.update(arrive_by=end, wake_at=end)
        elif change.room.status == Room.Status.PLAYING:
            change.apply(NEW_END, payload={"at": clock.to_ms(end)})
        change.settle(change.now)


def _answer(type_: str, event: Json) -> GivenAnswer | None:
    if type_ == "ANSWER_RESULT":
        return GivenAnswer(text=event["answer"], correct=event["correct"], points=event["points"], ms=event["timeMs"])
    return GivenAnswer(text="", correct=False, points=0, ms=0) if type_ == "ACTION_TAKEN" else None
