"""The nightly backup, and clearing away what nobody can come back for."""

import contextlib
from datetime import timedelta

from django.conf import settings
from django.core.management import call_command
from django.db import transaction
from django.db.models import ProtectedError, Q
from knox.models import AuthToken

from mindsoccer import clock
from mindsoccer.accounts.models import User
from mindsoccer.accounts.privacy import personal_data
from mindsoccer.accounts.privacy.leaving import delete_account
from mindsoccer.celery import periodic
from mindsoccer.errors import Refused
from mindsoccer.hosting.backups import automatic
from mindsoccer.live.models import Outage, Room
from mindsoccer.live.rooms.changes import changing
from mindsoccer.live.runtime import heartbeat
from mindsoccer.monitoring import state

# An invitation to a word game may wait for days.
LOBBY_DEAD_AFTER = timedelta(days=7)
# By then the cookie, a guest's only key, has expired.
GUEST_GONE_AFTER = timedelta(seconds=settings.SESSION_COOKIE_AGE)


@periodic(timedelta(seconds=30))
def show_that_jobs_run() -> None:
    state.note_jobs_run()


@periodic(timedelta(minutes=10))
def back_up_nightly() -> None:
    automatic.start_if_due()


@periodic(timedelta(days=1))
def clear_expired() -> None:
    AuthToken.objects.filter(expiry__lt=clock.now()).delete()
    Outage.objects.filter(ended_at__lt=clock.now() - heartbeat.OUTAGES_MATTER_FOR).delete()
    call_command("clearsessions")


@periodic(timedelta(hours=1))
def close_dead_lobbies() -> None:
    """Rooms with reserved seats are left to whoever opened them."""
    limit = clock.now() - LOBBY_DEAD_AFTER
    dead = Room.objects.filter(status=Room.Status.LOBBY, key=None, changed_at__lt=limit)
    for code in list(dead.values_list("code", flat=True)):
        with changing(code) as change:
            if change.room.changed_at < limit and not any(seat.connection for seat in change.seats):
                change.update(status=Room.Status.CLOSED)


@periodic(timedelta(days=1))
def clear_old_guests() -> None:
    """A guest who had a part in a room is blanked, since others' games hold their id. The rest leave no row."""
    gone = User.objects.filter(is_guest=True, deleted_at=None, last_seen_at__lt=clock.now() - GUEST_GONE_AFTER)
    gone = gone.exclude(pk__in=AuthToken.objects.filter(expiry__gt=clock.now()).values("user"))
    for pk in list(gone.values_list("pk", flat=True)):
        with contextlib.suppress(Refused), transaction.atomic():
            if (guest := gone.filter(pk=pk).select_for_update().first()) and not personal_data.can_come_back(guest):
                delete_account(guest)
                if not Room.objects.filter(Q(host=guest) | Q(referee=guest)).exists():
                    with contextlib.suppress(ProtectedError):
                        guest.delete()
