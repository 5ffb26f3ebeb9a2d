from mindsoccer.teams.people import roster


def make_team(captain, players=(), name="Les Lions", *, plays=True):
    """The captain is on the roster before `players`, unless `plays` is false."""
    team = roster.create_team(captain, name, plays=plays)
    for player in players:
        roster.join_team(player, team.invite)
    return team
