"""A player's teams: their download, and what deleting their account does to them."""

from typing import Any

from django.utils.translation import gettext as _

from mindsoccer.accounts.models import User
from mindsoccer.teams import identity
from mindsoccer.teams.models import Member, Team
from mindsoccer.teams.people import access, notices, roles, roster


def export(user: User) -> list[dict[str, Any]]:
    joined = dict(Member.objects.filter(user=user).values_list("team", "joined_at"))
    return [
        {
            "id": team.pk,
            "name": team.name,
            "crest_url": team.crest_url,
            "is_captain": team.captain_id == user.pk,
            "is_coach": team.coach_id == user.pk,
            "on_roster_since": joined.get(team.pk),
        }
        for team in Team.objects.of(user)
    ]


def veto(user: User) -> str | None:
    names = [team.name for team in Team.objects.active().filter(captain=user) if team.people() != {user.pk}]
    message = _("You are captain of %(teams)s. Hand the captaincy over, or disband the team, on its page.")
    return message % {"teams": ", ".join(names)} if names else None


def erase(user: User) -> None:
    for pk in Team.objects.of(user).order_by("pk").values_list("pk", flat=True):
        with access.changing(pk) as team:
            if team.captain_id == user.pk:
                roles.disband(pk, user)
            else:
                roster.part_with(team, user, by=None)
                notices.tell_managers(team, notices.LEFT, user)
    for team in Team.objects.filter(captain=user).exclude(crest=""):
        identity.replace_crest(team, "")


def at_stake(guest: User) -> list[str]:
    return [_("your place in %(team)s") % {"team": team} for team in Team.objects.of(guest)]
