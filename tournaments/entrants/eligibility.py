"""Who may be part of an entry. Registering, waiting, claiming, rosters and hand-overs all ask here."""

from collections.abc import Mapping

from django.db.models import Q
from django.utils.translation import gettext as _

from mindsoccer.accounts.models import User
from mindsoccer.errors import Forbidden, Invalid, Refused
from mindsoccer.teams.models import Team
from tournaments.models import GameAccount, Registration, RosterMember, Status, Tournament
from tournaments.season import sealing


def barred(tournament: Tournament, people: Mapping[int, bool], besides: Registration | None = None) -> dict[int, str]:
    """Why some of `people` cannot be in an entry, by user id. True marks who plays or leads, and False a coach."""
    others = tournament.registrations.entered().exclude(pk=besides.pk if besides else 0)
    # One teacher may coach two teams.
    committed = [person for person, plays in people.items() if plays]
    found = {entry.user: entry for entry in others.filter(user__in=committed).select_related("user")}
    if tournament.is_for_teams:
        listed = RosterMember.objects.filter(entry__in=others.values("pk"), user__in=committed, plays=True)
        found |= {member.user: member.entry for member in listed.select_related("user", "entry__team")}
        message = _("%(name)s is already in this tournament with %(team)s. Nobody can be in two entries.")
    else:
        message = _("%(name)s is already in this tournament.")
    reasons = {user.pk: message % {"name": user, "team": entry.team} for user, entry in found.items()}
    if besides and tournament.status != Status.OPEN:
        own = tournament.matches.to_play().filter(Q(player1=besides.user_id) | Q(player2=besides.user_id))
        message = _("%(name)s referees %(match)s, and so cannot be part of it.")
        for match in own.filter(referee__in=list(people)):
            reasons[match.referee_id or 0] = message % {"name": match.referee, "match": match}
    return reasons | sealing.in_the_know(tournament, people)


def people_of(user: User, team: Team | None) -> dict[int, bool]:
    """Those who would come with this player, or with this captain, as `barred` takes them."""
    if team is None:
        return {user.pk: True}
    coach = {team.coach_id: False} if team.coach_id else {}
    return coach | dict.fromkeys([user.pk, *team.player_ids()], True)


def require_free(tournament: Tournament, user: User, team: Team | None, besides: Registration | None = None) -> None:
    if reasons := barred(tournament, people_of(user, team), besides):
        raise Refused(" ".join(reasons.values()), field="team_id" if team else "tournament")


def require_fit(tournament: Tournament, user: User, team: Team | None) -> None:
    """Whether this player, or this captain with their team, could take a place."""
    require_own_team(tournament, user, team)
    if team and (count := team.members.count()) < tournament.team_size:
        message = _("The roster of %(team)s is too short: %(size)d players are needed, and it has %(count)d.")
        raise Invalid(message % {"team": team, "size": tournament.team_size, "count": count}, field="team_id")
    require_free(tournament, user, team)


def require_own_team(tournament: Tournament, user: User, team: Team | None) -> None:
    if team is None:
        if tournament.is_for_teams:
            raise Invalid(_("This tournament is for teams. Choose one of which you are the captain."), field="team_id")
    elif not tournament.is_for_teams:
        raise Invalid(_("This tournament is for single players. Register without a team."), field="team_id")
    elif team.captain_id != user.pk:
        raise Forbidden(_("Only its captain can enter a team."), field="team_id")


def game_account(tournament: Tournament, user: User, pk: int | None) -> GameAccount | None:
    if not tournament.game.needs_account:
        return None
    game = {"game": tournament.get_game_type_display()}
    account = GameAccount.objects.filter(pk=pk, user=user).first() if pk else None
    if account is None:
        raise Invalid(_("Choose one of your own %(game)s game accounts.") % game, field="game_account_id")
    if account.game_type != tournament.game_type:
        message = _("This game account is for another game. Choose one for %(game)s.") % game
        raise Invalid(message, field="game_account_id")
    return account
