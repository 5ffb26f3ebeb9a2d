"""A report as CSV or XLSX. What people typed stays text."""

from collections.abc import Iterator

from django.http import Http404, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from games.tribune.report.tables import Report
from mindsoccer.web.spreadsheets import workbook_response, write_rows

Rows = Iterator[list[object]]


def download(report: Report, format_name: str, stem: str, *, by_question: bool = False) -> HttpResponse:
    """A workbook has every table. A CSV file has one, by player unless `by_question`."""
    if format_name == "xlsx":
        sheets = {_("By player"): player_rows(report), _("By question"): question_rows(report)}
        return workbook_response(
            f"{stem}.xlsx", sheets | ({_("By table"): table_rows(report)} if report.tables else {})
        )
    if format_name != "csv":
        raise Http404
    response = HttpResponse(content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = content_disposition_header(True, f"{stem}{'-questions' * by_question}.csv") or ""
    write_rows(response, question_rows(report) if by_question else player_rows(report))
    return response


def player_rows(report: Report) -> Rows:
    headings: list[object] = [_("Rank"), _("Player"), *[_("Table")] * bool(report.tables)]
    headings += [_("Score"), _("Right answers")]
    for question in report.questions:
        headings += [f"{question.number}. {question.text}", _("Points %(number)d") % {"number": question.number}]
    yield headings
    for player in report.players:
        row: list[object] = [
            player.rank,
            player.name,
            *[player.table] * bool(report.tables),
            player.score,
            player.right,
        ]
        for _question, given in report.answers_of(player):
            row += [given.text, given.points] if given else ["", 0]
        yield row


def question_rows(report: Report) -> Rows:
    counts = [_("Answers received"), _("Right answers"), _("Success (%)"), _("Mean time (s)")]
    yield [_("Number"), _("Question"), _("Answer"), *counts, _("Voided"), _("What was answered")]
    for line in report.questions:
        said = " | ".join(f"{each.text} ({each.times})" for each in line.said if each.times)
        counted = [line.answered, line.right, line.percent_right, line.mean_seconds]
        yield [line.number, line.text, line.answer, *counted, _("Yes") if line.voided else "", said]


def table_rows(report: Report) -> Rows:
    yield [_("Rank"), _("Table"), _("Score")]
    yield from ([table.rank, table.name, table.score] for table in report.tables)
