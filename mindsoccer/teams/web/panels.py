"""The list of teams on a profile."""

from typing import Any

from django.template import Context

from mindsoccer.hosting.prepared import Prepared
from mindsoccer.teams.models import Team

_teams = Prepared(lambda user: Team.objects.of(user))


def profile_stamp(user_id: int, reader_id: int | None) -> object:
    return [(team.pk, team.name, team.crest.name, team.captain_id, team.coach_id) for team in _teams(user_id)]


def teams_of_profile(context: Context) -> dict[str, Any] | None:
    teams = _teams(context["profile"].pk)
    return {"teams": teams} if teams else None
