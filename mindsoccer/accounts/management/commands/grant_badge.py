from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from mindsoccer.accounts.badges import grant_badge
from mindsoccer.accounts.models import Badge, User


class Command(BaseCommand):
    help = "Gives a player an organiser's badge."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("email")
        parser.add_argument("badge", type=str.lower, choices=Badge.Kind.values)

    def handle(self, *args: Any, email: str, badge: str, **options: Any) -> None:
        try:
            user = User.objects.get_by_natural_key(email)
        except User.DoesNotExist:
            raise CommandError(f"No account has the address {email}.") from None
        self.stdout.write(f"{user.email} {'now' if grant_badge(user, badge) else 'already'} has the {badge} badge.")
