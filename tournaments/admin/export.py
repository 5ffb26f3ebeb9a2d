"""A tournament's players, matches or log as a spreadsheet."""

from collections.abc import Callable, Iterator

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from tournaments import wording
from tournaments.lifecycle.bracket_state import standings_of
from tournaments.models import Tournament
from wallet.amounts import to_decimal

Rows = Iterator[list[object]]


def players(tournament: Tournament) -> Rows:
    ranking = {row.entry.pk: row for row in standings_of(tournament)}
    entries = tournament.registrations.entered().select_related("user", "game_account")
    yield [_("Place"), _("Seed"), _("Player"), _("E-mail"), _("Game account"), _("Status"), _("Fee"), _("Prize")]
    for entry in sorted(entries, key=lambda entry: ranking[entry.pk].line.place if ranking else entry.pk):
        row = ranking.get(entry.pk)
        who = [entry.entrant, entry.user.email, entry.game_account, entry.get_status_display()]
        yield [row and row.line.place, entry.seed, *who, to_decimal(entry.fee), row and to_decimal(row.prize)]


def matches(tournament: Tournament) -> Rows:
    count = tournament.registrations.entered().count()
    yield [
        pgettext("tournament", "Round"),
        _("Player"),
        _("Score"),
        _("Opponent"),
        _("Score"),
        _("Winner"),
        _("Status"),
    ]
    for match in tournament.matches.current().select_related("player1", "player2", "winner"):
        yield [
            wording.stage_title(tournament, count, match.bracket, match.stage, match.group),
            *(match.entrant1, match.player1_score, match.entrant2, match.player2_score, match.winning_entrant),
            match.get_outcome_display() or match.get_status_display(),
        ]


def log(tournament: Tournament) -> Rows:
    yield [_("Date"), _("By"), _("Action"), _("Details")]
    for deed in tournament.deeds.select_related("actor", "player", "match__player1", "match__player2").reverse():
        yield [timezone.localtime(deed.at).isoformat(" ", "seconds"), deed.actor, deed, wording.deed_words(deed)]


SHEETS: dict[str, Callable[[Tournament], Rows]] = {"players": players, "matches": matches, "log": log}
