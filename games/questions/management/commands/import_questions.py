from argparse import ArgumentParser, BooleanOptionalAction
from dataclasses import replace
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.utils import translation

from games.questions.content import editing
from games.questions.content.rules import LONGEST
from games.questions.exchange.columns import LABELS, letter_of
from games.questions.exchange.importing import Plan
from games.questions.exchange.items import MAX_ARCHIVE_BYTES, Options, Reading
from games.questions.exchange.reading import read_file
from games.questions.exchange.values import language_code
from games.questions.models import Batch, Outcome, Theme
from mindsoccer.errors import Invalid, Refused
from mindsoccer.inputs.text_files import ENCODINGS


class Command(BaseCommand):
    help = "Import question files or ZIPs, each as a batch of drafts, or restore an export. The format is recognised."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("files", nargs="+", type=Path, metavar="FILE")
        add("--dry-run", action="store_true", help="say what would happen, and write nothing (-v 2 lists every row)")
        add("--name", default="", help="the batch's name (default: the file's)")
        add("--publish", action="store_true", help="publish the batch at once")
        add(
            "--keep-status",
            action=BooleanOptionalAction,
            help="take each question's status from the file (default: only if the file is an export)",
        )
        add("--columns", default="", help=f"each column's role, with commas; empty leaves it out: {' '.join(LABELS)}")
        add("--map-theme", action="append", default=[], metavar="THEIRS=OURS", help="may be repeated")
        add("--theme", default="", help="the theme of rows that have none")
        add("--language", default="", help="the language of rows that have none (default: guessed, FR or EN)")
        add("--credit", default="", help="the source of rows that have none")
        add("--typed", action="store_true", help="make typed questions, with wrong choices, of the QCMs that allow it")
        add("--count-from", type=int, choices=(0, 1), help="the number of the first choice (default: the rows tell)")
        add("--encoding", default="", choices=ENCODINGS, help="default: recognised")

    def handle(self, *args: Any, **given: Any) -> None:
        failures = []
        with translation.override("en"):
            options = self._options(given)
            for path in given["files"]:
                try:
                    self._import(path, options, given)
                except Refused as refusal:
                    failures.append(f"{path}: {refusal}")
                except OSError as error:
                    failures.append(f"{path}: {error.strerror}.")
        if failures:
            raise CommandError("\n".join(failures))

    def _options(self, given: dict[str, Any]) -> Options:
        columns = [role.strip() for role in given["columns"].split(",")] if given["columns"] else []
        if unknown := set(columns) - {"", *LABELS}:
            raise CommandError(f"--columns: unknown role {', '.join(sorted(unknown))}. Roles: {', '.join(LABELS)}.")
        if not all("=" in pair for pair in given["map_theme"]):
            raise CommandError("--map-theme takes THEIRS=OURS, or THEIRS= to drop a theme.")
        themes = dict(pair.rsplit("=", 1) for pair in given["map_theme"])
        slugs = set(Theme.objects.values_list("slug", flat=True))
        if unknown := {given["theme"], *themes.values()} - {"", *slugs}:
            raise CommandError(f"Unknown theme {', '.join(sorted(unknown))}. Themes: {', '.join(sorted(slugs))}.")
        if len(given["credit"]) > LONGEST["source"]:
            raise CommandError(f"--credit takes {LONGEST['source']} characters at most.")
        try:
            language = given["language"] and language_code(given["language"])
        except Invalid as error:
            raise CommandError(str(error)) from error
        same = {name: given[name] for name in ("encoding", "credit", "typed", "count_from", "dry_run")}
        return Options(columns=columns, themes=themes, default_theme=given["theme"], language=language, **same)

    def _import(self, path: Path, options: Options, given: dict[str, Any]) -> None:
        with path.open("rb") as file:
            reading = read_file(file.read(MAX_ARCHIVE_BYTES + 1), options)
        if reading.obstacle:
            raise Invalid(f"{reading.obstacle}\n{self._columns(reading)}")
        keep_status = reading.is_export if given["keep_status"] is None else given["keep_status"]
        options = replace(options, keep_status=keep_status)
        plan = Plan(reading, options)
        self.stdout.write(f"{path}: {reading.format}")
        self._describe(plan, given["verbosity"])
        counts = plan.counts
        tally = ", ".join(f"{count} {outcome}" for outcome, count in counts.items())
        if given["dry_run"]:
            self.stdout.write(f"  Dry run, nothing written: {tally}.")
        else:
            batch = Batch.objects.create(name=(given["name"] or path.stem)[:120]) if counts[Outcome.ADDED] else None
            plan.carry_out(batch, None, self._progress)
            self.stdout.write(f"  {tally}.")
            if keep_status and not given["publish"]:
                self.stdout.write("  Each question has the status that the file gives it.")
            for each in plan.batches(batch):
                if given["publish"]:
                    self.stdout.write(f"  Published {editing.publish_batch(None, each)} in the batch “{each}”.")
                elif not keep_status:
                    self.stdout.write(f"  The batch “{each}” waits in the admin, as drafts.")
        if counts[Outcome.REFUSED] == len(plan.steps):
            raise Invalid("every row was refused.")

    def _describe(self, plan: Plan, verbosity: int) -> None:
        for note in plan.notes:
            self.stdout.write(f"  {note}")
        if plan.themes.new:
            self.stdout.write(f"  New themes: {', '.join(plan.themes.new.values())}.")
        known = translation.gettext("Already in the bank.")
        for step in plan.steps:
            if verbosity > 1 or (step.remarks and step.reason != known):
                content = f" {step.record.text!r} → {step.record.answer!r}" if step.record and verbosity > 1 else ""
                self.stdout.write(f"  line {step.item.place}: {step.outcome.value}.{content} {step.remarks}".rstrip())

    def _progress(self, done: int, total: int) -> None:
        if done < total:
            self.stdout.write(f"  Written {done} of {total}…", ending="\r" if self.stdout.isatty() else "\n")
            self.stdout.flush()

    def _columns(self, reading: Reading) -> str:
        lines = [
            f"  {letter_of(index)}: {' | '.join(filter(None, [column.title, *column.samples]))}"
            for index, column in enumerate(reading.columns)
        ]
        return "\n".join([*lines, "  Name their roles in order, such as --columns text,,answer (see --help)."])
