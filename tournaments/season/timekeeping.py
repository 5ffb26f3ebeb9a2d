"""What happens as a match's date comes. Each step takes one match, in a transaction of its own."""

from datetime import timedelta

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce
from django.urls import reverse

from mindsoccer import clock
from mindsoccer.live.models import Outage, Room
from mindsoccer.live.rooms import presence
from mindsoccer.live.rooms.changes import changing
from tournaments.game_types import GAME_TYPES
from tournaments.lifecycle import match_rows, rooms
from tournaments.lifecycle.locking import changing_match
from tournaments.models import Dispute, Match, Matchday, Status, Tournament
from tournaments.models.matches import FORGIVEN_DELAY, OPENS_BEFORE
from tournaments.models.tournament import NOTICE_HOURS, UNSTARTED_FOR
from tournaments.season import notices, referees, sealing

A_DAY = timedelta(days=1)
# Longer than a summer's holiday. A date further off is a slip, or a way to keep the prizes from being paid.
LONGEST_BREAK = timedelta(days=120)


def _dated() -> QuerySet[Match]:
    return Match.objects.to_play().filter(status=Match.Status.SCHEDULED).exclude(starts_at=None)


def to_open() -> QuerySet[Match]:
    hosted = [slug for slug, game in GAME_TYPES.items() if game.is_hosted]
    due = _dated().filter(tournament__game_type__in=hosted, starts_at__lte=clock.now() + OPENS_BEFORE)
    return due.filter(room=None, on_paper=False).order_by("starts_at")


def open_room(pk: int) -> None:
    """A room that opens late, as after an outage, gives its players a day."""
    with changing_match(Match.objects.get(pk=pk)) as match:
        if to_open().filter(pk=pk).exists():
            referees.drop_if_unfit(match)
            if match.join_by < clock.now() + timedelta(minutes=match.tournament.no_show_minutes):
                match_rows.set_deadlines(match, clock.now())
            match.room = rooms.open_for(match)
            match.save()
            if match.is_late_at(clock.now()):
                notices.tell_all(notices.DELAYED, match, key=match.due_at)


def cut_short() -> QuerySet[Match]:
    """Those whose time to come or to play an outage ate into, and which have not had a day since."""
    outages = Outage.objects.filter(
        Q(ended_at__gt=F("began_at") + FORGIVEN_DELAY) & Q(ended_at__gt=OuterRef("starts_at")),
        ended_at__gt=OuterRef("deadline") - timedelta(hours=NOTICE_HOURS),
        began_at__lt=OuterRef("deadline"),
    )
    waiting = _dated().filter(Q(room=None) | Q(room__status=Room.Status.LOBBY, room__arrive_by__isnull=False))
    due = waiting.filter(starts_at__lte=clock.now()).exclude(pk__in=to_open())
    return due.annotate(deadline=Coalesce("wait_until", "due_at")).filter(Exists(outages))


def is_owed_time(match: Match) -> bool:
    """For the moment between the site's return and the next run of the job."""
    return to_open().filter(pk=match.pk).exists() or cut_short().filter(pk=match.pk).exists()


def make_up_for_outage(pk: int) -> None:
    """A room only adds the time that was lost, but nobody can know at what hour the site will be back."""
    with changing_match(Match.objects.get(pk=pk)) as match:
        deadline = clock.now() + timedelta(hours=max(match.tournament.round_hours, NOTICE_HOURS))
        if cut_short().filter(pk=pk).exists() and (match.room is None or rooms.wait_anew(match, deadline)):
            match.due_at = max(match.due_at, deadline)
            match.wait_until = match.wait_until and deadline
            match.save()
            notices.tell_all(notices.DELAYED, match, key=match.due_at)


def without_referee() -> QuerySet[Match]:
    """Those whose time has come, with someone in the room and no referee."""
    lobbies = _dated().filter(room__status=Room.Status.LOBBY, room__referee_connection="", room__obstacle={})
    return lobbies.filter(starts_at__lte=clock.now(), room__seats__connection__gt="").exclude(referee=None).distinct()


def start_without_referee(pk: int) -> None:
    if room := Match.objects.get(pk=pk).room:
        with changing(room.code) as change:
            presence.begin_if_ready(change)


def to_remind() -> QuerySet[Match]:
    now, never = clock.now(), Q(reminded_at=None)
    day_before = Q(starts_at__lte=now + A_DAY) & never
    just_before = Q(starts_at__lte=now + OPENS_BEFORE, reminded_at__lt=F("starts_at") - OPENS_BEFORE)
    return _dated().filter(day_before | just_before, starts_at__gt=now)


def remind(pk: int) -> None:
    with changing_match(Match.objects.get(pk=pk)) as match:
        if to_remind().filter(pk=pk).exists() and match.starts_at:
            match.reminded_at = clock.now()
            match.save(update_fields=["reminded_at"])
            is_soon = match.starts_at <= match.reminded_at + OPENS_BEFORE
            notices.tell_all(notices.SOON if is_soon else notices.TOMORROW, match, key=match.starts_at)


def unstarted() -> QuerySet[Tournament]:
    """Seasons that are a day from their first date, or from lapsing. With check-in, none could start sooner."""
    tomorrow = clock.now() + A_DAY
    days = Matchday.objects.exclude(starts_at=None)
    is_near = Q(pk__in=days.filter(starts_at__lte=tomorrow).values("tournament"))
    may_lapse = Q(pk__in=days.values("tournament"), start_date__lte=tomorrow - UNSTARTED_FOR)
    return Tournament.objects.filter(is_near | may_lapse, status=Status.OPEN, check_in_minutes=0)


def urge_to_start(pk: int) -> None:
    tournament = Tournament.objects.get(pk=pk)
    url = reverse("admin:tournaments_step", args=[pk, "start"])
    notices.tell_organisers(notices.UNSTARTED, tournament, key=tournament.start_date, url=url)


def sealed_soon() -> QuerySet[Matchday]:
    """A pack can shrink after it was sealed, and a draft can change its mode."""
    coming = Matchday.objects.filter(starts_at__range=(clock.now(), clock.now() + 3 * A_DAY))
    return coming.filter(tournament__status__in=sealing.UNFINISHED).exclude(pack=None)


def check_pack(pk: int) -> None:
    day = Matchday.objects.get(pk=pk)
    if day.pack and sealing.shortage(day.tournament, day.pack):
        key, url = f"{day.round_number}:{clock.now().date()}", sealing.desk_of(day.tournament)
        notices.tell_organisers(notices.SHORT_PACK, day.tournament, key=key, url=url)


def on_course(patience: timedelta) -> QuerySet[Tournament]:
    """Those in which a date has passed lately, or which only wait for their next one."""
    now = clock.now()
    recent = Match.objects.current().filter(starts_at__range=(now - patience, now))
    owed = Match.objects.to_play().exclude(starts_at__gt=now)
    coming = _dated().filter(starts_at__lte=now + LONGEST_BREAK)
    waiting = Q(pk__in=coming.values("tournament")) & ~Q(pk__in=owed.values("tournament"))
    waiting &= ~Q(pk__in=Dispute.objects.open().values("tournament"))
    return Tournament.objects.filter(Q(pk__in=recent.values("tournament")) | waiting)
