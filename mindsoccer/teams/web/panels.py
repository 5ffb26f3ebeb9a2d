"""What teams put on a profile and on the home page."""

from collections.abc import Iterator
from typing import Any

from django.template import Context
from django.utils.translation import gettext as _

from mindsoccer.home.to_do import ToDo, Urgency
from mindsoccer.hosting.prepared import Prepared
from mindsoccer.teams.models import Team

_teams = Prepared(lambda user: Team.objects.of(user))


def profile_stamp(user_id: int, reader_id: int | None) -> object:
    return [(team.pk, team.name, team.crest.name, team.captain_id, team.coach_id) for team in _teams(user_id)]


def teams_of_profile(context: Context) -> dict[str, Any] | None:
    teams = _teams(context["profile"].pk)
    return {"teams": teams} if teams else None


def to_do(context: Context) -> Iterator[ToDo]:
    """A pupil, like any guest on a roster, came for their team and knows no other way to it."""
    user = context["user"]
    for team in _teams(user.pk) if user.is_guest else ():
        url = team.get_absolute_url()
        yield ToDo(Urgency.ANY_TIME, "shield", _("My team"), str(team), "", url, _("See the team's page"))
