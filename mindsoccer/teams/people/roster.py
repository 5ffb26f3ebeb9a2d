"""Making a team, and coming on to its roster or off it."""

from datetime import timedelta

from django.db import transaction
from django.utils.translation import gettext as _

from mindsoccer import clock
from mindsoccer.accounts.models import User
from mindsoccer.accounts.signing_in.services import end_tokens
from mindsoccer.errors import Forbidden, NotFound, Refused
from mindsoccer.social.people import blocks
from mindsoccer.teams import identity, signals
from mindsoccer.teams.models import MOST_PLAYERS, MOST_TEAMS, Member, Team
from mindsoccer.teams.people import access, links, notices

REPEAT_WITHIN = timedelta(minutes=10)


@transaction.atomic
def create_team(captain: User, name: str, *, plays: bool = True) -> Team:
    if not User.objects.lock(captain.pk)[captain.pk].has_account:
        raise Forbidden(_("Create an account to run a team."))
    name = identity.clean_name(name)
    if Team.objects.active().filter(captain=captain).count() >= MOST_TEAMS:
        raise Refused(_("You can be captain of %(limit)d teams at most. Disband one first.") % {"limit": MOST_TEAMS})
    team = Team.objects.create(name=name, captain=captain, invite=links.new_secret(), created_at=clock.now())
    if plays:
        add_player(team, captain, by=captain)
    return team


@transaction.atomic
def create_team_once(captain: User, name: str, *, plays: bool = True) -> Team:
    """A program whose line dropped asks again, and gets the team that it has just made."""
    User.objects.lock(captain.pk)
    recent = Team.objects.active().filter(captain=captain, created_at__gt=clock.now() - REPEAT_WITHIN)
    return recent.filter(name=identity.clean_name(name)).first() or create_team(captain, name, plays=plays)


@transaction.atomic
def join_team(user: User, invite: str) -> Team:
    """By the players' link, or by the coach's, which works once."""
    user = User.objects.lock(user.pk)[user.pk]
    with access.changing(links.team_behind(invite).pk) as team:
        if invite == team.invite and team.members.filter(user=user).exists():
            return team
        # A block is never given as the reason.
        is_unwelcome = user.pk in team.barred or blocks.avoided_by(user.pk) & {team.captain_id, team.coach_id}
        if invite not in (team.invite, team.coach_invite) or is_unwelcome or user.deleted_at:
            raise links.dead_link()
        if invite == team.coach_invite:
            set_coach(team, user, by=user)
        else:
            add_player(team, user, by=user)
            notices.tell_managers(team, notices.JOINED, user)
        return team


def set_plays(team_id: int, user: User, plays: bool) -> None:
    """A captain or a coach takes a place on the roster, or gives it up and keeps their role."""
    with access.as_manager(team_id, user) as team:
        member = team.members.filter(user=user).first()
        if plays and not member:
            add_player(team, user, by=user)
        elif member and not plays:
            drop_player(team, member, by=user)


def leave_team(team_id: int, user: User) -> None:
    with access.changing(team_id) as team:
        member = team.members.filter(user=user).first()
        if user.pk == team.captain_id:
            raise Refused(_("Hand the captaincy over before you leave, or disband the team."), code="captain")
        if member and member.code:
            raise Refused(_("Your code belongs to this team. Ask its captain or coach to remove you."), code="pupil")
        if member or user.pk == team.coach_id:
            part_with(team, user, by=user)
            notices.tell_managers(team, notices.LEFT, user)


def remove_player(team_id: int, user: User, player: int) -> None:
    """The link that they came by no longer admits them."""
    with access.as_manager(team_id, user) as team:
        member = find_member(team, player)
        if team.is_run_by(player):
            raise Refused(_("The captain and the coach decide for themselves whether they play."))
        drop_player(team, member, by=user)
        if not member.code:
            team.barred = [*team.barred, player]
            team.save(update_fields=["barred"])
            notices.tell(player, team, notices.REMOVED)


def find_member(team: Team, player: int) -> Member:
    if member := team.members.filter(user=player).select_related("user").first():
        return member
    raise NotFound(_("This player is not in your team."))


# The callers of what follows hold the team's lock.


def add_player(team: Team, user: User, *, by: User, code: str | None = None) -> Member:
    if team.members.count() >= MOST_PLAYERS:
        message = _("This team is full: a roster has %(limit)d players at most.")
        raise Refused(message % {"limit": MOST_PLAYERS}, code="full")
    member = team.members.create(user=user, joined_at=clock.now(), code=code)
    signals.roster_changed.send(Team, team=team, user=user, joined=True, by=by)
    return member


def drop_player(team: Team, member: Member, *, by: User | None) -> None:
    member.delete()
    signals.roster_changed.send(Team, team=team, user=member.user, joined=False, by=by)
    if member.code:
        sign_out(member.user)


def set_coach(team: Team, coach: User | None, *, by: User | None) -> None:
    if coach and not coach.has_account:
        raise Forbidden(_("A coach needs an account, which %(name)s does not have.") % {"name": coach.name})
    if coach == team.captain:
        raise Refused(_("The captain already runs the team. Give this link to the coach."))
    former, team.coach, team.coach_invite = team.coach_id, coach, None
    team.save(update_fields=["coach", "coach_invite"])
    signals.coach_changed.send(Team, team=team)
    if former and by and former not in (by.pk, team.captain_id, team.coach_id):
        notices.tell(former, team, notices.NO_LONGER_COACH)
    if coach:
        notices.tell(team.captain_id if by == coach else coach.pk, team, notices.NEW_COACH, coach)


def part_with(team: Team, user: User, *, by: User | None) -> None:
    """As a player and as the coach."""
    if member := team.members.filter(user=user).first():
        drop_player(team, member, by=by)
    if user.pk == team.coach_id:
        set_coach(team, None, by=by)


def sign_out(pupil: User) -> None:
    """Everywhere. Sessions are tied to the password's hash, and each unusable password is a new one."""
    pupil.set_unusable_password()
    pupil.save(update_fields=["password"])
    end_tokens(pupil)
