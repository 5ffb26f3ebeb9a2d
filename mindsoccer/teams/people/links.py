"""The links by which players, or a coach, join a team."""

from django.db.models import Q
from django.utils.crypto import get_random_string
from django.utils.translation import gettext as _

from mindsoccer.accounts.models import User
from mindsoccer.errors import NotFound
from mindsoccer.teams.models import Team
from mindsoccer.teams.people import access


def new_secret() -> str:
    return get_random_string(16)


def team_behind(invite: str) -> Team:
    if team := Team.objects.active().filter(Q(invite=invite) | Q(coach_invite=invite)).first():
        return team
    raise dead_link()


def dead_link() -> NotFound:
    return NotFound(_("This link no longer works. Ask the team's captain for a new one."), field="invite")


def renew_link(team_id: int, user: User) -> None:
    """The old link stops working, and the new one admits those who were removed."""
    with access.as_manager(team_id, user) as team:
        team.invite, team.barred = new_secret(), []
        team.save(update_fields=["invite", "barred"])


def close_link(team_id: int, user: User) -> None:
    with access.as_manager(team_id, user) as team:
        team.invite = None
        team.save(update_fields=["invite"])


def invite_coach(team_id: int, user: User) -> None:
    with access.as_captain(team_id, user) as team:
        team.coach_invite = new_secret()
        team.save(update_fields=["coach_invite"])
