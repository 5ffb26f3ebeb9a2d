"""Writes questions as JSON, CSV or XLSX, alone or in a ZIP with their files, in a form that imports back the same."""

import csv
import io
import json
import zipfile
from collections.abc import Iterator, Sequence
from typing import Any

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.questions.content import store
from games.questions.content.records import Record, hints
from games.questions.exchange import cells, labels
from games.questions.exchange.columns import LABELS, letter_of
from games.questions.exchange.grids import XLSX_ESCAPE
from games.questions.exchange.items import BOOKKEEPING
from games.questions.media import files
from games.questions.media.models import FOLDER, MediaFile

CONTENT_TYPES = {
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "csv": "text/csv; charset=utf-8",
    "json": "application/json",
}
FIRST = ("type", "text", "answer", "accepted", "difficulty", "themes", "explanation")
LAST = """
    wrong_choices target_letter refused synonyms strict surname categories country language source expires_on
""".split()
MEDIA = ("image", "media_description", "media_credit")
WIDTHS = {"text": 60, "explanation": 60, "clue": 40}


def export(records: Sequence[Record], format_name: str, *, bookkeeping: bool = True) -> bytes:
    labelled = labels.of(records)
    if format_name == "json":
        entries = [
            as_json(record) | ({"tagNames": own} if own else {}) for record, own in zip(records, labelled, strict=True)
        ]
        return (json.dumps(entries, ensure_ascii=False, indent=2) + "\n").encode()
    media = MEDIA if not bookkeeping or any(record.media for record in records) else ()
    timed = ["seconds"] if any(record.seconds for record in records) else []
    roles, rows = _table(records, labelled, [*media, *timed, *LAST, *((*BOOKKEEPING, "labels") if bookkeeping else ())])
    return _xlsx(roles, rows) if format_name == "xlsx" else _csv(rows)


def zipped(records: Sequence[Record], format_name: str) -> bytes:
    content = io.BytesIO()
    # Pictures and sounds are compressed already.
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr(f"questions.{format_name}", export(records, format_name), zipfile.ZIP_DEFLATED)
        for names in store.chunks(sorted({record.media for record in records if record.media})):
            for file in MediaFile.objects.filter(pk__in=names):
                if data := files.read(file):
                    archive.writestr(file.path, data)
    return content.getvalue()


def download(records: Sequence[Record], format_name: str, stem: str) -> HttpResponse:
    """A ZIP, if any question has a picture or a sound."""
    if any(record.media for record in records):
        return attachment(zipped(records, format_name), stem, "zip")
    return attachment(export(records, format_name), stem, format_name)


def attachment(content: bytes, name: str, format_name: str) -> HttpResponse:
    disposition = content_disposition_header(as_attachment=True, filename=f"{name}.{format_name}") or ""
    content_type = CONTENT_TYPES.get(format_name, "application/zip")
    return HttpResponse(content, content_type, headers={"Content-Disposition": disposition})


def as_json(record: Record) -> dict[str, Any]:
    entry = {"id": record.key} | record.plain()
    entry |= {"country": record.country or None, "expiresOn": entry["expires_on"]}
    entry["wrongChoices"] = record.wrong_choices
    for name in ("key", "clues", "choices", "wrong_choices", "target_letter", "expires_on"):
        del entry[name]
    if not record.seconds:
        del entry["seconds"]
    for name in ("media", "media_description", "media_credit"):
        del entry[name]
    if record.media:
        entry |= dict(zip(("image", "mediaDescription", "mediaCredit"), map(_values(record).get, MEDIA), strict=True))
    if record.choices:
        entry["choices"] = record.choices
    if record.clues:
        entry["indices"] = [
            {"order": order, "text": clue.text, "pointsValue": clue.points}
            for order, clue in enumerate(record.clues, 1)
        ]
    if record.target_letter:
        entry["targetLetter"] = record.target_letter
    return entry


def template(format_name: str) -> bytes:
    """A sheet to fill in, with an example of each type."""
    common: dict[str, Any] = {"language": pgettext("language of the examples", "EN")}
    examples = [
        Record(
            _("Which gas fills a party balloon that floats?"),
            _("Helium"),
            accepted=("He",),
            wrong_choices=(_("Oxygen"), _("Nitrogen"), _("Argon")),
            themes=("sciences",),
            explanation=_("It is about seven times lighter than air."),
            **common,
        ),
        Record(
            _("Which of these fruits grows underground?"),
            _("The peanut"),
            type="QCM",
            choices=(_("The mango"), _("The peanut"), _("The papaya"), _("The date")),
            themes=("nature",),
            **common,
        ),
        Record(
            _("What am I?"),
            _("The compass"),
            type="INDICES",
            clues=hints(
                [
                    _("Shen Kuo described me in 1088."),
                    _("Iron near me makes me lie."),
                    _("Sailors trusted me long before satellites."),
                    _("My needle points north."),
                ]
            ),
            themes=("technologie", "histoire"),
            **common,
        ),
        Record(
            _("Which city is the capital of Namibia?"),
            "Windhoek",
            type="ALPHABETIQUE",
            target_letter="W",
            themes=("geographie",),
            difficulty="HARD",
            **common,
        ),
        Record(_("How many hours are there in two days?"), "48", type="ECLAIR", themes=("mathematiques",), **common),
    ]
    return export(examples, format_name, bookkeeping=False)


def _table(
    records: Sequence[Record], labelled: list[dict[str, Any]], last: Sequence[str]
) -> tuple[list[str], Iterator[list[str]]]:
    choices = max([4, *(len(record.choices) for record in records)])
    clues = max([4, *(len(record.clues) for record in records)])

    def rows() -> Iterator[list[str]]:
        yield [
            *(str(LABELS[name]) for name in FIRST),
            *(f"{LABELS['choice']} {rank}" for rank in range(1, choices + 1)),
            *(f"{LABELS['clue']} {rank}" for rank in range(1, clues + 1)),
            *(str(LABELS[name]) for name in ("points", *last)),
        ]
        for record, own in zip(records, labelled, strict=True):
            values = _values(record) | {"labels": own}
            yield [
                *(_cell(getattr(record, name)) for name in FIRST),
                *[*record.choices, *[""] * choices][:choices],
                *[*(clue.text for clue in record.clues), *[""] * clues][:clues],
                cells.join(str(clue.points) for clue in record.clues),
                *(_cell(values[name]) for name in last),
            ]

    return [*FIRST, *["choice"] * choices, *["clue"] * clues, "points", *last], rows()


def _values(record: Record) -> dict[str, Any]:
    return vars(record) | {"image": record.media and f"{FOLDER}/{record.media}"}


def _cell(value: Any) -> str:
    if not value:
        return ""
    if isinstance(value, tuple):
        return cells.join(value)
    if isinstance(value, dict):
        return json.dumps(value, ensure_ascii=False)
    return _("yes") if value is True else str(value)


def _csv(rows: Iterator[list[str]]) -> bytes:
    # With a byte order mark and semicolons, a French Excel opens it as it is.
    text = io.StringIO()
    csv.writer(text, delimiter=";").writerows([cells.guard(cell, formulas=True) for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _xlsx(roles: list[str], rows: Iterator[list[str]]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font

    book = Workbook(write_only=True)
    sheet = book.create_sheet("Questions")
    sheet.freeze_panes = "A2"
    for index, role in enumerate(roles):
        column = sheet.column_dimensions[letter_of(index)]
        # In a text column, what an editor types next does not become a date.
        column.width, column.number_format = WIDTHS.get(role, 20), "@"

    def written(text: str, is_title: bool) -> Any:
        cell = WriteOnlyCell(sheet, XLSX_ESCAPE.sub(r"_x005F\g<0>", cells.guard(text, formulas=False)))
        cell.data_type, cell.number_format = "s", "@"
        if is_title:
            cell.font = Font(bold=True)
        return cell

    for number, row in enumerate(rows):
        sheet.append([written(text, number == 0) if text else None for text in row])
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()
