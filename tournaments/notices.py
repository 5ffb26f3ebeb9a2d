"""What players, organisers and admins are told, in their inbox and by mail."""

from collections.abc import Callable
from datetime import timedelta
from functools import cache
from typing import Any

from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from mindsoccer.accounts.models import User
from mindsoccer.hosting.prepared import Prepared
from mindsoccer.social.models import Message
from mindsoccer.social.notifications import inbox, mail
from tournaments.models import Dispute, Match, Registration, Status, Tournament

Data = dict[str, Any]
PUSH_FOR = timedelta(minutes=30)

# A cup's start writes to hundreds of players, while they come to their rooms.
_matches = Match.objects.select_related("tournament", "round", "player1", "player2", "room").defer("room__state")
_match = Prepared(lambda pk: _matches.filter(pk=pk))
_next_match = Prepared(lambda pk, user: _matches.filter(tournament=pk).to_play().of(user).order_by("due_at", "pk")[:1])
_tournament = Prepared(lambda pk: Tournament.objects.filter(pk=pk))


class Notice:
    """An inbox entry. With `letter`, the mail of the same name leaves at once; otherwise the inbox mails it if unread.

    A `vital` letter is about money or a running clock, and is sent whatever the player's mail preferences; a
    `timed` one is vital in a paid tournament. `remark` adds to the text. Once `is_stale`, the entry no longer shows.
    An `urgent` one calls the player to a match, and also goes to their phones.
    """

    def __init__(
        self,
        name: str,
        text: StrOrPromise,
        *,
        topic: inbox.Topic = inbox.TOURNAMENTS,
        letter: bool = False,
        vital: bool = False,
        timed: bool = False,
        urgent: bool = False,
        remark: Callable[[Tournament, Data], str] = lambda tournament, data: "",
        is_stale: Callable[[Match], bool] = lambda match: False,
    ) -> None:
        self.text, self.vital, self.timed, self.remark, self.is_stale = text, vital, timed, remark, is_stale
        slug = f"tournament_{name}"
        self.letter = mail.Letter(slug, f"tournaments/mail/{name}.txt", _letter_context) if letter else None
        self.kind = inbox.EntryKind(
            slug, topic, self._card, None if letter else inbox.MAIL_AFTER, PUSH_FOR if urgent else None, _is_still_ahead
        )

    def send(
        self, user_id: int, tournament: Tournament, match: Match | None = None, *, key: object = "", **extra: Any
    ) -> None:
        data = {"tournament": tournament.pk, "match": match and match.pk, **extra}
        subject = _subject(tournament, match, key)
        inbox.notify(user_id, self.kind, subject, data)
        is_vital = self.vital or (self.timed and tournament.is_paid)
        if self.letter and (is_vital or inbox.wants_mail(user_id, self.kind.topic)):
            mail.queue(user_id, self.letter, data, key=subject)

    def withdraw(self, user_id: int, tournament: Tournament, match: Match | None = None) -> None:
        inbox.withdraw(self.kind, _subject(tournament, match, ""), user_id)

    def _card(self, user: User, data: Data) -> inbox.EntryCard | None:
        tournament, match = _subjects(data)
        if (match and self.is_stale(match)) or _is_answered(data):
            return None
        words = {"opponent": match and match.entrant_against(user), "match": match}
        url = data.get("url") or (match or tournament).get_absolute_url()
        text = f"{str(self.text) % words} {self.remark(tournament, data)}".strip()
        return inbox.EntryCard(text, url=url, icon="trophy", detail=tournament.name)


def _subject(tournament: Tournament, match: Match | None, key: object) -> str:
    return f"{tournament.pk}:{match and match.pk}:{key}"


def _subjects(data: Data) -> tuple[Tournament, Match | None]:
    if data["match"]:
        [match] = _match(data["match"])
        return match.tournament, match
    [tournament] = _tournament(data["tournament"])
    return tournament, None


def _letter_context(user: User, data: Data) -> Data:
    """What few letters show is a function, which a template calls when it meets it, except inside `blocktranslate`."""
    tournament, match = _subjects(data)
    match = match or next(iter(_next_match(tournament.pk, user.pk)), None)
    opponent = match.entrant_against(user) if match else None
    entries = Registration.objects.select_related("game_account")

    @cache
    def entry() -> Registration | None:
        own = entries.filter(tournament=tournament)
        return own.filter(Q(user=user) | Q(paid_by=user)).last() or own.of(user).last()

    @cache
    def opponent_entry() -> Registration | None:
        if opponent is None or not tournament.game.needs_account:
            return None
        return entries.filter(tournament=tournament, user=opponent.user).last()

    return {
        "tournament": tournament,
        "match": match,
        "opponent": opponent,
        "entry": entry,
        "opponent_entry": opponent_entry,
        "fee": lambda: own.fee if (own := entry()) and own.payer_id == user.pk else 0,
        "reservation": cache(lambda: tournament.reservations.filter(user=user).first()),
        "report": cache(lambda: match.reports.filter(user=opponent.user).last() if match and opponent else None),
        "announcement": cache(lambda: tournament.announcements.filter(pk=data.get("announcement", 0)).first()),
        "message": cache(lambda: Message.objects.filter(pk=data.get("message", 0), removed=False).first()),
    }


def _lateness(tournament: Tournament, data: Data) -> str:
    sentence = gettext("It is running late, so you have %(hours)d hours for each match.")
    return sentence % {"hours": tournament.hours_to_play} if data.get("late") else ""


def _grounds(tournament: Tournament, data: Data) -> str:
    dispute = tournament.disputes.filter(pk=data.get("dispute", 0)).first()
    return gettext("Reason: %(reason)s") % {"reason": dispute.grounds} if dispute and dispute.grounds else ""


def _decision(tournament: Tournament, data: Data) -> str:
    dispute = tournament.disputes.get(pk=data["dispute"])
    if dispute.match:
        verdict = gettext("The dispute over %(match)s is settled.")
    elif dispute.kind == Dispute.Kind.PRIZE:
        verdict = gettext("Your prize is withheld.") if data.get("expelled") else gettext("Your prize is released.")
    else:
        verdict = gettext("%(name)s is disqualified.") if data.get("expelled") else gettext("%(name)s stays in.")
    reason = gettext("Reason: %(reason)s") % {"reason": dispute.decision or dispute.reason}
    return f"{verdict % {'match': dispute.match, 'name': dispute.accused_name}} {reason}"


def _is_answered(data: Data) -> bool:
    return "asks_about" in data and not Dispute.objects.open().filter(pk=data["asks_about"]).exists()


def _is_still_ahead(data: Data) -> bool:
    tournament, match = _subjects(data)
    return match.is_open if match else tournament.status in (Status.OPEN, Status.IN_PROGRESS)


def _is_closed(match: Match) -> bool:
    return not match.is_open


def _is_unstuck(match: Match) -> bool:
    return not match.is_stuck


REGISTERED = Notice("registered", _("Your registration is confirmed."), letter=True, vital=True)
RESCHEDULED = Notice("rescheduled", _("The start date has changed."), letter=True, vital=True)
STARTED = Notice("started", _("Your tournament has started."), letter=True, timed=True, urgent=True, remark=_lateness)
NEXT_MATCH = Notice("next_match", _("Your next match is against %(opponent)s."), letter=True, timed=True, urgent=True)
MESSAGE = Notice("message", _("%(opponent)s wrote about your match."), topic=inbox.MESSAGES, letter=True)
REPORTED = Notice("reported", _("%(opponent)s reported a score. Check it."), letter=True, vital=True)
REFUNDED = Notice("refunded", _("The tournament is off, and fees are refunded."), letter=True, vital=True)
CANCELLED = Notice("cancelled", _("The tournament was cancelled."), letter=True, vital=True)
PRIZE = Notice("prize", _("You won a prize. It is in your wallet."), letter=True, vital=True)
PRIZE_OUTSIDE = Notice("prize_outside", _("You won a prize. The organiser pays it, outside the site."))
RESULT = Notice("result", _("The result of your match against %(opponent)s is in."))
CORRECTED = Notice("corrected", _("The result of your match against %(opponent)s was corrected."))
LEVEL = Notice("level", _("Your match against %(opponent)s is level, and needs a decisive score."), is_stale=_is_closed)
MATCH_CANCELLED = Notice("match_cancelled", _("After a correction, you no longer play %(opponent)s."))
DISPUTED = Notice("disputed", _("Your match against %(opponent)s is disputed."))
SETTLED = Notice("settled", _("The dispute over your match against %(opponent)s is settled."))
WALKOVER = Notice("walkover", _("%(opponent)s forfeits: you win the match."))
FORFEITED = Notice("forfeited", _("You lost your match against %(opponent)s by forfeit."))
ELIMINATED = Notice("eliminated", _("Your tournament ends with your match against %(opponent)s."))
THROUGH = Notice("through", _("The groups are over, and you go through to the knock-out."))
OUT_IN_GROUPS = Notice("out_in_groups", _("The groups are over, and your tournament ends there."))
DISQUALIFIED = Notice("disqualified", _("You have been disqualified."), remark=_grounds)
POSTPONED = Notice(
    "postponed", _("Your match against %(opponent)s cannot start just now. Nobody forfeits."), is_stale=_is_unstuck
)
STUCK = Notice("stuck", _("The room of %(match)s cannot start. Open the match to see why."), is_stale=_is_unstuck)
PRIZE_HELD = Notice(
    "prize_held", _("A no-show helped you to a prize in your own tournament: an administrator will check it.")
)
RULED = Notice("ruled", _("An administrator entered the result of %(match)s."))
DECIDED = Notice("decided", _("An administrator has made a decision in your tournament."), remark=_decision)
FOR_ADMIN = Notice(
    "for_admin", _("The organiser plays in %(match)s, so its result needs an administrator."), is_stale=_is_closed
)
TO_SCORE = Notice("to_score", _("A score was reported for %(match)s. Enter the result."), is_stale=_is_closed)
TO_SETTLE = Notice("to_settle", _("A dispute is waiting for your decision."))
STALLED = Notice("stalled", _("This tournament has had no result for 7 days."))


def every() -> list[Notice]:
    return [value for value in globals().values() if isinstance(value, Notice)]


def tell_players(notice: Notice, match: Match, *, key: object = "") -> None:
    for person in match.people:
        notice.send(person, match.tournament, match, key=key)


def tell_entry(notice: Notice, entry: Registration, **data: Any) -> None:
    """The player, or the captain and the whole roster."""
    for person in sorted(Registration.objects.filter(pk=entry.pk).people()):
        notice.send(person, entry.tournament, **data)


def tell_fate(entry: Registration, *, is_through: bool) -> None:
    """A correction in the groups may take it back."""
    news, outdated = (THROUGH, OUT_IN_GROUPS) if is_through else (OUT_IN_GROUPS, THROUGH)
    for person in sorted(Registration.objects.filter(pk=entry.pk).people()):
        outdated.withdraw(person, entry.tournament)
        news.send(person, entry.tournament)


def tell_result(match: Match, *, is_correction: bool = False) -> None:
    """Those who played in a room have seen the result there."""
    tournament = match.tournament
    for player in match.people:
        if match.outcome in (Match.Outcome.FORFEIT, Match.Outcome.WALKOVER):
            if match.winner_id and player in match.people_with(match.winner_id):
                WALKOVER.send(player, tournament, match, key=match.revision)
            elif match.outcome == Match.Outcome.FORFEIT:
                FORFEITED.send(player, tournament, match, key=match.revision)
        elif match.needs_decisive_score:
            LEVEL.send(player, tournament, match, key=match.revision)
        elif match.entered_by_id or not tournament.is_hosted:
            (CORRECTED if is_correction else RESULT).send(player, tournament, match, key=match.revision)
    if match.ruled_by_id and tournament.organizer_id not in (match.ruled_by_id, *match.people):
        RULED.send(tournament.organizer_id, tournament, match, key=match.revision)


def tell_decision(dispute: Dispute, *, expelled: bool = False) -> None:
    tournament = dispute.tournament
    data: Data = {"dispute": dispute.pk, "expelled": expelled, "url": _page_of(dispute)}
    if dispute.settled_by_id != tournament.organizer_id:
        DECIDED.send(tournament.organizer_id, tournament, key=dispute.pk, **data)


def ask_organizer(match: Match) -> None:
    """Or the administrators, for the organiser's own match."""
    tournament = match.tournament
    if not match.involves_organiser:
        for organiser in tournament.organiser_ids:
            TO_SCORE.send(organiser, tournament, match, key=match.revision)
        return
    for admin in User.objects.admins().exclude(pk__in=match.people):
        FOR_ADMIN.send(admin.pk, tournament, match, key=match.revision)


def ask_to_settle(dispute: Dispute) -> None:
    tournament = dispute.tournament
    admins = User.objects.admins().values_list("pk", flat=True)
    for judge in admins if dispute.is_for_admins else tournament.organiser_ids:
        TO_SETTLE.send(judge, tournament, key=dispute.pk, asks_about=dispute.pk, url=_page_of(dispute))


def _page_of(dispute: Dispute) -> str:
    return reverse("admin:tournaments_dispute_change", args=[dispute.pk])
