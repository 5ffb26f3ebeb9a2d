"""What players, organisers and admins are told, in their inbox and by mail."""

from typing import Any

from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from mindsoccer.accounts.models import User
from mindsoccer.social import inbox, mail
from mindsoccer.social.models import Message
from tournaments.models import Dispute, Match, Registration, Tournament

Data = dict[str, Any]


class Notice:
    """An inbox entry. With `letter`, the mail of the same name leaves at once; otherwise the inbox mails it if unread.

    A `vital` letter is about money or a running clock, and is sent whatever the player's mail preferences.
    """

    def __init__(
        self,
        name: str,
        text: StrOrPromise,
        *,
        topic: inbox.Topic = inbox.TOURNAMENTS,
        letter: bool = False,
        vital: bool = False,
    ) -> None:
        self.text, self.vital = text, vital
        slug = f"tournament_{name}"
        self.letter = mail.register(slug, f"tournaments/mail/{name}.txt", _letter_context) if letter else None
        self.kind = inbox.register(slug, topic, self._card, **({"mail_after": None} if letter else {}))

    def send(
        self, user_id: int, tournament: Tournament, match: Match | None = None, *, key: object = "", **extra: Any
    ) -> None:
        data = {"tournament": tournament.pk, "match": match and match.pk, **extra}
        subject = f"{tournament.pk}:{data['match']}:{key}"
        inbox.notify(user_id, self.kind, subject, data)
        if self.letter and (self.vital or inbox.wants_mail(user_id, self.kind.topic)):
            mail.queue(user_id, self.letter, data, key=subject)

    def _card(self, user: User, data: Data) -> inbox.Card:
        tournament, match = _subjects(data)
        words = {"opponent": match and match.opponent_of(user), "match": match}
        url = data.get("url") or (match or tournament).get_absolute_url()
        return inbox.Card(str(self.text) % words, url=url, icon="trophy", detail=tournament.name)


def _subjects(data: Data) -> tuple[Tournament, Match | None]:
    matches = Match.objects.select_related("tournament", "player1", "player2")
    match = matches.get(pk=data["match"]) if data["match"] else None
    return match.tournament if match else Tournament.objects.get(pk=data["tournament"]), match


def _letter_context(user: User, data: Data) -> Data:
    tournament, match = _subjects(data)
    match = match or tournament.matches.to_play().of(user).first()
    opponent = match.opponent_of(user) if match else None
    entries = Registration.objects.filter(tournament=tournament).select_related("game_account")
    return {
        "tournament": tournament,
        "entry": entries.filter(user=user).last(),
        "match": match,
        "opponent": opponent,
        "opponent_entry": entries.filter(user=opponent).last() if opponent else None,
        "report": match.reports.filter(user=opponent).last() if match else None,
        "message": Message.objects.filter(pk=data.get("message", 0), removed=False).first(),
    }


REGISTERED = Notice("registered", _("Your registration is confirmed."), letter=True, vital=True)
RESCHEDULED = Notice("rescheduled", _("The start date has changed."), letter=True, vital=True)
STARTED = Notice("started", _("Your tournament has started."), letter=True)
NEXT_MATCH = Notice("next_match", _("Your next match is against %(opponent)s."), letter=True)
MESSAGE = Notice("message", _("%(opponent)s wrote about your match."), topic=inbox.MESSAGES, letter=True)
REPORTED = Notice("reported", _("%(opponent)s reported a score. Check it."), letter=True, vital=True)
REFUNDED = Notice("refunded", _("The tournament is off, and fees are refunded."), letter=True, vital=True)
CANCELLED = Notice("cancelled", _("The tournament was cancelled."), letter=True, vital=True)
PRIZE = Notice("prize", _("You won a prize. It is in your wallet."), letter=True, vital=True)
RESULT = Notice("result", _("The result of your match against %(opponent)s is in."))
MATCH_CANCELLED = Notice("match_cancelled", _("After a correction, you no longer play %(opponent)s."))
DISPUTED = Notice("disputed", _("Your match against %(opponent)s is disputed."))
SETTLED = Notice("settled", _("The dispute over your match against %(opponent)s is settled."))
DISQUALIFIED = Notice("disqualified", _("You have been disqualified."))
TO_SCORE = Notice("to_score", _("A score was reported for %(match)s. Enter the result."))
TO_SETTLE = Notice("to_settle", _("A dispute is waiting for your decision."))
STALLED = Notice("stalled", _("This tournament has had no result for 7 days."))


def tell_players(notice: Notice, match: Match, *, key: object = "") -> None:
    for player in match.players:
        notice.send(player, match.tournament, match, key=key)


def ask_organizer(match: Match) -> None:
    if match.tournament.organizer_id not in match.players:
        TO_SCORE.send(match.tournament.organizer_id, match.tournament, match, key=match.revision)


def ask_to_settle(dispute: Dispute) -> None:
    tournament = dispute.tournament
    url = reverse("admin:tournaments_dispute_change", args=[dispute.pk])
    for judge in User.objects.admins() if dispute.is_for_admins else [tournament.organizer]:
        TO_SETTLE.send(judge.pk, tournament, key=dispute.pk, url=url)
