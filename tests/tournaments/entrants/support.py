from mindsoccer.teams.people import roles
from mindsoccer.teams.people.roster import leave_team
from tests.mindsoccer.teams.support import make_team
from tests.tournaments import support as s
from tournaments.lifecycle import entries

FREE = {"entry_fee": 0, "prize_pool": 0}


def squad(name, size=2, cents=s.FEE, **options):
    """A team, then its people, with the captain first."""
    people = [s.make_player(f"{name} {n}", cents) for n in range(1, size + 1)]
    return make_team(people[0], people[1:], name, **options), people


def enter_team(tournament, team):
    return entries.register(tournament, team.captain, s.account_of(team.captain), team_id=team.pk)


def team_cup(organiser, count=2, roster=2, **terms):
    """Started, with its teams seeded in order. Returns it, the teams, and each one's people."""
    tournament = s.make_tournament(organiser, count, **{"team_size": 2, "prize_distribution": {"1": 100}, **terms})
    teams, people = zip(*(squad(f"Team{chr(65 + n)}", roster, tournament.entry_fee) for n in range(count)), strict=True)
    for team in teams:
        enter_team(tournament, team)
    return s.begin(tournament, [team.captain for team in teams]), teams, people


def wait_in_line(tournament, *players):
    for player in players:
        entries.join_waiting_list(tournament, player, s.account_of(player))
    return players


def entered(tournament):
    return [str(entry) for entry in tournament.registrations.entered()]


def roster(tournament, team):
    entry = tournament.registrations.entered().get(team=team)
    return [member.user for member in entry.roster.current().filter(plays=True)]


def hand_over(team, user):
    roles.hand_over(team.pk, team.captain, user.pk)
    team.refresh_from_db()


def leave(team, user):
    leave_team(team.pk, user)


def disband(team):
    roles.disband(team.pk, team.captain)
