"""A tournament as spreadsheets: its players, matches or log as CSV, and everything as one workbook."""

from collections.abc import Callable, Iterator

from django.utils import timezone
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from tournaments import wording
from tournaments.entrants import waiting_list
from tournaments.entrants.scorers import scorers_of
from tournaments.formats.group_draw import letter
from tournaments.lifecycle import planning
from tournaments.lifecycle.bracket_state import Standing, standings_of
from tournaments.models import Registration, RosterMember, Tournament
from tournaments.season.fixtures import all_in, rounds_of
from wallet.amounts import to_decimal

Rows = Iterator[list[object]]


def players(tournament: Tournament) -> Rows:
    yield _entry_headings(_("Player"))
    yield from (cells for _entry, cells in _entry_rows(tournament))


def _entry_headings(side: str) -> list[object]:
    return [_("Place"), _("Seed"), side, _("E-mail"), _("Game account"), _("Status"), _("Fee"), _("Prize")]


def _entry_rows(tournament: Tournament) -> Iterator[tuple[Registration, list[object]]]:
    ranking = {row.entry.pk: row for row in standings_of(tournament)}
    entries = tournament.registrations.entered().select_related("user", "game_account")
    for entry in sorted(entries, key=lambda entry: ranking[entry.pk].line.place if ranking else entry.pk):
        row = ranking.get(entry.pk)
        who = [entry.entrant, entry.user.email, entry.game_account, entry.get_status_display()]
        yield entry, [row and row.line.place, entry.seed, *who, to_decimal(entry.fee), row and to_decimal(row.prize)]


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


def rosters(tournament: Tournament) -> Rows:
    yield [_("Team"), _("Name"), _("Role")]
    members = RosterMember.objects.current().filter(entry__in=tournament.registrations.entered(), user__is_active=True)
    for member in members.select_related("entry__user", "entry__team", "user").order_by("entry", "pk"):
        roles = {
            _("Captain"): member.user_id == member.entry.user_id,
            _("Coach"): member.entry.team and member.user_id == member.entry.team.coach_id,
            _("Player"): member.plays,
        }
        yield [member.entry, member.user, ", ".join(role for role, holds in roles.items() if holds)]


def entrants(tournament: Tournament) -> Rows:
    """The columns of the CSV, which programs read, and those that apply to this tournament."""
    extra: list[tuple[str, object, Callable[[Registration], object]]] = [
        (_("Captain"), tournament.is_for_teams, lambda entry: None if entry.claim_key else entry.user),
        (_("Group"), tournament.draw_format.has_groups, lambda entry: entry.group and letter(entry.group)),
        (_("Checked in"), tournament.check_in_minutes, lambda entry: _yes(entry.has_checked_in)),
        (_("Fee received"), tournament.fees_outside, lambda entry: _yes(entry.paid_outside)),
    ]
    columns = {heading: cell for heading, applies, cell in extra if applies}
    yield [*_entry_headings(_side(tournament)), *columns]
    for entry, cells in _entry_rows(tournament):
        yield [*cells, *(cell(entry) for cell in columns.values())]


def waiting(tournament: Tournament) -> Rows:
    yield [_("Place"), _side(tournament), _("E-mail"), _("Checked in")]
    for place, each in enumerate(waiting_list.line_of(tournament), 1):
        yield [place, each.entrant, each.user.email, _yes(each.has_checked_in)]


def officials(tournament: Tournament) -> Rows:
    yield [_("Name"), _("Role")]
    for official in tournament.officials.filter(has_left=False).select_related("user"):
        yield [official.user, official.get_role_display()]


def fixtures(tournament: Tournament) -> Rows:
    date = f"{_('Date')} ({timezone.get_current_timezone_name()})"
    yield [pgettext("tournament", "Round"), date, _("Venue"), _("Referee"), _side(tournament), _("Opponent")]
    for fixture in all_in(rounds_of(tournament)):
        yield [fixture.name, fixture.starts_at, fixture.venue, fixture.referee, *fixture.entries]


def results(tournament: Tournament) -> Rows:
    sides = [_side(tournament), _("Score"), _("Score"), _("Opponent")]
    yield [pgettext("tournament", "Round"), *sides, _("Winner"), _("Status"), _("Details")]
    for fixture in all_in(rounds_of(tournament)):
        if (match := fixture.match) and fixture.is_over:
            score = [fixture.entries[0], match.player1_score, match.player2_score, fixture.entries[1]]
            games = " / ".join(map(wording.game_words, match.game_scores))
            yield [fixture.name, *score, match.winning_entrant, match.get_outcome_display(), games]


def group_tables(tournament: Tournament) -> Rows:
    yield [_("Group"), *_table_headings(tournament, has_points=True), _("Qualifying place")]
    for group in planning.groups_of(tournament):
        for row in group.rows:
            yield [letter(group.number), *_table_row(row, has_points=True), _yes(row.qualifies)]


def standings(tournament: Tournament) -> Rows:
    yield _table_headings(tournament, has_points=not tournament.is_knock_out)
    for row in standings_of(tournament):
        yield _table_row(row, has_points=not tournament.is_knock_out)


def scorers(tournament: Tournament) -> Rows:
    yield [_("Place"), _("Player"), _("Team"), capfirst(_("matches")), _("Answers"), _("Right answers"), _("Points")]
    for each in scorers_of(tournament):
        yield [each.rank, each.user, each.team, each.matches, each.answers, each.right_answers, each.points]


def workbook(tournament: Tournament) -> dict[str, Rows]:
    sheets = [
        (_("Entries"), entrants, True),
        (capfirst(_("waiting list")), waiting, tournament.reservations.in_line().exists()),
        (_("Rosters"), rosters, tournament.is_for_teams),
        (_("Officials"), officials, tournament.officials.filter(has_left=False).exists()),
        (_("Fixtures"), fixtures, True),
        (_("Results"), results, True),
        (_("Groups"), group_tables, tournament.draw_format.has_groups),
        (_("Standings"), standings, True),
        (_("Top scorers"), scorers, tournament.game.counts_scorers),
        (capfirst(_("log")), log, True),
    ]
    return {str(title): rows(tournament) for title, rows, applies in sheets if applies}


def _yes(is_true: bool) -> str | None:
    return _("Yes") if is_true else None


def _side(tournament: Tournament) -> str:
    return _("Team") if tournament.is_for_teams else _("Player")


def _table_headings(tournament: Tournament, *, has_points: bool) -> list[object]:
    points = [_("Points"), _("Tie-break")] if has_points else []
    record = [capfirst(_("matches")), _("Wins"), _("Draws"), _("Defeats"), _("Goals for"), _("Goals against")]
    return [_("Place"), _side(tournament), *points, *record, _("Diff.")]


def _table_row(row: Standing, *, has_points: bool) -> list[object]:
    line = row.line
    points = [line.points, line.tie_break] if has_points else []
    record = [line.matches, line.wins, line.draws, line.losses, line.goals_for, line.goals_against]
    return [line.place, row.entry, *points, *record, line.goal_difference]


SHEETS: dict[str, Callable[[Tournament], Rows]] = {"players": players, "matches": matches, "log": log}
