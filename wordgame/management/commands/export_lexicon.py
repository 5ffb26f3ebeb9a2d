from typing import Any

from django.core.management import BaseCommand

from wordgame import words


class Command(BaseCommand):
    help = "Prints the word game's playable words, one a line."

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write("\n".join(sorted(words.lexicon().words)))
