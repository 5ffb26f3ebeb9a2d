from tournaments.models.entrants import Entrant
from tournaments.models.entries import BadgeApplication, GameAccount, Registration, Reservation, RosterMember
from tournaments.models.matches import Evidence, Match, Report, Round
from tournaments.models.oversight import Deed, Dispute, Verb
from tournaments.models.released_names import FOOTBALL, Format, GameName
from tournaments.models.tournament import Status, Tournament, WalletLock

__all__ = [
    "FOOTBALL",
    "BadgeApplication",
    "Deed",
    "Dispute",
    "Entrant",
    "Evidence",
    "Format",
    "GameAccount",
    "GameName",
    "Match",
    "Registration",
    "Report",
    "Reservation",
    "RosterMember",
    "Round",
    "Status",
    "Tournament",
    "Verb",
    "WalletLock",
]
