"""The transaction in which a team changes, and who may open it."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils.translation import gettext as _

from mindsoccer.accounts.models import User
from mindsoccer.errors import Forbidden, NotFound, Refused
from mindsoccer.teams.models import Team


def find_team(team_id: int, *, lock: bool = False) -> Team:
    teams = Team.objects.select_for_update(no_key=True) if lock else Team.objects.all()
    if team := teams.filter(pk=team_id).first():
        return team
    raise NotFound(_("There is no such team."), field="team_id")


@contextmanager
def changing(team_id: int) -> Iterator[Team]:
    with transaction.atomic():
        team = find_team(team_id, lock=True)
        if team.disbanded_at:
            raise Refused(_("This team has been disbanded."), code="disbanded")
        yield team


@contextmanager
def as_manager(team_id: int, user: User) -> Iterator[Team]:
    with changing(team_id) as team:
        require_manager(team, user)
        yield team


@contextmanager
def as_captain(team_id: int, user: User) -> Iterator[Team]:
    with changing(team_id) as team:
        require_captain(team, user)
        yield team


def require_manager(team: Team, user: User) -> None:
    if not team.is_run_by(user.pk):
        raise Forbidden(_("Only the team's captain or coach can do this."))


def require_captain(team: Team, user: User) -> None:
    if team.captain_id != user.pk:
        raise Forbidden(_("Only the captain can do this."))
