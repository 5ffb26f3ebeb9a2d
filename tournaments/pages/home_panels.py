"""What tournaments put on the home page. Its queries are prepared, since every visit runs them."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Exists, OuterRef, Q, Subquery
from django.template import Context
from django.template.defaultfilters import capfirst, date
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext as _

from mindsoccer import clock
from mindsoccer.accounts.models import User
from mindsoccer.home.to_do import ToDo, Urgency
from mindsoccer.hosting.prepared import Prepared
from mindsoccer.live.models import Room
from tournaments.models import Dispute, Match, Registration, Status, Tournament
from tournaments.pages import panels
from tournaments.people import access
from tournaments.wording import when

TOURNAMENTS_SHOWN = 2
UNDER_WAY = [Status.OPEN, Status.IN_PROGRESS]


def _entered_or_organised(user: Any) -> Any:
    entries = Registration.objects.entered().filter(user=user, tournament__status=Status.OPEN)
    organised = access.organised_by(user).filter(status__in=[*UNDER_WAY, Status.COMPLETED])
    entry = entries.filter(tournament=OuterRef("pk"))
    return Tournament.objects.filter(
        Q(pk__in=entries.values("tournament")) | Q(pk__in=organised.values("pk"))
    ).annotate(
        has_entry=Exists(entry),
        checked_in_at=Subquery(entry.values("checked_in_at")[:1]),
        is_organised=Exists(organised.filter(pk=OuterRef("pk"))),
    )


_own = Prepared(_entered_or_organised)
_current = Prepared(
    lambda: access.in_order(Tournament.objects.filter(visibility=Tournament.Visibility.PUBLIC, status__in=UNDER_WAY))[
        :TOURNAMENTS_SHOWN
    ]
)


def next_matches(context: Context) -> dict[str, Any] | None:
    user = context.get("user")
    return {"next_matches": found} if isinstance(user, User) and (found := panels.next_matches_of(user)) else None


def to_do(context: Context) -> Iterator[ToDo]:
    user = context["user"]
    for match in sorted(panels.next_matches_of(user), key=lambda match: match.referee_id == user.pk):
        yield _of_match(match, referees=match.referee_id == user.pk)
    own = _own(user.pk)
    yield from (_of_entry(cup) for cup in own if cup.has_entry)
    if organised := [cup for cup in own if cup.is_organised]:
        yield from _to_run(user, organised)


def current(context: Context) -> dict[str, Any] | None:
    """The entries are counted only when the template has not kept this `stamp`."""
    if not (stamp := [(each.pk, each.version) for each in _current()]):
        return None
    shown = SimpleLazyObject(lambda: list(access.in_order(access.listed().filter(pk__in=dict(stamp)))))
    return {"tournaments": shown, "stamp": stamp}


def _of_entry(cup: Any) -> ToDo:
    url = cup.get_absolute_url()
    if cup.is_checking_in and not cup.counts_check_in(cup.checked_in_at):
        detail = _("Confirm that you are there, or you lose your place.")
        return ToDo(Urgency.CALLED, "trophy", _("Check-in opened"), str(cup), detail, url, _("Confirm"))
    detail = _("The tournament starts on %(date)s.") % {"date": when(cup.start_date)}
    return ToDo(Urgency.ANY_TIME, "trophy", _("My next tournament"), str(cup), detail, url, _("Overview"))


def _to_run(user: User, organised: list[Tournament]) -> Iterator[ToDo]:
    """Those that wait for their organiser. Few people organise, so these queries are not prepared."""
    due = Match.objects.to_score(user).filter(Q(reports__isnull=False) | Q(due_at__lte=clock.now()))
    to_score = set(due.filter(tournament__in=organised).values_list("tournament", flat=True))
    disputes = Dispute.objects.open().filter(tournament__in=organised)
    disputed = set(disputes.exclude(pk__in=disputes.for_admins()).values_list("tournament", flat=True))
    for cup in organised:
        if cup.pk in disputed:
            detail = _("A dispute waits for your decision.")
        elif cup.pk in to_score:
            detail = _("A match waits for its result.")
        elif cup.status == Status.OPEN and not cup.auto_managed and cup.start_date <= clock.now():
            detail = _("Its date has come: start it, or put it off.")
        else:
            continue
        desk = reverse("admin:tournaments_tournament_change", args=[cup.pk])
        yield ToDo(Urgency.TURN, "settings", _("You organise"), str(cup), detail, desk, _("Manage"))


def _of_match(match: Match, *, referees: bool) -> ToDo:
    icon, role = ("flag", _("To referee")) if referees else ("trophy", _("My next match"))
    kicker, room, detail = f"{role} · {match.tournament.name}", match.room, ""
    if match.is_stuck:
        detail = _("Held up: nobody forfeits.")
    elif room and room.status == Room.Status.LOBBY and room.wake_at and not referees:
        detail = _("Be in the room by %(date)s, or you forfeit.") % {"date": when(room.wake_at)}
    elif match.needs_decisive_score:
        detail = match.get_outcome_display()
    elif match.starts_at and match.is_ahead:
        day = capfirst(date(timezone.localtime(match.starts_at), "l"))
        detail = " · ".join(filter(None, (f"{day} {when(match.starts_at)}", match.venue)))
    elif not room:
        detail = _("To be played by %(date)s.") % {"date": when(match.due_at)}
    if room and room.status in (Room.Status.LOBBY, Room.Status.PLAYING):
        return ToDo(Urgency.CALLED, icon, kicker, str(match), detail, room.get_absolute_url(), _("Join the room"))
    return ToDo(Urgency.SCHEDULED, icon, kicker, str(match), detail, match.get_absolute_url(), _("Open the match"))
