"""French writes « 1er janvier » but « 2 janvier », and Django's date formats have no letter for that."""

from django.utils.dateformat import DateFormat
from django.utils.translation import pgettext


def day_of_month(self: DateFormat) -> str:
    day = int(self.d())
    return pgettext("first day of a month", "1") if day == 1 else str(day)


def install() -> None:
    """Replaces the letter `j`, so that every page, mail and admin list follows. `d` stays a plain number."""
    DateFormat.j = day_of_month  # type: ignore[method-assign, assignment]
