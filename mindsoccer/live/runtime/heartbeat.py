"""The servers' heartbeat. A gap in it is an outage, for which nobody may lose on time."""

import logging
import secrets
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from django.db import transaction

from mindsoccer import clock
from mindsoccer.hosting import prepared
from mindsoccer.live.models import Outage, Pulse, Room

logger = logging.getLogger(__name__)

PROCESS = secrets.token_hex(6)
BEAT_EVERY_MS = 1000
# A running process may be slow for a moment. One that has just started knows that it was away.
OUTAGE_AFTER_MS = 5000
OUTAGE_AT_START_AFTER_MS = 1500
DEAD_AFTER = timedelta(seconds=10)
# Longer than the longest turn of any game.
OUTAGES_MATTER_FOR = timedelta(days=7)

_pulses = prepared.Prepared(lambda: Pulse.objects.all())
_outages = prepared.Prepared(lambda since: Outage.objects.filter(ended_at__gt=since))


@dataclass
class LastBeat:
    """What this process learnt at its last beat."""

    beat_at: int | None = None
    outages: list[tuple[int, int]] = field(default_factory=list)


known = LastBeat()


def beat() -> None:
    with transaction.atomic():
        now = clock.now()
        pulses = {pulse.process: pulse for pulse in _pulses()}
        last = max((pulse.at for pulse in pulses.values()), default=None)
        tolerated = OUTAGE_AT_START_AFTER_MS if known.beat_at is None else OUTAGE_AFTER_MS
        if last and now - last > tolerated * clock.MILLISECOND:
            Outage.objects.get_or_create(began_at=last, defaults={"ended_at": now})
        # Once it runs, a process believes only its own clock: another machine's may be ahead.
        before = known.beat_at or (last and clock.to_ms(last))
        if before and (step := step_back_since(before, clock.to_ms(now))):
            _follow_clock_back(now, step)
        if own := pulses.get(PROCESS):
            own.at = now
            prepared.update(own, ["at"])
        else:
            Pulse.objects.get_or_create(process=PROCESS, defaults={"at": now})
    known.outages = _recent_outages()
    if any(ended > clock.now_ms() for _began, ended in known.outages):
        _forget_future_outages()
    known.beat_at = clock.to_ms(now)


def beat_if_stalled() -> None:
    """A move must not meet an overdue deadline before the outage that caused it is on record."""
    if known.beat_at is not None and not is_beating():
        beat()


def is_beating() -> bool:
    return known.beat_at is not None and abs(clock.now_ms() - known.beat_at) <= OUTAGE_AFTER_MS


def step_back_since(moment: int, now: int) -> int:
    """How far the system's clock was set back since `moment`, at the least. A few seconds can be waited out."""
    return moment - now if moment - now > OUTAGE_AFTER_MS else 0


def downtime_since(moment: int) -> int:
    outages = _recent_outages() if known.beat_at is None else known.outages
    return sum(ended - max(began, moment) for began, ended in outages if ended > moment)


def dead_processes() -> list[str]:
    silent_since = clock.now() - DEAD_AFTER
    return [pulse.process for pulse in _pulses() if pulse.at < silent_since and pulse.process != PROCESS]


def _follow_clock_back(now: datetime, step: int) -> None:
    """Or running games would stand still, and dead processes keep their seats, until the clock had caught up."""
    logger.warning("The system's clock went back by %d s. Running games are set to the new time.", step // 1000)
    Pulse.objects.filter(at__gt=now).update(at=now)
    Room.objects.filter(status=Room.Status.PLAYING, changed_at__gt=now).update(wake_at=now)


def _forget_future_outages() -> None:
    """The clock was set back across them. Rooms would be given that time again at each change, for as long."""
    now = clock.now()
    Outage.objects.filter(began_at__gte=now).delete()
    Outage.objects.filter(ended_at__gt=now).update(ended_at=now)
    known.outages = _recent_outages()


def _recent_outages() -> list[tuple[int, int]]:
    recent = _outages(clock.now() - OUTAGES_MATTER_FOR)
    return [(clock.to_ms(outage.began_at), clock.to_ms(outage.ended_at)) for outage in recent]
