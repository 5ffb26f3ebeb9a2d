"""The site's days. A quiz changes, or a question expires, at one moment for everyone, whatever their time zone."""

from datetime import date, datetime, time, timedelta

from django.utils import timezone

from mindsoccer import clock


def day_of(moment: datetime) -> date:
    return timezone.localdate(moment, timezone.get_default_timezone())


def site_today() -> date:
    return day_of(clock.now())


def end_of(day: date) -> datetime:
    return datetime.combine(day + timedelta(days=1), time(), timezone.get_default_timezone())
