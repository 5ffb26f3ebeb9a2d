from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.utils import translation

from mindsoccer.accounts.models import User


class PlayerCommand(BaseCommand):
    """A command whose first argument is a player's e-mail address."""

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("email")

    def execute(self, *args: Any, **options: Any) -> Any:
        with translation.override("en"):
            return super().execute(*args, **options)

    def player(self, email: str) -> User:
        try:
            return User.objects.get_by_natural_key(email)
        except User.DoesNotExist:
            raise CommandError(f"No account has the address {email}.") from None
