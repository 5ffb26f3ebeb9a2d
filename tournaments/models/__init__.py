from tournaments.models.entrants import Entrant
from tournaments.models.entries import BadgeApplication, GameAccount, Registration, Reservation, RosterMember
from tournaments.models.matches import Match, Round
from tournaments.models.oversight import Deed, Dispute, Verb
from tournaments.models.payments import EntryPayment, WalletLock
from tournaments.models.released_names import FOOTBALL, Format, GameName
from tournaments.models.reports import Evidence, Report
from tournaments.models.season import Announcement, Booking, Feed, Matchday, Official
from tournaments.models.tournament import Status, Tournament

__all__ = [
    "FOOTBALL",
    "Announcement",
    "BadgeApplication",
    "Booking",
    "Deed",
    "Dispute",
    "Entrant",
    "EntryPayment",
    "Evidence",
    "Feed",
    "Format",
    "GameAccount",
    "GameName",
    "Match",
    "Matchday",
    "Official",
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
