from typing import Any

from django.core.management import BaseCommand, CommandError, call_command
from django.utils import translation

from demo.filling import fill
from mindsoccer.errors import Refused


class Command(BaseCommand):
    help = "Fills an empty site with sample players, finished games, a quiz and a tournament under way."

    @translation.override("en")
    def handle(self, *args: Any, **options: Any) -> None:
        call_command("prepare", stdout=self.stdout)
        self.stdout.write("Playing the sample games…")
        try:
            tournament = fill()
        except Refused as refusal:
            raise CommandError(f"{refusal} No sample was added.") from refusal
        self.stdout.write(f"Done. Start the site with `serve`, then see /leaderboard and /tournaments/{tournament.pk}.")
