from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import connection
from django.utils import translation

from mindsoccer.accounts.models import User


def require_database() -> None:
    if User._meta.db_table not in connection.introspection.table_names():
        raise CommandError(
            "This data folder has no database yet. Check MINDSOCCER_DATA_DIR, or run `manage.py prepare`."
        )


class PlayerCommand(BaseCommand):
    """A command whose first argument is a player's e-mail address."""

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("email")

    def execute(self, *args: Any, **options: Any) -> Any:
        require_database()
        with translation.override("en"):
            return super().execute(*args, **options)

    def player(self, email: str) -> User:
        try:
            return User.objects.get_by_natural_key(email)
        except User.DoesNotExist:
            raise CommandError(f"No account has the address {email}.") from None
