"""Who may referee which match."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from mindsoccer.accounts.models import User
from tournaments.models import Match, Tournament
from tournaments.season import notices


class Stakes:
    """Who has a stake in which entry. An entry is known by its player's or its captain's id."""

    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        self.known: dict[int, set[int]] = {}
        bound = tournament.interested_ids if tournament.is_paid else []
        self.organisers_entries = {entry for person in bound for entry in self.entries_of(person)}

    def entries_of(self, user_id: int) -> set[int]:
        if user_id not in self.known:
            entries = self.tournament.registrations.entered().involving(user_id)
            self.known[user_id] = set(entries.values_list("user", flat=True))
        return self.known[user_id]

    def objection(self, referee: User, players: Iterable[int], *, is_sealed: bool) -> str:
        """Empty if they may referee a match between these entries."""
        own, sides = self.entries_of(referee.pk), set(players)
        if not (referee.has_account and referee.is_active):
            reason = _("%(name)s has no account, which a referee needs.")
        elif own & sides:
            reason = _("%(name)s plays in this match, and so cannot referee it.")
        elif own and is_sealed:
            reason = _("%(name)s is entered in the tournament, and as a referee would see sealed questions.")
        elif sides & self.organisers_entries and (own or not referee.is_admin):
            reason = _("An organiser plays in this paid match: only an administrator who is not entered can referee.")
        else:
            return ""
        return reason % {"name": referee}


def drop_if_unfit(match: Match) -> None:
    """A referee may have been booked before anyone knew who would play."""
    tournament, referee = match.tournament, match.referee
    if referee and Stakes(tournament).objection(referee, match.players, is_sealed=bool(match.pack_id)):
        match.referee = None
        match.save(update_fields=["referee"])
        notices.RELIEVED.send(referee.pk, tournament, match, key=tournament.version)
        notices.tell_organisers(notices.NO_REFEREE, tournament, match, key=referee.pk)
