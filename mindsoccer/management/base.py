from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import OperationalError, connection
from django.utils import translation

from mindsoccer.accounts.models import User
from mindsoccer.errors import Refused
from mindsoccer.hosting import data_folder


class SiteCommand(BaseCommand):
    """Speaks English, like Django's own commands, and shows a refusal as one line rather than a traceback."""

    def execute(self, *args: Any, **options: Any) -> Any:
        with translation.override("en"):
            try:
                return super().execute(*args, **options)
            except Refused as refusal:
                raise CommandError(str(refusal)) from refusal
            except OperationalError as error:
                if file := data_folder.sqlite_file():
                    data_folder.require_writable()
                    raise CommandError(f"Cannot use the database: {error}. Check {file} and its disk.") from error
                raise CommandError(f"Cannot use the database: {error}. Check DATABASE_URL.") from error


def has_database() -> bool:
    """False in a data folder that no server has prepared yet."""
    return User._meta.db_table in connection.introspection.table_names()


def require_database() -> None:
    if not has_database():
        raise CommandError(
            "This data folder has no database yet. Check MINDSOCCER_DATA_DIR, or run `manage.py prepare`."
        )


def find_account(email: str) -> User:
    require_database()
    try:
        return User.objects.get_by_natural_key(email)
    except User.DoesNotExist:
        raise CommandError(f"No account has the address {email}.") from None
