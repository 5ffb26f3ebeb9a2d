"""Putting another person behind an entry: a new captain, the owner who claims it, or a replacement."""

from mindsoccer.accounts.models import User
from mindsoccer.teams.models import Team
from tournaments.models import Registration, Report


def pass_on(entry: Registration, user: User, team: Team | None) -> None:
    """Formats and results know an entry by its user's id, so this rewrites that id wherever it stands for the entry.

    The caller holds the tournament's lock, and has checked that `user` is in no other entry.
    """
    tournament, former = entry.tournament, entry.user_id
    if entry.fee:
        entry.paid_by_id = entry.payer_id
    entry.user, entry.team = user, team
    entry.save()
    matches = tournament.matches.all()
    # Leagues name a fixture after its round and its first player.
    for match in matches.filter(player1=former, key__regex=rf"^[0-9]+-{former}$"):
        matches.filter(pk=match.pk).update(key=f"{match.key.partition('-')[0]}-{user.pk}")
    matches.filter(player1=former).update(player1=user, team1=team)
    matches.filter(player2=former).update(player2=user, team2=team)
    matches.filter(winner=former).update(winner=user)
    for round_ in tournament.rounds.all():
        if former in round_.byes:
            round_.byes = [user.pk if player == former else player for player in round_.byes]
            round_.save(update_fields=["byes"])
    # Or a former captain's report and their successor's would pass for two sides that agree.
    Report.objects.filter(match__tournament=tournament, user=former).update(user=user)
    tournament.disputes.filter(accused=former).update(accused=user)
