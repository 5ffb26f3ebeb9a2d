"""The lists of teams on the home page and on profiles."""

from typing import Any

from django.template import Context

from mindsoccer.teams.models import Team

SHOWN_AT_HOME = 4


def own_teams(context: Context) -> dict[str, Any] | None:
    user = context["request"].user
    teams = list(Team.objects.of(user)[:SHOWN_AT_HOME]) if user.is_authenticated else []
    return {"own_teams": teams} if teams else None


def teams_of_profile(context: Context) -> dict[str, Any] | None:
    teams = list(Team.objects.of(context["profile"]))
    return {"teams": teams} if teams else None
