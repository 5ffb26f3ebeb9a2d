import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.questions.content import store
from games.questions.exchange.exporting import CONTENT_TYPES, export, zipped
from games.questions.models import Question


class Command(BaseCommand):
    help = "Print every question, drafts too, in a form that `import_questions` reads back."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--format", choices=CONTENT_TYPES, help="default: the output's extension, or json")
        parser.add_argument("--output", "-o", type=Path, metavar="FILE", help="a .zip holds pictures and sounds too")

    def handle(self, *args: Any, **options: Any) -> None:
        output: Path | None = options["output"]
        extension = output.suffix[1:].lower() if output else ""
        format_name = options["format"] or (extension if extension in CONTENT_TYPES else "json")
        if format_name == "xlsx" and not output and sys.stdout.isatty():
            raise CommandError("A workbook cannot be shown in a terminal. Give --output FILE.")
        records = list(store.read(Question.objects.all()).values())
        content = (zipped if extension == "zip" else export)(records, format_name)
        if extension != "zip" and any(record.media for record in records):
            self.stderr.write("Pictures and sounds are named, but left out. To have them, give --output FILE.zip.")
        if output:
            try:
                output.write_bytes(content)
            except OSError as error:
                raise CommandError(f"{output}: {error.strerror}.") from error
        elif raw := getattr(self.stdout, "buffer", None):
            # Bytes, so that the console's encoding has no say.
            raw.write(content)
        else:
            self.stdout.write(content.decode(), ending="")
