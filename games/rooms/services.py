from typing import cast

from django.db import transaction
from django.utils.translation import gettext as _

from games.engine import views
from games.engine.prompts import moves
from games.engine.state import Json, State
from games.questions.models import Report
from games.questions.play import feedback
from games.rooms.kind import Quiz
from games.rooms.variants import Variant
from games.web.story import is_refused_answer
from mindsoccer.accounts.models import User
from mindsoccer.errors import Forbidden, Invalid, NotFound
from mindsoccer.live.models import Room
from mindsoccer.live.rooms import lobby, opening, seals, snapshots
from mindsoccer.live.rooms.changes import changing
from mindsoccer.live.rooms.events import events_of


@transaction.atomic
def create_game(host: User, variant: Variant, options: Json, *, public: bool = False, bot_level: str = "") -> Room:
    room = opening.create_room(host, Quiz.slug, variant.slug, options, public=public)
    if bot_level:
        lobby.add_bots(room.code, host, bot_level)
    return room


def report_question(code: str, user: User, number: int, *, kind: str, comment: str = "", answer: str = "") -> Report:
    """`answer` picks one of the player's refused answers in the room's events. By default it is their last."""
    room = snapshots.snapshot(code)
    if room.viewer(user.pk).id is None:
        raise Forbidden(_("You have no seat in this game."))
    seals.require_sight(room, user.pk)
    events = [event for event in events_of(room.id) if event.payload.get("questionNumber") == number]
    question = next((event.payload["questionId"] for event in events if event.type == "ANSWER_REVEAL"), None)
    if question is None:
        raise NotFound(_("Only a question from the bank can be reported, once its answer is out."))
    typed = [event.payload["answer"] for event in events if is_refused_answer(event, user.pk)]
    if answer and answer not in typed:
        raise Invalid(_("That is not one of your refused answers to this question."), field="answer")
    report = feedback.report(user, question, kind=kind, typed=answer or (typed[-1] if typed else ""), comment=comment)
    offered = {"answer": report.typed, "disputed": False} in views.refused_answers(cast(State, room.state), user.pk)
    if kind == Report.Kind.RIGHT and offered:
        with changing(code) as change:
            if change.room.status == Room.Status.PLAYING:
                change.apply(moves.DISPUTED, actor=user.pk, payload={"number": number, "answer": report.typed})
    return report
