"""What tournaments put on the home page. Its queries are prepared, since every visit runs them."""

from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from django.db.models import Exists, F, OuterRef, Q, Subquery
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
from tournaments.people import access
from tournaments.wording import when

TOURNAMENTS_SHOWN = 2
UNDER_WAY = [Status.OPEN, Status.IN_PROGRESS]
_SHOWN_WITH_A_MATCH = {
    "tournament_name": F("tournament__name"),
    **{f"team_name{side}": F(f"team{side}__name") for side in (1, 2)},
    **{f"room_{name}": F(f"room__{name}") for name in ("code", "status", "arrive_by", "wake_at")},
}


def _to_play() -> Any:
    matches = Match.objects.to_play().select_related(None).select_related("player1", "player2")
    return matches.annotate(**_SHOWN_WITH_A_MATCH).order_by("due_at")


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


_played_by = Prepared(lambda user: _to_play().of(user))
_refereed_by = Prepared(lambda user: _to_play().filter(referee=user))
_own = Prepared(_entered_or_organised)
_current = Prepared(
    lambda: access.in_order(Tournament.objects.filter(visibility=Tournament.Visibility.PUBLIC, status__in=UNDER_WAY))[
        :TOURNAMENTS_SHOWN
    ]
)


def next_matches(context: Context) -> dict[str, Any] | None:
    user = context.get("user")
    return {"next_matches": found} if isinstance(user, User) and (found := _near(_played_by(user.pk))) else None


def to_do(context: Context) -> Iterator[ToDo]:
    user = context["user"]
    for match in (next_matches(context) or {}).get("next_matches", ()):
        yield _of_match(match, "trophy", _("My next match"), forfeits=True)
    for match in _near(_refereed_by(user.pk)):
        yield _of_match(match, "flag", _("To referee"), forfeits=False)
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


def _near(matches: list[Match]) -> list[Match]:
    """Of a season's matches, only the next one, and those of the coming day."""
    dated = sorted((each for each in matches if each.is_ahead), key=lambda each: each.starts_at or 0, reverse=True)
    following = {each.tournament_id: each for each in dated}.values()
    tomorrow = clock.now() + timedelta(days=1)
    return [each for each in matches if not each.starts_at or each.starts_at <= tomorrow or each in following]


def _of_match(match: Any, icon: str, role: str, *, forfeits: bool) -> ToDo:
    """`match` has the annotations of `_SHOWN_WITH_A_MATCH`."""
    kicker = f"{role} · {match.tournament_name}"
    title = f"{match.team_name1 or match.player1} – {match.team_name2 or match.player2}"
    waits = match.room_status == Room.Status.LOBBY
    detail = ""
    if waits and match.room_arrive_by is None:
        detail = _("Held up: nobody forfeits.")
    elif waits and forfeits:
        detail = _("Be in the room by %(date)s, or you forfeit.") % {"date": when(match.room_wake_at)}
    elif match.needs_decisive_score:
        detail = match.get_outcome_display()
    elif match.is_ahead:
        day = capfirst(date(timezone.localtime(match.starts_at), "l"))
        detail = " · ".join(filter(None, (f"{day} {when(match.starts_at)}", match.venue)))
    elif not match.room_code:
        detail = _("To be played by %(date)s.") % {"date": when(match.due_at)}
    if waits or match.room_status == Room.Status.PLAYING:
        room = reverse("live:room", args=[match.room_code])
        return ToDo(Urgency.CALLED, icon, kicker, title, detail, room, _("Join the room"))
    return ToDo(Urgency.SCHEDULED, icon, kicker, title, detail, match.get_absolute_url(), _("Open the match"))
