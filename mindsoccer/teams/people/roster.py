"""Making a team, and coming on to its roster."""

from django.db import transaction
from django.utils.crypto import get_random_string
from django.utils.translation import gettext as _

from mindsoccer import clock
from mindsoccer.accounts.models import User
from mindsoccer.errors import Forbidden, Invalid, NotFound, Refused
from mindsoccer.inputs.text import one_line
from mindsoccer.teams import signals
from mindsoccer.teams.models import MAX_NAME_LENGTH, MOST_PLAYERS, Member, Team
from mindsoccer.teams.people import access


@transaction.atomic
def create_team(captain: User, name: str, *, plays: bool = True) -> Team:
    if not captain.has_account:
        raise Forbidden(_("Create an account to run a team."))
    name = one_line(name)
    if not 0 < len(name) <= MAX_NAME_LENGTH:
        raise Invalid(_("Give a name of 1 to %(limit)d characters.") % {"limit": MAX_NAME_LENGTH}, field="name")
    team = Team.objects.create(name=name, captain=captain, invite=get_random_string(16), created_at=clock.now())
    if plays:
        add_player(team, captain, by=captain)
    return team


def join_team(user: User, invite: str) -> Team:
    found = Team.objects.filter(invite=invite).first()
    if found is None:
        raise NotFound(_("This link no longer works. Ask the team's captain for a new one."), field="invite")
    with access.changing(found.pk) as team:
        if not team.members.filter(user=user).exists():
            add_player(team, user, by=user)
        return team


def add_player(team: Team, user: User, *, by: User, code: str | None = None) -> Member:
    """The caller holds the team's lock."""
    if team.members.count() >= MOST_PLAYERS:
        raise Refused(_("This team is full: a roster has %(limit)d players at most.") % {"limit": MOST_PLAYERS})
    member = team.members.create(user=user, joined_at=clock.now(), code=code)
    signals.roster_changed.send(Team, team=team, user=user, joined=True, by=by)
    return member
