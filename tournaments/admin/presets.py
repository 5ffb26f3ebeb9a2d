"""What the creation form can start from: a template, or another tournament."""

from copy import deepcopy
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from mindsoccer import clock
from tournaments.lifecycle import terms
from tournaments.models import Tournament

WEEK = timedelta(weeks=1)


@dataclass(frozen=True)
class Preset:
    title: StrOrPromise
    summary: StrOrPromise
    terms: dict[str, Any]


PRESETS = {
    "cup": Preset(
        _("A quick cup"),
        _("8 places, knock-out, over in an evening."),
        {"format": "single_elimination", "max_participants": 8, "round_hours": 1, "auto_managed": True},
    ),
    "league": Preset(
        _("A league season"),
        _("12 places. Everyone meets everyone, with a week for each match."),
        {"format": "round_robin", "max_participants": 12, "round_hours": 168},
    ),
    "groups": Preset(
        _("Groups and finals"),
        _("16 places in 4 groups. The first two of each go on to the quarter-finals."),
        {"format": "groups_then_knock_out", "max_participants": 16, "groups": 4, "qualifiers": 2},
    ),
}


def next_edition(source: Tournament) -> Tournament:
    """Not stored. It has the same terms, on the same weekday and at the same hour, in the next week still to come."""
    edition = Tournament(**{term: deepcopy(getattr(source, term)) for term in terms.TERMS})
    weeks = max(1, (clock.now() - source.start_date) // WEEK + 1)
    for term in terms.DATES:
        if date := getattr(source, term):
            setattr(edition, term, timezone.localtime(date) + weeks * WEEK)
    return edition
