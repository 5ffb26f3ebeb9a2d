from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.questions.judge.measure import SampleError, measure, read_samples


class Command(BaseCommand):
    help = "Print how many wrong answers and misspellings the judge accepts, and how long a verdict takes."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "paths", nargs="+", type=Path, metavar="PATH", help="a JSON Lines file, or a folder of them"
        )
        parser.add_argument("--language", default="FR", help="language of the answers (default: FR)")
        parser.add_argument("--list", action="store_true", help="also print each pair that was misjudged")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            result = measure(read_samples(options["paths"]), options["language"])
        except SampleError as error:
            raise CommandError(str(error)) from error
        if options["list"]:
            for sample in result.misjudged:
                verdict = "refused" if sample.should_pass else "accepted"
                self.stdout.write(f"{verdict} {sample.typed!r} for {sample.answer!r}")
        self.stdout.write(f"Wrong answers accepted: {result.wrong_answers}")
        self.stdout.write(f"Misspellings accepted: {result.misspellings}")
        self.stdout.write(f"Median time of a verdict: {result.median_milliseconds:.3f} ms")
