from argparse import ArgumentParser
from typing import Any

from mindsoccer.accounts.guarding import factors
from mindsoccer.accounts.signing_in import browsers
from mindsoccer.management.base import SiteCommand, find_account


class Command(SiteCommand):
    help = "Removes a lost second factor, and logs its account out everywhere. The password alone then logs in."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("email")

    def handle(self, *args: Any, email: str, **options: Any) -> None:
        user = find_account(email)
        if factors.turn_off(user, by=None):
            browsers.end_all(user)
            self.stdout.write(f"{user.email} no longer has a second factor, and is logged out everywhere.")
        else:
            self.stdout.write(f"{user.email} has no second factor.")
