from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from mindsoccer.hosting.money_settings import VALUE_HINT, parse_value
from mindsoccer.management.base import SiteCommand, require_database
from wallet.amounts import to_decimal
from wallet.payments import valuation
from wallet.worth import Value, format_price


class Command(SiteCommand):
    help = "Changes what one MLM is worth, and so what every wallet is worth. Without --yes, it only says how much."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("value", help='such as "100 XOF"')
        parser.add_argument("--yes", action="store_true", help="make the change")

    def handle(self, *args: Any, value: str, yes: bool, **options: Any) -> None:
        require_database()
        if not (parsed := parse_value(value)):
            raise CommandError(f"The value takes {VALUE_HINT}.")
        new, old, held = Value(*parsed), valuation.recorded(), valuation.held()
        if new == old:
            self.stdout.write(f"One MLM is already worth {new}.")
            return
        before = format_price(old.of(held), old.currency) if old else "no stated amount"
        after = format_price(new.of(held), new.currency)
        self.stdout.write(f"Players hold {to_decimal(held)} MLM, worth {before}. At {new}, that is {after}.")
        if not yes:
            raise CommandError("Nothing was changed. Add --yes to make the change.")
        valuation.change_value(new)
        self.stdout.write(f'One MLM is now worth {new}. Set MINDSOCCER_MLM_VALUE="{new}", and restart the site.')
