"""What only the captain does: naming a coach, handing over, and disbanding."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils.translation import gettext as _

from mindsoccer import clock
from mindsoccer.accounts.models import User
from mindsoccer.errors import NotFound, Refused
from mindsoccer.teams import signals
from mindsoccer.teams.models import Team
from mindsoccer.teams.people import access, notices, roster


def hand_over(team_id: int, user: User, player: int) -> None:
    """To a player or to the coach. A former captain who was not on the roster is then out of the team."""
    with _promoting(team_id, user, player) as (team, heir):
        if heir == user:
            return
        if not heir.has_account:
            message = _("A captain needs an account, which %(name)s does not have.")
            raise Refused(message % {"name": heir.name}, code="guest")
        team.captain, team.coach_invite = heir, None
        team.save(update_fields=["captain", "coach_invite"])
        signals.captain_changed.send(Team, team=team, former=user)
        if heir.pk == team.coach_id:
            roster.set_coach(team, None, by=user)
        for person in team.people() - {user.pk}:
            notices.tell(person, team, notices.NEW_CAPTAIN, heir)


def name_coach(team_id: int, user: User, player: int) -> None:
    with _promoting(team_id, user, player) as (team, coach):
        if coach.pk != team.coach_id:
            roster.set_coach(team, coach, by=user)


def drop_coach(team_id: int, user: User) -> None:
    """It closes the coach's link too."""
    with access.as_captain(team_id, user) as team:
        roster.set_coach(team, None, by=user)


def disband(team_id: int, user: User) -> None:
    """Its name stays on the games that it played. Its pupils' codes stop working."""
    with access.as_captain(team_id, user) as team:
        people = team.people()
        team.disbanded_at, team.invite, team.coach_invite, team.coach = clock.now(), None, None, None
        team.save()
        signals.disbanded.send(Team, team=team)
        for member in team.members.exclude(code=None).select_related("user"):
            roster.sign_out(member.user)
        team.members.all().delete()
        for person in people - {user.pk}:
            notices.tell(person, team, notices.DISBANDED)


@contextmanager
def _promoting(team_id: int, user: User, player: int) -> Iterator[tuple[Team, User]]:
    with transaction.atomic():
        # Before the team's lock, as when an account is deleted, so that no role goes to one that is leaving.
        chosen = User.objects.lock(player).get(player)
        with access.as_captain(team_id, user) as team:
            if chosen is None or player not in team.people():
                raise NotFound(_("This player is not in your team."), field="user_id")
            yield team, chosen
