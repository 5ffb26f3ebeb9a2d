"""What an organiser decides about a tournament, and what makes those terms acceptable."""

from collections.abc import Collection, Mapping
from datetime import datetime, timedelta
from decimal import Decimal
from itertools import pairwise
from math import ceil
from typing import Any

from django.utils.translation import gettext as _

from mindsoccer import clock
from mindsoccer.errors import Invalid, Refused
from mindsoccer.inputs.text import one_line
from tournaments.formats.base import MOST_PLAYERS, TournamentFormat
from tournaments.formats.group_draw import LARGEST_GROUP, USUAL_QUALIFIERS, usual_groups
from tournaments.game_types import GAME_TYPES, GameType
from tournaments.models import Status, Tournament
from tournaments.models.tournament import NOTICE_HOURS
from tournaments.money import outside
from wallet.amounts import check_amount

GAME = [
    "game_type",
    "game_name",
    "quiz_mode",
    "quiz_rounds",
    "quiz_language",
    "team_size",
    "best_of",
    "format",
    "max_participants",
    "groups",
    "qualifiers",
    "legs",
    "third_place_match",
]
MONEY = ["entry_fee", "prize_pool", "prize_distribution", "prizes_scale", "fees_outside"]
BEARING_ON_COVER = ["max_participants", "auto_managed", "check_in_minutes"]
DATES = ["registration_start", "registration_end", "start_date", "end_date"]
TIME_LIMITS = ["round_hours", "no_show_minutes"]
RUNNING = ["waiting_list", "check_in_minutes", "auto_managed", "player_reports", *TIME_LIMITS]
WORDS = ["name", "description", "rules", "visibility"]
TERMS = [*WORDS, *GAME, *MONEY, *DATES, *RUNNING]
# Given to a game or a format that has no use for it, one of these is refused rather than ignored.
STRICT = ["game_name", "team_size", "best_of", "groups", "qualifiers", "legs"]

YEARS = range(2000, 3000)
# A club may well create this evening's tournament after the hour on its poster.
LATE_BY_AT_MOST = timedelta(hours=12)


def frozen(tournament: Tournament) -> list[str]:
    """The terms that can no longer change."""
    if tournament.status in (Status.DRAFT, Status.OPEN):
        return [*GAME, *MONEY] if tournament.registrations.exists() else []
    return [term for term in TERMS if term not in (*WORDS, "end_date") or not tournament.takes_results]


def check_change(tournament: Tournament, chosen: Mapping[str, Any]) -> None:
    """Refuses the new values that would go back on what players have signed up to."""
    fixed = frozen(tournament)
    limits = TIME_LIMITS if tournament.is_paid and tournament.registrations.exists() else []
    for term, value in chosen.items():
        words = {"term": label_of(term), "value": getattr(tournament, term)}
        if term in fixed:
            raise Refused(_("“%(term)s” can no longer change: players have signed up to it.") % words, field=term)
        if term in limits and value < words["value"]:
            message = _("“%(term)s” can no longer go below %(value)d: players have signed up to it.")
            raise Refused(message % words, field=term)
        # A check-in that appears, or shrinks, could cost players the place that they paid for.
        if term == "check_in_minutes" and limits and value and not 0 < words["value"] <= value:
            message = _("Players have signed up: check-in can now only be made longer, or dropped.")
            raise Refused(message, field=term)


def quiz_modes() -> dict[str, str]:
    return {mode: title for game in GAME_TYPES.values() for mode, title in game.modes().items()}


def check(tournament: Tournament) -> None:
    tournament.name = one_line(tournament.name)
    if not tournament.name:
        raise Invalid(_("Give the tournament a name."), field="name")
    size = {"least": tournament.draw_format.least_players, "most": tournament.draw_format.most_players}
    if not size["least"] <= tournament.max_participants <= size["most"]:
        raise Invalid(_("This format takes %(least)d to %(most)d players.") % size, field="max_participants")
    _check_own_terms(tournament)
    if tournament.draw_format.has_groups:
        _check_groups(tournament)
    check_amount(tournament.entry_fee, allow_zero=True, field="entry_fee")
    check_amount(tournament.prize_pool, allow_zero=True, field="prize_pool")
    outside.check_terms(tournament)
    check_game(tournament)
    _check_shares(tournament.prize_distribution)
    _check_dates(tournament)


def check_not_past(tournament: Tournament) -> None:
    if tournament.start_date < clock.now() - LATE_BY_AT_MOST:
        raise Invalid(_("The start date has passed. Choose one in the future."), field="start_date")


def check_notice(tournament: Tournament, announced: datetime) -> None:
    """Forfeits run from the start date, so pulling it forward could cost players their fee before they heard of it."""
    is_sudden = tournament.start_date < min(announced, clock.now() + timedelta(hours=NOTICE_HOURS))
    if is_sudden and tournament.is_paid and tournament.registrations.entered().exists():
        message = _(
            "Players have signed up to this date: an earlier one must be at least %(hours)d hours away. "
            "To let them play sooner, start the tournament by hand."
        )
        raise Refused(message % {"hours": NOTICE_HOURS}, field="start_date")


def check_game(tournament: Tournament) -> None:
    if not tournament.game.modes():
        tournament.quiz_mode = ""
    if not tournament.game.rounds(tournament.quiz_mode):
        tournament.quiz_rounds = []
    tournament.game.check(tournament.quiz_mode, tournament.quiz_language, tournament.quiz_rounds)


def pointless(game: GameType, format_: TournamentFormat) -> list[str]:
    return [term for term in STRICT if term not in (*game.own_terms, *format_.own_terms)]


def drop_pointless(tournament: Tournament, *, keep: Collection[str]) -> None:
    """After a change of game or format, forgets what only the former one needed."""
    for term in pointless(tournament.game, tournament.draw_format):
        if term not in keep:
            setattr(tournament, term, default_of(term))


def _check_own_terms(tournament: Tournament) -> None:
    tournament.game_name = one_line(tournament.game_name)
    for term in pointless(tournament.game, tournament.draw_format):
        if getattr(tournament, term) != default_of(term):
            of_a_game = any(term in game.own_terms for game in GAME_TYPES.values())
            choice = tournament.get_game_type_display() if of_a_game else tournament.get_format_display()
            message = _("“%(term)s” does not apply to “%(choice)s”. Leave it out.")
            raise Invalid(message % {"term": label_of(term), "choice": choice}, field=term)
    if "game_name" in tournament.game.own_terms and not tournament.game_name:
        raise Invalid(_("Name the game that will be played."), field="game_name")


def _check_groups(tournament: Tournament) -> None:
    places = tournament.max_participants
    groups = tournament.groups = tournament.groups or usual_groups(places)
    qualifiers = tournament.qualifiers = tournament.qualifiers or USUAL_QUALIFIERS
    words = {"places": places, "groups": groups, "qualifiers": qualifiers, "size": places // groups}
    words |= {"least": ceil(places / LARGEST_GROUP), "most": places // 2, "largest": LARGEST_GROUP}
    if not words["least"] <= groups <= words["most"]:
        message = _("A group holds 2 to %(largest)d entries, so %(places)d places make %(least)d to %(most)d groups.")
        raise Invalid(message % words, field="groups")
    if qualifiers > words["size"]:
        message = _(
            "%(qualifiers)d qualifiers are more than a group holds: with %(places)d places, the smallest has %(size)d."
        )
        raise Invalid(message % words, field="qualifiers")
    if groups * qualifiers < 2:
        raise Invalid(_("A knock-out needs two qualifiers at least."), field="qualifiers")


def _check_shares(distribution: object) -> None:
    def refusal(message: str) -> Invalid:
        return Invalid(message, field="prize_distribution")

    if not isinstance(distribution, dict) or not 0 < len(distribution) <= MOST_PLAYERS:
        raise refusal(_('Give each paid place its percentage, as in {"1": 70, "2": 30}.'))
    places = [str(place) for place in range(1, len(distribution) + 1)]
    if set(distribution) != set(places):
        raise refusal(_("Paid places start at 1 and leave no gap."))
    if not all(type(share) in (int, float) and 0 < share <= 100 for share in distribution.values()):
        raise refusal(_("Each share is a percentage above 0 and at most 100."))
    shares = [Decimal(str(distribution[place])) for place in places]
    if any(share != round(share, 2) for share in shares):
        raise refusal(_("A share has two decimals at most."))
    if any(lower > higher for higher, lower in pairwise(shares)):
        raise refusal(_("A place cannot win more than the place above it."))
    if sum(shares) != 100:
        raise refusal(_("The prize shares must total 100, and these total %(total)s.") % {"total": sum(shares)})


def _check_dates(tournament: Tournament) -> None:
    given = [(name, date) for name in DATES if (date := getattr(tournament, name))]
    for name, date in given:
        if date.year not in YEARS:
            raise Invalid(_("Check the year of this date."), field=name)
    for (first, earlier), (second, later) in pairwise(given):
        if later < earlier:
            labels = {"first": label_of(first), "second": label_of(second)}
            raise Invalid(_("“%(second)s” cannot come before “%(first)s”.") % labels, field=second)


def default_of(term: str) -> Any:
    return getattr(Tournament, term).field.get_default()


def label_of(term: str) -> str:
    return str(getattr(Tournament, term).field.verbose_name)
