"""Storing what players send, in batches. The room is locked only when a batch moves the game on."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from games.engine.prompts.moves import MOST_ANSWER_LENGTH, is_right
from games.marking import points
from games.questions.cards import Card
from games.tribune.models import Answer, Player, Round
from mindsoccer.accounts.models import User
from mindsoccer.errors import Invalid, Refused
from mindsoccer.hosting import prepared
from mindsoccer.inputs.text import one_line
from mindsoccer.live.models import Pulse, Room
from mindsoccer.live.rooms.changes import changing, group_of
from mindsoccer.live.runtime import heartbeat
from mindsoccer.realtime.loop import broadcast

ANSWERED = "tribune.answered"
# Commands for the kind.
ALL_ANSWERED, ALL_READY = "all_answered", "all_ready"
LATE = _("Too late: this question is closed.")
REPEATED = _("You have already answered this question. Your first answer counts.")

_locked_round = prepared.Prepared(lambda pk: Round.objects.select_for_update(no_key=True).filter(pk=pk))


class Sent(NamedTuple):
    round_id: int
    user_id: int
    text: str
    # When it reached the socket, and that socket's round trip.
    at: int
    lag_ms: int = 0
    move_id: str = ""


def clean_answer(given: object) -> str:
    text = one_line(given) if isinstance(given, str) else ""
    if not 0 < len(text) <= MOST_ANSWER_LENGTH:
        message = _("Give an answer of 1 to %(most)d characters.") % {"most": MOST_ANSWER_LENGTH}
        raise Invalid(message, field="answer", code="malformed")
    return text


class AnswerBox:
    """Where one process's answers to one room go."""

    def __init__(self, code: str) -> None:
        self.code = code
        # A round's id, its card, and the verdict on each text so far: a crowd says the same few things.
        self.judged: tuple[int, Card, dict[str, bool]] | None = None

    def store(self, batch: Sequence[Sent]) -> list[Refused | None]:
        """Returns, once the others are committed, why each answer that was refused was."""
        heartbeat.beat_if_stalled()
        refusals: list[Refused | None] = [None] * len(batch)
        for round_id in {sent.round_id for sent in batch}:
            places = [place for place, sent in enumerate(batch) if sent.round_id == round_id]
            for place, refusal in zip(places, self._store(round_id, [batch[each] for each in places]), strict=True):
                refusals[place] = refusal
        return refusals

    def _store(self, round_id: int, batch: Sequence[Sent], *, may_retry: bool = True) -> list[Refused | None]:
        right = self._judge(round_id, batch)
        with transaction.atomic():
            [round_] = _locked_round(round_id)
            is_owed_time = may_retry and round_.results is None and heartbeat.downtime_since(round_.opened_at or 0)
            if not is_owed_time:
                refusals = self._insert(round_, batch, right)
        if is_owed_time:
            # Entering the room makes up for the outage.
            with changing(self.code):
                pass
            return self._store(round_id, batch, may_retry=False)
        if None in refusals and not round_.awaited:
            tell_game(self.code, ALL_ANSWERED, round_.number)
        return refusals

    def _judge(self, round_id: int, batch: Sequence[Sent]) -> dict[str, bool]:
        """Before any lock is taken."""
        if not (judged := self.judged) or judged[0] != round_id:
            judged = self.judged = (round_id, Round.objects.values_list("card", flat=True).get(pk=round_id), {})
        _round_id, card, right = judged
        right.update({text: is_right(card, text) for text in {sent.text for sent in batch} - right.keys()})
        return right

    def _insert(self, round_: Round, batch: Sequence[Sent], right: dict[str, bool]) -> list[Refused | None]:
        # Whoever is still awaited has not answered, which spares most batches a query.
        unsure = {sent.user_id for sent in batch}.difference(round_.awaited)
        answered = set(round_.answers.filter(user__in=unsure).values_list("user", flat=True)) if unsure else set()
        refusals: list[Refused | None] = []
        rows = []
        for sent in batch:
            if sent.user_id in answered:
                refusals.append(Refused(REPEATED, code="repeated"))
            elif round_.results is not None or sent.at > (round_.deadline or 0):
                refusals.append(Refused(LATE, code="late"))
            else:
                ms = points.net_of_lag(sent.at - (round_.opened_at or 0), sent.lag_ms)
                rows.append((round_.pk, sent.user_id, sent.text, right[sent.text], ms, sent.move_id))
                answered.add(sent.user_id)
                refusals.append(None)
        if rows:
            prepared.insert(Answer, ("round", "user", "text", "correct", "ms", "move_id"), rows)
            round_.awaited = [user for user in round_.awaited if user not in answered]
            round_.answer_count += len(rows)
            prepared.update(round_, ["awaited", "answer_count"])
            broadcast(group_of(self.code), {"type": ANSWERED, "number": round_.number, "count": round_.answer_count})
        return refusals


def open_questions(user: User) -> list[str]:
    """Their texts, so that this player cannot look their answers up in the bank."""
    asked = Round.objects.filter(room__tribune_players__user=user, opened_at__isnull=False, results__isnull=True)
    return [card["text"] for card in asked.values_list("card", flat=True)]


def note_ready(code: str, number: int, user_ids: Collection[int]) -> None:
    """These players have the question's picture or sound. Its clock starts once all who are connected do."""
    waiting = Player.objects.filter(room__code=code, removed=False, ready_for__lt=number)
    waiting.filter(user__in=user_ids).update(ready_for=number)
    if not waiting.filter(process__in=Pulse.objects.values("process")).exists():
        tell_game(code, ALL_READY, number)


def tell_game(code: str, command: str, number: int) -> None:
    with changing(code) as change:
        if change.room.status == Room.Status.PLAYING and change.room.state["number"] == number:
            change.apply(command)
