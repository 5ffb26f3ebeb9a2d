from tournaments.models.entries import BadgeApplication, GameAccount, Registration
from tournaments.models.matches import Evidence, Match, Report, Round
from tournaments.models.oversight import Deed, Dispute, Verb
from tournaments.models.tournament import FOOTBALL, Format, Game, Status, Tournament, WalletLock

__all__ = [
    "FOOTBALL",
    "BadgeApplication",
    "Deed",
    "Dispute",
    "Evidence",
    "Format",
    "Game",
    "GameAccount",
    "Match",
    "Registration",
    "Report",
    "Round",
    "Status",
    "Tournament",
    "Verb",
    "WalletLock",
]
