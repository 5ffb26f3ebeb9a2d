"""Text that someone pasted, as a file that the importer can read."""

import csv
import io

from django.core.files.base import ContentFile
from django.utils.translation import gettext as _

from games.questions.exchange import columns
from games.questions.exchange.reading import has_known_format


class WithHeaderAdded(ContentFile):  # type: ignore[type-arg]
    """Its first line is ours."""


def as_file(text: str) -> "ContentFile[bytes]":
    """In no known format, each line is a question, its answer, then any wrong answers."""
    text = "\n".join(text.replace("\r\n", "\n").split("\r"))
    if has_known_format(text):
        return ContentFile(text.encode(), name=_("Pasted questions"))
    rows = [_cells(line) for line in text.split("\n")]
    roles = ["text", "answer", *["wrong"] * (max(map(len, rows)) - 2)]
    csv.writer(sheet := io.StringIO(), delimiter=";").writerows([[columns.LABELS[role] for role in roles], *rows])
    return WithHeaderAdded(sheet.getvalue().encode(), name=_("Pasted questions"))


def _cells(line: str) -> list[str]:
    for separator in "\t;":
        if separator in line:
            return line.split(separator)
    question, mark, answer = line.rpartition("?")
    return [question + mark, answer] if mark else [line]
