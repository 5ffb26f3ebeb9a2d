"""A day's result, in words that spoil nothing."""

from datetime import date

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from games.selfpaced.daily import selection
from games.selfpaced.daily.streaks import streak_of
from games.selfpaced.models import Attempt


def message_of(attempt: Attempt, day: date) -> str:
    """With the streak as it stood on that day."""
    facts = {"date": date_format(day, "j F"), "right": attempt.right, "total": selection.LENGTH}
    lines = [_("MindSoccer, daily quiz of %(date)s: %(right)d/%(total)d") % facts, attempt.marks]
    streak = streak_of(attempt.user_id, on=day).length
    flame = f" · \N{FIRE} {streak}" if streak > 1 else ""
    return "\n".join([*lines, f"{attempt.score} {_('pts')}{flame}"])
