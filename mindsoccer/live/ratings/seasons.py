"""A season is a quarter of the year, in UTC. It follows from the date, so no job has to open or close one."""

from datetime import UTC, date, datetime, timedelta

from django.utils.translation import gettext as _

from mindsoccer import clock

ALL_TIME = "all"
PATTERN = r"[2-9][0-9]{3}-Q[1-4]"


def season_of(moment: datetime) -> str:
    moment = moment.astimezone(UTC)
    return f"{moment.year}-Q{(moment.month + 2) // 3}"


def current() -> str:
    return season_of(clock.now())


def since(first: str) -> list[str]:
    """From the current season back to `first`."""
    now = current()
    quarters = (f"{year}-Q{n}" for year in range(int(now[:4]), int(first[:4]) - 1, -1) for n in (4, 3, 2, 1))
    return [season for season in quarters if min(first, now) <= season <= now] or [now]


def last_day(season: str) -> date:
    year, month = divmod(int(season[:4]) * 12 + int(season[-1]) * 3, 12)
    return date(year, month + 1, 1) - timedelta(days=1)


def title(season: str) -> str:
    if season == ALL_TIME:
        return _("All time")
    return _("Season %(quarter)s of %(year)s") % {"quarter": season[-1], "year": season[:4]}
