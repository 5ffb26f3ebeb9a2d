from typing import Any

from django.core.management import BaseCommand

from wordgame import words


class Command(BaseCommand):
    help = "Prints the word game's playable words, one a line."

    def handle(self, *args: Any, **options: Any) -> None:
        playable = words.lexicon().words if words.has_tables() else words.built_in()
        self.stdout.write("\n".join(sorted(playable)))
